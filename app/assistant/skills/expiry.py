"""Quote the expiry date, and say how it stands to today where that is certain."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from dateutil.relativedelta import relativedelta

from app.assistant.labelled_dates import DateKind, Label, LabelledDate, expiry_label_among, labelled_dates
from app.assistant.quoting import missing_from
from app.assistant.view import View
from app.messages import expiry_phrases as words
from app.messages import phrases
from app.messages.statements import Statement, decline, from_reading, say
from edge_models.cancel import Cancel
from edge_models.reading.reader import Piece, TextLine
from edge_models.text.dates import PrintedDate

LIKELY_YEARS = 10  # Packages seldom bear a date further from today.
MAX_DAYS, MAX_MONTHS = 60, 23  # Longer spans are given in the next unit.
MAX_DATES = 2


def expiry(view: View, cancel: Cancel, today: date) -> list[Statement]:
    """Empty if no date is read."""
    lines = list(view.lines(cancel))
    return about_expiry([piece for line in lines for piece in line.pieces], lines, today)


def about_expiry(pieces: Sequence[Piece], lines: Sequence[TextLine], today: date) -> list[Statement]:
    dates = _distinct(labelled_dates(pieces))
    if labelled := _labelled_as_expiry(dates, today):
        return [said for found in labelled[:MAX_DATES] for said in _told(found, words.LABELLED, today)]
    made, other = _of_kind(dates, DateKind.MADE), _of_kind(dates, DateKind.OTHER)
    bare = [found for found in _of_kind(dates, DateKind.BARE) if not any(_is_later(m, found, today) for m in made)]
    if bare:
        return _about_unlabelled(bare, expiry_label_among(lines), today)
    if made:
        return [decline(words.ONLY_MADE, text=made[0].with_label)]
    return [from_reading(words.OTHER_DATE, found.piece.doubtful, text=found.with_label) for found in other[:1]]


def _distinct(dates: list[LabelledDate]) -> list[LabelledDate]:
    """A date that is printed twice counts once, where it is labelled and clear."""
    best: dict[object, LabelledDate] = {}
    for found in sorted(dates, key=lambda found: (found.label.kind.value, found.piece.doubtful)):
        best.setdefault(found.printed.readings or found.text, found)
    return list(best.values())


def _of_kind(dates: list[LabelledDate], kind: DateKind) -> list[LabelledDate]:
    return [found for found in dates if found.label.kind is kind]


def _labelled_as_expiry(dates: list[LabelledDate], today: date) -> list[LabelledDate]:
    labelled = _of_kind(dates, DateKind.EXPIRY) or _of_kind(dates, DateKind.SELL_BY)
    # A stamp of two dates seldom lines up with the labels printed for it, and the expiry is the later one.
    for found in labelled:
        rivals = [d for d in dates if d.label.is_apart or d.label.kind is DateKind.BARE]
        if found.label.is_apart and (later := [rival for rival in rivals if _is_later(rival, found, today)]):
            return [replace(_latest(later, today), label=Label(found.label.kind, found.label.text, is_apart=True))]
    return labelled


def _about_unlabelled(bare: list[LabelledDate], label: str, today: date) -> list[Statement]:
    bare = [found for found in bare if found.printed.readings] or bare
    latest = _latest(bare, today)
    if rivals := [found for found in bare if found is not latest and not _is_later(latest, found, today)]:
        doubtful = latest.piece.doubtful or rivals[0].piece.doubtful
        return [from_reading(words.EITHER_DATE, doubtful, text=latest.text, other=rivals[0].text)]
    if len(bare) > 1:
        return _told(latest, words.LATER_DATE, today)
    if label:
        return _told(latest, words.LABELLED_ELSEWHERE, today, label=label)
    return _told(latest, words.UNCLEAR if latest.piece.doubtful else words.UNLABELLED, today)


def _latest(dates: list[LabelledDate], today: date) -> LabelledDate:
    return max(dates, key=lambda found: sum(_is_later(found, other, today) for other in dates))


def _is_later(one: LabelledDate, other: LabelledDate, today: date) -> bool:
    """In every order that fits both, since one package prints its dates in one order."""
    ours, theirs = _likely(one.printed, today), _likely(other.printed, today)
    pairs = [(ours[order], theirs[order]) for order in ours.keys() & theirs.keys()]
    pairs = pairs or [(a, b) for a in ours.values() for b in theirs.values()]
    return bool(pairs) and all(a > b for a, b in pairs)


def _likely(printed: PrintedDate, today: date) -> dict[str, date]:
    near = {order: day for order, day in printed.by_order.items() if abs(day.year - today.year) <= LIKELY_YEARS}
    return near or dict(printed.by_order)


def _told(found: LabelledDate, message: str, today: date, **arguments: str) -> list[Statement]:
    doubtful = found.piece.doubtful
    if warning := _about_edge(found):
        return [warning, from_reading(phrases.PART_SAYS, doubtful, text=found.with_label)]
    quotation = from_reading(message, doubtful, text=found.with_label, **arguments)
    if doubtful or not found.printed.readings:
        return [quotation]
    return [quotation, against_today(found.printed, today)]


def _about_edge(found: LabelledDate) -> Statement | None:
    """The frame's edge matters only if the date is at an end of its piece, and may go on beyond it."""
    piece, printed = found.piece, found.printed
    is_inside = printed.start > 1 and printed.end < len(piece.text) - 1
    is_full_length = sum(map(str.isalnum, found.text)) >= 8 and len(printed.by_order) > 0 and not printed.is_month
    return None if is_inside or (is_full_length and not piece.cut_off) else missing_from([piece], [])


def against_today(printed: PrintedDate, today: date) -> Statement:
    """For a date that has a year."""
    if len({day >= today for day in printed.readings}) == 1:
        return say(words.THAT, when=_when(printed.readings, printed.is_month, today))
    likely = sorted(set(_likely(printed, today).values()))
    if len({day.year for day in likely}) > 1:
        return decline(words.WHICH_IS_YEAR)
    if len({day >= today for day in likely}) > 1:
        return decline(words.WHICH_IS_MONTH)
    return say(words.IF_THE_YEAR, year=likely[0].year, when=_when(likely, printed.is_month, today))


def _when(days: Sequence[date], is_month: bool, today: date) -> Statement:
    """The days are all past, or none is."""
    day = days[0]
    if len(days) > 1:
        return say(words.PASSED if day < today else words.TO_COME)
    if is_month and (day.year, day.month) == (today.year, today.month):
        return say(words.THIS_MONTH)
    if near := {-1: words.YESTERDAY, 0: words.TODAY, 1: words.TOMORROW}.get((day - today).days):
        return say(near)
    return say(words.AGO if day < today else words.AHEAD, span=_span(*sorted((day, today))))


def _span(first: date, last: date) -> Statement:
    if (days := (last - first).days) <= MAX_DAYS:
        return say(words.DAYS, count=days)
    between = relativedelta(last, first)
    months = max(2, 12 * between.years + between.months)
    return say(words.MONTHS, count=months) if months <= MAX_MONTHS else say(words.YEARS, count=between.years)
