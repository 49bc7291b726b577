"""Quote read text in an answer. A part is never given as the whole."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from app.assistant.documents.document import Document, Passage
from app.messages import phrases
from app.messages.statements import Listing, Statement, from_reading, say
from edge_models.reading import quads
from edge_models.reading.engine import Quad
from edge_models.reading.page import Side
from edge_models.reading.reader import Piece, TextLine
from edge_models.text.lexicon import GRAMMAR

MAX_PASSAGES = 12


def quote(
    passages: Sequence[Passage], document: Document, message: str = phrases.IT_SAYS, unsure: bool = False
) -> Iterator[Statement]:
    """All in one sentence. If words may be missing, that is said first: the listener may act on it at once."""
    given = passages[:MAX_PASSAGES]
    pieces = [piece for passage in given for piece in passage.pieces]
    quoted = text_of(given)
    whole = numbers_of([piece for piece in pieces if piece.text in quoted])
    is_doubtful = any(passage.doubtful for passage in given)
    if warning := missing_from(pieces, [] if message == phrases.NAME_IS else document.lines):
        part = from_reading(phrases.ONLY_A_PART[warning.message], True, quotes=quotations(given), **warning.arguments)
        yield replace(part, pieces=whole)
        yield from [say(phrases.MAY_HAVE_MISREAD)] if is_doubtful else []
    else:
        yield replace(from_reading(message, unsure or is_doubtful, quotes=quotations(given)), pieces=whole)
    if len(passages) > len(given):
        yield say(phrases.MORE_LINES)
    elif not warning and _breaks_off(given[-1]):
        yield say(phrases.BREAKS_OFF)


def quotations(passages: Sequence[Passage]) -> Listing:
    return Listing(tuple(passage.text for passage in passages), quoted=True)


def text_of(pieces: Sequence[Piece] | Sequence[Passage]) -> str:
    return " ".join(piece.text for piece in pieces)


def numbers_of(pieces: Sequence[Piece]) -> frozenset[int]:
    return frozenset(piece.number for piece in pieces)


def missing_from(pieces: Sequence[Piece], page: Sequence[TextLine]) -> Statement | None:
    if sides := {side for piece in pieces for side in piece.cut_off}:
        return about_edges(phrases.CUT_OFF, sides)
    if sides := {side for piece in pieces for side in piece.touches}:
        return about_edges(phrases.MAY_BE_CUT_OFF, sides)
    unread = [outline for line in page for outline in line.unread]
    if any(piece.smudged or any(_may_belong(outline, piece) for outline in unread) for piece in pieces):
        return say(phrases.PART_UNREAD, advice=say(phrases.CLOSER))
    return None


def about_cut_off(page: Sequence[TextLine]) -> Statement | None:
    if sides := {side for line in page for side in line.cut_off}:
        return about_edges(phrases.CUT_OFF, sides)
    sides = {side for line in page for piece in line.pieces for side in piece.touches}
    return about_edges(phrases.MAY_BE_CUT_OFF, sides) if sides else None


def about_edges(message: str, sides: Set[Side]) -> Statement:
    advice = phrases.MOVE_BACK if len(sides) > 1 else phrases.MOVE[next(iter(sides))]
    names = Listing(tuple(phrases.SIDES[side] for side in Side if side in sides))
    return say(message, sides=names, advice=say(advice))


def _breaks_off(passage: Passage) -> bool:
    return passage.word_count > 5 and (passage.text.endswith(",") or passage.text.split()[-1] in GRAMMAR)


def _may_belong(unread: Quad, piece: Piece) -> bool:
    """Print of about its size, on its line or on the one above or below."""
    height = min(quads.size(piece.outline))
    return 0.5 < min(quads.size(unread)) / height < 2 and quads.gap(unread, piece.outline) < height
