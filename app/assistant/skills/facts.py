"""Answer questions about text from the reader alone. The answer is always a quotation."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from app.assistant.inquiry import Inquiry
from app.assistant.quoting import advice_on_text, quote
from app.messages import phrases
from app.messages.statements import Statement, decline, say
from app.understanding.goals import ALLERGENS, Goal
from app.understanding.intent import Intent
from edge_models.reading.reader import TextLine
from edge_models.text.lexicon import content_words, word_set

MAX_LINES = 3
MAX_CAREFUL_LINES = 8

_MONTH = (
    r"(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
)
_DAY = r"(0?[1-9]|[12]\d|3[01])"
_YEAR = r"((19|20)\d\d|\d\d(?!\d))"
_DATE = (
    rf"(?<![\d/.-]){_DAY}(?P<mark>[-/.]){_DAY}(?P=mark){_YEAR}(?![-/.]\d)|\b(19|20)\d\d[-/.]\d\d[-/.]\d\d"
    rf"|(\b{_DAY}(st|nd|rd|th)?[ /-]?)?{_MONTH}[ /-]?({_DAY}(st|nd|rd|th)?[, /-]*)?{_YEAR}"
    rf"|\b{_DAY}(st|nd|rd|th)? {_MONTH}(?![a-z])|{_MONTH} {_DAY}\b|(?<![\d/])(0[1-9]|1[0-2])/20\d\d\b"
)
_AMOUNT = r"(?<![\d.,])(\d{1,3}(,\d{3})+|\d+)[.,]\d\d(?![\d%]|[.,]\d| ?(k?g|ml|l|oz|lb)\b)"
_EXPIRES = r"\b(exp|use[ -]?by|sell[ -]?by|best[ -]?(by|before)|bbe?\b|valid|good thru)"
_PATTERNS = {
    Goal.DATE: _DATE,
    Goal.PRICE: rf"{_AMOUNT}|[$£€¥₹] ?\d|\d ?[€¢]|\b\d\d?p\b",
    Goal.PHONE: r"\b(te[l1]|phone|call|mobile)\b\D{0,12}\d[\d ()-]{5,}"
    r"|(?<![\w-])\+?\(?\d{2,5}\)?[ -]\d{3,4}[ -]?\d{3,4}\b",
    Goal.TIME: r"(?<![\d:])([01]?\d|2[0-3]):[0-5]\d|\b\d\d?(\.\d\d)? ?[ap]m\b",
    Goal.LINK: r"www\.|https?:|\w@\w+\.|\w\.(com|org|net|gov|co\.uk)\b",
    Goal.DOSE: r"\b(take|dos(e|es|age)|exceed|tablets?|capsules?|caplets?|(tea|table)spoon\w*|daily|hours|adults?"
    r"|children|a day)\b|\d ?(mg|mcg|ml)\b",
    Goal.ALLERGENS: rf"allerg|\b(contains?|ingredients|traces?|vegan|vegetarian|halal|kosher|{ALLERGENS})\b",
}
# Words of a question that say nothing of which line is meant.
_GENERAL = word_set(
    "say read tell see text word number content amount date day price cost total time phone web website written"
    " receipt label screen package box bottle card page paper letter food product item thing set indeed really"
)
_SPELLED_AS = {
    "serial": r"\bs/?n\b",
    "calorie": r"kcal|energy",
    "sodium": "salt",
    "weight": r"\bwt\b|\d ?(k?g|oz|lb)\b",
    "weigh": r"\bwt\b|\d ?(k?g|oz|lb)\b",
    "temperature": r"\d ?°",
    "cook": r"\bmin(ute)?s?\b",
    "address": r"\d.*\b(street|st|road|rd|avenue|ave|lane|drive|box)\b",
    "money": r"dollars?|pounds?|euros?|[$£€]",
}
_TOTAL = re.compile(r"t[o0]ta[l1]|\b(amount|balance) (due|payable)|\bto pay\b", re.IGNORECASE)
_OTHER_TOTAL = re.compile(
    r"sub|saving|discount|qty|quantity|\bitems\b|excl|before|tender|included in|(?<!inc. )total:? (tax|gst|vat)"
    r"|(tax|gst|vat) total",
    re.IGNORECASE,
)
_FINAL_TOTAL = re.compile(r"grand|nett?\b|final|payable|due|round|to pay", re.IGNORECASE)


def from_text(inquiry: Inquiry) -> Iterator[Statement]:
    question, lines = inquiry.intent, inquiry.lines()
    if question.goal is Goal.TOTAL:
        found = list(_total(lines))
    elif question.goal is Goal.EXPIRY:
        found = list(expiry(lines))
    elif question.goal is Goal.DATE and not _about(question, lines):
        found = list(_dates(lines))
    else:
        careful = question.goal in (Goal.DOSE, Goal.ALLERGENS)
        most = MAX_CAREFUL_LINES if careful else MAX_LINES
        wanted = _with_context(lines, question.goal) if careful else _wanted(question, lines)
        found = [s for passage in wanted[:most] for s in _saying(passage, lines)]
        if len(wanted) > most:
            found.append(say(phrases.MORE_LINES))
    yield from found or [cannot_read(question.goal, lines)]


def cannot_read(kind: Goal, lines: Sequence[TextLine]) -> Statement:
    what = phrases.WANTED.get(kind.name.lower(), phrases.THAT)
    return decline(phrases.CANNOT_READ, what=what, advice=advice_on_text(lines))


def mention(inquiry: Inquiry) -> list[Statement]:
    """The lines that share most words with the question."""
    lines = inquiry.lines()
    return _saying([lines[n] for n in about[:2]], lines) if (about := _about(inquiry.intent, lines)) else []


def expiry(lines: Sequence[TextLine]) -> Iterator[Statement]:
    """A date of packing must never pass for it."""
    dated = rf"{_DATE}|\d\d[/.-]\d\d"
    marked = [_with_value(lines, n, dated) for n in _matching(_EXPIRES, lines)]
    if passages := [passage for passage in marked if _matching(dated, passage)]:
        yield from (statement for passage in passages[:MAX_LINES] for statement in _saying(passage, lines))
    elif dates := _matching(_DATE, lines):
        yield from quote(lines[dates[0]].pieces, lines, phrases.OTHER_DATE)


def _dates(lines: Sequence[TextLine]) -> Iterator[Statement]:
    """One date is given alone. Of several, only their lines can tell which is which."""
    dated: dict[str, TextLine] = {}
    for line in sorted(lines, key=lambda line: line.doubtful):
        if date := _found(_DATE, line.text):
            dated.setdefault(date, line)
    for line in list(dated.values())[:MAX_LINES]:
        yield from _saying([line], lines)


def _wanted(question: Intent, lines: Sequence[TextLine]) -> list[Sequence[TextLine]]:
    about = _about(question, lines)
    if pattern := _PATTERNS.get(question.goal):
        passages = [passage for n in about if _matching(pattern, passage := _with_value(lines, n, pattern))]
        if question.goal is Goal.PRICE and not passages and (totals := _totals(lines)) and not _keywords(question):
            return totals[-1:]
        distinct = {_found(pattern, lines[n].text): [lines[n]] for n in reversed(_matching(pattern, lines))}
        return passages or list(reversed(distinct.values()))
    if not about and re.search(r"\b(number|code)\b", question.text, re.IGNORECASE):
        about = _matching(r"\b(no|number)\b\D{0,3}\w*\d|# ?\d|^[\d -]+$", lines)
    return [_with_value(lines, n, r"\d|: ?\w") for n in about]


def _about(question: Intent, lines: Sequence[TextLine]) -> list[int]:
    words = _keywords(question)
    spellings = [_SPELLED_AS[word] for word in words & _SPELLED_AS.keys()]
    shared = [
        len(words & content_words(line.text)) + sum(bool(_found(s, line.text)) for s in spellings) for line in lines
    ]
    return [n for n, count in enumerate(shared) if count == max(shared) > 0]


def _keywords(question: Intent) -> set[str]:
    return content_words(question.text) - _GENERAL


def _with_value(lines: Sequence[TextLine], n: int, value: str) -> Sequence[TextLine]:
    """A heading's value may stand on the next line."""
    return (
        lines[n : n + 2]
        if not _matching(value, lines[n : n + 1]) and _matching(value, lines[n + 1 : n + 2])
        else [lines[n]]
    )


