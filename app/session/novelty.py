"""Pick out the lines of text that have not been read out yet, although OCR reads each a little differently."""

import re
from collections import deque
from collections.abc import Collection, Sequence

from rapidfuzz import fuzz, process

from edge_models.text.lexicon import plain_words

REMEMBERED_LINES = 300
KNOWN_SHARE = 0.8  # Of a line's letters, in words that have been heard.
ALIKE_PERCENT, MIN_LETTERS = 75, 4  # A shorter word has to be the very same.


class NewTextFilter:
    def __init__(self) -> None:
        self._heard: deque[list[str]] = deque(maxlen=REMEMBERED_LINES)
        self._earlier: list[list[str]] = []
        self._known: set[str] = set()
        self._seen: set[str] = set()
        self._seen_before: set[str] = set()

    def next_frame(self) -> None:
        self._earlier, self._seen_before, self._seen = list(self._heard), self._seen, set()
        self._known = {word for line in self._earlier for word in line}

    def take(self, line: str) -> bool:
        """Whether it is news. One that is nearly an old line, such as another platform's number, must be seen twice."""
        words = _words(line)
        self._seen.add(key := " ".join(words))
        if (letters := sum(map(len, words))) < 2 or any(_holds(old, words) for old in self._heard):
            return False
        known = sum(len(word) for word in words if _is_among(word, self._known))
        if known < KNOWN_SHARE * letters or (key in self._seen_before and _differs(words, self._earlier)):
            self._heard.append(words)
            return True
        return False


def _words(line: str) -> list[str]:
    return plain_words(line) or line.lower().split()


def _holds(old: list[str], words: list[str]) -> bool:
    """Whether these words are the old line, or a piece of it that the frame's edge has cut off."""
    if re.search(r"\d", words[0] + words[-1]):  # 12 is no piece of 125.
        return f" {' '.join(words)} " in f" {' '.join(old)} "
    return "".join(words) in "".join(old)


def _is_among(word: str, others: Collection[str]) -> bool:
    """Allowing for a misread letter."""
    if word in others or len(word) < MIN_LETTERS:
        return word in others
    alike = process.extract(word, others, scorer=fuzz.ratio, score_cutoff=ALIKE_PERCENT, limit=None)
    return any(len(other) >= MIN_LETTERS for other, *_ in alike)


def _differs(words: list[str], heard: Sequence[list[str]]) -> bool:
    """Whether it is more than old lines run together, or one with a misread letter."""
    pieces = {other for old in heard if all(_is_among(other, words) for other in old) for other in old}
    return not all(word in pieces if word.isdigit() else _is_among(word, pieces) for word in words)
