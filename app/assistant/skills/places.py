"""Find where a thing is by looking for it in parts of the frame. The model's own left and right are mere guesses."""

import re
from collections.abc import Iterator
from dataclasses import replace

from app.assistant.conversation import Step
from app.assistant.inquiry import SIDES, Inquiry
from app.assistant.skills import appearance, description
from app.assistant.view import Region
from app.messages import phrases
from app.messages.statements import Statement, decline, from_sight
from app.understanding.goals import Goal
from app.understanding.intent import Intent
from edge_models.text.things import Thing, things_in

CLEAR_LEAD = 1.0  # Of one part's log odds over another's.


def as_where(intent: Intent) -> Intent:
    """To ask whether the dog is on the left is to ask where it is."""
    subject = re.fullmatch(r"(?:is|are) (?:the|my) (.+)", intent.text.lower())
    if intent.side and subject and [thing.name for thing in intent.things] == [subject[1]]:
        return replace(intent, goal=Goal.WHERE, side=None)
    return intent


def layout(inquiry: Inquiry) -> Iterator[Statement]:
    inquiry.conversation.done.add(Step.LAYOUT)
    statements = description.layout(inquiry.conversation.view, inquiry.cancel)
    yield next(statements, decline(phrases.CANNOT_PLACE))
    yield from statements


def where(inquiry: Inquiry) -> Iterator[Statement]:
    if which := inquiry.has_words(r"\bwhich (?!side)\w+ (?:is|has|says) (?:the |an? )?(.+?)(?: one)?$"):
        yield _which(inquiry, which[1].lower())
    elif inquiry.things:
        thing = inquiry.things[0]
        if not thing.named:
            yield from_sight(phrases.SEE, inquiry.is_faint(thing), thing=thing.indefinite)
        yield _place_of(thing, _log_odds_in(inquiry, thing, description.THIRDS), inquiry)
    else:
        yield from appearance.open_answer(inquiry)


def side_with(thing: Thing, log_odds: dict[str, float]) -> str | None:
    """The middle overlaps both sides, so it is the answer only where the sides are even. None is both sides."""
    near = {place for place, odds in log_odds.items() if odds > max(log_odds.values()) - CLEAR_LEAD}
    if len(sides := near - {"middle"}) == 1:
        return sides.pop()
    return "middle" if "middle" in near and not (sides and thing.plural) else None


def _which(inquiry: Inquiry, words: str) -> Statement:
    """Of two things side by side, the one that has these words on it, or else the one that looks so."""
    halves = {side: SIDES[side] for side in ("left", "right")}
    view, thing = inquiry.conversation.view, Thing((*words.split(), "object"))
    if view.has_read(words, inquiry.cancel):
        log_odds = {side: 10.0 * view.part(region).has_read(words, inquiry.cancel) for side, region in halves.items()}
    else:
        log_odds = _log_odds_in(inquiry, next(iter(things_in(f"the {words}")), thing), halves)
    if len(log_odds) < 2 or abs(log_odds["left"] - log_odds["right"]) < CLEAR_LEAD:
        return decline(phrases.CANNOT_PLACE)
    return _place_of(thing, log_odds, inquiry)


def _log_odds_in(inquiry: Inquiry, thing: Thing, regions: dict[str, Region]) -> dict[str, float]:
    parts = {place: inquiry.conversation.view.part(region) for place, region in regions.items()}
    usable = {place: part for place, part in parts.items() if part.verdict.usable}
    return {place: part.log_odds_of(thing.indefinite, inquiry.cancel) for place, part in usable.items()}


def _place_of(thing: Thing, log_odds: dict[str, float], inquiry: Inquiry) -> Statement:
    thresholds, best = inquiry.view.models.thresholds, max(log_odds, key=log_odds.__getitem__, default=None)
    if best is None or log_odds[best] < thresholds.absent_below:
        return decline(phrases.CANNOT_PLACE)
    side = side_with(thing, log_odds)
    inquiry.conversation.side = side
    place = phrases.PLACES[side] if side else phrases.ALL_ACROSS
    template = phrases.THEY_ARE if thing.plural else phrases.IT_IS
    return from_sight(template, log_odds[best] < thresholds.clear_from, place=place)
