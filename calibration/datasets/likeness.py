"""Tell whether a photo is one that a prompt was tuned on, even if it has been renamed or saved again."""

from collections.abc import Iterable

import cv2
import numpy as np

from edge_models.arrays import Pixels
from edge_models.imaging.resizing import resized

MAX_DIFFERING_BITS = 3


def likeness(frame: Pixels) -> int:
    """A difference hash: 64 bits that say where a tiny copy gets brighter towards the right."""
    grey = resized(np.asarray(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY)), 288, 256)
    cells = grey.reshape(8, 32, 9, 32).mean(axis=(1, 3))
    return int.from_bytes(np.packbits(np.diff(cells) > 0).tobytes(), "big")


def is_among(frame: Pixels, likenesses: Iterable[int]) -> bool:
    own = likeness(frame)
    return any((own ^ other).bit_count() <= MAX_DIFFERING_BITS for other in likenesses)
