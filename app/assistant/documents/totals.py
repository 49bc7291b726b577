"""Find what a bill or a receipt comes to, and what it charges for."""

import re
from decimal import Decimal

from app.assistant.documents.document import Document, Passage
from app.assistant.documents.values import last_amount

_TOTAL = re.compile(r"t[o0]ta[l1]|^amount\W*\d|^charged\b", re.IGNORECASE)
_DUE = re.compile(
    r"\b(amount|balance|total|sum|payment|now) (due|payable|owing|owed|outstanding)|\bto pay\b|\b(please|now) pay\b"
    r"|^(new |closing |outstanding )?balance\W+\d|\byou owe\b|\b(remit|outstanding)\b",
    re.IGNORECASE,
)
_OTHER_TOTAL = re.compile(
    r"\bsu\w ?-?t[o0]|saving|discount|qty|quantity|\bitems\b|excl|before|tender|included in|\bunit\b|\b(fat|sugars?)\b"
    r"|(?<!inc. )total:? (ta[xk]|gst|vat)|(tax|gst|vat|line) total|supplies|previous|last|^if\b",
    re.IGNORECASE,
)
_FINAL = re.compile(r"grand|nett?\b|final|round|^charged", re.IGNORECASE)
_HEADER = re.compile(r"\b(description|items?|qty|quantity|price)\b", re.IGNORECASE)
_NO_ITEM = re.compile(
    r"t[o0]ta[l1]|\b(tax|vat|gst|cash|change|balance|paid|payment|pay|due|discount|round\w*|visa|\w*card|tip|amount"
    r"|charged|tender\w*|deposit|voucher|coupon|savings?)\b",
    re.IGNORECASE,
)


def total_and_due(document: Document) -> list[Passage]:
    """The total. If a different sum is left to pay, that comes first."""
    priced = [passage for passage in document.passages if last_amount(passage.text) is not None]
    short = [passage for passage in priced if not _OTHER_TOTAL.search(passage.text) and passage.text.count(", ") < 2]
    due = [passage for passage in short if _DUE.search(passage.text)]
    due.sort(key=lambda passage: (passage.has_value, not passage.doubtful))
    total = _final([passage for passage in short if _TOTAL.search(passage.text) and passage not in due], priced)
    if total and due and last_amount(total.text) != last_amount(due[-1].text):
        return [due[-1], total]
    return due[-1:] or ([total] if total else [])


def items(document: Document) -> list[Passage]:
    """What stands between the table's header and the first total, or else every row that has a price."""
    passages = sorted(document.passages, key=lambda passage: document.pieces.index(passage.pieces[0]))
    priced = [n for n, row in enumerate(passages) if last_amount(row.text) is not None]
    end = next((n for n in priced if re.search(r"t[o0]ta[l1]", name_of(passages[n]), re.IGNORECASE)), len(passages))
    rows = [passages[n] for n in priced if n < end and passages[n].has_value and len(passages[n].pieces) > 1]
    header = next((n for n, passage in enumerate(passages[:end]) if _HEADER.search(passage.text)), None)
    named = [row for row in rows if re.search(r"[^\W\d]{3}", name_of(row))]
    if not named and header is not None and end < len(passages):
        named = [row for row in passages[header + 1 : end] if re.search(r"[^\W\d]{3}.* ", row.text)]
    return [row for row in named if not _NO_ITEM.search(name_of(row)) and not _HEADER.search(name_of(row))]


def name_of(row: Passage) -> str:
    """Its wordiest cell."""
    return max((piece.text for piece in row.pieces), key=lambda text: sum(map(str.isalpha, text)))


def _final(totals: list[Passage], priced: list[Passage]) -> Passage | None:
    """Of several totals, the one that the cash and the change bear out, or else the largest."""
    paid, change = (
        [last_amount(p.text) or Decimal(0) for p in priced if re.search(rf"\b({word})\b", p.text, re.IGNORECASE)]
        for word in ("cash|tendered", "change")
    )
    owed = {cash - back for cash in paid for back in change or [Decimal(0)]}
    rounded = [passage for passage in priced if re.search("round", passage.text, re.IGNORECASE)]
    if borne_out := [total for total in totals + rounded if last_amount(total.text) in owed]:
        return min(borne_out, key=lambda total: (total in rounded, len(total.text)))
    final = [total for total in totals if _FINAL.search(total.text)]
    return max(reversed(final or totals), key=lambda total: float(last_amount(total.text) or 0), default=None)
