"""What the boxes tell of how things stand: how far away, on what, and whether in the way."""

from collections.abc import Sequence

from edge_models.spotting.kinds import ANIMALS, PERSON, kinds
from edge_models.spotting.objects import Box

FOCAL_LENGTH = 0.85  # As a share of the frame's longer side, for a usual camera.
NEAR_M, FAR_M = 1.5, 10
WAY_LEFT, WAY_RIGHT = 0.15, 0.85
LOWEST_HORIZON = 0.6

_SURFACES = kinds("table, couch, bed, bench, chair")
_FURNITURE = _SURFACES | kinds("oven, fridge, toilet")
_VEHICLES = kinds("bicycle, car, motorcycle, bus, truck, train")
_ON_THE_GROUND = _FURNITURE | _VEHICLES | ANIMALS | {PERSON} | kinds("fire hydrant, parking meter")
# These are as often carried, or on a shelf. They count only if nothing that stands on the ground is behind them.
_PUT_DOWN = kinds("backpack, handbag, suitcase, skateboard, ball, potted plant")


def distance_m(box: Box, aspect: float) -> float:
    """A rough guess from its usual size. `aspect` is the frame's width over its height."""
    longest = max(box.area.width * min(aspect, 1), box.area.height / max(aspect, 1))
    return FOCAL_LENGTH * box.kind.size_m / max(longest, 1e-3)


def is_near(box: Box, aspect: float) -> bool:
    return distance_m(box, aspect) < NEAR_M and box.area.bottom > LOWEST_HORIZON


def is_far(box: Box, aspect: float) -> bool:
    """What is partly hidden or cut off looks small too, so its foot has to be high in the frame."""
    is_whole = min(box.area.left, box.area.top, 1 - box.area.right) > 0.02
    return distance_m(box, aspect) > FAR_M and is_whole and box.area.bottom < 0.75 and box.area.size < 0.03


def support_of(box: Box, boxes: Sequence[Box]) -> Box | None:
    """The piece of furniture that it is on. A person may as well stand behind one, so none is said to be on it."""
    if box.kind in _FURNITURE | _VEHICLES | {PERSON} or box.kind.size_m > 1:
        return None
    supports = [other for other in boxes if other.kind in _SURFACES and _rests_on(box, other)]
    return min(supports, key=lambda other: (other.kind.name == "chair", other.area.size), default=None)


def in_the_way(boxes: Sequence[Box], aspect: float) -> list[Box]:
    """What stands on the ground ahead, the nearest first."""
    found = []
    for box in boxes:
        area = box.area
        is_ahead = area.right > WAY_LEFT and area.left < WAY_RIGHT and not is_far(box, aspect)
        is_carried = any(other.kind == PERSON and other.area.covers(area, 0.7) for other in boxes)
        is_down = box.kind in _PUT_DOWN and area.bottom > 0.75 and not is_carried
        stands = box.kind in _ON_THE_GROUND and area.bottom > 0.45
        if is_ahead and (stands or is_down) and not support_of(box, boxes):
            found.append(box)
    return sorted(found, key=lambda box: -box.area.bottom)


def _rests_on(box: Box, support: Box) -> bool:
    thing, under = box.area, support.area
    # What is on the floor in front of it has its foot as low as the furniture's, unless the frame cuts that off.
    lowest = 1 if under.bottom > 0.97 and support.kind.name == "table" else under.bottom - 0.2 * under.height
    is_above = under.left < thing.centre_x < under.right and under.top < thing.bottom <= lowest
    return is_above and thing.size < under.size and (support.kind.name != "chair" or under.covers(thing, 0.7))
