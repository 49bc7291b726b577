"""Shelf labels print the cents small and high, with no point. Read as one line, 3.49 becomes 349."""

import re

import cv2
import numpy as np

from edge_models.arrays import Pixels
from edge_models.reading import quads
from edge_models.reading.engine import Quad

SMALLER = 0.78  # Of the height of the whole units, at most.
MIN_HEIGHT = 0.2  # Of the strip. Smaller marks are specks, points and underlines.
_BARE_PRICE = re.compile(r"(.*[$£€] ?\d+)(\d\d)")


def with_its_point(text: str, picture: Pixels, outline: Quad) -> str:
    if not (price := _BARE_PRICE.fullmatch(text)):
        return text
    grey = cv2.cvtColor(quads.cut_out(picture, outline), cv2.COLOR_RGB2GRAY)
    _, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    _, _, boxes, _ = cv2.connectedComponentsWithStats(ink if ink.mean() < 0.5 else 1 - ink)
    marks = sorted((box for box in boxes[1:] if box[cv2.CC_STAT_HEIGHT] > MIN_HEIGHT * len(grey)), key=lambda b: b[0])
    if len(marks) < 3:
        return text
    units, *cents = np.array(marks[-3:])[:, cv2.CC_STAT_HEIGHT]
    return f"{price[1]}.{price[2]}" if max(cents) < SMALLER * units else text
