"""Make questions whose answers follow from a photo's labels."""

import random
import re
from collections import defaultdict

from calibration.datasets.coco_objects import KINDS, kinds_named, kinds_shown
from calibration.datasets.labelled import LabelledPhoto

ABSENT_KINDS = 3

_COLOUR = "black|white|gr[ae]y|silver|red|orange|yellow|green|blue|purple|pink|brown"
_COLOURED = re.compile(rf"\b((?:(?:{_COLOUR}),? (?:and )?)+)(\w+)")
_COUNTED = re.compile(r"\b(two|three|four|five) (\w+s|men|women|people)\b")


def present_and_absent(photo: LabelledPhoto) -> tuple[list[str], list[str]]:
    """All of its labelled objects, however small, and a few other kinds drawn at random."""
    present = [kind for kind in photo.objects or [] if kind in KINDS]
    others = sorted(set(KINDS) - kinds_shown(present, photo.captions))
    return present, random.Random(photo.path.name).sample(others, ABSENT_KINDS if present else 0)


def colours_and_counts(photo: LabelledPhoto) -> list[tuple[str, list[str]]]:
    """Each question with every answer that one of the captions bears out."""
    text = ". ".join(photo.captions).lower()
    answers: defaultdict[str, set[str]] = defaultdict(set)
    for colours, thing in _COLOURED.findall(text):
        if kinds_named(thing) - {"person"} and not thing.endswith("s"):
            named = set(re.findall(_COLOUR, colours))
            greys = {"gray", "grey", "silver"}
            answers[f"What color is the {thing}?"] |= named | (greys if named & greys else set())
    for count, things in _COUNTED.findall(text):
        if kinds_named(things):
            answers[f"How many {things} are there?"].add(count)
    return [(question, sorted(given)) for question, given in answers.items()]
