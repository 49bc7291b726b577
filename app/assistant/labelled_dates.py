"""The dates on a package or a card, each with the label that says what it is the date of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from edge_models.reading import quads
from edge_models.reading.reader import Piece, TextLine
from edge_models.text.dates import PrintedDate, dates_in

MAX_WORDS_AFTER_LABEL = 3
MAX_GAP_TO_HEADING = 2.5  # In heights of the date.


class DateKind(Enum):
    EXPIRY = auto()
    SELL_BY = auto()
    MADE = auto()
    OTHER = auto()
    """Other words lead up to it, as in a letter."""
    BARE = auto()


_LABELS = {
    DateKind.EXPIRY: r"exp(?:iry|ires?|ired|iration|\.)?(?: ?(?:date|dt|on))?|use[ -]?(?:by|before)(?: end)?(?: date)?"
    r"|best[ -]?(?:if ?used ?)?(?:by|bef\w{2,4})(?: ?end)?(?: ?date)?|b\.?b\.?[ed]?|e\.d|ed(?= ?:)|e(?=[ :.]*\d\d)"
    r"|(?:discard|do not use) after|(?:consume|enjoy|freeze) (?:by|before)"
    r"|(?:valid|good) ?(?:until|till|to|thru|through)"
    r"|mhd|tht|haltbar bis|verwendbar bis|[àa] consommer|da consumarsi|consumir (?:pref\w+ )?antes|cad|scad(?:enza)?",
    DateKind.SELL_BY: r"sell[ -]?by|display until",
    DateKind.MADE: r"(?:date of )?(?:mf[gd]|manuf\w*|prod(?:uction|uced)?|pro|prd|pack(?:ed|ing|aged|aging)|pkd|pkg"
    r"|filled|dispensed|made|baked|bottled|roasted|frozen|issued?|valid from)\.?(?: ?(?:date|dt|on))?"
    r"|pack date|p\.?d|m\.d|[pm](?=[ :.]*\d\d)",
}
_LABEL = re.compile(
    "(?<![a-z])(?:" + "|".join(f"(?P<{kind.name}>{words})" for kind, words in _LABELS.items()) + ")(?![a-z])",
    re.IGNORECASE,
)
_OTHER_WORDS = re.compile(r"[a-z]{4}|\b(due|dob|on)\b", re.IGNORECASE)
_PRINTED_ORDER = re.compile(r"\b([dmy])\1+\W{0,3}([dmy])\2+\W{0,3}([dmy])\3+\b", re.IGNORECASE)


@dataclass(frozen=True)
class Label:
    kind: DateKind
    text: str = ""
    is_apart: bool = False
    """It is in another piece of print, so the layout alone ties it to the date."""


@dataclass(frozen=True)
class LabelledDate:
    text: str
    printed: PrintedDate
    piece: Piece
    label: Label

    @property
    def with_label(self) -> str:
        return f"{self.label.text} {self.text}".strip()


def labelled_dates(pieces: Sequence[Piece]) -> list[LabelledDate]:
    headings = [piece for piece in pieces if _LABEL.search(piece.text) and not _dates_of(piece)]
    orders = {"".join(m.groups()).lower() for piece in pieces for m in _PRINTED_ORDER.finditer(piece.text)}
    return [_in_order(found, orders) for piece in pieces for found in _in_piece(piece, headings)]


def expiry_label_among(lines: Sequence[TextLine]) -> str:
    """Such as that of "Best before: see lid". Abbreviations are too easily misread to count on their own."""
    labels = (match for line in lines for match in _LABEL.finditer(line.text))
    return next((match[0] for match in labels if match["EXPIRY"] and len(match[0]) > 4), "")


def _dates_of(piece: Piece) -> list[PrintedDate]:
    label = _LABEL.search(piece.text)
    after_label = [d for d in dates_in(piece.text, short_forms=True) if label and 0 <= d.start - label.end() <= 3]
    return dates_in(piece.text) or after_label


def _in_piece(piece: Piece, headings: Sequence[Piece]) -> Iterator[LabelledDate]:
    heading, start = _heading_of(piece, headings), 0
    dates = _dates_of(piece)
    if heading and not dates and not _OTHER_WORDS.search(piece.text):
        dates = [printed for printed in dates_in(piece.text, short_forms=True) if printed.start == 0]
    for printed in dates:
        before, start = piece.text[start : printed.start], printed.end
        label = _label_ending(before)
        if label.kind is DateKind.BARE and heading:
            label = replace(_label_ending(heading.text), is_apart=True)
        if label.kind is DateKind.OTHER and label.is_apart:
            label = Label(DateKind.BARE)
        yield LabelledDate(piece.text[printed.start : printed.end], printed, piece, label)


def _label_ending(text: str) -> Label:
    """The last label in the text, unless more than a few words follow it."""
    for match in list(_LABEL.finditer(text))[-1:]:
        rest = text[match.end() :]
        if len(re.findall(r"[^\W\d]{2,}", rest)) <= MAX_WORDS_AFTER_LABEL:
            return Label(DateKind[str(match.lastgroup)], match[0] + ":" * rest.lstrip().startswith(":"))
    return Label(DateKind.OTHER, text.strip()) if _OTHER_WORDS.search(text) else Label(DateKind.BARE)


def _heading_of(piece: Piece, headings: Sequence[Piece]) -> Piece | None:
    """The nearest label to the left of it on its row, or else above it."""
    height = min(quads.size(piece.outline))
    along = (piece.outline[1] - piece.outline[0]) / max(1e-6, quads.size(piece.outline)[0])
    axes = np.array([along, [-along[1], along[0]]]).T
    own, beside, above = piece.outline @ axes, [], []
    for heading in headings:
        other = heading.outline @ axes
        right, down = own.mean(axis=0) - other.mean(axis=0)
        gap_x, gap_y = np.maximum(own.min(axis=0) - other.max(axis=0), other.min(axis=0) - own.max(axis=0))
        if heading is not piece and right > 0 and abs(down) < 0.6 * height:
            beside.append((gap_x, heading))
        elif down > 0 and gap_x < height and gap_y < MAX_GAP_TO_HEADING * height:
            above.append((gap_y + abs(right) / 4, heading))
    return min(beside or above, key=lambda pair: pair[0])[1] if beside or above else None


def _in_order(found: LabelledDate, orders: set[str]) -> LabelledDate:
    """A package may say in which order it prints, as "DD/MM/YY"."""
    fitting = {order: day for order, day in found.printed.by_order.items() if order in orders}
    return replace(found, printed=replace(found.printed, by_order=fitting)) if fitting else found
