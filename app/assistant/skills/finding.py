"""Find a thing. A hand will reach for it, so only a clear sighting counts."""

from app.assistant.skills.description import THIRDS
from app.assistant.skills.places import side_with
from app.assistant.view import View
from app.messages import phrases
from app.messages.statements import Statement, from_sight
from edge_models.cancel import Cancel
from edge_models.text.things import Thing, things_in


def thing_to_find(words: str) -> Thing | None:
    """Names are dropped: the model can see a mug, but not that it is Anna's."""
    found = things_in(f"find {words}") or things_in(f"find the {words}")
    thing = next((thing for thing in found if thing.words != ("find",) and not thing.named), None)
    return thing and Thing(tuple(word for word in thing.words if word != "find"))


def is_in_view(thing: Thing, view: View, cancel: Cancel) -> bool:
    return view.verdict.usable and view.log_odds_of(thing.indefinite, cancel) >= view.models.thresholds.clear_from


def sighting(thing: Thing, view: View, cancel: Cancel) -> Statement | None:
    """It has to be clear in the whole frame, and again in a part of it."""
    if not is_in_view(thing, view, cancel):
        return None
    parts = {place: view.part(region) for place, region in THIRDS.items()}
    log_odds = {
        place: part.log_odds_of(thing.indefinite, cancel) for place, part in parts.items() if part.verdict.usable
    }
    if not any(is_in_view(thing, part, cancel) for part in parts.values()):
        return None
    place = phrases.DIRECTIONS.get(side_with(thing, log_odds) or "", phrases.ALL_ACROSS)
    return from_sight(phrases.SEE_THERE, thing=thing.indefinite, place=place)
