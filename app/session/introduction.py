"""What is said at the start. A press cuts it short, but what must be heard is said again when there is quiet."""

from collections.abc import Sequence
from contextlib import suppress

from app.messages import app_phrases
from app.session.narrator import Narrator, Script
from app.setup.folders import data_folder

# Empty files in the data folder.
INTRODUCED, WARNED_ALOUD = "introduced", "warned-aloud"


class Introduction:
    def __init__(self, notices: Sequence[str], tour: Sequence[str]) -> None:
        """The warning and the tour are given at the first launch. Later ones say how to hear them."""
        self.tour = [app_phrases.WARNING, *tour]
        self._must_be_heard = list(notices)
        if not (data_folder() / WARNED_ALOUD).exists():
            self._must_be_heard.insert(0, app_phrases.WARNING)
        if (data_folder() / INTRODUCED).exists():
            self._sentences = [app_phrases.STARTING, *notices]
            self._after_ready = [app_phrases.TOUR_HINT]  # The first launch may have been a caregiver's.
        else:
            self._sentences = [app_phrases.STARTING, app_phrases.WARNING, *notices, *tour]
            self._after_ready = []
        self._stopped_script: Script | None = None

    def announce_ready(self) -> None:
        self._sentences += [app_phrases.READY, *self._after_ready]
        self._after_ready = []

    def hold_back(self, narrator: Narrator) -> None:
        """After a stop, nothing follows until the user has had another answer."""
        self._sentences, self._stopped_script = [], narrator.script

    def go_on(self, narrator: Narrator) -> None:
        if narrator.is_busy or narrator.script is self._stopped_script:
            return
        if narrator.script.lines:  # The user has begun to use the app.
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
                    _mark(INTRODUCED)
                    if aloud:
                        _mark(WARNED_ALOUD)
        finally:
            self._sentences = []


def _mark(name: str) -> None:
    with suppress(OSError):  # Without the file, the next launch is like the first.
        data_folder().mkdir(parents=True, exist_ok=True)
        (data_folder() / name).touch()
