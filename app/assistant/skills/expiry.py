"""Quote the expiry date, and say how it stands to today where that is certain."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from dateutil.relativedelta import relativedelta

from app.assistant.documents.labelled_dates import (
    DateKind,
    LabelledDate,
    expiry_label_among,
    is_paperwork,
    labelled_dates,
    possible_dates,
)
from app.assistant.quoting import missing_from
from app.assistant.view import View
from app.messages import expiry_phrases as words
from app.messages import phrases
from app.messages.statements import Listing, Statement, decline, from_reading, say
from edge_models.cancel import Cancel
from edge_models.reading import quads
from edge_models.reading.reader import Piece, TextLine
from edge_models.text.dates import PrintedDate

LIKELY_YEARS = 10  # Packages seldom bear a date further from today.
MAX_ASSUMED_YEARS = 2  # How far from today a year may be, to be taken for the one that is meant.
MAX_DAYS, MAX_MONTHS = 60, 23  # Longer spans are given in the next unit.
MAX_DATES = 2


def expiry(view: View, cancel: Cancel, today: date) -> list[Statement]:
    """Empty if no date is read."""
    lines = list(view.lines(cancel))
    pieces = [piece for line in lines for piece in line.pieces]
    if not any(map(_is_settled, labelled_dates(pieces))):
        stamps = view.date_stamps(cancel)
        pieces = [piece for piece in pieces if not any(_is_replaced(piece, stamp) for stamp in stamps)] + stamps
    return about_expiry(pieces, lines, today)


def _is_settled(found: LabelledDate) -> bool:
    """Anything less may be a part of the date, or the date of packing with the expiry unread beside it."""
    is_labelled = found.label.kind is DateKind.EXPIRY and not found.label.is_loose
    return is_labelled and bool(found.printed.readings) and found.is_whole and not found.is_doubtful


def _is_replaced(piece: Piece, stamp: Piece) -> bool:
    return any(map(str.isdigit, piece.text)) and quads.share_a_place(piece.outline, stamp.outline)


def about_expiry(pieces: Sequence[Piece], lines: Sequence[TextLine], today: date) -> list[Statement]:
    possible = (found for found in possible_dates(pieces) if _is_near(found.printed, today))
    dates = _distinct(labelled_dates(pieces) or list(possible))
    if labelled := _labelled_as_expiry(dates, today):
        return [said for found in labelled[:MAX_DATES] for said in _told(found, words.LABELLED, today)]
    made, other = _of_kind(dates, DateKind.MADE), _of_kind(dates, DateKind.OTHER)
    bare = [found for found in _of_kind(dates, DateKind.BARE) if not any(_is_later(m, found, today) for m in made)]
    bare += [found for found in other if any(_is_later(found, m, today) for m in made)]
    if is_paperwork(lines):
        bare, other = [], bare + other
    if bare:
        return _about_unlabelled(bare, expiry_label_among(lines), today)
    if made:
        return [decline(words.ONLY_MADE, text=made[0].with_label)]
    if other:
        found = _latest(other, today)
        return [from_reading(words.OTHER_DATE, found.is_doubtful, text=found.with_label)]
    return []


def _distinct(dates: list[LabelledDate]) -> list[LabelledDate]:
    """A date that is printed twice counts once, where it is labelled and clear."""
    best: dict[object, LabelledDate] = {}
    for found in sorted(dates, key=lambda found: (found.label.kind.value, found.is_doubtful)):
        best.setdefault(found.printed.readings or found.text, found)
    return list(best.values())


def _of_kind(dates: list[LabelledDate], kind: DateKind) -> list[LabelledDate]:
    return [found for found in dates if found.label.kind is kind]


def _labelled_as_expiry(dates: list[LabelledDate], today: date) -> list[LabelledDate]:
    labelled = _of_kind(dates, DateKind.EXPIRY) or _of_kind(dates, DateKind.SELL_BY)
    labelled = [found for found in labelled if found.printed.readings] or labelled
    # A stamp of two dates seldom lines up with the labels printed for it, and the expiry is the later one.
    for found in labelled:
        rivals = [d for d in dates if d.label.is_apart or d.label.kind is DateKind.BARE]
        if found.label.is_loose and (later := [rival for rival in rivals if _is_later(rival, found, today)]):
            return [replace(_latest(later, today), label=found.label)]
    return labelled


def _about_unlabelled(bare: list[LabelledDate], label: str, today: date) -> list[Statement]:
    bare = [found for found in bare if found.printed.readings] or bare
    latest = _latest(bare, today)
    if rivals := [found for found in bare if found is not latest and not _is_later(latest, found, today)]:
        doubtful = latest.is_doubtful or rivals[0].is_doubtful
        return [from_reading(words.EITHER_DATE, doubtful, text=latest.text, other=rivals[0].text)]
    if len(bare) > 1 and not latest.is_doubtful:
        return _told(latest, words.LATER_DATE, today)
    if label:
        return _told(latest, words.LABELLED_ELSEWHERE, today, label=label)
    return _told(latest, words.UNCLEAR if latest.is_doubtful else words.UNLABELLED, today)


def _latest(dates: list[LabelledDate], today: date) -> LabelledDate:
    return max(dates, key=lambda found: sum(_is_later(found, other, today) for other in dates))


def _is_later(one: LabelledDate, other: LabelledDate, today: date) -> bool:
    """In every order that fits both, since one package prints its dates in one order."""
    if not (one.printed.readings and other.printed.readings):
        orders = one.printed.by_order.keys() & other.printed.by_order.keys() & {"dm", "md"}
        # Without a year, January comes after December.
        gaps = [(one.printed.by_order[order] - other.printed.by_order[order]).days % 366 for order in orders]
        return bool(gaps) and all(0 < gap < 183 for gap in gaps)
    ours, theirs = _likely(one.printed, today), _likely(other.printed, today)
    pairs = [(ours[order], theirs[order]) for order in ours.keys() & theirs.keys()]
    pairs = pairs or [(a, b) for a in ours.values() for b in theirs.values()]
    return bool(pairs) and all(a > b for a, b in pairs)


def _is_near(printed: PrintedDate, today: date) -> bool:
    return not printed.readings or any(abs(day.year - today.year) <= LIKELY_YEARS for day in printed.readings)


def _likely(printed: PrintedDate, today: date) -> dict[str, date]:
    near = {order: day for order, day in printed.by_order.items() if abs(day.year - today.year) <= LIKELY_YEARS}
    return near or dict(printed.by_order)


def _told(found: LabelledDate, message: str, today: date, **arguments: str) -> list[Statement]:
    doubtful = found.is_doubtful
    if warning := _about_edge(found):
        return [warning, from_reading(phrases.PART_SAYS, doubtful, quotes=Listing((found.with_label,), quoted=True))]
    quotation = from_reading(message, doubtful or message == words.UNLABELLED, text=found.with_label, **arguments)
    if doubtful or not found.printed.readings:
        return [quotation]
    return [quotation, against_today(found.printed, today)]


def _about_edge(found: LabelledDate) -> Statement | None:
    """The frame's edge matters only if the date is at an end of its piece, and may go on beyond it."""
    if found.is_inside_its_piece or (found.is_whole and not found.piece.cut_off):
        return None
    return missing_from([found.piece], [])


def against_today(printed: PrintedDate, today: date) -> Statement:
    """For a date that has a year."""
    if len({day >= today for day in printed.readings}) == 1:
        return say(words.THAT, when=_when(printed.readings, printed.is_month, today))
    likely = sorted(set(_likely(printed, today).values()))
    if len({day.year for day in likely}) > 1 or abs(likely[0].year - today.year) > MAX_ASSUMED_YEARS:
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
