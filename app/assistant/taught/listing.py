"""Say what has been taught, and forget it. Neither needs a model."""

from collections.abc import Iterator, Sequence

from app.assistant.taught import names, store
from app.assistant.taught.store import StoreError, TaughtThing
from app.messages import phrases, taught_phrases
from app.messages.statements import Listing, Statement, aside, decline, say


def all_things() -> list[Statement]:
    """Raises StoreError."""
    if not (things := store.load()):
        return [say(taught_phrases.NOTHING_TAUGHT)]
    listing = Listing(tuple(thing.name for thing in things), quoted=True)
    return [say(taught_phrases.TAUGHT, names=listing), *outdated(things)]


def forget(name: str) -> list[Statement]:
    """Raises StoreError."""
    if gone := store.remove(name := names.tidied(name)):
        return [say(taught_phrases.FORGOTTEN, name=gone.spoken)]
    return [decline(taught_phrases.NOT_TAUGHT, name=name[: taught_phrases.MAX_NAME_CHARACTERS])]


def outdated(things: Sequence[TaughtThing]) -> Iterator[Statement]:
    if unusable := tuple(thing.spoken for thing in things if not thing.is_usable):
        yield aside(taught_phrases.OTHER_MODEL, names=Listing(unusable))


def troubles() -> list[Statement]:
    """Why some or all of what was taught cannot be recognised."""
    try:
        return list(outdated(store.load()))
    except StoreError as error:
        return [aside(phrases.SENTENCE, sentence=str(error))]
