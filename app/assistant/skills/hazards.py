"""Name what could hurt. Seeing nothing proves nothing, so this never says that all is well."""

from collections.abc import Iterator

from app.assistant.inquiry import Inquiry
from app.messages import phrases
from app.messages.statements import Listing, Statement, from_sight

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
    """Nothing, if none is seen."""
    view, cancel, thresholds = inquiry.view, inquiry.cancel, inquiry.view.models.thresholds
    log_odds = {hazard: view.log_odds_of(hazard, cancel) for hazard in HAZARDS}
    ranked = sorted(HAZARDS, key=log_odds.__getitem__, reverse=True)
    # So many tries would raise a false alarm at the mark that suits a single question.
    seen = [hazard for hazard in ranked if log_odds[hazard] >= thresholds.even]
    clear = [hazard for hazard in seen if log_odds[hazard] >= thresholds.clear_from]
    if clear:
        yield from_sight(phrases.WATCH_OUT, things=Listing(tuple(clear)))
    if faint := seen[len(clear) : MAX_NAMED]:
        yield from_sight(phrases.SEE, unsure=True, thing=Listing(tuple(faint)))
