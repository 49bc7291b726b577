"""Tell one particular thing from others of its kind. The thresholds here were fitted to SigLIP 2's cosines."""

from itertools import product

import numpy as np

from edge_models.arrays import Floats
from edge_models.spotting.kinds import ANIMALS, KINDS, PERSON, kinds
from edge_models.spotting.objects import Area, Box, Objects, Presence

FAINT_FROM, CLEAR_FROM = 0.85, 0.9
SAME_SUBJECT_FROM = 0.7  # Of two photos that are said to show one thing.
BOXED_FROM = 0.3  # The detector often boxes a thing that it does not know, under a wrong name and with a low score.
SMALLEST, SMALLEST_SUBJECT = 0.01, 0.03  # Shares of the frame.
MAX_CANDIDATES = 5

TILES = tuple(Area(left, top, left + 0.5, top + 0.5) for left, top in product((0, 0.25, 0.5), repeat=2))
"""For small things that the detector does not box."""

_MIDDLE = Area(0.4, 0.35, 0.6, 0.65)
_THINGS = frozenset(KINDS.values()) - {PERSON}
_BACKDROPS = kinds("table, bed, couch, chair, bench, tie")


def typical(embeddings: Floats) -> Floats:
    """[views, width] to [width], of unit length."""
    mean = embeddings.mean(axis=0)
    unit: Floats = mean / np.linalg.norm(mean)
    return unit


def presence_at(cosine: float) -> Presence:
    return Presence.CLEAR if cosine >= CLEAR_FROM else Presence.FAINT if cosine >= FAINT_FROM else Presence.ABSENT


def subject_of(objects: Objects) -> Box | None:
    """The thing that a photo was taken of: in the middle, and neither a person nor what it lies on."""
    boxes = objects.boxes(_THINGS - _BACKDROPS, BOXED_FROM)
    central = [box for box in boxes if box.area.size >= SMALLEST_SUBJECT and box.area.shared_with(_MIDDLE)]
    return max(central, key=lambda box: (is_a_pet(box), box.score * box.area.size), default=None)


def candidates(objects: Objects) -> list[Box]:
    """The boxes that are most worth a closer look. Each costs a run of the image encoder."""
    boxes = [box for box in objects.boxes(_THINGS, BOXED_FROM) if box.area.size >= SMALLEST]
    boxes.sort(key=lambda box: (not is_a_pet(box), box.kind in _BACKDROPS, -box.area.size))
    return boxes[:MAX_CANDIDATES]


def is_a_pet(box: Box) -> bool:
    return box.kind in ANIMALS and box.is_clear
