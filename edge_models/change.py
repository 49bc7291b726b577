"""Tell whether two frames show the same thing, despite a trembling hand, noise and a drifting exposure."""

import cv2
import numpy as np

from edge_models.arrays import Floats, Pixels
from edge_models.resizing import resized, sampled

SIDE = 160
MAX_SHIFT = 0.03 * SIDE
MAX_CHANGE = 14  # In levels, of the most changed spot, which is about a fiftieth of the frame across.
MAX_GAIN = 1.2
MAX_MOVE = 0.6  # The mean change, as a share of the contrast.

_TAPER = cv2.createHanningWindow((SIDE, SIDE), cv2.CV_32F)
_INNER = slice(int(MAX_SHIFT) + 1, -int(MAX_SHIFT) - 1)


def thumbnail(frame: Pixels) -> Floats:
    small = resized(sampled(frame, 4 * SIDE), SIDE, SIDE).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(small, (0, 0), 1.2), np.float32)


def is_unchanged(before: Floats, now: Floats) -> bool:
    """Of two thumbnails. One changed spot is enough to say no."""
    gain = (float(before.mean()) + 1) / (float(now.mean()) + 1)
    old, new = (cv2.cvtColor(each, cv2.COLOR_RGB2GRAY) for each in (before, now))
    (x, y), _ = cv2.phaseCorrelate(old, new, _TAPER)
    # A dark frame is brightened before the model sees it, and its changes with it.
    allowed = MAX_CHANGE * min(1, (float(before.max()) + 1) / 200)
    shifts = [(0, 0), (x, y)] if max(abs(x), abs(y)) < MAX_SHIFT else [(0, 0)]
    for right, down in shifts if 1 / MAX_GAIN < gain < MAX_GAIN else []:
        aligned = cv2.warpAffine(now, np.array([[1, 0, -right], [0, 1, -down]], np.float32), (SIDE, SIDE))
        change = np.abs(aligned * np.float32(gain) - before)
        # What is at the very edge may have come into view with the shift.
        if (change[_INNER, _INNER] if right or down else change).max() < allowed:
            return True
    return False


def has_turned(before: Floats, now: Floats) -> bool:
    """Whether the camera points elsewhere, so that what was on the left may no longer be."""
    a, b = (cv2.resize(each, (12, 12), interpolation=cv2.INTER_AREA) for each in (before, now))
    return bool(np.abs(a - b).mean() > MAX_MOVE * np.abs(a - a.mean(axis=(0, 1))).mean() + 2)
