"""Say what a barcode holds, in a form that can be followed by ear. Nothing is ever opened."""

import re
from contextlib import suppress
from datetime import date
from urllib.parse import urlsplit

from rapidfuzz import fuzz

from app.messages import phrases
from app.messages.statements import Statement, from_reading
from edge_models.reading.barcodes import Barcode

MAX_CHARACTERS = 300
EXPIRES, BEST_BEFORE = "17", "15"  # The numbers of these fields in a GS1 code.
_LINK = re.compile(r"(?:https?://|\bwww\.)[^\s]+", re.IGNORECASE)
_NETWORK = re.compile(r"WIFI:(?:.*;)?S:((?:\\.|[^;\\])*);", re.IGNORECASE)


def about_code(code: Barcode) -> Statement:
    kind, text = phrases.QR_CODE if code.is_qr else phrases.BARCODE, " ".join(code.text.split())
    if text.isdecimal():
        return from_reading(phrases.CODE_NUMBER, kind=kind, digits=in_groups(text))
    if network := _NETWORK.match(text):  # Its password is not for the whole room to hear.
        return from_reading(phrases.CODE_NETWORK, kind=kind, name=re.sub(r"\\(.)", r"\1", network[1]))
    if text.startswith("MEBKM:"):  # A bookmark.
        text = text.partition("URL:")[2].replace("\\:", ":").partition(";")[0] or text
    if _LINK.fullmatch(text):
        return from_reading(phrases.CODE_LINK, kind=kind, link=_by_site(text))
    text = _LINK.sub(lambda link: _by_site(link[0]), text)
    template = phrases.CODE_TEXT if len(text) <= MAX_CHARACTERS else phrases.CODE_LONG_TEXT
    return from_reading(template, kind=kind, text=text[:MAX_CHARACTERS])


def expiry_in(code: Barcode) -> date | None:
    """The square code on a box of medicine holds its expiry date."""
    from biip import ParseError
    from biip.gs1_messages import GS1Message

    with suppress(ParseError):
        fields = GS1Message.parse_hri(code.text).element_strings
        found = fields.get(ai=EXPIRES) or fields.get(ai=BEST_BEFORE)
        return found.date if found else None
    return None


def is_printed_under(text: str, code: Barcode) -> bool:
    """Whether a line is only the digits under a barcode. Its long bars run through them, and are misread as ones."""
    digits = re.sub(r"\D", "", text)
    if not digits or not code.text.isdecimal() or any(map(str.isalpha, text)):
        return False
    return fuzz.ratio(digits, code.text) > 75


def in_groups(digits: str) -> str:
    """Spaces make a voice say each digit, and commas make it pause."""
    size = 4 if len(digits) % 3 and len(digits) % 4 == 0 else 3
    groups = re.findall(rf".{{{size}}}(?:.$)?|.+", digits)
    return ", ".join(" ".join(group) for group in groups)


def _by_site(link: str) -> str:
    """The site that a browser would really go to, whatever stands before an at sign or after a backslash."""
    with suppress(ValueError):
        address = link.replace("\\", "/")
        if site := urlsplit(address if re.match("https?:", address, re.IGNORECASE) else f"//{address}").hostname:
            return phrases.LINK_TO.format(site=site.removeprefix("www."))
    return phrases.BROKEN_LINK
