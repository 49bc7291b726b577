"""Rank the text of a frame by how much it stands out."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import median

from edge_models.reading import quads
from edge_models.reading.reader import Piece, TextLine
from edge_models.text.lexicon import is_ordinary, plain_words

MAX_WORDS = 10
MIN_CHARACTERS = 3
SIMILAR_HEIGHT = 0.55  # Lines of one label differ by no more than this share.
PAGE_PIECES, PAGE_WORDS, HEADLINE_HEIGHT = 14, 50, 1.7
PARAGRAPH_WORDS = 18
SURE_NAME = 0.97
PAGE_START_CHARACTERS = 1200  # More than most receipts have.


def start_of(lines: Iterator[TextLine]) -> list[TextLine]:
    """All of the text, unless it is a long page. That is quoted from its top, which need not wait for its foot."""
    start: list[TextLine] = []
    for line in lines:
        start.append(line)
        if sum(len(each.text) for each in start) > PAGE_START_CHARACTERS:
            break
    return start


def largest_print(pieces: Sequence[Piece], most_words: int) -> list[list[Piece]]:
    """The blocks that make up a name, such as the brand and then the product."""
    found: list[list[Piece]] = []
    body_height = 1.15 * median(map(height_of, pieces)) if _is_page(pieces) else 0
    for block in islice(blocks(pieces, asked=True), 3):
        words = sum(len(piece.text.split()) for each in [*found, block] for piece in each)
        is_large = not found or max(map(height_of, block)) > max(body_height, height_of(found[0][0]) / 4)
        if not found or (words <= most_words and is_large and not _is_sentence(block[0])):
            found.append(block)
    return found


def blocks(pieces: Sequence[Piece], asked: bool) -> Iterator[list[Piece]]:
    """Groups of lines that belong together, the most prominent first."""
    left = [piece for piece in pieces if len("".join(plain_words(piece.text))) >= MIN_CHARACTERS]
    if _is_page(pieces):  # Further down a page, large print is a total or a stamp.
        top = _top_of(pieces)
        left = [piece for piece in left if piece in top]
    if is_plain_page(pieces):  # All is of a size, so what matters most comes first.
        wordy = [piece for piece in left if _letters(piece) > 2 * MIN_CHARACTERS and not piece.doubtful]
        yield from [[piece] for piece in wordy[: 2 if asked else 1]]
        return
    smallest = 0.0
    while left and height_of(best := max(left, key=_prominence)) >= smallest:
        block = [best]
        for piece in sorted(left, key=lambda piece: _gap(piece, best)):
            if _belongs(piece, block):
                block.append(piece)
        yield [piece for piece in pieces if piece in block]
        smallest = smallest or height_of(best) * SIMILAR_HEIGHT / (2 if asked else 1)
        said = set(plain_words(" ".join(piece.text for piece in block)))
        left = [p for p in left if not said.issuperset(plain_words(p.text)) and (asked or not is_shaky(p))]


def _belongs(piece: Piece, block: Sequence[Piece]) -> bool:
    best, words = block[0], [plain_words(other.text) for other in block]
    if plain_words(piece.text) in words or sum(map(len, words)) + len(piece.text.split()) > MAX_WORDS:
        return False
    if _is_sentence(piece) != _is_sentence(best):
        return False
    alike = SIMILAR_HEIGHT <= height_of(piece) / height_of(best) <= 1 / SIMILAR_HEIGHT
    return alike and piece.doubtful <= best.doubtful and min(_gap(piece, other) for other in block) < height_of(piece)


def _top_of(pieces: Sequence[Piece]) -> list[Piece]:
    """The first third as it is read. A package's name may head its second column, so the highest third too."""
    third = len(pieces) // 3
    return [*pieces[:third], *sorted(pieces, key=lambda piece: piece.outline[:, 1].min())[:third]]


def _is_sentence(piece: Piece) -> bool:
    return piece.text.endswith(".") and piece.text.count(" ") >= 3


def _is_page(pieces: Sequence[Piece]) -> bool:
    """Many short lines, or a few long ones."""
    words = sum(len(piece.text.split()) for piece in pieces)
    return len(pieces) >= PAGE_PIECES or (len(pieces) >= 3 and words >= PAGE_WORDS)


def is_plain_page(pieces: Sequence[Piece]) -> bool:
    """Much text and no heading that stands out, or a paragraph that is all of one size."""
    usual = median(map(height_of, pieces)) if pieces else 0
    if not _is_page(pieces):
        words = sum(len(piece.text.split()) for piece in pieces)
        return words >= max(PARAGRAPH_WORDS, 3 * len(pieces)) and max(map(height_of, pieces)) < 1.35 * usual
    return not any(height_of(p) >= HEADLINE_HEIGHT * usual and _letters(p) > len(p.text) / 2 for p in _top_of(pieces))


def is_shaky(piece: Piece) -> bool:
    """With little context, a listener cannot mend a word. So one that is not English must be read beyond doubt."""
    odd = [word for word in re.findall(r"[^\W\d_]{3,}", piece.text) if not is_ordinary(word)]
    return piece.doubtful or (bool(odd) and (piece.weakest < SURE_NAME or piece.text == odd[0].lower()))


def _prominence(piece: Piece) -> float:
    """Size counts most. Words go before figures and stray letters, and clear print before doubtful."""
    return float(height_of(piece) * (1 + min(_letters(piece), 10)) ** 0.3 * (0.6 if is_shaky(piece) else 1))


def _letters(piece: Piece) -> int:
    return sum(map(str.isalpha, piece.text))


def height_of(piece: Piece) -> float:
    return min(quads.size(piece.outline))


def _gap(one: Piece, other: Piece) -> float:
    return quads.gap(one.outline, other.outline)
