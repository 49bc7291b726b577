"""Give each value the label that stands beside or above it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from app.assistant.documents.neighbours import Neighbours
from app.assistant.documents.values import ValueKind, holds, is_contact, is_value
from edge_models.reading.reader import Piece, TextLine
from edge_models.text.lexicon import is_ordinary

HONORIFIC = re.compile(r"(mr|mrs|ms|miss|mx|dr|prof|rev|sir)\b\.? ", re.IGNORECASE)
LONGEST_LABEL_WORDS = 4
NEAR = 3  # In heights of the text. A value so near belongs to whatever stands before it.
HEADER_REACH = 5  # A table's header may stand further from its first row than one line from the next.

Group = list[Piece]
"""Pieces that mean something only together, in the order in which they are said."""


def is_label(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text)
    if not 0 < len(words) <= LONGEST_LABEL_WORDS or is_value(text) or HONORIFIC.match(text):
        return False
    is_plain = not re.search(r"\d(?![\d.]*%)|: ?\w|\w{4}[.!?]$", text)
    return text.endswith(":") or (is_plain and all(len(word) < 4 or is_ordinary(word) for word in words))


class Fields:
    """Sorts the pieces of a page into groups: a label with its value, a row of a table, or a piece on its own."""

    def __init__(self, lines: Sequence[TextLine], neighbours: Neighbours) -> None:
        self._rows, self._near = [line.pieces for line in lines if line.pieces], neighbours
        self._values = {piece for row in self._rows for piece in row if is_value(piece.text)}
        self._left_of = {right: left for row in self._rows for left, right in pairwise(row)}
        self._right_of = {left: right for right, left in self._left_of.items()}
        self._group_of: dict[Piece, Group] = {}
        for row in self._rows:
            for piece in row:
                self._group_of[piece] = [piece]
        for row in self._rows:
            for piece in row:
                if owner := self._owner_of(piece):
                    self._join(owner, piece)
        self._join_worded_values()
        self._join_wrapped_labels()

    @property
    def groups(self) -> list[Group]:
        return list({id(group): group for group in self._group_of.values()}.values())

    def header_of(self, piece: Piece) -> Piece | None:
        """The title of the column that this value stands in."""
        top: Piece | None = piece
        seen = set()
        while top in self._values and top not in seen:
            seen.add(top)
            top = self._near.above(top, HEADER_REACH)
        return top if top and top is not piece and len(self._group_of[top]) == 1 and is_label(top.text) else None

    def has_lost_its_point(self, piece: Piece) -> bool:
        """Whether bare digits stand in a column of amounts, as when small print makes "429" of "4.29"."""
        column = (self._near.above(piece), self._near.below(piece))
        has_amounts = any(other in self._values and holds(ValueKind.AMOUNT, other.text) for other in column if other)
        return has_amounts and bool(re.fullmatch(r"\d{3,}", piece.text))

    def _owner_of(self, piece: Piece) -> Piece | None:
        left = self._left_of.get(piece)
        if left and left.text.endswith(":") and not piece.text.endswith(":"):
            return left
        if piece not in self._values:
            return left if left and self._opens_a_row(left, piece) else None
        if (above := self._near.above(piece)) and self._is_free_label(above) and not self._is_in_column(piece):
            return above
        return left if left and not self._is_unrelated(left, piece) else None

    def _opens_a_row(self, left: Piece, words: Piece) -> bool:
        """A table's row may begin with a number or a date."""
        if not all(piece in self._values and not is_contact(piece.text) for piece in self._group_of[left]):
            return False
        return self._right_of.get(words) in self._values or len(self._group_of[left]) > 1

    def _is_free_label(self, piece: Piece) -> bool:
        right = self._right_of.get(piece)
        has_value = right in self._values and not (right and self._has_label_above(right))
        return len(self._group_of[piece]) == 1 and is_label(piece.text) and not has_value

    def _has_label_above(self, piece: Piece) -> bool:
        above = self._near.above(piece)
        return bool(above and is_label(above.text) and not self._is_in_column(piece))

    def _is_in_column(self, piece: Piece) -> bool:
        """Whether two more values stand under this one, or one that has something to its side, as in a table."""
        others = (below := self._near.below(piece), self._near.above(piece))
        if below and below in self._values and self._near.below(below) in self._values:
            return True
        return any(other in self._values and (other in self._left_of or other in self._right_of) for other in others)

    def _is_unrelated(self, left: Piece, value: Piece) -> bool:
        """A date or a phone number at the right of a letter does not belong to the address at its left."""
        group = self._group_of[left]
        if left in self._values:  # Only a table has one value after another.
            is_whole_field = (
                len(group) > 1 and not self._near.is_level_with(left, group[-2]) and left not in self._left_of
            )
            has_date = group[0] not in self._values and holds(ValueKind.DATE, left.text)
            return is_whole_field or has_date or is_contact(left.text) or is_contact(value.text)
        if holds(ValueKind.AMOUNT, value.text) or self._near.gap_to(left, value) < NEAR:
            return False
        if is_contact(value.text) or holds(ValueKind.DATE, value.text):
            return not is_label(left.text)
        is_in_table = self._is_in_column(value) or self._right_of.get(value) in self._values
        return ": " in left.text or not (is_label(left.text) or is_in_table)

    def _join_worded_values(self) -> None:
        """In a list of fields, "Place" takes "West Wing" as "Time" above it took "10:40"."""
        for right, left in self._left_of.items():
            if len(self._group_of[left]) == len(self._group_of[right]) == 1 and is_label(left.text):
                ways = [self._near.above] if is_label(right.text) else [self._near.above, self._near.below]
                pairs = [(way(left), way(right)) for way in ways]
                if any(one and is_label(one.text) and self._group_of[one] == [one, other] for one, other in pairs):
                    self._join(left, right)

    def _join_wrapped_labels(self) -> None:
        """As in "Invoice" with its value beside it and "total" under it."""
        for piece, group in list(self._group_of.items()):
            is_field = len(group) == 2 and piece is group[0] and " " not in piece.text and piece.text.isalpha()
            below = self._near.below(piece, 1.3) if is_field else None
            if below and self._group_of[below] == [below] and re.fullmatch(r"[a-z]+:?|[A-Z][a-z]+:", below.text):
                group.insert(1, below)
                self._group_of[below] = group

    def _join(self, owner: Piece, piece: Piece) -> None:
        group, joining = self._group_of[owner], self._group_of[piece]
        if group is not joining:
            group += joining
            self._group_of |= dict.fromkeys(joining, group)
