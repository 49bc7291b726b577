"""Answers that read out a label, the codes or all of the text."""

from collections.abc import Iterator

from app.assistant.inquiry import Inquiry
from app.assistant.skills import appearance
from app.assistant.skills.codes import about_code
from app.assistant.skills.facts import cannot_read
from app.assistant.skills.prominent_text import prominent_text
from app.assistant.skills.reading import quoted_lines
from app.messages import phrases
from app.messages.statements import Statement
from app.understanding.goals import Goal


def name(inquiry: Inquiry) -> Iterator[Statement]:
    quotes = list(prominent_text(inquiry.conversation, inquiry.view, inquiry.cancel, asked=True))
    if not quotes:
        yield cannot_read(Goal.NAME, inquiry.lines())
    yield from quotes
    if not quotes or inquiry.matches(r"\b(kind|type|sort)\b"):
        yield appearance.caption(inquiry)


def all_text(inquiry: Inquiry) -> Iterator[Statement]:
    yield from quoted_lines(inquiry.view, phrases.TEXT_FOLLOWS, set(), inquiry.cancel)
    lines = inquiry.lines()
    yield from map(about_code, inquiry.view.codes)
    if not inquiry.view.codes and not any(line.text for line in lines):
        yield cannot_read(Goal.TEXT, lines)


def codes(inquiry: Inquiry) -> Iterator[Statement]:
    yield from list(map(about_code, inquiry.view.codes)) or [cannot_read(Goal.CODE, [])]
