"""Hold a finished sentence against a second look. What the detector doubts was vetoed as it was written."""

from collections.abc import Sequence

from app.assistant.shortening import before
from app.assistant.view import View
from app.messages.phrases import NUMBERS
from edge_models.cancel import Cancel
from edge_models.describing.sentences import Sentence
from edge_models.spotting.kinds import meaning_of
from edge_models.spotting.objects import Presence
from edge_models.text.things import Thing, things_in


def checked(
    sentence: Sentence, view: View, cancel: Cancel, known: Sequence[Thing], faint_too: bool = False
) -> Sentence | None:
    """As much of the sentence as names only what is known, or what is seen clearly when it is looked for."""
    enough = (Presence.CLEAR, Presence.FAINT) if faint_too else (Presence.CLEAR,)
    for thing in things_in(sentence.text):
        if all(thing.noun != other.noun for other in known) and view.presence_of(thing, cancel) not in enough:
            return before(thing, sentence)
    return sentence


def is_borne_out(things: Sequence[Thing], view: View, cancel: Cancel) -> bool:
    """Whether the detector clearly sees the first of the things, and none of the others is in doubt."""
    if not things or not (objects := view.objects):
        return False
    boxed = [thing for thing in things if any(box.is_clear for box in objects.boxes_of(thing))]
    if things[0] not in boxed or any(_is_miscounted(thing, objects.count(thing).likeliest) for thing in boxed):
        return False
    settled = [thing for thing in boxed if (meaning := meaning_of(thing)) and meaning.box_confirms]
    return all(view.presence_of(thing, cancel) is Presence.CLEAR for thing in things if thing not in settled)


def _is_miscounted(thing: Thing, boxes: int) -> bool:
    return thing.determiner in NUMBERS and NUMBERS.index(thing.determiner) != boxes
