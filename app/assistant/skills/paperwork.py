"""Answers about letters, bills and receipts."""

import re
from collections.abc import Iterator
from itertools import islice

from app.assistant.documents import parties, totals
from app.assistant.documents.document import Document, Passage
from app.assistant.documents.kinds import subject_line
from app.assistant.documents.parties import Party
from app.assistant.documents.values import ValueKind, holds, is_contact, last_amount
from app.assistant.inquiry import Inquiry
from app.assistant.quoting import quote, text_of
from app.assistant.skills import facts
from app.assistant.skills.held_up import held_up_thing
from app.messages import phrases
from app.messages.statements import Listing, Statement, from_reading, say
from app.understanding.goals import Goal
from edge_models.text.lexicon import content_words, word_set
from edge_models.text.things import SURFACES

BY_PRICE = r"\b(cheapest|dearest|priciest|(most|least) expensive|(lowest|highest) price)\b"
MAX_ITEMS = 8
LIKELY_TOTAL = 0.75
MAX_SUMMARY_WORDS = 50
_THE_WHOLE_SUM = word_set(
    "total amount due owe pay payable paid bill invoice receipt cost price charge charged sum money balance spend spent"
    " altogether come say need grand final payment outstanding got get want"
)
_CALLS_FOR_ACTION = re.compile(r"\b(please|must|will|appointment|writing|need to|do not)\b", re.IGNORECASE)


def amount(inquiry: Inquiry) -> Iterator[Statement]:
    """The total, unless the question names a part of it."""
    document, named = inquiry.document, content_words(inquiry.intent.text) - _THE_WHOLE_SUM
    names_a_row = any(holds(ValueKind.AMOUNT, row.text) and row.has_value for row in inquiry.passages_with(named))
    names_a_thing = any(thing.noun in named - SURFACES for thing in inquiry.things)
    is_plain = inquiry.intent.goal_chances.get(Goal.TOTAL, 0) > LIKELY_TOTAL
    wants_total = not named or (is_plain and not names_a_row and not names_a_thing)
    owed = totals.total_and_due(document)
    if wants_total and owed:
        yield from quote(owed, document)
    elif wants_total and inquiry.intent.goal is Goal.TOTAL and len(totals.items(document)) > 1:
        yield facts.unanswered(inquiry)  # One of the rows must not pass for the total.
    elif not (found_elsewhere := facts.best_passage(inquiry)) and inquiry.intent.goal is Goal.TOTAL and owed:
        yield from quote(owed, document, phrases.CLOSEST, unsure=True)
    else:
        yield from found_elsewhere or facts.from_text(inquiry)


def items(inquiry: Inquiry) -> Iterator[Statement]:
    if not (rows := totals.items(inquiry.document)):
        yield from facts.from_text(inquiry)
        return
    given = rows[:MAX_ITEMS]
    names = Listing(tuple(map(totals.name_of, given)), quoted=True)
    yield from_reading(phrases.IT_LISTS, any(row.pieces[0].doubtful for row in given), quotes=names)
    if len(rows) > len(given) or any(line.incomplete for line in inquiry.document.lines):
        yield say(phrases.MORE_LINES)


def lowest_or_highest(inquiry: Inquiry) -> Iterator[Statement]:
    """Of the prices in the section that the question names, or else on the whole page."""
    document, asked = inquiry.document, content_words(inquiry.intent.text)
    rows = totals.items(document)
    named = [row for row in rows if asked & content_words(document.under_heading(row))]
    rows = sorted(named or rows, key=lambda row: last_amount(row.text) or 0)
    if inquiry.has_words("cheapest|least|lowest"):
        return quote(rows[:1], document, phrases.LOWEST_PRICE)
    return quote(rows[-1:], document, phrases.HIGHEST_PRICE)


def sender(inquiry: Inquiry) -> Iterator[Statement]:
    signer = inquiry.has_words(r"\bsign") and parties.signer(inquiry.document)
    yield from _named(signer or parties.sender(inquiry.document), phrases.IS_FROM, inquiry)


def addressee(inquiry: Inquiry) -> Iterator[Statement]:
    yield from _named(parties.addressee(inquiry.document), phrases.IS_FOR, inquiry)


def summary(inquiry: Inquiry) -> Iterator[Statement]:
    """The kind of document and its sender, and then its key sentences."""
    if not (document := inquiry.document).passages:
        yield facts.unanswered(inquiry)
        return
    opening = held_up_thing(inquiry.view, inquiry.cancel, asked=True)
    yield from [opening] if opening else []
    said = {p for p in document.passages if opening and p.pieces[0].number in opening.pieces}
    if key := _key_passages(document, said):
        yield from quote(key, document)


def _named(party: Party | None, message: str, inquiry: Inquiry) -> Iterator[Statement]:
    """A doubtful name is better than a search, which would take a doctor for the patient."""
    if party:
        inquiry.conversation.last_answer = text_of(party.passages)
        yield from quote([party.as_one], inquiry.document, message, not party.is_clear)
    else:
        yield from facts.best_passage(inquiry, facts.SURE) or [facts.unanswered(inquiry)]


def _key_passages(document: Document, said: set[Passage]) -> list[Passage]:
    """What it is about, what it asks to be paid, and the first sentences that give a date or call for action."""
    subject = subject_line(document)
    key = ([subject] if subject and subject not in said else []) + totals.total_and_due(document)[:1]
    others = [p for p in document.passages if p not in key and p not in said]
    prose = [p for p in others if p.word_count >= 5 and not p.has_value and not holds(ValueKind.ADDRESS, p.text)]
    for passage in islice(sorted(prose, key=lambda p: -_importance(p, prose.index(p))), 2):
        if not key or sum(each.word_count for each in [*key, passage]) <= MAX_SUMMARY_WORDS:
            key.append(passage)
    return sorted(key or others[:3], key=document.passages.index)


def _importance(sentence: Passage, place: int) -> float:
    has_date, has_amount = (holds(kind, sentence.text) for kind in (ValueKind.DATE, ValueKind.AMOUNT))
    is_minor = sentence.text.lower().startswith("if ") or is_contact(sentence.text)
    calls = bool(_CALLS_FOR_ACTION.search(sentence.text))
    return 1.5 * has_date + has_amount + calls + (place == 0) - 1.5 * is_minor - 0.05 * place
