"""The tools that keep looking until they are stopped."""

import asyncio
import time
from collections.abc import Callable
from contextlib import aclosing
from functools import partial

from app.answers.lighting import light_in
from app.audio.cues import tones
from app.language.news import TextNews
from app.language.things import Thing
from app.live.lookout import Lookout
from app.live.narrator import Narrator, Script
from app.live.workspace import Workspace
from app.narration import app_phrases as words
from app.settings.declared import Settings
from edge_models.arrays import Floats, Pixels
from edge_models.change import has_turned, is_unchanged, thumbnail
from edge_models.colour import brightness

SEARCH_S = 90
REST_S = 0.1
LOWEST_HZ, OCTAVES = 200, 3


class Tools:
    def __init__(self, narrator: Narrator, lookout: Lookout, settings: Callable[[], Settings]) -> None:
        self._narrator, self._lookout, self._settings = narrator, lookout, settings

    async def read_live(self, news: TextNews) -> None:
        await self._narrator.say(words.READING_LIVE)
        last, times = None, 0
        while True:
            frame = await self._next_frame()
            small = thumbnail(frame)
            times = times + 1 if last is not None and is_unchanged(last, small) else 0
            if times >= 2 and times % 50:  # A still view is read twice, and then seldom: a digit may yet change.
                continue
            last = small
            news.next_frame()
            async with aclosing(self._lookout.worker.run(partial(Workspace.sure_lines, frame=frame))) as lines:
                async for line in lines:
                    if self._has_turned(small):  # What is left is no longer what the camera points at.
                        break
                    if news.take(line):
                        await self._tell(line)

    async def find(self, thing: Thing) -> None:
        self._narrator.notify(words.LOOKING_FOR.format(thing=thing.indefinite))
        worker, deadline = self._lookout.worker, time.monotonic() + SEARCH_S
        while (spotted := await self._narrator.ticking(self._sweep(thing, deadline))) is not None:
            if (now := self._lookout.camera.sharpest()) is not None and is_unchanged(spotted, thumbnail(now)):
                self._narrator.notify(words.HOLD_STILL)  # It is still already, so the second look need not wait.
            else:
                await self._narrator.say(words.HOLD_STILL)
            # From a new frame, since left and right have to be true now.
            press = await self._lookout.press(self._settings())
            found = await self._narrator.ticking(worker.results(partial(Workspace.find, press=press, thing=thing)))
            async with self._narrator.floor:  # The camera may yet turn while something else is being said.
                pass
            if found and press.frame is not None and not self._has_turned(thumbnail(press.frame)):
                return await self._tell(found[0])
            await self._narrator.say(words.KEEP_LOOKING)
        return await self._tell(words.NOT_FOUND.format(thing=thing.indefinite))

    async def sound_light(self) -> None:
        await self._tell(light_in(await self._next_frame()).spoken)
        await self._narrator.say(words.LIGHT_TONE)
        while True:
            pitch_hz = LOWEST_HZ * 2 ** (OCTAVES * brightness(await self._next_frame()))
            async with self._narrator.floor:
                await self._narrator.play(tones(pitch_hz, each_s=0.12, loudness=0.2))

    async def _sweep(self, thing: Thing, deadline: float) -> Floats | None:
        """The thumbnail of the first frame that seems to show it."""
        last = None
        while time.monotonic() < deadline:
            small = thumbnail(frame := await self._next_frame())
            if last is None or not is_unchanged(last, small):
                last = small
                if any(await self._lookout.worker.results(partial(Workspace.spot, frame=frame, thing=thing))):
                    return small
        return None

    async def _next_frame(self) -> Pixels:
        await asyncio.sleep(REST_S)
        if (frame := await self._lookout.frame()) is None:
            await self._narrator.say(self._lookout.complaint)
        while frame is None:
            await asyncio.sleep(REST_S)
            frame = await self._lookout.frame()
        return frame

    def _has_turned(self, before: Floats) -> bool:
        return (now := self._lookout.camera.sharpest()) is None or has_turned(before, thumbnail(now))

    async def _tell(self, line: str) -> None:
        """So that it can be repeated."""
        self._narrator.script = Script([line], finished=True, at=0, unheard=1)
        await self._narrator.say(line)
