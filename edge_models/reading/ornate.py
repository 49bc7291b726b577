"""Read what the detector passes over on a banknote: large figures that stand alone, and words set in ornament."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from edge_models.arrays import Pixels
from edge_models.cancel import Cancel
from edge_models.imaging.resizing import fitted
from edge_models.reading import quads
from edge_models.reading.engine import Engine, Quad
from edge_models.reading.page import Page

MARGIN = 0.15  # Around the print, as a share of its longer side.
SEARCH_PX = 480
MIN_HEIGHT, MAX_HEIGHT = 0.035, 0.35  # Of a figure, as shares of the picture's longer side.
MAX_BLOTS = 40
SURE = 0.9
BANNER_HEIGHT, BANNER_WIDTH = 1 / 16, 0.6  # As shares of the picture's width.
MAX_BANNERS = 48


def printed_part(page: Page) -> Pixels:
    """The part of the upright page that holds all its print, or the whole where none was found."""
    if not page.outlines:
        return page.picture
    corners = np.concatenate(page.outlines)
    margin = MARGIN * np.ptp(corners, axis=0).max()
    (x0, y0), (x1, y1) = np.maximum(0, corners.min(axis=0) - margin), corners.max(axis=0) + margin + 1
    return np.ascontiguousarray(page.picture[int(y0) : int(y1), int(x0) : int(x1)])


def large_figures(engine: Engine, page: Page, cancel: Cancel) -> set[int]:
    """Any blot may pass for a figure, so these can confirm a number, but never be spoken on their own."""
    picture, found = levelled(page), set()
    for blot in _blots(picture):
        cancel.check()
        width, height = quads.size(blot)
        # A note may have its words along one side and its figures along the other.
        for turns in (0, 2) if height > width else (1, 3):
            # Wide enough to take in the neighbours, so that the 5 of 50 is not read alone.
            seen = engine.recognise(quads.cut_out(picture, quads.grown(quads.turned(blot, turns), 0.8, 0.2)))
            if (digits := seen.text.strip("()£$€ ")).isdecimal() and seen.weakest >= SURE:
                found.add(int(digits))
    return found


def banner_words(engine: Engine, page: Page, cancel: Cancel) -> list[str]:
    """What overlapping strips across the middle read as. Much of it is nonsense, so search it for known words."""
    picture, found = levelled(page), []
    height, width = picture.shape[:2]
    rows, margin = max(8, round(BANNER_HEIGHT * width)), int(width * (1 - BANNER_WIDTH) / 2)
    for top in range(0, height - rows, max(rows // 3, height // MAX_BANNERS)):
        cancel.check()
        found.append(engine.recognise(np.ascontiguousarray(picture[top : top + rows, margin : width - margin])).text)
    return found


def levelled(page: Page) -> Pixels:
    """The printed part, small, and turned so that its longest line runs along a side."""
    picture = fitted(printed_part(page), SEARCH_PX)
    if not page.outlines:
        return picture
    longest = max(page.outlines, key=lambda quad: max(quads.size(quad)))
    height, width = picture.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), math.degrees(quads.slope(longest)), 1)
    return np.asarray(cv2.warpAffine(picture, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE))


def _blots(picture: Pixels) -> Iterator[Quad]:
    """Patches of one shade with the size and proportions of a digit, largest first."""
    if min(picture.shape[:2]) < 16:
        return
    grey, side = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (0, 0), 1), max(picture.shape[:2])
    _, boxes = cv2.MSER.create(delta=3, min_area=40, max_area=grey.size // 10, max_variation=0.5).detectRegions(grey)
    sized = [
        (int(x), int(y), int(width), int(height))
        for x, y, width, height in boxes
        if MIN_HEIGHT * side < max(width, height) < MAX_HEIGHT * side and 4 * min(width, height) > max(width, height)
    ]
    for number in cv2.dnn.NMSBoxes(sized, [float(max(box[2:])) for box in sized], 0, 0.6)[:MAX_BLOTS]:
        x, y, width, height = sized[number]
        yield np.array([[x, y], [x + width, y], [x + width, y + height], [x, y + height]], np.float32)
