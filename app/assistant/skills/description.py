"""The short caption, the detail and the layout: the model's own words, checked before they are spoken."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from app.assistant.conversation import Conversation
from app.assistant.skills.held_up import held_up_thing
from app.assistant.verifier import checked
from app.assistant.view import Region, View
from app.messages import phrases
from app.messages.statements import Listing, Role, Statement, decline, from_captioner, from_sight
from edge_models.cancel import Cancel
from edge_models.describing.sentences import Sentence
from edge_models.text.things import Thing, things_in

DETAIL_PROMPT = "Describe the colors, textures and actions of the main subject, then the surroundings."
OPENINGS = ("The", "The background")  # The second is for when little came of the first.
MAX_WRITTEN, MAX_SPOKEN, ENOUGH_WORDS = 6, 4, 40  # Sentences, sentences and words.

THIRDS = {"middle": Region.MIDDLE, "left": Region.LEFT, "right": Region.RIGHT}
_TALL = THIRDS | {"middle": Region.CENTRE, "top": Region.TOP, "bottom": Region.BOTTOM}


def caption(view: View, cancel: Cancel) -> Statement:
    named = held_up_thing(view, cancel)
    view.is_named_by_kind = named is not None
    return replace(named, role=Role.CAPTION) if named else written_caption(view, cancel)


def written_caption(view: View, cancel: Cancel) -> Statement:
    if sentence := view.caption(cancel):
        statement = from_captioner(sentence.text, view.is_unsure_of(sentence, view.models.thresholds.caption_from))
    elif view.is_only_print:
        statement = from_sight(phrases.ONLY_PRINT)
    else:
        return decline(phrases.NO_CAPTION)
    return replace(statement, role=Role.CAPTION)


def detail(conversation: Conversation, cancel: Cancel) -> Iterator[Statement]:
    view, spoken = conversation.view, list[str]()
    if view.is_named_by_kind or not (short := view.caption(cancel)):
        return
    for opening in OPENINGS:
        for sentence in _carried_on(short.text, opening, conversation, cancel):
            # Detail is no surer than the caption that it builds on, but one hedge is enough to hear that.
            inherits_doubt = written_caption(view, cancel).is_unsure and not spoken
            yield from_captioner(
                sentence.text, inherits_doubt or view.is_unsure_of(sentence, view.models.thresholds.caption_from)
            )
            spoken.append(sentence.text)
            if len(spoken) == MAX_SPOKEN or len(" ".join(spoken).split()) >= ENOUGH_WORDS:
                return
        if len(spoken) > 1:
            return


def _carried_on(short: str, opening: str, conversation: Conversation, cancel: Cancel) -> Iterator[Sentence]:
    """The model goes on from its own caption, so that it neither starts again nor contradicts it."""
    view, skipped = conversation.view, False
    for written in islice(view.answer(DETAIL_PROMPT, cancel, f" {short} {opening}"), 1, 1 + MAX_WRITTEN):
        dangles = skipped and re.match(r"(It|Its|He|His|She|Her|They|Their)\b", written.text)
        fresh = not dangles and conversation.is_new(written.text)
        sentence = (
            checked(written, view, cancel, things_in(short), view.models.thresholds.clear_from) if fresh else None
        )
        skipped = not (sentence and conversation.is_new(sentence.text))
        if sentence and not skipped:
            yield sentence


def layout(view: View, cancel: Cancel) -> Iterator[Statement]:
    """Each region is captioned on its own. The middle goes first, so that a large thing is not put at one side."""
    if view.is_named_by_kind:
        return
    height, width = view.frame.shape[:2]
    known = things_in(view.caption_written.text) if view.caption_written else []
    placed: list[Thing] = []
    for place, region in (THIRDS if width > height else _TALL).items():
        part = view.part(region)
        written = part.caption(cancel) if part.verdict.usable else None
        # A piece of a scene is easily mistaken, so the whole frame has to agree.
        sentence = written and checked(written, view, cancel, known, view.models.thresholds.clear_from)
        things = things_in(sentence.text) if sentence else []
        new = [thing for thing in things if not any(thing.is_covered_by(other) for other in placed)]
        if sentence and new:
            placed += things
            unsure = written_caption(part, cancel).is_unsure
            if new[0] == things[0]:
                what = from_captioner(sentence.text, unsure)
            else:
                what = from_sight(phrases.THINGS, unsure, things=Listing(tuple(thing.indefinite for thing in new)))
            yield from_sight(phrases.IN_PLACE, place=phrases.PLACES[place], what=what)
