"""The question that is being typed."""

import unicodedata
from collections.abc import Callable

from app.devices.sound import cues
from app.messages import app_phrases
from app.session.narrator import Narrator


class TypedQuestion:
    """Belongs to the event loop. While it is open it takes every key, so no letter acts as a command."""

    def __init__(self, narrator: Narrator, ask: Callable[[str], None]) -> None:
        self._narrator, self._ask = narrator, ask
        self.text: str | None = None
        """None while nothing is being typed."""
        self.on_change: Callable[[str | None], None] = lambda _: None

    @property
    def is_open(self) -> bool:
        return self.text is not None

    def begin(self) -> None:
        self._set("")
        self._narrator.pause(app_phrases.TYPE_NOW)

    def close(self) -> None:
        if self.is_open:
            self._set(None)

    def take(self, key: str) -> None:
        text = self.text or ""
        if key == "enter":
            self._finish(text.strip())
        elif key == "escape":
            self.close()
            self._narrator.aside(app_phrases.CANCELLED)
        elif key == "backspace" and text:
            self._set(text[:-1])
            self._read_back(app_phrases.DELETED.format(character=app_phrases.KEY_NAMES.get(text[-1], text[-1])))
        elif key == "ctrl":
            self._narrator.hush()
        elif len(key) == 1 and unicodedata.category(key) != "Cc":
            self._add(text, key)
        else:
            self._narrator.sound(cues.NO_EFFECT)

    def _add(self, text: str, character: str) -> None:
        # Some systems send an accent apart from its letter. Joined, one Backspace deletes both.
        self._set(unicodedata.normalize("NFC", text + character))
        if not text:
            self._narrator.hush()
        elif character.isspace() and not text[-1].isspace():
            self._read_back(text.split()[-1])

    def _finish(self, question: str) -> None:
        self.close()
        if question:
            self._ask(question)
        else:
            self._narrator.aside(app_phrases.NOTHING_TYPED)

    def _read_back(self, words: str) -> None:
        self._narrator.begin(self._narrator.say(words, printed=False))

    def _set(self, text: str | None) -> None:
        self.text = text
        self.on_change(text)
