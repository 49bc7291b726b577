"""Say whether a page is all in view."""

from collections.abc import Iterator

from app.assistant.inquiry import Inquiry
from app.assistant.quoting import about_cut_off, about_edges
from app.assistant.skills import appearance
from app.messages import phrases
from app.messages.statements import Statement, decline, from_sight, say
from edge_models.reading.page import Side
from edge_models.reading.paper import sides_reached, sides_running_off


def framing(inquiry: Inquiry) -> Iterator[Statement]:
    page, document = inquiry.view.page, inquiry.document
    if not document.passages:
        yield decline(phrases.NO_PRINT_TO_FRAME)
        yield appearance.caption(inquiry)
        return
    if inquiry.has_words(r"upside|way (up|round|around)|side up|upright|sideways"):
        yield from_sight(phrases.TURNED[page.turns])
        return
    if cut_off := about_cut_off(document.lines):
        yield cut_off
    elif sides := sides_running_off(page):
        yield about_edges(phrases.RUNS_OFF, sides)
    elif not document.is_page or len(reached := sides_reached(page)) == len(Side):
        yield from_sight(phrases.TEXT_IN_VIEW)
    else:
        yield about_edges(phrases.EDGE_NOT_IN_VIEW, reached) if reached else from_sight(phrases.ALL_IN_VIEW)
    if any(line.incomplete for line in document.lines):
        yield say(phrases.MOVE_CLOSER)
