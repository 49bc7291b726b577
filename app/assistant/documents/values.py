"""Tell what kind of value a stretch of print holds."""

import re
from decimal import Decimal
from enum import Enum, auto

from price_parser import Price

from edge_models.text.dates import dates_in


class ValueKind(Enum):
    AMOUNT = auto()
    DATE = auto()
    TIME = auto()
    PHONE = auto()
    LINK = auto()
    EMAIL = auto()
    ADDRESS = auto()
    REFERENCE = auto()
    FIGURE = auto()


_DECIMAL = r"(?<![\d.,])(\d{1,3}([,.]\d{3})+|\d+)[.,]\d\d(?![\d%]|[.,]\d| ?(k?g|ml|l|oz|lb|[ap]m)\b)"
_STREET = "street|st|road|rd|avenue|ave|lane|ln|drive|close|court|ct|way|place|square|sq|terrace|suite|apt|flat|jalan"
_SHAPES = {
    ValueKind.AMOUNT: rf"[$£€¥₹] ?\d[\d.,]*|{_DECIMAL}|\d[\d.,]* ?[€¢]|\b\d\d?p\b",
    ValueKind.TIME: r"(?<![\d:])([01]?\d|2[0-3]):[0-5]\d|\b\d\d?([.:]\d\d)? ?([ap]\.?m|noon|o'clock)\b",
    ValueKind.PHONE: r"(?<![\w#.-])[+(]?\d([ ().-]{0,2}\d){8,14}(?![\d/])|\b(te[l1]|phone|call|ring)\b\W{0,3}\d{3}",
    ValueKind.LINK: r"www\.|https?:|(?<![@\w.-])[\w-]{2,}(?-i:\.[a-z]{2,7})+(?![\w@.-]*@)\b",
    ValueKind.EMAIL: r"\w@[\w-]+\.\w",
    ValueKind.ADDRESS: rf"\bp\.? ?o\.? box\b|\d.*\b({_STREET})\b|(?-i:\b[A-Z]{{1,2}}\d[A-Z\d]? \d[A-Z]{{2}}\b"
    r"|\b[A-Z]{2} \d{5}\b|^\d+ [A-Z][a-z]+ [A-Z][a-z]+)",
    ValueKind.REFERENCE: r"\d[\w/ -]?\d[\w/ -]?\d|# ?\d|(?-i:\b(?=\w*\d)(?=\w*[A-Z])[A-Z\d]{5,}\b)",
    ValueKind.FIGURE: r"\d",
}
_PATTERNS = {kind: re.compile(shape, re.IGNORECASE) for kind, shape in _SHAPES.items()}
_WORDS = re.compile(
    r"(?<![\w-])[^\W\d]{5,}(?![\w-])|^([^\W\d]{3,}|[A-Z][a-z])[ :.]|\D: |,$|[A-Z][a-z]{2,} .*[A-Z][a-z]{2,}"
)
_HIDDEN_BY_DATES = (ValueKind.AMOUNT, ValueKind.PHONE, ValueKind.REFERENCE, ValueKind.ADDRESS)


def holds(kind: ValueKind, text: str) -> bool:
    if kind is ValueKind.DATE:
        return bool(dates_in(text))
    if kind in _HIDDEN_BY_DATES:
        text = _without_dates(text)
    if kind in (ValueKind.REFERENCE, ValueKind.PHONE):
        text = _PATTERNS[ValueKind.AMOUNT].sub(";", text)
    if kind is ValueKind.REFERENCE and re.match(r"tel|phone|fax|call|[+(]\d", text, re.IGNORECASE):
        return False
    return bool(_PATTERNS[kind].search(text))


def is_value(text: str) -> bool:
    """Whether it is only a figure, a date, a code or a link, and so needs a label to mean anything."""
    if len(text) == 1 and text.isupper():  # A coach, a band or a size.
        return True
    if " " not in text and (holds(ValueKind.LINK, text) or holds(ValueKind.EMAIL, text)):
        return True
    rest = re.sub(r"\(\w+\)", "", _without_dates(text))
    return any(map(str.isdigit, text)) and not _WORDS.search(rest)


def is_contact(text: str) -> bool:
    return any(holds(kind, text) for kind in (ValueKind.PHONE, ValueKind.LINK, ValueKind.EMAIL))


def last_amount(text: str) -> Decimal | None:
    found = [match[0] for match in _PATTERNS[ValueKind.AMOUNT].finditer(_without_dates(text))]
    return Price.fromstring(found[-1]).amount if found else None


def _without_dates(text: str) -> str:
    for printed in reversed(dates_in(text)):
        text = f"{text[: printed.start]};{text[printed.end :]}"
    return text
