"""Find dates in read text, and the days of the calendar that each may mean."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

_CALENDAR = parserinfo()


@dataclass(frozen=True)
class PrintedDate:
    start: int
    end: int
    by_order: Mapping[str, date] = field(hash=False)
    """The day that it means in each order that fits, such as "dmy" and "mdy". One without "y" is in 2000."""

    @property
    def readings(self) -> tuple[date, ...]:
        """The distinct days that it may mean, earliest first: none without a year, and a month's last day."""
        if any("y" not in order for order in self.by_order):
            return ()
        return tuple(sorted(set(self.by_order.values())))

    @property
    def is_month(self) -> bool:
        return all("d" not in order for order in self.by_order)


def _any_of(names: list[tuple[str, ...]]) -> str:
    return "|".join(sorted((name for spellings in names for name in spellings), key=len, reverse=True))


_PARTS = {
    "weekday": rf"(?:\b(?:{_any_of(list(parserinfo.WEEKDAYS))}|tues|thurs?)\.?,? ?)?",
    "name": rf"({_any_of(list(parserinfo.MONTHS))})(?![a-z])",
    "day": r"([12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?",
    "dd": r"(0[1-9]|[12]\d|3[01])",
    "mm": r"(0[1-9]|1[0-2])",
    "n": r"(\d\d?)",
    "nn": r"(\d\d)",
    "year": r"((?:19|20)\d\d)",
    "mark": r" ?[-/.] ?",
    "gap": r"[-/., ]{0,3}",
    # Not inside a longer figure, an amount or a time.
    "start": r"(?<![\d£$€])(?<!\d[-/.,:])",
    "end": r"(?![\d%]|[/.,:]\d|-\d\d?\b(?![-/.:]))",
    # Print often runs on into a time or a batch code.
    "loose_end": r"(?:(?!\d)|(?=\d\d:\d\d))",
}


def _forms(*forms: tuple[str, str]) -> list[tuple[re.Pattern[str], list[str]]]:
    return [(re.compile(shape.format(**_PARTS), re.IGNORECASE), orders.split()) for shape, orders in forms]


# A shape, and the orders in which its groups may stand. Where two shapes overlap, the earlier one wins.
_FORMS = _forms(
    (r"{weekday}{start}{day}(?: of |{gap}){name}{gap}{year}{loose_end}", "dmy"),
    (r"{weekday}(?<![a-z]){name}{gap}{day}{gap}{year}{loose_end}", "mdy"),
    (r"{weekday}{start}{n}{mark}{n}{mark}{year}{loose_end}", "dmy mdy"),
    (r"(?<!\d){year} ?[-/.,年년] ?{n} ?[-/.,月월] ?{n}{loose_end}", "ymd"),
    (r"{start}{year}{gap}{name}{gap}{day}{end}", "ymd"),
    (r"{start}(?<!\d ){year}[-/. ]{mm}[-/. ]?{dd}{end}(?! \d\d\d)", "ymd"),
    (r"{start}(?<!\d ){nn}[-/. ]{nn}[-/. ]{year}{end}(?! \d\d\d)", "dmy mdy"),
    (r"{weekday}{start}{day}[-/. ]?{name}[-/. ]?'?{nn}{end}(?! ?[ap]\.?m\b)", "dmy"),
    (r"(?<![a-z]){name}[-/. ]?{day}(?:[-/. ]|, ?)'?{nn}{end}(?! ?[ap]\.?m\b)", "mdy"),
    (r"{start}{nn}{mark}{nn}{mark}{nn}{end}", "dmy mdy ymd"),
    (r"{start}{n}/{n}/{nn}{end}", "dmy mdy"),
    (r"{start}{n}[-.]{nn}[-.]{nn}{end}", "dmy mdy"),
    (r"(?<![a-z]){name}{gap}{year}{end}", "my"),
    (r"{weekday}{start}{day}(?: of |[-/. ]?){name}(?<!(?-i: may))", "dm"),
    (r"{weekday}(?<![a-z])(?!(?-i:may)){name}\.?[-/ ]?{day}{end}(?![a-z])", "md"),
    (r"{start}{year}[-/. ]?{name}", "ym"),
    (r"{start}{mm}{mark}{year}{end}", "my"),
)
# These look like amounts and codes, so only a label or a stamp makes them dates.
_SHORT_FORMS = _forms(
    (r"(20\d\d)\. ?{mm}\. ?{dd}", "ymd"),
    (r"{start}{year}{mm}[-/. ]?{dd}{loose_end}", "ymd"),
    (r"{start}{nn}{nn}{year}{end}", "dmy mdy"),
    (r"(?<![a-z]){name}{dd}{nn}{end}", "mdy"),
    (r"{start}{nn} {nn} {nn}{end}", "dmy mdy ymd"),
    (r"{start}{nn}{nn}{nn}{end}", "dmy mdy ymd"),
    (r"{start}{year}[-/. ]{mm}{end}", "ym"),
    (r"{start}{mm} ?{year}{end}", "my"),
    (r"{start}{nn}{mark}{nn}(?:{end}|(?=\.?\d\d:\d\d))", "dm md my"),
)
_BEFORE_A_STAMP = re.compile(r"(\d\d:\d\d )?[^\d$£€¥₹]{0,14}")
_AFTER_A_STAMP = re.compile(r"(?! ?(k?g|mg|ml|l|oz|lb|kcal|kj|cm|mm|[ap]m)\b)[^%$£€¥₹]{0,12}", re.IGNORECASE)
_NOT_A_DATE_AFTER = re.compile(r"\b(sort(ing)?[ -]?code|s/c|tel|phone|fax|version|time)\W{0,3}$", re.IGNORECASE)


def dates_in(text: str, short_forms: bool = False) -> list[PrintedDate]:
    """In the order of the text. `short_forms` adds such as "04/28" and "220112", for text known to hold a date."""
    found: list[PrintedDate] = []
    for shape, orders in _FORMS + _SHORT_FORMS if short_forms else _FORMS:
        for match in shape.finditer(text):
            is_taken = any(match.start() < other.end and other.start < match.end() for other in found)
            if not is_taken and not _NOT_A_DATE_AFTER.search(text, 0, match.start()):
                found.extend(_interpret(match, orders))
    return sorted(found, key=lambda printed: printed.start)


def stamped_dates(text: str) -> list[PrintedDate]:
    """A short form counts too, if it is all of the text but for a label, a time or a batch code."""
    return dates_in(text) or [
        printed
        for printed in dates_in(text, short_forms=True)[:1]
        if _BEFORE_A_STAMP.fullmatch(text[: printed.start]) and _AFTER_A_STAMP.fullmatch(text[printed.end :])
    ]


def _interpret(match: re.Match[str], orders: list[str]) -> Iterator[PrintedDate]:
    """Nothing, if no order gives a day of the calendar."""
    days = {}
    for order in orders:
        with suppress(ValueError):
            days[order] = _day(dict(zip(order, match.groups(), strict=True)))
    if days:
        yield PrintedDate(*match.span(), days)


def _day(fields: dict[str, str]) -> date:
    year = _CALENDAR.convertyear(int(fields.get("y", "2000")))  # A leap year stands in for a missing one.
    first = date(year, _CALENDAR.month(fields["m"]) or int(fields["m"]), 1)
    return first.replace(day=int(fields["d"])) if "d" in fields else first + relativedelta(day=31)
