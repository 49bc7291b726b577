"""The running assistant. One event loop holds all its state, so nothing here needs a lock."""

import asyncio
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from threading import Event

from app.devices.camera.camera import Camera
from app.devices.printing import print_line
from app.devices.sound import cues
from app.messages import app_phrases, settings_phrases
from app.session.actions import KEYS, Action, Adjustment
from app.session.devices import Devices, Hardware
from app.session.introduction import Introduction
from app.session.menu import PAGES, Control, Menu, control_for
from app.session.narrator import Narrator
from app.session.preferences import Preferences
from app.session.requests import Requests
from app.settings.declared import Setting, Settings
from app.worker.failures import explanation

WATCH_S = 0.25
CONFIRM_S = 10
MOVES = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
SIDEWAYS = {"right": 1, "left": -1}
NEED_THE_CAMERA = (
    Action.DESCRIBE,
    Action.MORE,
    Action.READ,
    Action.LIVE_READING,
    Action.FIND,
    Action.COLOUR,
    Action.LIGHT,
)


@dataclass(frozen=True)
class Screen:
    """All that a window has to show, but for the camera's picture."""

    title: str
    controls: tuple[Control, ...]
    focus: int
    text: str
    status: str
    settings: Settings


class Controller:
    """Other threads may call `post` and read `screen`, `camera` and `ended`. The rest is for `post` to call."""

    def __init__(self, parts: Hardware, settings: Settings, introduction: Introduction, camera: str | None) -> None:
        """A `camera` takes the place of the setting, until that is changed."""
        self._introduction, self._preferences = introduction, Preferences(settings)
        self._loop, self._quitting, self.ended = asyncio.new_event_loop(), asyncio.Event(), Event()
        self._menu, self._text, self._quit_asked_at = Menu(), "", -float("inf")
        self._button_stops = False
        self.narrator = narrator = Narrator(parts.speaker, self._echo)
        self._devices = Devices(parts, narrator, settings, camera, self._loaded)
        self._prefetcher = self._devices.prefetcher
        self._requests = requests = Requests(
            narrator, self._prefetcher, parts.microphone, lambda: self.settings, self.obey
        )
        self._actions: dict[Action, Callable[[], None]] = {
            Action.DESCRIBE: requests.describe,
            Action.MORE: requests.more,
            Action.READ: requests.read,
            Action.ASK: requests.ask,
            Action.REPEAT: narrator.repeat,
            Action.STOP: self._stop,
            Action.PREVIOUS: partial(narrator.step, -1),
            Action.PAUSE: narrator.pause_or_resume,
            Action.NEXT: partial(narrator.step, 1),
            Action.RESUME: lambda: narrator.resume() if narrator.has_unheard else requests.more(),
            Action.TOOLS: partial(self._open, app_phrases.TOOLS_PAGE),
            Action.SETTINGS: partial(self._open, app_phrases.SETTINGS_PAGE),
            Action.HELP: partial(narrator.tell, app_phrases.HELP),
            Action.LIVE_READING: requests.read_live,
            Action.FIND: requests.find,
            Action.COLOUR: requests.colour,
            Action.LIGHT: requests.sound_light,
            Action.BACK: partial(self._open, app_phrases.MAIN_PAGE),
            Action.PREVIEW: partial(narrator.tell, list(settings_phrases.PREVIEWS.values())),
            Action.RESET: lambda: self._changed(self._preferences.reset()),
            Action.QUIT: self._ask_to_quit,
        }

    @property
    def settings(self) -> Settings:
        return self._preferences.settings

    @property
    def camera(self) -> Camera:
        return self._prefetcher.camera

    @property
    def screen(self) -> Screen:
        menu, narrator = replace(self._menu), self.narrator
        controls = tuple(control_for(entry, self.settings) for entry in PAGES[menu.page])
        status = app_phrases.LISTENING if narrator.is_listening else app_phrases.WORKING if narrator.is_working else ""
        return Screen(menu.page, controls, menu.focus, self._text, status, self.settings)

    def run(self) -> None:
        """Until the user quits."""
        try:
            self._loop.run_until_complete(self._main())
        finally:
            self.ended.set()

    def post(self, function: Callable[..., object], *arguments: object) -> None:
        self._loop.call_soon_threadsafe(self._guarded, function, *arguments)

    def key(self, name: str) -> None:
        if name in MOVES:
            self.move(MOVES[name])
        elif name in SIDEWAYS:
            (self.adjust if isinstance(self._menu.focused, Setting) else self.move)(SIDEWAYS[name])
        elif name == "enter":
            self.activate()
        elif name == "escape" and not self.narrator.is_busy and self._menu.page != app_phrases.MAIN_PAGE:
            self.act(Action.BACK)
        elif name in KEYS:
            self.act(KEYS[name])
        else:
            self.narrator.sound(cues.NOTHING_TO_STOP)

    def button(self, down: bool) -> None:
        """The only button of a wearable. A press stops whatever is being said, and otherwise describes."""
        if down:
            self._button_stops = self.narrator.is_speaking or self._requests.under_way > 0
            self.narrator.hush()
            if self._button_stops:
                self.narrator.stop()
            else:
                self.narrator.sound(cues.PRESSED)
        elif not self._button_stops:
            self.act(Action.DESCRIBE)

    def enter_or_ask(self) -> None:
        """Someone who has not moved the focus has a camera shutter, not a keyboard."""
        if self._menu.announced:
            self.activate()
        else:
            self.act(Action.ASK)

    def act(self, action: Action) -> None:
        if self._menu.page == app_phrases.SETTINGS_PAGE and action in NEED_THE_CAMERA:
            self._menu = Menu()
            self._apply()
        self._actions[action]()

    def obey(self, command: Action | Adjustment) -> None:
        """What was said. The press that came before has already silenced the reading."""
        if isinstance(command, Adjustment):
            self._changed(self._preferences.adjust(command))
        elif command is Action.PAUSE:
            self.narrator.pause()
        elif command is Action.STOP:
            self.narrator.stop()
            self.narrator.aside(app_phrases.STOPPED)
        else:
            self.act(command)

    def move(self, by: int) -> None:
        self._menu.move(by)
        self.narrator.aside(self._focus_spoken)

    def focus(self, index: int) -> None:
        self._menu.go_to(index)
        self.narrator.aside(self._focus_spoken)

    def activate(self) -> None:
        if isinstance(entry := self._menu.focused, Action):
            self.act(entry)
        else:
            self.adjust(1)

    def adjust(self, by: int) -> None:
        if isinstance(entry := self._menu.focused, Setting):
            self._changed(self._preferences.step(entry, by))
        else:
            self.narrator.aside(self._focus_spoken)

    def quit(self) -> None:
        self._quitting.set()

    @property
    def _focus_spoken(self) -> str:
        return control_for(self._menu.focused, self.settings).spoken

    def _stop(self) -> None:
        was_busy = self.narrator.is_busy
        self.narrator.stop()
        self._introduction.hold_back(self.narrator)
        if not was_busy:
            self.narrator.sound(cues.NOTHING_TO_STOP)

    def _open(self, page: str) -> None:
        """Asked for the page that is open, it closes that."""
        self._menu = Menu(app_phrases.MAIN_PAGE if page == self._menu.page else page, announced=True)
        hint = [app_phrases.SETTINGS_HINT] if self._menu.page == app_phrases.SETTINGS_PAGE else []
        self.narrator.aside(app_phrases.PAGE_OPENED.format(title=self._menu.page, control=self._focus_spoken), *hint)
        self._apply()

    def _changed(self, sentences: list[str]) -> None:
        self.narrator.aside(*sentences)
        self._apply()

    def _apply(self) -> None:
        """The camera and the models wait until the settings are closed, so that stepping past one starts nothing."""
        self._devices.set_sound(self.settings)
        if self._menu.page != app_phrases.SETTINGS_PAGE:
            self._devices.set_devices(self.settings)

    def _ask_to_quit(self) -> None:
        if time.monotonic() - self._quit_asked_at > CONFIRM_S:
            self._quit_asked_at = time.monotonic()
            self.narrator.aside(app_phrases.CONFIRM_QUIT)
        else:
            self.quit()

    def _loaded(self) -> None:
        if not self.narrator.script.lines and not self.narrator.is_working:
            self._introduction.add(app_phrases.READY)

    async def _main(self) -> None:
        self._devices.start()
        self._introduction.go_on(self.narrator)
        watching = asyncio.create_task(self._watch())
        await self._quitting.wait()
        watching.cancel()
        self.narrator.stop()
        await asyncio.gather(self._devices.close(), self.narrator.say(app_phrases.GOODBYE))

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_S)
            self._guarded(self._look_round)

    def _look_round(self) -> None:
        narrator, requests = self.narrator, self._requests
        self._prefetcher.worker.check()
        is_free = self._prefetcher.is_ready and not requests.under_way and not narrator.is_working
        self._prefetcher.look(may_prepare=self.settings.instant_answers and is_free)
        self._introduction.go_on(narrator)

    def _guarded(self, function: Callable[..., object], *arguments: object) -> None:
        try:
            function(*arguments)
        except Exception as error:
            self.narrator.notify(explanation(error))

    def _echo(self, sentence: str) -> None:
        self._text = sentence
        with suppress(OSError):  # A terminal that has gone must not take the voice along.
            print_line(sentence, sys.stdout)
