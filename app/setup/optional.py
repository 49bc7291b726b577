"""The models that SayScene can do without: each is given if it can be had, and its lack is announced once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from app.messages import setup_phrases
from app.messages.english import listed
from app.setup import installer
from app.setup.errors import OfflineError, SetupError
from app.setup.installer import Model
from app.setup.progress import Progress
from export.replacing import beside

T = TypeVar("T")


class OptionalModels:
    def __init__(self, models: Sequence[Model], progress: Progress) -> None:
        self._models, self._progress = models, progress
        self._loaded: dict[Model, Any] = {}
        self._failed: set[Model] = set()  # Not tried again until the next start.
        self._told: set[Model] = set()
        self._arriving: set[Model] = set()  # Deferred. The background thread removes each once it has tried it.

    def get(self, model: Model, load: Callable[[Path], T], fetch: bool = True) -> T | None:
        """What `load` makes of the model's folder, loaded once; or None if the device lacks the model.

        A model that is left to the background is not waited for. Without `fetch`, nothing is downloaded.
        """
        if model not in self._loaded and model not in self._arriving and model not in self._failed:
            if not fetch and not installer.was_installed(model):
                self._announce_lack([model], setup_phrases.RUN_PREPARE)
            elif folder := self._ready(model) if fetch else self._stored(model):
                self._loaded[model] = load(folder)
        return self._loaded.get(model)

    def defer_missing(self) -> None:
        """Leave those that were never installed to `fetch_in_background`, so that no request waits for them."""
        self._arriving.update(model for model in self._models if not installer.was_installed(model))

    def fetch_in_background(self) -> Thread:
        """Fetch the deferred models, while requests are answered without them."""
        missing = [model for model in self._models if model in self._arriving]

        def fetch_all() -> None:
            for model in missing:
                if model not in self._failed:
                    self._ready(model)
                self._arriving.discard(model)

        thread = Thread(target=fetch_all, name="fetch-models", daemon=True)
        thread.start()
        return thread

    def _stored(self, model: Model) -> Path | None:
        if bundle := installer.stored(model):
            return bundle.folder
        self._failed.add(model)
        self._announce_lack([model], setup_phrases.RUN_PREPARE)
        return None

    def _ready(self, model: Model) -> Path | None:
        try:
            folder = installer.make_ready(model, self._progress).folder
        except SetupError as error:
            lacking = [model]
            if isinstance(error, OfflineError):  # Each further try could wait as long for the network.
                lacking += [other for other in self._models if other != model and not installer.is_on_device(other)]
            self._failed.update(lacking)
            self._announce_lack(lacking, str(error))
            return None
        with suppress(OSError):
            _announced(model).unlink(missing_ok=True)
        return folder

    def _announce_lack(self, models: list[Model], cause: str) -> None:
        """Once, and not at every start: the device may never have a network. `doctor` says it whenever asked."""
        if news := [model for model in models if model not in self._told and not _announced(model).exists()]:
            self._told.update(news)
            self._progress.step(setup_phrases.LACKING.format(names=listed([m.name for m in news]), cause=cause))
            with suppress(OSError):
                for model in news:
                    model.folder.parent.mkdir(parents=True, exist_ok=True)
                    _announced(model).touch()


def _announced(model: Model) -> Path:
    return beside(model.folder, f"edition-{model.edition}-lack-announced")
