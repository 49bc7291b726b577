"""Tell whether two frames show the same thing, despite a trembling hand, noise and a drifting exposure."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from edge_models.arrays import Floats, Pixels
from edge_models.imaging.resizing import fitted, resized

SIDE = 160
FINE_PX, ALIGNING_PX = 1920, 400
MAX_FINE_CHANGE = 30  # In levels, of any one pixel.
MAX_SHIFT = 0.03  # Of the side.
MAX_CHANGE = 12  # In levels, of the most changed spot, which is about a fiftieth of the frame across.
MAX_GAIN = 1.2
SLACK = 0.2
MAX_MOVE = 0.6  # The mean change, as a share of the contrast.


def thumbnail(frame: Pixels) -> Floats:
    picked = np.asarray(cv2.resize(frame, (4 * SIDE, 4 * SIDE), interpolation=cv2.INTER_NEAREST), np.uint8)
    small = resized(picked, SIDE, SIDE).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(small, (0, 0), 1.2), np.float32)


def outline(frame: Pixels) -> Floats:
    """Cheap enough to take several times a second."""
    picked = cv2.resize(frame, (SIDE, SIDE), interpolation=cv2.INTER_NEAREST)
    return np.asarray(cv2.resize(picked, (20, 20), interpolation=cv2.INTER_AREA), np.float32)


def is_still(before: Floats, now: Floats) -> bool:
    """Of two outlines."""
    return bool(np.abs(now - before).max() < MAX_CHANGE)


def is_unchanged(before: Floats, now: Floats) -> bool:
    """Of two thumbnails. One changed spot is enough to say no."""
    side, gain = len(before), (float(before.mean()) + 1) / (float(now.mean()) + 1)
    # As grey copies, which it is free to taper in place.
    old, new = (cv2.cvtColor(each, cv2.COLOR_RGB2GRAY) for each in (before, now))
    (x, y), _ = cv2.phaseCorrelate(old, new, cv2.createHanningWindow((side, side), cv2.CV_32F))
    # A dark frame is brightened before the model sees it, and its changes with it.
    allowed = MAX_CHANGE * min(1, (float(before.max()) + 1) / 200)
    if max(abs(x), abs(y)) > MAX_SHIFT * side or not 1 / MAX_GAIN < gain < MAX_GAIN:
        x, y, gain = 0, 0, 1
    shift = np.array([[1, 0, -x], [0, 1, -y]], np.float32)
    aligned = cv2.warpAffine(now, shift, (side, side), borderMode=cv2.BORDER_REPLICATE) * np.float32(gain)
    slope = cv2.morphologyEx(before, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    change = np.abs(aligned - before) - SLACK * slope  # No alignment is exact, which shows at every edge.
    rows, columns = (slice(lost, side - lost) for lost in (round(abs(y) * 1.5), round(abs(x) * 1.5)))
    return bool(change[rows, columns].max() < allowed)


def shows_the_same(before: Pixels, now: Pixels) -> bool:
    """Of two frames from a hand-held camera, and closely enough to notice one changed digit on a label."""
    if before.shape != now.shape or has_turned(thumbnail(before), thumbnail(now)):
        return False
    if np.array_equal(before, now):
        return True
    old, new = (cv2.GaussianBlur(fitted(frame, FINE_PX), (0, 0), 0.7) for frame in (before, now))
    gain = (float(old.mean()) + 1) / (float(new.mean()) + 1)
    if not 1 / MAX_GAIN < gain < MAX_GAIN or (warp := _alignment(old, new)) is None:
        return False
    aligned = old.copy()  # What has left the frame counts as unchanged.
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cv2.warpPerspective(new, warp, old.shape[1::-1], aligned, flags, cv2.BORDER_TRANSPARENT)
    aligned = cv2.convertScaleAbs(aligned, alpha=gain)
    allowed = MAX_FINE_CHANGE * (float(np.percentile(old[::8, ::8], 99)) + 1) / 255
    return max(_beyond_neighbours(old, aligned), _beyond_neighbours(aligned, old)) < allowed


def _alignment(old: NDArray[Any], new: NDArray[Any]) -> Floats | None:
    """The change of perspective from one to the other, if it is a small one."""
    small = [cv2.cvtColor(fitted(each, ALIGNING_PX), cv2.COLOR_RGB2GRAY).astype(np.float32) for each in (old, new)]
    (x, y), _ = cv2.phaseCorrelate(small[0].copy(), small[1].copy())
    if max(abs(x), abs(y)) > MAX_SHIFT * ALIGNING_PX:
        return None
    start = np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float32)
    stop = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-5
    try:
        _, warp = cv2.findTransformECC(small[0], small[1], start, cv2.MOTION_HOMOGRAPHY, stop)
    except cv2.error:  # They are too unlike to converge.
        return None
    scale = np.diag([*np.divide(old.shape[1::-1], small[0].shape[::-1]), 1])
    return np.asarray(scale @ warp @ np.linalg.inv(scale), np.float32)


def _beyond_neighbours(one: NDArray[Any], other: NDArray[Any]) -> float:
    """The most by which a pixel is lighter or darker than all those within a pixel of it in the other picture."""
    near = np.ones((3, 3), np.uint8)
    lighter, darker = cv2.subtract(one, cv2.dilate(other, near)), cv2.subtract(cv2.erode(other, near), one)
    return float(max(lighter.max(), darker.max()))


def has_turned(before: Floats, now: Floats) -> bool:
    """Whether the camera points elsewhere, so that what was on the left may no longer be."""
    a, b = (cv2.resize(each, (12, 12), interpolation=cv2.INTER_AREA) for each in (before, now))
    return bool(np.abs(a - b).mean() > MAX_MOVE * np.abs(a - a.mean(axis=(0, 1))).mean() + 2)
