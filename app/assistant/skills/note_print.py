"""What the words and figures on a banknote say about it."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz

from edge_models.spotting.banknotes import DENOMINATIONS, Currency

# "Dollars" and "pounds" name no currency, since many countries have them.
_ISSUER_WORDS = {
    Currency.EUR: ("BCE ECB EZB", "EZB EKT EKP", "EZB EKP EKT"),
    Currency.USD: ("THE UNITED STATES", "STATES OF AMERICA", "FEDERAL RESERVE", "IN GOD WE TRUST"),
    Currency.GBP: ("BANK OF ENGLAND", "BANK OF SCOTLAND", "POUNDS STERLING"),
}
ALIKE_FROM = 85  # Out of 100. Ornate letters are often misread.
_EURO = r"(?<![A-Z])(EURO|EYP[OQ])(?![A-Z])"
_SOME_BANK = r"BANK|BANC[OA]|BANQUE"
_OTHER_MONEY = (
    r"CANADA|AUSTRALIA|ZEALAND|SINGAPORE|HONG ?KONG|JAMAICA|CARIBBEAN|EGYPT|LIBAN|"
    r"\b(PESOS?|RUPEES?|RUPIAH|FRANCS?|FRANKEN|KRONOR|KRONER|KORUN|FORINT|LEI|LIRE|LIRASI|REAIS|RAND|NAIRA|YUAN|YEN|"
    r"DIRHAMS?|DINARS?|SHILLINGS?|RINGGIT|MARK|PESETAS)\b"
)
_NO_MONEY = r"VOUCHER|COUPON|GUTSCHEIN|MONOPOLY|RECEIPT|\b(GIFT|TOTAL|PRICE|DISCOUNT|TICKET|OFF|SALE)\b"
_VALUE_WORDS = {"ONE": 1, "TWO": 2, "FIVE": 5, "TEN": 10, "TWENTY": 20, "FIFTY": 50, "HUNDRED": 100}
_VALUE_WORD = "|".join(_VALUE_WORDS)
_WORD_ALONE = re.compile(rf"\b({_VALUE_WORD})\b(?!\s?HUNDRED)")
_WORD_WITH_UNIT = re.compile(rf"({_VALUE_WORD}) ?(?:DOL|POUND)")
_FIGURE = re.compile(r"(?<![\w.,])([1-9]\d{0,2})(?:\b(?![.,]\d)|(?=EURO|EYPO))")  # Not in a serial number or a price.
LAST_DISTRICT = 12


@dataclass(frozen=True)
class NotePrint:
    currencies: frozenset[Currency]
    names_issuer: bool
    figures: tuple[int, ...]
    """Each as often as it was read."""
    spelt_values: frozenset[int]
    is_other_money: bool
    is_no_money: bool

    def values(self, currency: Currency) -> set[int]:
        """Those that a note of this currency can have."""
        # A dollar note also bears the number of the district that issued it, so its small figures mean nothing.
        figures = {figure for figure in self.figures if currency is not Currency.USD or figure > LAST_DISTRICT}
        return (figures | self.spelt_values) & DENOMINATIONS[currency]


def parse_note_print(text: str) -> NotePrint:
    text = text.upper()
    issuers = {currency for currency, marks in _ISSUER_WORDS.items() if any(_bears(text, mark) for mark in marks)}
    currencies = issuers | {Currency.EUR} if re.search(_EURO, text) else issuers
    return NotePrint(
        currencies=frozenset(currencies),
        names_issuer=bool(issuers),
        figures=tuple(map(int, _FIGURE.findall(text))),
        spelt_values=frozenset(_VALUE_WORDS[word] for word in _WORD_ALONE.findall(text)) | spelt_amounts(text),
        is_other_money=bool(re.search(_OTHER_MONEY, text) or (re.search(_SOME_BANK, text) and not currencies)),
        is_no_money=bool(re.search(_NO_MONEY, text)),
    )


def spelt_amounts(text: str) -> set[int]:
    """Such as "five dollars", even with nonsense around it."""
    return {_VALUE_WORDS[word] for word in _WORD_WITH_UNIT.findall(text.upper())}


def _bears(text: str, words: str) -> bool:
    """Spaces are left out, since the reader drops some."""
    text, words = "".join(text.split()), words.replace(" ", "")
    compare = fuzz.partial_ratio if len(text) > len(words) else fuzz.ratio
    return compare(words, text) >= ALIKE_FROM
