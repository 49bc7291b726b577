"""Read a page line by line, keeping back whatever is not really text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from edge_models.arrays import Pixels
from edge_models.cancel import Cancel
from edge_models.reading import quads
from edge_models.reading.engine import Engine, Quad, Reading
from edge_models.reading.layout import reading_order
from edge_models.reading.page import Page, Side, find_page
from edge_models.reading.print_only import is_only_print

LEGIBLE = 0.84  # Below this confidence most words are wrong, and none is spoken.
HOPELESS = 0.6  # After two looks, or half of this after one.
CLEAR = 0.95  # From here on, a second look seldom changes a reading.
SURE_ALONE = {1: 0.995, 2: 0.97}  # By length: with no neighbours, almost any blot reads as a character.
MIN_CONTRAST = 5  # A standard deviation, in levels.
SURE_LETTER, SURE_DIGIT = 0.7, 0.9

# Rings, bars, crosses and arrows pass for these.
_SHAPES = re.compile(r"[\W_]*([Oo0\W_]+|[Iil1\W_]+|[Xx\W_]+|[^2-79BFGKPRS][\W_]*)")


@dataclass(frozen=True, eq=False)
class Piece:
    """Words that stand close together in a row, such as one line of a sign or one cell of a table."""

    text: str
    doubtful: bool
    weakest: float
    outline: Quad
    """In the upright page, in units of its shorter side."""


@dataclass(frozen=True)
class TextLine:
    """One row of print. Its text is empty where there is print that could not be read."""

    pieces: tuple[Piece, ...]
    incomplete: bool
    """A part of the row could not be read, and is left out."""
    cut_off: frozenset[Side]

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @property
    def doubtful(self) -> bool:
        return any(piece.doubtful for piece in self.pieces)


class Reader:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def read(self, frame: Pixels, cancel: Cancel) -> Iterator[TextLine]:
        """Each line is recognised only when it is asked for."""
        page = find_page(self._engine, frame)

        @cache
        def reading(number: int) -> Reading:
            cancel.check()
            return self._recognise(page.picture, page.outlines[number])

        for row in reading_order(page.outlines, lambda number: reading(number).text):
            if line := _line(page, [(page.outlines[number], reading(number)) for number in row]):
                yield line

    def sees_only_print(self, frame: Pixels) -> bool:
        return is_only_print(self._engine, frame)

    def _recognise(self, picture: Pixels, quad: Quad) -> Reading:
        """Look again, in other ways, until it is clear."""
        best = Reading("", 0, 0)
        for looks, strip in enumerate(_views(picture, quad), 1):
            if strip.std(axis=(0, 1)).max() < MIN_CONTRAST:
                break
            best = max(self._engine.recognise(strip), best, key=_merit)
            clear = best.confidence >= CLEAR and best.weakest >= SURE_LETTER
            if clear or (best.confidence < HOPELESS * min(1, looks / 2) and not quads.is_standing(quad)):
                break
        return best


def _views(picture: Pixels, quad: Quad) -> Iterator[Pixels]:
    if quads.is_standing(quad):  # A narrow character, or a line that runs up or down.
        yield from (quads.cut_out(picture, quads.turned(quad, turns)) for turns in (0, 1, 3))
        return
    yield quads.cut_out(picture, quad)
    quad = quads.with_upright_sides(quad)
    yield quads.cut_out(picture, quad, stretch=1.6)
    yield quads.cut_out(picture, quads.grown(quad, 0.35, 0.05), stretch=1.2)
    yield quads.cut_out(picture, quads.grown(quad, 0.1, -0.12), stretch=1.2)


def _merit(reading: Reading) -> float:
    """A reading that skips the hard letters must not win by it."""
    return reading.confidence + 0.01 * min(len(reading.text), 20)


def _line(page: Page, row: list[tuple[Quad, Reading]]) -> TextLine | None:
    legible = [(quad, reading) for quad, reading in row if reading.confidence >= LEGIBLE]
    has_words = any(not _may_be_shapes(reading) for _, reading in legible)
    kept = [(quad, r) for quad, r in legible if has_words and (len(r.text) > 1 or r.confidence > 0.9)]
    length = sum(len(reading.text) for _, reading in kept)
    if any(reading.confidence < SURE_ALONE.get(length, 0) for _, reading in kept):
        kept = []
    lost = [quad for quad, r in row if r.foreign >= 3 or (HOPELESS <= r.confidence < LEGIBLE and len(r.text) >= 4)]
    lost = [quad for quad in lost if max(quads.size(quad)) > 2 * min(quads.size(quad))]  # Shaped like a line.
    if not kept and not lost:
        return None
    return TextLine(
        pieces=tuple(Piece(r.text, _is_doubtful(r), r.weakest, quad / min(page.picture.shape[:2])) for quad, r in kept),
        incomplete=bool(lost),
        cut_off=frozenset(side for quad in [quad for quad, _ in kept] + lost for side in page.sides_cutting(quad)),
    )


def _may_be_shapes(reading: Reading) -> bool:
    clear_number = sum(map(str.isdigit, reading.text)) > 1 and reading.weakest > 0.98
    return bool(_SHAPES.fullmatch(reading.text)) and not clear_number


def _is_doubtful(reading: Reading) -> bool:
    """A listener can mend a wrong letter from the sense, but never a wrong digit."""
    if not any(map(str.isalnum, reading.text)):
        return False
    return reading.weakest < (SURE_DIGIT if any(map(str.isdigit, reading.text)) else SURE_LETTER)
