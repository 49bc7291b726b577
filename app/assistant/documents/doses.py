"""Gather what a label says about how much to take."""

import re

from app.assistant.documents.document import Document, Passage
from edge_models.reading.layout import AGE_GROUP

_DOSING = re.compile(
    r"\b(take|give|swallow|apply|inject|dos(e|es|age)|exceed|daily|(a|per|each) (day|week)|every \w+|twice|adults?"
    r"|years|(?<!of )(?<!from )children|\d+ hours)\b",
    re.IGNORECASE,
)
_HOW_MUCH = re.compile(
    r"[\d¼½]|\b(one|two|three|four|five|six|half|once|twice|daily|adults?|children|exceed|doses?)\b|^(take|swallow)",
    re.IGNORECASE,
)
_CHILDREN = re.compile(r"child|infant|\bunder \d|\d (years|months)", re.IGNORECASE)
_FOR_A_CHILD = re.compile(
    r"\b(child|children|kids?|son|daughter|toddler|baby|boy|girl|grand(son|daughter|child)|years?[ -]old)\b",
    re.IGNORECASE,
)


def is_about_dosing(passage: Passage) -> bool:
    return bool(_DOSING.search(passage.text) and _HOW_MUCH.search(passage.text))


def in_order_for(question: str, passages: list[Passage]) -> list[Passage]:
    """Someone who asks for a child, and may stop listening, must not hear the adults' dose first."""
    if not _FOR_A_CHILD.search(question):
        return passages

    def urgency(passage: Passage) -> tuple[bool, bool, bool]:
        is_for_children, text = bool(_CHILDREN.search(passage.text)), passage.text.lower()
        return not is_for_children, "adult" in text, not re.search(r"\b(not|under)\b", text)

    return sorted(passages, key=urgency)


def dosing(document: Document) -> list[Passage]:
    """In a table of doses by age, each age group is joined to the cell beside it."""
    found, joined = [], set()
    for passage in filter(is_about_dosing, document.passages):
        if AGE_GROUP.match(passage.text) and not passage.has_value and (cells := _beside(passage, document)):
            joined.update(cells)
            text = f"{passage.text}: {' '.join(cell.text for cell in cells)}"
            pieces = tuple(piece for each in [passage, *cells] for piece in each.pieces)
            found.append(Passage(text, pieces, any(each.doubtful for each in [passage, *cells])))
        else:
            found.append(passage)
    return [passage for passage in found if passage not in joined]


def _beside(group: Passage, document: Document) -> list[Passage]:
    """The passages to its right, from its first line down to the next age group."""
    near, first = document.neighbours, group.pieces[0]
    others = (near.lines_down(first, p.pieces[0]) for p in document.passages if AGE_GROUP.match(p.text))
    end = min((drop for drop in others if drop > 0.6), default=near.lines_down(first, group.pieces[-1]) + 2.5) - 0.6
    right = (passage for passage in document.passages if near.gap_to(first, passage.pieces[0]) > 0)
    return [passage for passage in right if -0.9 < near.lines_down(first, passage.pieces[0]) < end]
