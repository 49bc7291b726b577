"""Pick out the lines of text that have not been heard yet, although OCR reads each a little differently."""

import re
from collections import deque

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from edge_models.text.lexicon import is_ordinary

REMEMBERED_LINES = 300
MIN_MISREAD_LETTERS = 4  # In a shorter word, one letter is too much to put down to a misreading.
ALIKE_PERCENT = 75

Words = tuple[str, ...]

# A number keeps its sign and its decimal point, so that 1.25 differs from 12.5.
_WORD = re.compile(r"(?:(?<!\w)-)?\d+(?:[.,:/]\d+)*|[^\W\d_]+")


class NewTextFilter:
    """When in doubt a line counts as new, since hearing one twice does less harm than missing one."""

    def __init__(self) -> None:
        self._heard: deque[Words] = deque(maxlen=REMEMBERED_LINES)
        self._heard_in_this_frame: set[Words] = set()
        self._in_this_frame: set[Words] = set()
        self._in_last_frame: set[Words] = set()

    def next_frame(self) -> None:
        self._forget_replaced_lines()
        self._in_last_frame, self._in_this_frame = self._in_this_frame, set()
        self._heard_in_this_frame = set()

    def is_new(self, line: str) -> bool:
        words = _words(line)
        self._in_this_frame.add(words)
        if len(_joined(words)) < 2 or self._runs_heard_lines_together(words):
            return False
        if same := [old for old in self._heard if _is_same_line(words, old)]:
            self._in_this_frame.update(same)
            return False
        earlier = (old for old in self._heard if old not in self._heard_in_this_frame)
        return words in self._in_last_frame or not any(_may_be_a_glitch_of(words, old) for old in earlier)

    def note_heard(self, line: str) -> None:
        """It has been spoken to its end."""
        self._heard.append(words := _words(line))
        self._heard_in_this_frame.add(words)

    def _runs_heard_lines_together(self, words: Words) -> bool:
        heard, wanted = [_joined(old) for old in self._heard], _joined(words)
        return any("".join(heard[n : n + count]) == wanted for count in (2, 3) for n in range(len(heard) - count + 1))

    def _forget_replaced_lines(self) -> None:
        """When "Walk" has replaced "Don't walk", the return of "Don't walk" is news."""
        new_lines = [_joined(words) for words in self._heard_in_this_frame]
        for old in [old for old in self._heard if old not in self._in_this_frame]:
            if any(fuzz.partial_ratio(new, _joined(old)) >= ALIKE_PERCENT for new in new_lines):
                self._heard.remove(old)


def _words(line: str) -> Words:
    return tuple(_WORD.findall(line.casefold()))


def _joined(words: Words) -> str:
    """Without spaces, which OCR adds and drops, except between two numbers."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def _is_same_line(words: Words, old: Words) -> bool:
    if _joined(words) == _joined(old):
        return True
    if len(words) == len(old) and all(new == was or _is_misread(new, was) for new, was in zip(words, old, strict=True)):
        return True
    # Something hides a part of a word, as in "Trains to Lond".
    broken_words = (word for word in (words[0], words[-1]) if word.isalpha() and word not in old)
    return len(words) > 1 and " ".join(words) in " ".join(old) and any(not is_ordinary(w) for w in broken_words)


def _is_misread(word: str, was: str) -> bool:
    """One letter has turned a real word into none."""
    return (
        len(was) >= MIN_MISREAD_LETTERS
        and Levenshtein.distance(word, was) == 1
        and is_ordinary(was)
        and not is_ordinary(word)
    )


def _may_be_a_glitch_of(words: Words, old: Words) -> bool:
    """Such a line is said only if two frames in a row show it: a part of the old one, another number, or one letter."""
    if f" {' '.join(words)} " in f" {' '.join(old)} ":
        return True
    return len(words) == len(old) and all(
        Levenshtein.distance(new, was) <= 1 or not (new.isalpha() or was.isalpha())
        for new, was in zip(words, old, strict=True)
    )
