"""Tell on which sides a sheet of paper runs off the frame."""

import cv2
import numpy as np

from edge_models.imaging.resizing import fitted
from edge_models.reading import quads
from edge_models.reading.page import Page, Side

SEARCH_PX = 240
STEP_LEVELS = 3  # Shadows change more gently from one pixel to the next than the paper's edge does.
MIN_REACHED = 0.3  # Of the length of the text along that side.
TEXT_MARGIN = 2.5  # In heights of a line.


def sides_reached(page: Page) -> set[Side]:
    """Those of the frame that the paper reaches. On a scan or a white table, that is all four."""
    if not page.outlines:
        return set()
    small = fitted(page.picture, SEARCH_PX)
    without_print = cv2.medianBlur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8)), 3)
    corners = np.array(page.outlines) * len(small) / len(page.picture)
    filled = np.zeros((small.shape[0] + 2, small.shape[1] + 2), np.uint8)
    for x, y in corners.mean(axis=1).clip(0, np.array(small.shape[1::-1]) - 1).astype(int).tolist():
        step = (STEP_LEVELS,) * 3
        cv2.floodFill(without_print, filled, (x, y), (0,), step, step, 4 | cv2.FLOODFILL_MASK_ONLY | 1 << 8)
    paper, (width, height) = filled[1:-1, 1:-1], np.ptp(corners.reshape(-1, 2), axis=0)
    reached = [paper[0].sum() / width, paper[:, -1].sum() / height, paper[-1].sum() / width, paper[:, 0].sum() / height]
    return {Side((n + page.turns) % 4) for n in range(4) if reached[n] > MIN_REACHED}


def sides_running_off(page: Page) -> set[Side]:
    """Those beyond which there may be more text: the paper reaches them, and the text comes near."""
    if not page.outlines:
        return set()
    (height, width), corners = page.picture.shape[:2], np.concatenate(page.outlines)
    (x0, y0), (x1, y1) = corners.min(axis=0), corners.max(axis=0)
    line = np.median([min(quads.size(quad)) for quad in page.outlines])
    margins = np.array([y0, 2 * (width - x1), height - y1, 2 * x0]) / line  # Spaces in a line are the narrower gaps.
    near = {Side((n + page.turns) % 4) for n in range(4) if margins[n] < TEXT_MARGIN}
    return near and near & sides_reached(page)
