"""Find the text in a frame and turn it upright."""

import math
from dataclasses import dataclass, field
from enum import Enum

import cv2
import numpy as np

from edge_models.arrays import Pixels
from edge_models.imaging.resizing import resized
from edge_models.reading import quads
from edge_models.reading.engine import Engine, Quad, Recognition

# The detector's time and memory grow with the area. Small frames are enlarged, for their small print.
MIN_AREA_PX, MAX_AREA_PX = 0.6e6, 2.0e6
MAX_SIDE_PX = 4000
WIDEST_GAP = 0.25  # Between the outlines of two words or lines, as a share of their height.
VOTERS = 4
MIN_VOTES, DECISIVE_LEAD = 0.3, 4


class Side(Enum):
    """Of the frame as the camera took it, in clockwise order."""

    TOP = 0
    RIGHT = 1
    BOTTOM = 2
    LEFT = 3


@dataclass(frozen=True)
class Page:
    picture: Pixels
    outlines: list[Quad]
    turns: int
    """Quarter turns anticlockwise that made the frame upright."""
    recognised: dict[int, Recognition] = field(default_factory=dict)
    """By the outline's number, so that a reading that was stopped goes on from where it was."""

    def sides_touching(self, quad: Quad) -> set[Side]:
        """The edges so near that they may run through the gap between two words, two digits or two lines."""
        height, width = self.picture.shape[:2]
        (x0, y0), (x1, y1) = quad.min(axis=0), quad.max(axis=0)
        gaps = np.array([y0, width - x1, height - y1, x0]) / min(quads.size(quad))
        return {Side((n + self.turns) % 4) for n in range(4) if gaps[n] < WIDEST_GAP}

    def sides_cutting(self, quad: Quad) -> set[Side]:
        """The edges of the frame that run through this text. Being near one is not enough: ink must reach it."""
        height, width = self.picture.shape[:2]
        (x0, y0), (x1, y1) = np.maximum(0, quad.min(axis=0)).astype(int), quad.max(axis=0).astype(int) + 1
        near = [y0 <= 1, x1 >= width - 1, y1 >= height - 1, x0 <= 1]
        grey = cv2.cvtColor(self.picture[y0:y1, x0:x1], cv2.COLOR_RGB2GRAY)
        rim = max(1, round(0.08 * min(quads.size(quad))))
        rims = [grey[:rim], grey[:, -rim:], grey[-rim:], grey[:, :rim]]
        return {Side((n + self.turns) % 4) for n in range(4) if near[n] and rims[n].std() > 0.5 * grey.std()}


def find_page(engine: Engine, frame: Pixels) -> Page:
    page = Page(frame, _detect(engine, frame), 0)
    # Outlined again after turning, so that every turn of a photo gives the very same result. Turned text is found
    # less well, so the first vote may be wrong, and there is a second.
    for _ in range(2):
        if not (turns := _turns_needed(engine, page.picture, page.outlines)):
            break
        picture = np.ascontiguousarray(np.rot90(page.picture, turns))
        page = Page(picture, _detect(engine, picture), (page.turns + turns) % 4)
    return page


def _detect(engine: Engine, frame: Pixels) -> list[Quad]:
    height, width = frame.shape[:2]
    area = height * width
    scale = min(math.sqrt(np.clip(area, MIN_AREA_PX, MAX_AREA_PX) / area), 2, MAX_SIDE_PX / max(height, width))
    scaled = resized(frame, width * scale, height * scale)
    back = np.array([width / scaled.shape[1], height / scaled.shape[0]], np.float32)
    return [quad * back for quad in engine.detect(scaled)]


def _turns_needed(engine: Engine, frame: Pixels, outlines: list[Quad]) -> int:
    """The largest lines vote, each for the way round in which it reads better."""
    votes = np.zeros(4)
    long = [quad for quad in outlines if max(quads.size(quad)) > 1.3 * min(quads.size(quad))]
    for quad in sorted(long, key=cv2.contourArea, reverse=True)[:VOTERS]:
        width, height = quads.size(quad)
        turns = int(height > width)
        strip = quads.cut_out(frame, quads.turned(quad, turns))
        middle, reach = strip.shape[1] // 2, 3 * strip.shape[0]
        strip = strip[:, max(0, middle - reach) : middle + reach]
        this = engine.recognise(np.ascontiguousarray(strip))
        unmistakable = this.confidence > 0.995 and sum(map(str.isalpha, this.text)) >= 4
        other = 0 if unmistakable else _legibility(engine.recognise(np.ascontiguousarray(strip[::-1, ::-1])))
        worse, better = sorted((_legibility(this), other))
        votes[turns + 2 * (other > _legibility(this))] += better - 0.75 * worse
        if votes.max() > DECISIVE_LEAD + votes.sum() - votes.max():
            break
    return int(votes.argmax()) if votes.max() > MIN_VOTES else 0


def _legibility(reading: Recognition) -> float:
    """About the number of letters that read clearly. It falls steeply, since text upside down still reads fairly."""
    count = sum(map(str.isalpha, reading.text)) + sum(map(str.isdigit, reading.text)) / 2
    return count * reading.confidence**8
