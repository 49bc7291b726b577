"""Add to a passage what it cannot be understood without."""

from itertools import takewhile

from app.assistant.documents.document import Document, Passage
from app.assistant.documents.fields import is_label
from app.assistant.documents.values import ValueKind, holds, is_contact, is_value
from app.understanding.goals import Goal

SHORT_WORDS, SHORT_SECTION_WORDS, SHORT_SECTION_LINES = 7, 35, 6


def with_context(passage: Passage, goal: Goal, document: Document) -> list[Passage]:
    section = document.section_of[passage]
    passages, place = section.passages, section.passages.index(passage)
    if passage.text.endswith("?"):  # As in "Smell gas? Call ...".
        return [passage, *takewhile(lambda each: not each.text.endswith("?"), passages[place + 1 : place + 3])]
    line = next(line for line in document.lines if passage.pieces[0] in line.pieces)
    if len(line.pieces) > 2 and passage.word_count < 4 and not passage.has_value:  # A cell in a table of words.
        return [each for piece in line.pieces for each in document.passages if each.pieces[0] is piece]
    if goal is Goal.ADDRESS and (address := _address(passages, place)):
        return address
    is_short = sum(each.word_count for each in passages) <= SHORT_SECTION_WORDS
    if goal is Goal.INSTRUCTIONS and section.heading and passage.word_count <= SHORT_WORDS and is_short:
        return under(section.heading, document)
    if passage is section.heading and goal in (Goal.READ_PART, Goal.INSTRUCTIONS):
        return under(passage, document)
    if (
        passage is section.heading
        and not passage.has_value
        and is_label(passage.text)
        and passage is not document.passages[0]
    ):
        return passages if is_short and len(passages) <= SHORT_SECTION_LINES else passages[:2]
    has_no_label = is_value(passage.text) or (passage.word_count < 4 and not passage.has_value)
    is_under_label = place == 1 and section.heading and is_label(section.heading.text)
    if is_under_label and has_no_label and section.heading is not document.passages[0] and not is_contact(passage.text):
        return passages[:2]
    follows_a_question = passages[place - 1].text.endswith("?") and passage.word_count <= SHORT_WORDS
    if place and (follows_a_question or (passage.text[0].islower() and not is_contact(passage.text))):
        return passages[place - 1 : place + 1]
    return [passage]


def under(heading: Passage, document: Document) -> list[Passage]:
    """The heading and its section. One with nothing of its own, as over two columns, has the sections under it."""
    section = document.section_of[heading]
    if section.body:
        return section.passages
    first, *others = document.sections[document.sections.index(section) + 1 :] or [section]
    near = document.neighbours
    beside = [each for each in others if near.is_level_with(first.passages[0].pieces[0], each.passages[0].pieces[0])]
    return list(dict.fromkeys([heading, *(passage for each in [first, *beside] for passage in each.passages)]))


def _address(passages: list[Passage], place: int) -> list[Passage]:
    """The lines of the address that this one belongs to, or heads."""
    lines = [n for n, each in enumerate(passages) if holds(ValueKind.ADDRESS, each.text) and each.word_count < 12]
    if not (near := [n for n in lines if abs(n - place) <= 2]):
        return []
    run = list(takewhile(lambda n: n - near[0] <= 3, (n for n in lines if n >= near[0])))
    return list({each.text: each for each in passages[run[0] : run[-1] + 1]}.values())
