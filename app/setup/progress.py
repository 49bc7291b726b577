"""How set-up tells the user what it is doing."""

from collections.abc import Callable
from typing import Protocol

from app.messages import setup_phrases


class Progress(Protocol):
    def step(self, sentence: str) -> None: ...

    def downloaded(self, done_bytes: int, total_bytes: int) -> None: ...


class SpokenProgress:
    """Progress as sentences alone: a download is announced at each quarter."""

    def __init__(self, step: Callable[[str], None]) -> None:
        self._step, self._quarter = step, 0

    def step(self, sentence: str) -> None:
        self._step(sentence)

    def downloaded(self, done_bytes: int, total_bytes: int) -> None:
        previous, self._quarter = self._quarter, 4 * done_bytes // total_bytes
        if previous < self._quarter < 4:
            self.step(setup_phrases.DOWNLOADED.format(percent=25 * self._quarter))


def spoken_size(size_bytes: int) -> str:
    if (megabytes := round(size_bytes / 1e6)) >= 1000:
        return setup_phrases.GIGABYTES.format(count=size_bytes / 1e9)
    return setup_phrases.MEGABYTES.format(count=max(megabytes, 2))