def _with_context(lines: Sequence[TextLine], kind: Goal) -> list[Sequence[TextLine]]:
    """Half of "Do not take more than..." is worse than none, so the lines on either side come too."""
    hits = _matching(_PATTERNS[kind], lines)
    return [[line] for n, line in enumerate(lines) if line.text and any(abs(n - hit) <= 1 for hit in hits)]


def _total(lines: Sequence[TextLine]) -> Iterator[Statement]:
    """Of several totals, the one that the cash and the change bear out, or else the final one."""
    totals = _totals(lines)
    paid, change = (
        [_amount(lines[n]) for n in _matching(rf"\b({word})\b.*{_AMOUNT}", lines)] for word in ("cash|paid", "change")
    )
    owed = {cash - back for cash in paid for back in change or [Decimal(0)]}
    rounded = [[lines[n]] for n in _matching(f"round.*{_AMOUNT}", lines)]
    if borne_out := [total for total in totals + rounded if _amount(total[-1]) in owed]:
        yield from _saying(min(borne_out, key=lambda total: (total in rounded, len(total[0].text))), lines)
    elif totals:
        final = [total for total in totals if _FINAL_TOTAL.search(total[0].text)]
        yield from _saying((final or totals)[-1], lines)


def _totals(lines: Sequence[TextLine]) -> list[Sequence[TextLine]]:
    named = [n for n, line in enumerate(lines) if _TOTAL.search(line.text) and not _OTHER_TOTAL.search(line.text)]
    passages = [
        _with_value(lines, n, rf"^\D{{0,4}}{_AMOUNT}$") if not _found(_AMOUNT, lines[n].text) else [lines[n]]
        for n in named
    ]
    return [passage for passage in passages if _found(_AMOUNT, passage[-1].text)]


def _amount(line: TextLine) -> Decimal:
    *_, last = re.finditer(_AMOUNT, line.text, re.IGNORECASE)
    return Decimal(re.sub(r"\D", "", last[0])) / 100


def _saying(passage: Sequence[TextLine], lines: Sequence[TextLine]) -> list[Statement]:
    return list(quote([piece for line in passage for piece in line.pieces], lines))


def _matching(pattern: str, lines: Sequence[TextLine]) -> list[int]:
    return [n for n, line in enumerate(lines) if _found(pattern, line.text)]


def _found(pattern: str, text: str) -> str:
    found = re.search(pattern, text, re.IGNORECASE)
    return found[0] if found else ""
