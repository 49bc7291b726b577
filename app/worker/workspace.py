"""What the models' process does for the app, and what it remembers from one request to the next."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from app.assistant.assistant import Assistant, Request
from app.assistant.conversation import Conversation, Step
from app.assistant.report import Report
from app.assistant.skills import description, finding
from app.assistant.skills.reading import worth_reading
from app.assistant.view import View
from app.settings.declared import Settings
from app.setup.model_store import Progress
from app.setup.models import Models
from app.understanding.goals import Goal
from app.understanding.question import understand
from edge_models.arrays import Floats, Pixels
from edge_models.cancel import Cancel
from edge_models.describing.sentences import Sentence
from edge_models.hearing import Heard
from edge_models.text.things import Thing, things_in

# After so long without a request, or so long in all, a question is about what is there now.
FORGET_S, OLDEST_S = 120, 300
ABOUT_NOW = (Goal.HAZARDS, Goal.CROSSING, Goal.LIGHT)


@dataclass(frozen=True)
class Press:
    frame: Pixels | None
    settings: Settings
    prepared: int | None = None
    """The number of the `prepare` whose frame showed just the same."""


class Workspace:
    """Each public method is a task for the `Worker`. Without a frame, one that needs it yields nothing."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._models = Models(progress, settings)
        self._conversation: Conversation | None = None
        self._spoke_at = self._taken_at = 0.0  # By the wall clock, which also runs while the device sleeps.
        self._glanced: View | None = None
        self._prepared: dict[int | None, Sentence | None] = {}

    def load_captioner(self, cancel: Cancel) -> Iterator[None]:
        _ = self._models.caption_prompt, things_in("the word list")
        yield None

    def load_reader(self, cancel: Cancel) -> Iterator[None]:
        _ = self._models.reader
        yield None

    def load_hearing(self, cancel: Cancel) -> Iterator[None]:
        _ = self._models.transcriber
        yield None

    def wait(self, cancel: Cancel) -> Iterator[None]:
        """Ends when all earlier tasks have."""
        yield None

    def describe(self, cancel: Cancel, press: Press) -> Iterator[str]:
        return self._tell(self._assistant(press).describe, self._new(press), cancel)

    def read(self, cancel: Cancel, press: Press) -> Iterator[str]:
        return self._tell(self._assistant(press).read, self._new(press), cancel)

    def colour(self, cancel: Cancel, press: Press) -> Iterator[str]:
        return self._tell(self._assistant(press).colour, self._new(press), cancel)

    def find(self, cancel: Cancel, press: Press, thing: Thing) -> Iterator[str]:
        """Nothing unless it is really there."""
        if (conversation := self._new(press)) and (found := finding.sighting(thing, conversation.view, cancel)):
            conversation.bring_up([thing])
            yield found.spoken

    def ask(self, cancel: Cancel, press: Press, text: str) -> Iterator[str]:
        conversation = None if understand(text).goal in ABOUT_NOW else self._current()
        return self._tell(partial(self._assistant(press).ask, text), conversation or self._new(press), cancel)

    def hear(self, cancel: Cancel, sound: Floats) -> Iterator[Heard]:
        yield self._models.transcriber.transcribe(sound)

    def spot(self, cancel: Cancel, frame: Pixels, thing: Thing) -> Iterator[bool]:
        yield finding.is_in_view(thing, View(self._models, frame), cancel)

    def sure_lines(self, cancel: Cancel, frame: Pixels) -> Iterator[str]:
        if (view := View(self._models, frame)).verdict.usable:
            yield from (line.text for line in view.lines(cancel) if worth_reading(line, view) and not line.doubtful)

    def glance(self, cancel: Cancel, frame: Pixels) -> Iterator[None]:
        """While the user is still speaking, encode the frame that their question will be about."""
        self._glanced = View(self._models, frame)
        if (view := current.view if (current := self._current()) else self._glanced).verdict.usable:
            _ = view.scene
        yield None

    def prepare(self, cancel: Cancel, frame: Pixels, number: int) -> Iterator[None]:
        """Only the caption is kept. Text is always read anew, since one changed digit is too small to notice."""
        view = View(self._models, frame)
        self._prepared = {number: view.caption(cancel) if view.verdict.usable else None}
        yield None

    def think_ahead(self, cancel: Cancel) -> Iterator[None]:
        """While an answer is being spoken, do the slow part of the likeliest next request."""
        if (conversation := self._current()) and Step.CAPTION in conversation.done:
            _ = conversation.view.scene
            if Step.DETAIL in conversation.done and Step.LAYOUT not in conversation.done:
                list(description.layout(conversation.view, cancel))
        yield None

    def _assistant(self, press: Press) -> Assistant:
        return Assistant.as_set(self._models, press.settings)

    def _current(self) -> Conversation | None:
        if time.time() - self._spoke_at > FORGET_S or time.time() - self._taken_at > OLDEST_S:
            self._conversation = None
        return self._conversation if self._conversation and self._conversation.view.verdict.usable else None

    def _new(self, press: Press) -> Conversation | None:
        self._conversation, glanced, self._glanced = None, self._glanced, None
        if press.frame is not None:
            self._conversation = self._assistant(press).look(press.frame)
            self._spoke_at = self._taken_at = time.time()
            if glanced and np.array_equal(glanced.frame, press.frame):
                self._conversation.view = glanced
            if press.prepared in self._prepared:
                self._conversation.view.caption_written = self._prepared[press.prepared]
        return self._conversation

    def _tell(self, request: Request, conversation: Conversation | None, cancel: Cancel) -> Iterator[str]:
        if conversation:
            self._spoke_at = time.time()
            yield from request(conversation, Report(), cancel)
