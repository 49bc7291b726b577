"""Tell apart the gestures that users know from TalkBack. Places are in dp, with y upwards, and times in seconds."""

import math
from collections.abc import Callable
from dataclasses import dataclass

SLOP_DP, SWIPE_DP, SAME_PLACE_DP = 16, 40, 100
SWIPE_S = 0.35
DWELL_S = 0.2
DOUBLE_TAP_S = 0.3

Place = tuple[float, float]


@dataclass(frozen=True)
class Responses:
    explore: Callable[[Place, bool], None]
    """The flag is true for a new touch, which speaks even the control that has the focus."""
    move: Callable[[int], None]
    adjust: Callable[[int], None]
    activate: Callable[[], None]


class Gestures:
    """A tap waits to see whether another follows, because a double tap anywhere must leave the focus where it is."""

    def __init__(self, responses: Responses) -> None:
        self._respond = responses
        self._spent, self._exploring = True, False
        self._start = self._place = (0.0, 0.0)
        self._down_at = 0.0
        self._tapped_at: float | None = None

    def down(self, place: Place, now: float) -> None:
        second_tap = self._tapped_at is not None and math.dist(place, self._start) < SAME_PLACE_DP
        self._spent, self._exploring, self._tapped_at = second_tap, False, None
        self._start, self._place, self._down_at = place, place, now
        if self._spent:
            self._respond.activate()

    def moved(self, place: Place) -> None:
        if not self._spent:  # A mouse also moves between clicks.
            self._place = place
        if self._exploring:
            self._respond.explore(place, False)

    def up(self, place: Place, now: float) -> None:
        spent, self._spent = self._spent or self._exploring, True
        right, upwards = place[0] - self._start[0], place[1] - self._start[1]
        if spent:
            self._exploring = False
        elif math.hypot(right, upwards) < SWIPE_DP:
            self._tapped_at, self._place = now, place
        elif abs(right) > abs(upwards):
            self._respond.move(1 if right > 0 else -1)
        else:
            self._respond.adjust(1 if upwards > 0 else -1)

    def tick(self, now: float) -> None:
        if self._tapped_at is not None and now - self._tapped_at > DOUBLE_TAP_S:
            self._tapped_at = None
            self._respond.explore(self._place, True)
        elif not self._spent and not self._exploring:
            still = math.dist(self._place, self._start) < SLOP_DP
            if now - self._down_at > (DWELL_S if still else SWIPE_S):
                self._exploring = True
                self._respond.explore(self._place, True)
