"""Questions that can be answered with a yes, a no, or a choice."""

import re
from collections.abc import Iterator

from app.assistant.inquiry import Inquiry
from app.assistant.skills import appearance, facts
from app.messages import phrases
from app.messages.statements import Statement, claim, declining
from app.understanding.goals import Goal
from edge_models.text.lexicon import is_ordinary
from edge_models.text.things import Thing

CLEAR_ODDS = 1.0

_THIS = "(this|that|these|those)"
_IDENTIFIES = rf"^(if |whether )?((is|are) {_THIS}|{_THIS} (is|are))\b"


def asked_about(inquiry: Inquiry) -> list[Thing]:
    """The things whose presence is the question itself: "Is there a dog?", or "Is this tea or coffee?"."""
    things = inquiry.things
    if inquiry.question.goal is Goal.PRESENCE:
        return things if inquiry.matches(" or ") else things[:1]
    if inquiry.matches(_IDENTIFIES) and things and inquiry.matches(rf"{re.escape(things[0].name)}($| or )"):
        return things
    return []


def answer(inquiry: Inquiry) -> Iterator[Statement]:
    """What a thing is, its label knows better than the model. A name or a figure only the label knows."""
    things, has_name = asked_about(inquiry), _has_name(inquiry.question.text)
    if (has_name or inquiry.matches(_IDENTIFIES)) and (mention := facts.mention(inquiry)):
        yield mention
    elif _asks_who(inquiry, has_name):
        yield from appearance.appearance(inquiry)
    elif things and all(map(inquiry.is_absent, things)) and not (has_name and inquiry.matches(_IDENTIFIES)):
        yield inquiry.not_seen(things, phrases.NO_DONT_SEE)
    elif has_name:
        yield facts.cannot_read(Goal.FIGURE, inquiry.lines())
    elif things:
        yield _seen(inquiry, things)
    elif inquiry.matches(" or (?!not)"):
        yield from appearance.open_answer(inquiry)
    else:
        yield _judged(inquiry)


def _has_name(text: str) -> bool:
    if not all(map(is_ordinary, re.findall(r"(?<![\w'])\w+(?![\w'])", text))):
        return True
    return bool(re.search(r"(?<!\ba)(?<!\ban)(?<!\bthe) [A-Z][a-z]", text)) and not text.istitle()


def _asks_who(inquiry: Inquiry, has_name: bool) -> bool:
    """As in "Is this my mother?" and "Is that Anna?"."""
    if any(thing.person and thing.determiner == "my" for thing in inquiry.things):
        return not inquiry.is_absent(Thing(("person",)))
    return has_name and not inquiry.matches(r"\d|\b(an?|the|any) ") and not inquiry.is_absent(Thing(("face",)))


def _seen(inquiry: Inquiry, things: list[Thing]) -> Statement:
    best = max(things, key=inquiry.sight)
    inquiry.conversation.bring_up([best])
    name = inquiry.placed(best.name if best.determiner in ("this", "that") else best.indefinite)
    if len(things) > 1 or inquiry.is_faint(best):
        close = sum(inquiry.sight(thing) > inquiry.sight(best) - CLEAR_ODDS for thing in things) > 1
        return claim(phrases.SEE.format(thing=name), close or inquiry.is_faint(best))
    if inquiry.matches(rf"{re.escape(best.name)}( here| there| anywhere| nearby| around| visible| in sight)?$"):
        return Statement(phrases.YES_SEE.format(thing=name))
    return _judged(inquiry)  # In "Is there a cat on the bed?", seeing a cat is not yet a yes.


def _judged(inquiry: Inquiry) -> Statement:
    if missing := next(filter(inquiry.is_absent, inquiry.things), None):
        return inquiry.not_seen([missing], phrases.NO_DONT_SEE)
    if inquiry.matches(r"^(can|could|should|will|would|may|do) (i|we)\b"):
        return declining(phrases.CANNOT_TELL.format(advice=phrases.ASK_WHAT_IS_SEEN))
    odds = (
        inquiry.view.odds(f"Answer yes or no. {inquiry.question.text}?", inquiry.cancel)
        - inquiry.view.models.thresholds.even
    )
    return claim(phrases.YES if odds > 0 else phrases.NO, abs(odds) < CLEAR_ODDS or inquiry.is_faint(*inquiry.things))
