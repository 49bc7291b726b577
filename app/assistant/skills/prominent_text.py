"""Choose the text that stands out in a frame, and put it into a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import median

from app.assistant.conversation import Conversation
from app.assistant.quoting import numbers_of, text_of
from app.assistant.skills import description
from app.assistant.view import View
from app.messages import phrases
from app.messages.statements import Statement, from_reading
from edge_models.cancel import Cancel
from edge_models.reading import quads
from edge_models.reading.reader import Piece, TextLine
from edge_models.text.lexicon import is_ordinary, plain_words
from edge_models.text.things import PACKAGES, SURFACES, things_in

MAX_WORDS = 10
MIN_CHARACTERS = 3
SIMILAR_HEIGHT = 0.55  # Lines of one label differ by no more than this share.
CLOSE_UP_HEIGHT = 0.04  # Of the frame's shorter side. Smaller text may well be on something else than the subject.
PAGE_PIECES, PAGE_WORDS, HEADLINE_HEIGHT = 14, 50, 1.7
SURE_NAME = 0.97
PAGE_START_CHARACTERS = 1200  # More than most receipts have.


def prominent_text(conversation: Conversation, view: View, cancel: Cancel, asked: bool = False) -> Iterator[Statement]:
    """One or two short quotations that the caption has not given; a little more for someone who `asked` for them."""
    caption = view.caption_written.text if view.caption_written else ""
    # Text is not pinned on a thing that is itself in doubt.
    sure_caption = caption if caption and not description.caption(view, cancel).is_unsure else ""
    pieces, opened, heard = _start_of(lines := view.lines(cancel)), False, conversation.quoted
    for block in islice(_blocks(pieces, asked), 3 if asked else 2):
        words, unsure = text_of(block).split(), any(map(_is_shaky, block))
        if not asked and (numbers_of(block) <= heard or set(plain_words(text_of(block))) <= set(plain_words(caption))):
            continue
        if len(words) > 2 * MAX_WORDS:
            statement = from_reading(phrases.BEGINS, unsure, text=" ".join(words[:MAX_WORDS]))
        else:
            message, thing = (phrases.OTHER_TEXT, "") if opened else _opening(block, pieces, sure_caption)
            if any(piece.cut_off or piece.touches for piece in block):
                message = phrases.PARTLY_IN_VIEW
            statement = replace(
                from_reading(message, unsure, text=text_of(block), thing=thing), pieces=numbers_of(block)
            )
        opened = True
        if asked or statement not in conversation.told:
            yield statement
    list(lines)  # The rest is read while the quotation is spoken, and kept.


def _start_of(lines: Iterator[TextLine]) -> list[Piece]:
    """All of the text, unless it is a long page. That is quoted from its top, which need not wait for its foot."""
    pieces: list[Piece] = []
    for line in lines:
        pieces += line.pieces
        if _is_page(pieces) and sum(len(piece.text) for piece in pieces) > PAGE_START_CHARACTERS:
            break
    return pieces


def _opening(block: Sequence[Piece], pieces: Sequence[Piece], caption: str) -> tuple[str, str]:
    """The message, and the thing that it names."""
    if _is_plain_page(pieces):
        return phrases.NEAR_THE_TOP, ""
    subject = next((thing for thing in things_in(caption) if not thing.person and thing.noun != "hand"), None)
    if subject and not subject.plural and subject.noun in PACKAGES | SURFACES and _height(block[0]) >= CLOSE_UP_HEIGHT:
        template = phrases.LABELLED if subject.noun in PACKAGES else phrases.THING_SAYS
        return template, caption[subject.end - len(subject.words[-1]) : subject.end]
    return phrases.LARGEST_TEXT if len(block) < len(pieces) else phrases.ONLY_TEXT, ""


def _blocks(pieces: Sequence[Piece], asked: bool) -> Iterator[list[Piece]]:
    """Groups of lines that belong together, the most prominent first."""
    left = [piece for piece in pieces if len("".join(plain_words(piece.text))) >= MIN_CHARACTERS]
    if _is_page(pieces):  # Further down a page, large print is a total or a stamp.
        left = left[: len(pieces) // 3]
    if _is_plain_page(pieces):  # All is of a size, so what matters most comes first.
        wordy = [piece for piece in left if _letters(piece) > 2 * MIN_CHARACTERS and not piece.doubtful]
        yield from [[piece] for piece in wordy[: 2 if asked else 1]]
        return
    smallest = 0.0
    while left and _height(best := max(left, key=_prominence)) >= smallest:
        block = [best]
        for piece in sorted(left, key=lambda piece: _gap(piece, best)):
            if _belongs(piece, block):
                block.append(piece)
        yield [piece for piece in pieces if piece in block]
        smallest = smallest or _height(best) * SIMILAR_HEIGHT / (2 if asked else 1)
        said = set(plain_words(" ".join(piece.text for piece in block)))
        left = [p for p in left if not said.issuperset(plain_words(p.text)) and (asked or not _is_shaky(p))]


def _belongs(piece: Piece, block: Sequence[Piece]) -> bool:
    best, words = block[0], [plain_words(other.text) for other in block]
    if plain_words(piece.text) in words or sum(map(len, words)) + len(piece.text.split()) > MAX_WORDS:
        return False
    alike = SIMILAR_HEIGHT <= _height(piece) / _height(best) <= 1 / SIMILAR_HEIGHT
    return alike and piece.doubtful <= best.doubtful and min(_gap(piece, other) for other in block) < _height(piece)


def _is_page(pieces: Sequence[Piece]) -> bool:
    """Many short lines, or a few long ones."""
    words = sum(len(piece.text.split()) for piece in pieces)
    return len(pieces) >= PAGE_PIECES or (len(pieces) >= 3 and words >= PAGE_WORDS)


def _is_plain_page(pieces: Sequence[Piece]) -> bool:
    """Much text, and no heading that stands out."""
    if not _is_page(pieces):
        return False
    usual = median(map(_height, pieces))
    return not any(
        _height(p) >= HEADLINE_HEIGHT * usual and _letters(p) > len(p.text) / 2 for p in pieces[: len(pieces) // 3]
    )


def _is_shaky(piece: Piece) -> bool:
    """With little context, a listener cannot mend a word. So one that is not English must be read beyond doubt."""
    odd = [word for word in re.findall(r"[^\W\d_]{3,}", piece.text) if not is_ordinary(word)]
    return piece.doubtful or (bool(odd) and (piece.weakest < SURE_NAME or piece.text == odd[0].lower()))


def _prominence(piece: Piece) -> float:
    """Size counts most. Words go before figures and stray letters, and clear print before doubtful."""
    return float(_height(piece) * (1 + min(_letters(piece), 10)) ** 0.3 * (0.6 if _is_shaky(piece) else 1))


def _letters(piece: Piece) -> int:
    return sum(map(str.isalpha, piece.text))


def _height(piece: Piece) -> float:
    return min(quads.size(piece.outline))


def _gap(one: Piece, other: Piece) -> float:
    return quads.gap(one.outline, other.outline)
