"""What is said at the start. A press cuts it short, but what must be heard is said again when there is quiet."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from app.messages import app_phrases
from app.session.narrator import Narrator
from app.setup.folders import data_folder


def _marker(name: str) -> Path:
    return data_folder() / name


class Introduction:
    def __init__(self, notices: Sequence[str], tour: Sequence[str]) -> None:
        """The tour and the warning are for the first launch only."""
        first = not _marker("introduced").exists()
        self._must_be_heard = [*[app_phrases.WARNING] * (not _marker("warned-aloud").exists()), *notices]
        self._sentences = [app_phrases.STARTING, *[app_phrases.WARNING] * first, *notices, *(tour if first else [])]
        self._held_after: object = None

    def add(self, sentence: str) -> None:
        self._sentences.append(sentence)

    def hold_back(self, narrator: Narrator) -> None:
        """After a stop, nothing follows until the user has had another answer."""
        self._sentences, self._held_after = [], narrator.script

    def go_on(self, narrator: Narrator) -> None:
        if not narrator.is_busy and narrator.script is not self._held_after:
            if narrator.script.lines:  # The user is under way.
                self._sentences = []
            answered = bool(narrator.script.lines) and not narrator.has_unheard and not narrator.speaker.failing
            if self._sentences or (self._must_be_heard and answered):
                narrator.begin(self._say(narrator))

    async def _say(self, narrator: Narrator) -> None:
        self._sentences = self._sentences or list(self._must_be_heard)
        try:
            while self._sentences:
                await narrator.say(sentence := self._sentences.pop(0))
                aloud = not narrator.speaker.failing  # A headset may not have connected yet.
                if aloud and sentence in self._must_be_heard:
                    self._must_be_heard.remove(sentence)
                if sentence == app_phrases.WARNING:
                    with suppress(OSError):  # Then it is said at every launch.
                        data_folder().mkdir(parents=True, exist_ok=True)
                        for name in ["introduced", *["warned-aloud"] * aloud]:
                            _marker(name).touch()
        finally:
            self._sentences = []
