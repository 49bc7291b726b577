"""Name what could hurt. Seeing nothing proves nothing, so this never says that all is well."""

from collections.abc import Iterator

from app.assistant.inquiry import Inquiry
from app.assistant.skills import appearance, facts
from app.messages import phrases
from app.messages.statements import Statement, claim, listed

MAX_NAMED = 4

# Not broken glass, holes, cables or cones: the model claims to see each in nearly half of all photos.
HAZARDS = (
    "steps or stairs",
    "an escalator",
    "a car",
    "a bus",
    "a truck",
    "a train",
    "a motorcycle",
    "a bicycle",
    "flames",
    "a burning candle",
    "a knife",
    "scissors",
    "a stove",
    "a river, lake or sea",
    "a dog",
)


def in_sight(inquiry: Inquiry) -> Iterator[Statement]:
    view, cancel, thresholds = inquiry.view, inquiry.cancel, inquiry.view.models.thresholds
    sights = {hazard: view.log_odds_of(hazard, cancel) for hazard in HAZARDS}
    ranked = sorted(HAZARDS, key=sights.__getitem__, reverse=True)
    # So many tries would raise a false alarm at the mark that suits a single question.
    seen = [hazard for hazard in ranked if sights[hazard] >= thresholds.even]
    clear = [hazard for hazard in seen if sights[hazard] >= thresholds.clear_from]
    if clear:
        yield Statement(phrases.WATCH_OUT.format(things=listed(clear)))
    if faint := seen[len(clear) : MAX_NAMED]:
        yield claim(phrases.SEE.format(thing=listed(faint)), unsure=True)
    if not seen:
        yield Statement(phrases.NO_HAZARD_FOUND)


def of_road(inquiry: Inquiry) -> Iterator[Statement]:
    yield from in_sight(inquiry)
    yield appearance.caption(inquiry)


def of_food(inquiry: Inquiry) -> Iterator[Statement]:
    yield appearance.caption(inquiry)
    if inquiry.view.log_odds_of("mold", inquiry.cancel) >= inquiry.view.models.thresholds.clear_from:
        yield claim(phrases.SEE.format(thing=phrases.MOULD), unsure=True)
    yield from facts.expiry(inquiry.lines())
