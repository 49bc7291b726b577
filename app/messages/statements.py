"""One thing that is said, and how sure it sounds."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.messages import phrases
from edge_models.text.things import has_verb


@dataclass(frozen=True)
class Statement:
    text: str
    hedged: str | None = None
    """The words that are spoken instead, when it is in doubt."""
    declined: bool = False

    @property
    def spoken(self) -> str:
        return self.hedged or self.text


def claim(text: str, unsure: bool) -> Statement:
    if not unsure:
        return Statement(text)
    words = _within_sentence(text)
    if text in (phrases.YES, phrases.NO):
        return Statement(text, phrases.MAYBE.format(words=words))
    clause = has_verb(text.partition('"')[0])
    return Statement(text, phrases.I_THINK.format(clause=words) if clause else phrases.MAY_BE.format(phrase=words))


def declining(text: str) -> Statement:
    return Statement(text, declined=True)


def in_place(place: str, statement: Statement) -> Statement:
    def placed(text: str) -> str:
        return phrases.IN_PLACE.format(place=phrases.PLACES[place].capitalize(), what=_within_sentence(text))

    return Statement(placed(statement.text), statement.hedged and placed(statement.hedged))


def _within_sentence(text: str) -> str:
    """Drop the opening capital, but not that of "I" or "TV"."""
    return text if text.startswith(("I ", "I'")) or text[1:2].isupper() else text[:1].lower() + text[1:]


def listed(items: Sequence[str], template: str = phrases.LIST) -> str:
    *others, last = items
    return template.format(others=", ".join(others), last=last) if others else last
