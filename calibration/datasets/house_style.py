"""Bring people's captions into the form that SayScene should speak, before it learns from them."""

import re
from collections.abc import Iterable

MAX_WORDS = 20

_PREAMBLE = re.compile(
    r"^((this|that|it|here|there|pictured) (is|are)|i see|appears to be|(the|this) (image|photo|picture) shows) +"
    r"|^(an? )?(image|photo|photograph|picture) (of|shows|showing) +",
    re.IGNORECASE,
)
# Quotations and figures must come from reading the photo, not from habit.
_UNFIT = re.compile(r"""["“\d]|(^| )'|\b(blur\w*|quality issues|says|reads|I)\b|[.!?] \w""", re.IGNORECASE)


def in_house_style(captions: Iterable[str]) -> list[str]:
    """One plain sentence each, the main thing first. Captions that cannot be made so are left out."""
    kept = []
    for caption in captions:
        text = " ".join(caption.split()).rstrip(" .!")
        text = _PREAMBLE.sub("", _PREAMBLE.sub("", text.lower() if text.isupper() else text))
        if 2 <= len(text.split()) <= MAX_WORDS and not _UNFIT.search(text):
            kept.append(text[0].upper() + text[1:] + ".")
    return kept
