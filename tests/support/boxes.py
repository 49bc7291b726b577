"""What a detector might have found."""

import numpy as np

from edge_models.spotting.kinds import KINDS
from edge_models.spotting.objects import Area, Objects


def objects(*found):
    """Each is a kind's name, a score and an area."""
    chances = np.zeros((len(found), 92), np.float32)
    for row, (name, score, _) in zip(chances, found, strict=True):
        row[KINDS[name].number] = score
    return Objects.of(chances, tuple(Area(*area) for _, _, area in found))
