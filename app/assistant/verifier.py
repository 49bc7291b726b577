"""Hold a sentence that a model wrote against a second look at the picture."""

from collections.abc import Sequence

from app.assistant.shortening import before
from app.assistant.view import View
from edge_models.cancel import Cancel
from edge_models.describing.sentences import Sentence
from edge_models.text.things import Thing, things_in


def checked(sentence: Sentence, view: View, cancel: Cancel, known: Sequence[Thing], needed: float) -> Sentence | None:
    """As much of the sentence as names only what is known, or what the model sees clearly enough when asked again."""
    for thing in things_in(sentence.text):
        if all(thing.noun != other.noun for other in known) and view.log_odds_of(thing.indefinite, cancel) < needed:
            return before(thing, sentence)
    return sentence
