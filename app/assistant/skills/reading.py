"""Read out a frame's text and barcodes."""

from collections.abc import Iterator, Set

from app.assistant.skills.aiming import about_cut_off
from app.assistant.skills.codes import about_code, is_printed_under
from app.assistant.skills.quotes import as_quoted
from app.assistant.view import View
from app.messages import phrases
from app.messages.statements import Statement
from edge_models.cancel import Cancel
from edge_models.reading.reader import Piece, TextLine


def worth_reading(line: TextLine, view: View) -> bool:
    return bool(line.text) and not any(is_printed_under(line.text, code) for code in view.codes)


def whole_text(view: View, cancel: Cancel) -> Iterator[Statement]:
    """Line by line, as each is recognised."""
    found = bool(view.codes)
    for line in view.lines(cancel):
        if worth_reading(line, view):
            found = True
            yield _line(line, line.text)
    yield from codes_in(view)
    yield from _gaps(view, cancel)
    if not found and not any(line.incomplete for line in view.lines(cancel)):
        yield Statement(phrases.NO_TEXT)


def quoted_text(view: View, opening: str, heard: Set[Piece], cancel: Cancel) -> Iterator[Statement]:
    """The lines that have not been heard, in quotes, so that they cannot be taken for SayScene's own words."""
    opened = False
    for line in view.lines(cancel):
        if worth_reading(line, view) and not heard >= set(line.pieces):
            if not opened:
                opened = True
                yield Statement(opening)
            yield _line(line, phrases.QUOTED.format(text=as_quoted(line.text)))
    yield from codes_in(view)
    if opened:
        yield from _gaps(view, cancel)


def codes_in(view: View) -> Iterator[Statement]:
    return (Statement(about_code(code)) for code in view.codes)


def _line(line: TextLine, text: str) -> Statement:
    return Statement(text, phrases.DOUBTFUL_LINE.format(text=text) if line.doubtful else None)


def _gaps(view: View, cancel: Cancel) -> Iterator[Statement]:
    lines = list(view.lines(cancel))
    if any(line.incomplete for line in lines):
        yield Statement(phrases.SOME_UNREAD if any(line.text for line in lines) else phrases.ALL_UNREAD)
    if cut_off := about_cut_off(lines):
        yield Statement(cut_off)
