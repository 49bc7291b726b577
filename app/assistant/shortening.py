"""End a sentence before a thing that is not to be named."""

import re
from dataclasses import replace

from edge_models.describing.sentences import Sentence
from edge_models.text.lexicon import GRAMMAR, plain_words, word_set
from edge_models.text.things import Thing, has_verb, things_in

UNLIKELY_THING = 0.15  # Cutting here costs no CIDEr.

_NEEDS_NO_OBJECT = word_set("sitting standing lying walking running flying parked sleeping resting grazing swimming")
_NEEDS_AN_OBJECT = word_set("holding using carrying wearing riding facing")


def before(thing: Thing, sentence: Sentence) -> Sentence | None:
    """The longest start that is still whole: it ends with a thing, a posture or a clause, and lacks no verb."""
    start = sentence.text[: thing.start]
    ends = [other.end for other in things_in(start) if not sentence.text.startswith(("'", "’", " of "), other.end)]
    if not ends:
        return None
    ends += [word.end() for word in re.finditer(r"\w+", start) if word[0] in _NEEDS_NO_OBJECT]
    ends += [comma.start() for comma in re.finditer(", (and|but|while|with|which) ", start)]
    if not (kept := next((start[:end] for end in sorted(ends, reverse=True) if not _is_left_hanging(start[:end])), "")):
        return None
    shorter = sentence.cut_at(len(kept))
    in_a_list = start[len(kept) :].startswith(",") and not re.search(", (with|which|but|while) ", kept)
    return replace(shorter, text=re.sub(r", (?!and )(?=[^,]*$)", " and ", shorter.text)) if in_a_list else shorter


def without_unlikely_things(caption: Sentence) -> Sentence:
    """The model's afterthoughts, as in "and a microwave", are where it invents most. Two things always stay."""
    for thing in things_in(caption.text)[2:]:
        if caption.chance_of(thing.end - len(thing.name), thing.end) < UNLIKELY_THING:
            return before(thing, caption) or caption
    return caption


def is_bare(sentence: Sentence) -> bool:
    """Whether it names one thing and says nothing of it, as "A man." and "A man is holding." do."""
    things = things_in(sentence.text)
    rest = plain_words(sentence.text[things[0].end :]) if len(things) == 1 else None
    return rest is not None and len(things[0].words) < 3 and len(set(rest) - GRAMMAR - _NEEDS_AN_OBJECT) == 0


def _is_left_hanging(kept: str) -> bool:
    """A cat can be all of a caption, but "the cat" and "while a cat" call for a verb."""
    clause = re.split(r"\b(?:while|as|but|because)\b|, (?:and |with )?(?=the )|and (?=the )", kept)[-1]
    return (clause != kept or kept.startswith(("The", "One"))) and not has_verb(clause)
