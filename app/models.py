"""The models that the assistant works with, each loaded when a request first needs it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from app import model_store
from app.backends import Backends
from app.model_store import ASSETS
from app.narration import phrases
from app.ocr_engines import open_engine
from app.settings.declared import Settings
from app.speech_store import ready_whisper
from edge_models.captioner import CAPTION_PROMPT, Captioner
from edge_models.doubts import Doubts
from edge_models.prompts import Prompt, PromptFileError
from edge_models.reading.reader import Reader

if TYPE_CHECKING:
    from edge_models.hearing.transcriber import Transcriber


class Models:
    def __init__(self, progress: model_store.Progress, settings: Settings | None = None) -> None:
        self._progress, self._settings = progress, settings or Settings()

    @cached_property
    def reader(self) -> Reader:
        return Reader(open_engine(self._settings.ocr_engine, self._settings.language_codes, self._progress))

    @cached_property
    def transcriber(self) -> "Transcriber":
        from edge_models.hearing.transcriber import Transcriber

        return Transcriber(ready_whisper(self._progress))

    @cached_property
    def backends(self) -> Backends:
        return Backends(self._settings.model, self._progress)

    @cached_property
    def captioner(self) -> Captioner:
        return self.backends.open_captioner()

    @property
    def own_prompt_file(self) -> Path:
        """Where `sayscene tune` keeps a household's prompt for this checkpoint."""
        return model_store.data_folder() / "prompts" / f"{self.captioner.vocabulary.fingerprint}.npz"

    @property
    def doubts_file(self) -> Path:
        return ASSETS / "doubts" / f"{self.captioner.vocabulary.fingerprint}.json"

    @cached_property
    def doubts(self) -> Doubts:
        return Doubts.load(self.doubts_file) if self.doubts_file.exists() else Doubts()

    @cached_property
    def standard_prompt(self) -> Prompt:
        """The tuned prompt that ships for this checkpoint, or else the written one."""
        shipped = ASSETS / "prompts" / self.own_prompt_file.name
        return Prompt.load(shipped) if shipped.exists() else self.captioner.written(CAPTION_PROMPT)

    @cached_property
    def caption_prompt(self) -> Prompt:
        if self.own_prompt_file.exists():
            try:
                return Prompt.load(self.own_prompt_file)
            except PromptFileError:
                self._progress.step(phrases.BAD_PROMPT)
        return self.standard_prompt
