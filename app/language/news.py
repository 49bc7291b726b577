"""Pick out the lines of text that have not been read out yet, although OCR reads each a little differently."""

import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher

from app.language.lexicon import plain_words

REMEMBERED_LINES = 300
ALIKE = 0.8


class TextNews:
    def __init__(self) -> None:
        self._heard: deque[list[str]] = deque(maxlen=REMEMBERED_LINES)
        self._before: set[str] = set()

    def among(self, lines: Sequence[str]) -> list[str]:
        """Of one frame. A line that is nearly an old one, such as another platform's number, must be seen twice."""
        news, seen, heard = [], set(), list(self._heard)
        for line in lines:
            words = _words(line)
            seen.add(key := " ".join(words))
            if sum(map(len, words)) < 2 or any(_holds(old, words) for old in self._heard):
                continue
            known = sum(len(word) for word in words if any(_alike(word, other) for old in heard for other in old))
            if known < ALIKE * sum(map(len, words)) or (key in self._before and _differs(words, heard)):
                news.append(line)
                self._heard.append(words)
        self._before = seen
        return news

    def forget(self, line: str) -> None:
        """It was not spoken after all."""
        with suppress(ValueError):
            self._heard.remove(_words(line))


def _words(line: str) -> list[str]:
    return plain_words(line) or line.lower().split()


def _holds(old: list[str], words: list[str]) -> bool:
    """Whether these words are the old line, or a piece of it that the frame's edge has cut off."""
    if re.search(r"\d", words[0] + words[-1]):  # 12 is no piece of 125.
        return f" {' '.join(words)} " in f" {' '.join(old)} "
    return "".join(words) in "".join(old)


def _alike(word: str, other: str) -> bool:
    return word == other or (
        min(len(word), len(other)) > 3 and SequenceMatcher(None, word, other).ratio() >= ALIKE - 0.05
    )


def _differs(words: list[str], heard: list[list[str]]) -> bool:
    """Whether it is more than old lines run together, or one with a misread letter."""
    pieces = [old for old in heard if all(any(_alike(other, word) for word in words) for other in old)]
    return not all(
        any(word == other if word.isdigit() else _alike(word, other) for old in pieces for other in old)
        for word in words
    )
