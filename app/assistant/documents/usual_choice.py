"""Which of several dates, addresses or phone numbers people mean when they do not say."""

import re
from collections.abc import Mapping

from app.assistant.documents import parties
from app.assistant.documents.document import Document, Passage
from app.assistant.documents.values import ValueKind, holds, is_value
from app.understanding.goals import Goal
from edge_models.text.lexicon import content_words, word_set

STRONG, MILD = 4.0, 2.0  # In log odds.

_ONLY_THE_DATE = word_set(
    "date dated day invoice letter bill receipt statement document page issue issued sent send written write print"
    " printed say raise raised made"
)
_ISSUED = re.compile(r"issue|^date\W*\w|(invoice|inv|bill|statement|letter|order)\W+(date|dt)|dated", re.IGNORECASE)
_OTHER_DATE = re.compile(r"due|expir|birth|pay|valid|until|deliver|ship", re.IGNORECASE)
_DEADLINE = re.compile(r"\b(due|deadline|pay(able)?|paid|settle|owe)\b", re.IGNORECASE)
_DEADLINE_LABEL = re.compile(r"\bdue\b|expiry|\b(pay\w*|settle)\b.*\b(by|before|within|days)\b", re.IGNORECASE)
_THE_RECIPIENT = re.compile(
    r"\b(my|me|mine|our|customer|client|buyer|recipient|billing|billed|ship\w*|deliver\w*)\b|\bto$"
)


def usual_choice(question: str, goal_chances: Mapping[Goal, float], document: Document) -> list[float]:
    """For each passage, how much likelier that makes it."""
    question, scores = question.lower(), dict.fromkeys(document.passages, 0.0)
    if (date := goal_chances.get(Goal.DATE, 0)) > 0.1:
        for passage in scores:
            scores[passage] += date * _for_a_date(question, passage, document)
    if (contact := sum(goal_chances.get(goal, 0) for goal in (Goal.PHONE, Goal.LINK, Goal.ADDRESS))) > 0.1:
        wanted, other = parties.sender(document), parties.addressee(document)
        if _THE_RECIPIENT.search(question):
            wanted, other = other, wanted
        for passage in scores:
            is_wanted, is_other = (bool(p and p.section is document.section_of[passage]) for p in (wanted, other))
            whose = MILD * is_wanted - STRONG * (is_other and not is_wanted)
            scores[passage] += contact * (whose + _for_a_contact(question, passage))
    if re.search(r"\b(invoice|bill|receipt)\b", question):
        for passage in scores:
            scores[passage] += goal_chances.get(Goal.REFERENCE, 0) * STRONG * passage.text.startswith("#")
    return list(scores.values())


def _for_a_date(question: str, passage: Passage, document: Document) -> float:
    text = document.under_heading(passage) if is_value(passage.text) else passage.text
    if _DEADLINE.search(question):
        is_a_time = holds(ValueKind.DATE, text) or not holds(ValueKind.AMOUNT, text)
        return STRONG if is_a_time and _DEADLINE_LABEL.search(text) else -STRONG * bool(_ISSUED.search(text))
    if not holds(ValueKind.DATE, passage.text):
        return 0
    if not content_words(question) <= _ONLY_THE_DATE:  # It asks when something happens, not when this was written.
        return -MILD * bool(_ISSUED.search(text) or is_value(text))
    if _OTHER_DATE.search(text):
        return -MILD
    return STRONG if _ISSUED.search(text) or is_value(passage.text) else 0


def _for_a_contact(question: str, passage: Passage) -> float:
    if "fax" in passage.text.lower() and "fax" not in question:
        return -STRONG
    is_email, is_link = holds(ValueKind.EMAIL, passage.text), holds(ValueKind.LINK, passage.text)
    if re.search(r"e-?mail", question):
        return MILD if is_email else -2 * STRONG * is_link
    if re.search(r"web|site|url|online", question):
        return MILD if is_link else -2 * STRONG * is_email
    return 0
