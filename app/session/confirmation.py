"""Some actions have to be asked for twice."""

import time

from app.session.actions import Action

CONFIRM_S = 20


class Confirmation:
    def __init__(self) -> None:
        self._action: Action | None = None
        self._asked_at = 0.0

    @property
    def awaited(self) -> Action | None:
        return self._action if time.monotonic() - self._asked_at <= CONFIRM_S else None

    def allows(self, action: Action) -> bool:
        """Note that the action was asked for, and return whether it may go ahead."""
        if action in (Action.ASK, Action.TYPE):  # These are how a confirmation is spoken or typed.
            return True
        allowed = not action.value.confirmation or action is self.awaited
        self._action, self._asked_at = None if allowed else action, time.monotonic()
        return allowed

    def withdraw(self) -> None:
        self._action = None
