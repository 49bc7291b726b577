"""Watch the camera: say what becomes of it, and caption a steady view before anyone asks."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from app.devices.camera.camera import Camera
from app.devices.camera.trouble import Trouble
from app.messages import app_phrases
from app.messages.statements import Statement
from app.settings.declared import Settings
from app.worker.client import Worker
from app.worker.failures import WorkerError
from app.worker.process import Task
from app.worker.workspace import Press, Workspace
from edge_models.arrays import Floats, Pixels
from edge_models.imaging.change import has_turned, is_still, is_unchanged, outline, thumbnail

STEADY_LOOKS = 2
# Captions that nobody asks for are rationed: so many in a row, and then one in each period.
CREDITS, CREDIT_S = 5, 60


class CaptionPrefetcher:
    """Belongs to the event loop."""

    def __init__(self, camera: Camera, worker: Worker, notify: Callable[[str], None]) -> None:
        self.camera, self.worker, self._notify = camera, worker, notify
        self.is_ready = False
        """Whether the captioner has loaded."""
        self._announced: Trouble | None = None
        self._last: Floats | None = None
        self._steady_looks = self._number = 0
        self._prepared: Floats | None = None
        self._preparing: asyncio.Task[None] | None = None
        self._background: asyncio.Task[None] | None = None
        self._notes: set[asyncio.Task[None]] = set()
        self._credits, self._credited_at = float(CREDITS), time.monotonic()

    @property
    def complaint(self) -> str:
        """Why there is no frame."""
        self._announced = self.camera.trouble or Trouble.FROZEN
        return self._announced.value

    async def frame(self) -> Pixels | None:
        """Waits only while it is too early to tell what is wrong."""
        while (frame := self.camera.sharpest()) is None and not self.camera.trouble:
            await asyncio.sleep(0.03)
        return frame

    async def press(self, settings: Settings, wants_caption: bool = False) -> Press:
        return self.press_on(await self.frame(), settings, wants_caption)

    def press_on(self, frame: Pixels | None, settings: Settings, wants_caption: bool) -> Press:
        """Background work makes way, unless it is the very caption that is wanted."""
        self._credits = CREDITS
        same = wants_caption and frame is not None and self._is_prepared(thumbnail(frame))
        self.make_way(keep_caption=same)
        return Press(frame, settings, self._number if same else None)

    def has_turned_from(self, before: Floats) -> bool:
        return (now := self.camera.sharpest()) is None or has_turned(before, thumbnail(now))

    def still_shows(self, before: Floats) -> bool:
        return (now := self.camera.sharpest()) is not None and is_unchanged(before, thumbnail(now))

    def note_heard(self, statement: Statement) -> None:
        task = asyncio.create_task(self._quietly(partial(Workspace.note_heard, statement=statement)))
        self._notes.add(task)
        task.add_done_callback(self._notes.discard)

    def make_way(self, keep_caption: bool = False) -> None:
        if self._background:
            self._background.cancel()
        if self._preparing and not keep_caption and self._preparing.cancel():
            self._prepared = None

    def in_background(self, task: Task[None]) -> None:
        self._background = asyncio.create_task(self._quietly(task))

    def look(self, may_prepare: bool) -> None:
        """To be called a few times a second."""
        trouble = self.camera.trouble
        if trouble and trouble is not self._announced:
            self._notify(self.complaint)
        elif self._announced and self.camera.newest() is not None:
            self._announced = None
            self._notify(app_phrases.CAMERA_BACK)
        if may_prepare and (frame := self.camera.newest()) is not None:
            self._prepare_if_steady(frame)

    def _is_prepared(self, small: Floats) -> bool:
        return self._prepared is not None and is_unchanged(self._prepared, small)

    def _prepare_if_steady(self, newest: Pixels) -> None:
        rough = outline(newest)
        steady, self._last = self._last is not None and is_still(self._last, rough), rough
        self._steady_looks = self._steady_looks + 1 if steady else 0
        now = time.monotonic()
        self._credits, self._credited_at = min(CREDITS, self._credits + (now - self._credited_at) / CREDIT_S), now
        if self._steady_looks < STEADY_LOOKS or self._credits < 1 or self._steady_looks % 2:
            return
        if (frame := self.camera.sharpest()) is not None and not self._is_prepared(small := thumbnail(frame)):
            self.make_way()
            self._credits, self._prepared = self._credits - 1, small
            self._number += 1
            task = partial(Workspace.prepare, frame=frame, number=self._number)
            self._preparing = asyncio.create_task(self._quietly(task))

    async def _quietly(self, task: Task[None]) -> None:
        with suppress(WorkerError):  # Nobody asked. A request that fails likewise will say so.
            await self.worker.results(task)
