"""The voice, the camera and the models, kept in step with the settings."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any

from app.devices.camera.camera import Camera
from app.devices.sound.speaker import Speaker, open_voice
from app.session.listening import Microphone
from app.session.narrator import Narrator
from app.session.prefetching import CaptionPrefetcher
from app.settings.declared import Settings
from app.setup.progress import Progress
from app.worker.client import Worker
from app.worker.failures import WorkerError
from app.worker.workspace import Workspace


@dataclass(frozen=True)
class Hardware:
    speaker: Speaker
    microphone: Microphone
    workspace: Callable[[Settings, Progress], Any] = Workspace


class Devices:
    """Belongs to the event loop."""

    def __init__(
        self, parts: Hardware, narrator: Narrator, settings: Settings, camera: str | None, on_loaded: Callable[[], None]
    ) -> None:
        self._parts, self._narrator, self._on_loaded = parts, narrator, on_loaded
        self._devices_as = settings
        self._voice = "" if settings.voice == "piper" else settings.voice  # The default voice stands in at first.
        self._chores: dict[str, asyncio.Task[None]] = {}
        self.prefetcher = CaptionPrefetcher(Camera(camera or settings.camera), self._new_worker(), narrator.notify)

    def start(self) -> None:
        self.set_sound(self._devices_as)
        self._chore("load", self._load())

    def set_sound(self, settings: Settings) -> None:
        speaker, self._narrator.with_sounds = self._parts.speaker, settings.sounds
        speaker.words_per_minute, speaker.volume_percent = settings.speech_rate, settings.volume
        if settings.voice != self._voice:
            self._voice = settings.voice
            self._chore("voice", self._change_voice())

    def set_devices(self, new: Settings) -> None:
        old, self._devices_as = self._devices_as, new
        if new.camera != old.camera:
            asyncio.get_running_loop().run_in_executor(None, self.prefetcher.camera.close)
            self.prefetcher.camera = Camera(new.camera)
        if (new.model, new.ocr_engine, new.languages) != (old.model, old.ocr_engine, old.languages):
            self.prefetcher.worker.close()
            self.prefetcher.worker = self._new_worker()
            self._chore("load", self._load())

    async def close(self) -> None:
        for chore in self._chores.values():
            chore.cancel()
        self.prefetcher.make_way()
        self.prefetcher.worker.close()
        await asyncio.to_thread(self.prefetcher.camera.close)

    def _new_worker(self) -> Worker:
        return Worker(partial(self._parts.workspace, self._devices_as), Workspace.load_captioner, self._narrator.notify)

    async def _change_voice(self) -> None:
        loop = asyncio.get_running_loop()

        def tell(notice: str) -> None:
            loop.call_soon_threadsafe(self._narrator.notify, notice)

        self._parts.speaker.voice = await asyncio.to_thread(open_voice, self._voice, tell)

    async def _load(self) -> None:
        """One model after another, so that a press waits only for the one that is loading."""
        self.prefetcher.is_ready, failures = False, set[str]()
        for load in (Workspace.load_captioner, Workspace.load_reader, Workspace.load_hearing):
            try:
                await self.prefetcher.worker.results(load, loads=True)
                self.prefetcher.is_ready |= load is Workspace.load_captioner
            except WorkerError as error:
                if str(error) not in failures:
                    self._narrator.notify(str(error))
                failures.add(str(error))
        if not failures:
            self._on_loaded()

    def _chore(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        if name in self._chores:
            self._chores[name].cancel()
        self._chores[name] = asyncio.create_task(work)
