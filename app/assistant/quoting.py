"""Quote read text in an answer. A part is never given as the whole."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.messages import phrases
from app.messages.statements import Listing, Statement, from_reading, say
from edge_models.reading import quads
from edge_models.reading.engine import Quad
from edge_models.reading.page import Side
from edge_models.reading.reader import Piece, TextLine


def quote(pieces: Sequence[Piece], page: Sequence[TextLine], message: str = phrases.IT_SAYS) -> Iterator[Statement]:
    """If words may be missing, that is said first: the listener may act on the quotation at once."""
    if warning := missing_from(pieces, page):
        yield warning
        message = phrases.PART_SAYS
    statement = from_reading(message, any(piece.doubtful for piece in pieces), text=text_of(pieces))
    yield replace(statement, pieces=numbers_of(pieces))


def text_of(pieces: Sequence[Piece]) -> str:
    return " ".join(piece.text for piece in pieces)


def numbers_of(pieces: Sequence[Piece]) -> frozenset[int]:
    return frozenset(piece.number for piece in pieces)


def missing_from(pieces: Sequence[Piece], page: Sequence[TextLine]) -> Statement | None:
    if sides := {side for piece in pieces for side in piece.cut_off}:
        return _about_edges(phrases.CUT_OFF, sides)
    if sides := {side for piece in pieces for side in piece.touches}:
        return _about_edges(phrases.MAY_BE_CUT_OFF, sides)
    unread = [outline for line in page for outline in line.unread]
    if any(_may_belong(outline, piece) for outline in unread for piece in pieces):
        return say(phrases.PART_UNREAD, advice=say(phrases.CLOSER))
    return None


def about_cut_off(page: Sequence[TextLine]) -> Statement | None:
    if sides := {side for line in page for side in line.cut_off}:
        return _about_edges(phrases.CUT_OFF, sides)
    sides = {side for line in page for piece in line.pieces for side in piece.touches}
    return _about_edges(phrases.MAY_BE_CUT_OFF, sides) if sides else None


def advice_on_text(page: Sequence[TextLine]) -> Statement:
    """For when the text that was asked about is not among these lines."""
    if cut_off := about_cut_off(page):
        return cut_off
    if any(line.incomplete or line.doubtful for line in page):
        return say(phrases.MOVE_CLOSER)
    return say(phrases.OTHER_SIDE if any(line.text for line in page) else phrases.FIND_THE_PRINT)


def _may_belong(unread: Quad, piece: Piece) -> bool:
    """Print of about its size, on its line or on the one above or below."""
    height = min(quads.size(piece.outline))
    return 0.5 < min(quads.size(unread)) / height < 2 and quads.gap(unread, piece.outline) < height


def _about_edges(message: str, sides: set[Side]) -> Statement:
    advice = phrases.MOVE_BACK if len(sides) > 1 else phrases.MOVE[next(iter(sides))]
    names = Listing(tuple(phrases.SIDES[side] for side in Side if side in sides))
    return say(message, sides=names, advice=say(advice))
