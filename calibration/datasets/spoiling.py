"""Make a good photo into the poor one that a camera would have taken."""

import cv2
import numpy as np

from edge_models.arrays import Pixels

GAMMA = 2.2
ELECTRONS_AT_WHITE = 4000  # About what one pixel of a phone's sensor holds.
READ_NOISE_ELECTRONS = 2


def darkened(photo: Pixels, share_of_light: float = 1 / 60) -> Pixels:
    """Scale the light itself, not the stored levels, and add shot and read noise. The noise is seeded."""
    random = np.random.default_rng(0)
    expected = (photo / 255) ** GAMMA * share_of_light * ELECTRONS_AT_WHITE
    electrons = random.poisson(expected) + random.normal(0, READ_NOISE_ELECTRONS, photo.shape)
    return np.asarray(np.rint(255 * np.clip(electrons / ELECTRONS_AT_WHITE, 0, 1) ** (1 / GAMMA)), np.uint8)


def shaken(photo: Pixels, share_of_width: float = 1 / 60) -> Pixels:
    """As if the camera had moved sideways by so much."""
    return np.asarray(cv2.blur(photo, (max(1, round(photo.shape[1] * share_of_width)), 1)))
