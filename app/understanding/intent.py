"""What a user's words ask for."""

from dataclasses import dataclass
from enum import Enum, auto

from app.understanding.goals import Goal
from edge_models.text.things import Thing


class Freshness(Enum):
    """Which picture may answer, once the camera no longer shows the last one."""

    NOW_ONLY = auto()
    """An earlier picture would mislead, as it would about stairs ahead."""
    NOW = auto()
    """The last picture only if the camera has been lowered."""
    EARLIER = auto()


@dataclass(frozen=True)
class Intent:
    text: str
    """Without its courtesies, its last punctuation and the side that it points to."""
    goal: Goal
    things: tuple[Thing, ...] = ()
    side: str | None = None
    """Left, right or middle."""
    freshness: Freshness = Freshness.NOW
    is_about_text: bool = False
    is_risky: bool = False


@dataclass(frozen=True)
class Question:
    """All that was said or typed in one go."""

    intents: tuple[Intent, ...]
    """One for each thing that it asks."""
    doubtful_words: str | None = None
    """What was heard, if it may have been misheard."""
    fault: str | None = None
    """The message that says why there is no intent."""


MORE = Question((Intent("more", Goal.MORE, freshness=Freshness.EARLIER),))
"""What the key asks."""
