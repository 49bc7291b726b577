"""The default engine: the two networks that come with rapidocr.

They are run from here, not through `RapidOCR`, which pads every line to 320 pixels, keeps no confidence for each
character, reads icons as Chinese, and loads a downloader that opens a socket.
"""

import unicodedata
from collections.abc import Iterator
from importlib.resources import files
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from edge_models.arrays import Floats, Pixels
from edge_models.imaging.resizing import resized
from edge_models.reading.engine import Quad, Recognition
from edge_models.runtimes.onnx_cpu import INTERRUPT, open_session

STRIP_PX = 48
MAX_OUTLINES = 1000
WIDENING = 1.6
TEXT_CHANCE = 0.2  # Low, since it is the recogniser that decides what is text.
SPACE_CHANCE = 0.05  # The network is shy of spaces: between two letters, even this much means one.
# The detector was trained with ImageNet's statistics. Both networks take blue first.
DETECTOR_MEAN = np.array([0.485, 0.456, 0.406], np.float32)[:, None, None]
DETECTOR_SPREAD = np.array([0.229, 0.224, 0.225], np.float32)[:, None, None]


class RapidEngine:
    def __init__(self) -> None:
        models = Path(str(files("rapidocr"))) / "models"
        self._detector = open_session(models / "PP-OCRv6_det_small.onnx")
        self._recogniser = open_session(models / "PP-OCRv6_rec_small.onnx")
        alphabet = ["", *self._recogniser.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        self._is_latin = np.array([_is_latin(character) for character in alphabet])
        self._is_letter = np.array([character.isalpha() for character in alphabet])
        self._characters = np.array([unicodedata.normalize("NFC", c) for c in alphabet])[self._is_latin]

    def detect(self, picture: Pixels) -> list[Quad]:
        height, width = (max(1, round(side / 32)) * 32 for side in picture.shape[:2])
        blob = np.asarray(cv2.dnn.blobFromImage(cv2.resize(picture, (width, height)), 1 / 255, swapRB=True), np.float32)
        blob -= DETECTOR_MEAN
        blob /= DETECTOR_SPREAD
        chances = self._detector.run(None, {"x": blob}, INTERRUPT)[0]
        size = np.array(picture.shape[1::-1], np.float32)
        back = size / np.array([width, height], np.float32)
        return [np.clip(quad * back, 0, size - 1) for quad in islice(_outlines(chances[0, 0]), MAX_OUTLINES)]

    def recognise(self, strip: Pixels) -> Recognition:
        strip = resized(strip, max(16, STRIP_PX * strip.shape[1] / strip.shape[0]), STRIP_PX)
        blob = cv2.dnn.blobFromImage(strip, 1 / 127.5, mean=(127.5, 127.5, 127.5), swapRB=True)
        chances: Floats = self._recogniser.run(None, {"x": blob})[0][0]  # [steps, alphabet]
        best = chances.argmax(axis=1)
        foreign = best[self._is_letter[best] & ~self._is_latin[best] & (chances.max(axis=1) > 0.9)]
        return self._decode(chances[:, self._is_latin], len(set(foreign)))

    def _decode(self, chances: Floats, foreign: int) -> Recognition:
        """A run of steps with one best character is one character. The first class is no character at all."""
        best, text, sure, previous = chances.argmax(axis=1), "", [], 0
        each: list[float] = []
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        for start, peak in zip(starts, np.maximum.reduceat(chances.max(axis=1), starts), strict=True):
            if character := str(self._characters[best[start]]).strip():
                spaced = chances[previous:start, -1].max(initial=0) > self._space_needs(text[-1:], character)
                text += f" {character}" if spaced else character
                each += [float(peak)] * (len(text) - len(each))
                sure.append((character, float(peak)))
                previous = int(start) + 1
        if not sure:
            return Recognition("", 0, 0, foreign)
        weakest = min((chance for character, chance in sure if character.isalnum()), default=0)
        text, confidence = text.strip(), float(np.mean([chance for _, chance in sure]))
        return Recognition(text, confidence, weakest, foreign, tuple(each[-len(text) :]))

    @staticmethod
    def _space_needs(before: str, after: str) -> float:
        """A space must not break a number, so beside digits and marks it has to be likely."""
        return SPACE_CHANCE if (before.isalnum() and after.isalnum() and not (before + after).isdigit()) else 0.4


def _outlines(chances: Floats) -> Iterator[Quad]:
    """The detector marks only the core of each line, so each patch is widened again by the rule it was shrunk by."""
    contours, _ = cv2.findContours((chances > TEXT_CHANCE).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for contour in contours:
        centre, (width, height), angle = cv2.minAreaRect(contour)
        if min(width, height) >= 3:
            margins = WIDENING * width * height / (width + height)
            corners = cv2.boxPoints((centre, (width + margins, height + margins), angle))
            # They come clockwise. Start with the side that points most nearly to the right.
            sides = np.roll(corners, -1, axis=0) - corners
            yield np.roll(corners, -int(np.argmax(sides[:, 0] / np.linalg.norm(sides, axis=1))), axis=0).astype(
                np.float32
            )


def _is_latin(character: str) -> bool:
    """Latin letters, digits and the marks of ordinary print: no arrows, boxes or stars."""
    return character < "\u0250" or character in "€₹–—‘’“”µμ℃™"
