"""The voice, the camera and the models, kept in step with the settings."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any

from app.devices.camera.camera import Camera
from app.devices.sound.speaker import Speaker, open_voice
from app.session.camera_watcher import CameraWatcher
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
        self,
        hardware: Hardware,
        narrator: Narrator,
        settings: Settings,
        camera: str | None,
        on_loaded: Callable[[], None],
    ) -> None:
        self._hardware, self._narrator, self._on_loaded = hardware, narrator, on_loaded
        self._applied = settings
        self._voice = "" if settings.voice == "piper" else settings.voice  # The default voice stands in at first.
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self.microphone = hardware.microphone
        self.watcher = CameraWatcher(Camera(camera or settings.camera), narrator.notify)
        self.worker = Worker(partial(hardware.workspace, settings), Workspace.load_captioner, narrator.notify)
        self.prefetcher = CaptionPrefetcher(self.worker)
        self.is_captioner_ready = False

    def start(self) -> None:
        self.set_sound(self._applied)
        self._replace_task("load", self._load())

    def check(self, may_prefetch: bool) -> None:
        """To be called a few times a second."""
        self.worker.check()
        self.watcher.check()
        if may_prefetch and self.is_captioner_ready:
            self.prefetcher.prefetch_if_steady(self.watcher.camera)

    def set_sound(self, settings: Settings) -> None:
        speaker, self._narrator.with_sounds = self._hardware.speaker, settings.sounds
        speaker.words_per_minute, speaker.volume_percent = settings.speech_rate, settings.volume
        if settings.voice != self._voice:
            self._voice = settings.voice
            self._replace_task("voice", self._change_voice())

    def set_camera_and_models(self, new: Settings) -> None:
        old, self._applied = self._applied, new
        if new.camera != old.camera:
            asyncio.get_running_loop().run_in_executor(None, self.watcher.camera.close)
            self.watcher.camera = Camera(new.camera)
        if (new.model, new.ocr_engine, new.languages) != (old.model, old.ocr_engine, old.languages):
            self.worker.replace_workspace(partial(self._hardware.workspace, new))
            self._replace_task("load", self._load())

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        self.prefetcher.cancel()
        self.worker.close()
        await asyncio.to_thread(self.watcher.camera.close)

    async def _change_voice(self) -> None:
        loop = asyncio.get_running_loop()

        def tell(notice: str) -> None:
            loop.call_soon_threadsafe(self._narrator.notify, notice)

        self._hardware.speaker.voice = await asyncio.to_thread(open_voice, self._voice, tell)

    async def _load(self) -> None:
        """One model after another, so that a press waits only for the one that is loading."""
        self.is_captioner_ready, failures = False, set[str]()
        for load in (
            Workspace.load_captioner,
            Workspace.load_reader,
            Workspace.load_hearing,
            Workspace.fetch_optional_models,
        ):
            try:
                await self.worker.results(load, loads=True)
                self.is_captioner_ready |= load is Workspace.load_captioner
            except WorkerError as error:
                # A request that was waiting for the models says the same sentence.
                if str(error) not in failures and str(error) not in self._narrator.script.lines:
                    self._narrator.notify(str(error))
                failures.add(str(error))
        if not failures:
            self._on_loaded()

    def _replace_task(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        if name in self._tasks:
            self._tasks[name].cancel()
        self._tasks[name] = asyncio.create_task(work)
