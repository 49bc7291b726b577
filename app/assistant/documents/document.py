"""A picture's text as passages that can each be quoted on their own, in sections under their headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median

from app.assistant.documents.fields import Fields, Group, is_label
from app.assistant.documents.neighbours import Neighbours
from app.assistant.documents.paragraphs import sentences_of, with_paragraphs, with_whole_lines
from app.assistant.documents.values import ValueKind, holds, is_value
from edge_models.arrays import Floats
from edge_models.reading.reader import Piece, TextLine
from edge_models.text.lexicon import is_ordinary, plain_words

LONGEST_HEADING_WORDS = 5
SURE_NAME = 0.85
PAGE_WORDS = 20  # With so many words, the picture is of print, and not of a scene that has some in it.
PRINT_WORDS = 12  # So many are enough where it also looks like a page or a package.


@dataclass(frozen=True, eq=False)
class Passage:
    """A whole sentence, a label with its value, a row of a table, or a line that stands alone."""

    text: str
    pieces: tuple[Piece, ...]
    doubtful: bool = False
    has_value: bool = False
    """It is a field or a row, and no prose."""

    @property
    def word_count(self) -> int:
        return len(self.text.split())


@dataclass(eq=False)
class Section:
    """Passages that stand closely one under the other."""

    passages: list[Passage] = field(default_factory=list)
    heading: Passage | None = None
    """The first of the passages, if it names the others."""

    @property
    def body(self) -> list[Passage]:
        return self.passages[1:] if self.heading else self.passages


class Document:
    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.lines = lines = [with_whole_lines(line) for line in lines]
        self.pieces = [piece for line in lines for piece in line.pieces]
        self.neighbours = Neighbours(self.pieces)
        self._fields = Fields(lines, self.neighbours)
        groups = self._fields.groups
        self._lone = {group[0] for group in groups if len(group) == 1}
        blocks = self._blocks(with_paragraphs(groups, self.neighbours))
        self.sections = [section for block in blocks for section in self._sections(block)]
        self.passages = [passage for section in self.sections for passage in section.passages]
        self.section_of = {passage: section for section in self.sections for passage in section.passages}
        self.vectors: Floats | None = None
        """Of the passages, once a search has needed them."""

    @property
    def is_page(self) -> bool:
        return sum(len(re.findall(r"[^\W\d]{2,}", piece.text)) for piece in self.pieces) >= PAGE_WORDS

    @property
    def word_count(self) -> int:
        return sum(passage.word_count for passage in self.passages)

    def size_of(self, passage: Passage) -> float:
        """The height of its print, in that of the page's usual print."""
        return self.neighbours.height(passage.pieces[0]) / median(map(self.neighbours.height, self.pieces))

    def under_heading(self, passage: Passage) -> str:
        heading = self.section_of[passage].heading
        return f"{heading.text.rstrip(':')}: {passage.text}" if heading and heading is not passage else passage.text

    def _blocks(self, groups: Sequence[Group]) -> Iterator[list[Group]]:
        """Runs of groups down the page, so that two columns side by side are kept apart."""
        starting_with, taken = {group[0]: group for group in groups}, set[Piece]()
        for group in groups:
            block: list[Group] = []
            following: Group | None = group
            while following and following[0] not in taken:
                block.append(following)
                taken.add(following[0])
                below = (self.neighbours.below(piece) for piece in following)
                following = next((starting_with[p] for p in below if p in starting_with and p not in taken), None)
            if block:
                yield block

    def _sections(self, block: Sequence[Group]) -> Iterator[Section]:
        passages, section = [passage for group in block for passage in self._passages(group)], Section()
        for n, passage in enumerate(passages):
            if n + 1 < len(passages) and self._is_heading(passage, passages[n - 1] if n else None, passages[n + 1]):
                if section.passages:
                    yield section
                section = Section(heading=passage)
            section.passages.append(passage)
        yield section

    def _is_heading(self, passage: Passage, before: Passage | None, after: Passage) -> bool:
        if passage.word_count > LONGEST_HEADING_WORDS or re.search(r"[.,!]$|: ?\w", passage.text):
            return False
        if before and passage.text[0].islower():  # The description of a dish.
            return False
        if passage.has_value:  # "Microwave" over "900W" is the title of the "8 minutes" under them too.
            is_stacked = len(passage.pieces) == 2 and not self.neighbours.is_level_with(*passage.pieces)
            return is_stacked and before is None and not after.pieces[1:] and after.word_count <= LONGEST_HEADING_WORDS
        if before is None or passage.text.endswith(":"):
            return not is_value(passage.text)
        if any(map(str.isdigit, passage.text)):
            return False
        level = (piece for piece in self.pieces if self.neighbours.is_level_with(passage.pieces[0], piece))
        if is_label(passage.text) and any(is_label(piece.text) for piece in level):  # The titles of columns.
            return True
        heads_prices = is_label(passage.text) and after.has_value and holds(ValueKind.AMOUNT, after.text)
        between_rows = heads_prices or (before.has_value and after.has_value)
        stands_out = passage.text.isupper() and not after.text.isupper() and not before.text.isupper()
        return between_rows or stands_out or (before.text.endswith(".") and after.word_count > LONGEST_HEADING_WORDS)

    def _passages(self, group: Group) -> Iterator[Passage]:
        if group[0] in self._lone:
            for text, pieces in sentences_of(group):
                yield Passage(text, tuple(pieces), any(map(_is_in_doubt, pieces)), is_value(text))
            return
        values = [piece for piece in group[1:] if is_value(piece.text)]
        # Several figures in a row mean nothing without the titles of their columns.
        headers = {value: self._fields.header_of(value) for value in values} if len(values) > 1 else {}
        cells = [f"{header.text} {piece.text}" if (header := headers.get(piece)) else piece.text for piece in group]
        doubtful = any(map(_is_in_doubt, group)) or any(map(self._fields.has_lost_its_point, values))
        yield Passage((", " if len(values) > 1 else " ").join(cells), tuple(group), doubtful, has_value=True)


def _is_in_doubt(piece: Piece) -> bool:
    """A listener cannot mend a wrong letter in a name or an email address from the sense."""
    is_name = piece.text.count(" ") < 4 and not all(map(is_ordinary, plain_words(piece.text)))
    return piece.doubtful or (is_name and piece.weakest < SURE_NAME)
