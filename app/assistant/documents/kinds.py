"""Name a document by its own words, which know better than its looks."""

import re

from app.assistant.documents import parties
from app.assistant.documents.document import Document, Passage
from app.assistant.documents.values import ValueKind, holds, is_contact
from edge_models.spotting.held_up import HeldKind

_STRENGTH = re.compile(r"[a-z]{4}.*\d ?(mg|mcg|micrograms?)\b|\d ?(mg|mcg)\b.*\b(tablets?|capsules?)", re.IGNORECASE)
_NO_NAME = re.compile(r"\b(take|sodium|salt|each|contains?|per|cholesterol|calcium|iron|potassium)\b", re.IGNORECASE)
_TITLES = {
    HeldKind.RECEIPT: r"^(\w+ )?receipt\b.{0,12}$|^change\W+(rm ?)?\d",
    HeldKind.INVOICE: r"^(\w+ )?invoice\b.{0,24}$",
    HeldKind.BILL: r"^(your .{0,24})?\bbill( date\b.*)?$|^(amount|total) due\b",
    HeldKind.LETTER: r"^dear \w|^yours (sincerely|faithfully)",
}


def kind_by_words(document: Document) -> HeldKind | None:
    for kind, title in _TITLES.items():
        if any(re.search(title, passage.text, re.IGNORECASE) for passage in document.passages):
            return kind
    return None


def medicine_name(document: Document) -> Passage | None:
    """A pharmacy prints its own name larger than the medicine's, which is known by the strength beside it."""
    named = (passage for passage in document.passages if _STRENGTH.search(passage.text) and passage.word_count < 9)
    found = next((passage for passage in named if not _NO_NAME.search(passage.text)), None)
    if not found or not found.text[0].isdigit() or not (place := document.passages.index(found)):
        return found
    name = document.passages[place - 1]  # The strength has a line of its own.
    return Passage(f"{name.text} {found.text}", name.pieces + found.pieces, name.doubtful or found.doubtful)


def subject_line(document: Document) -> Passage | None:
    """A heading of a few words that says what a letter or a notice is about."""
    passages, candidates = document.passages, []
    leave_out = sender.passages if (sender := parties.sender(document)) else ()
    for before, passage in zip([None, *passages], passages, strict=False):
        is_address = holds(ValueKind.ADDRESS, passage.text) or is_contact(passage.text)
        if passage in leave_out or passage.has_value or is_address or not 3 <= passage.word_count <= 12:
            continue
        follows_greeting = before is not None and before.text.lower().startswith("dear ")
        is_marked = re.match(r"(re|subject) ?:", passage.text, re.IGNORECASE)
        stands_out = document.size_of(passage) > 1.2 or follows_greeting
        if is_marked or (stands_out and not re.search(r"[.,:]$|^dear |: ", passage.text, re.IGNORECASE)):
            candidates.append(passage)
    return max(candidates, key=document.size_of, default=None)
