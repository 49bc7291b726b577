"""Keep track of one thing from frame to frame, and tell how its tone should sound."""

import math
from collections.abc import Sequence

from edge_models.spotting.objects import Area

CENTRED_WITHIN = 0.08  # Of the frame's width.
SETTLED_AFTER, LOST_AFTER = 4, 8  # Frames in a row.
SHORTEST_PAUSE_S, LONGEST_PAUSE_S = 0.02, 0.7
FULL_PAN_AT = 0.3  # Further from the centre, the tone is in one ear alone.


class Follower:
    def __init__(self, area: Area) -> None:
        self.area = area
        self._centred = self._missed = 0

    def update(self, areas: Sequence[Area]) -> None:
        """Of several such things, it stays with the one that is nearest to where it last was."""
        self._missed = 0 if areas else self._missed + 1
        self.area = min(areas, key=lambda area: math.dist(area, self.area), default=self.area)
        is_centred = abs(self._offset) <= max(CENTRED_WITHIN, self.area.width / 4)
        self._centred = self._centred + 1 if areas and is_centred else 0

    @property
    def is_in_view(self) -> bool:
        return self._missed < 2

    @property
    def is_lost(self) -> bool:
        return self._missed >= LOST_AFTER

    @property
    def is_settled(self) -> bool:
        return self._centred >= SETTLED_AFTER

    @property
    def pan(self) -> float:
        return self._offset / FULL_PAN_AT

    @property
    def pause_s(self) -> float:
        return SHORTEST_PAUSE_S + 2 * abs(self._offset) * (LONGEST_PAUSE_S - SHORTEST_PAUSE_S)

    @property
    def _offset(self) -> float:
        return self.area.centre_x - 0.5
