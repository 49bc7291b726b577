"""Bluetooth and USB buttons on Linux, which may come and go. They present themselves as keyboards."""

import os
import struct
import time
from contextlib import suppress
from pathlib import Path
from select import select
from threading import Thread

from app.messages import app_phrases
from app.session.actions import Action
from app.session.controller import Controller
from app.session.inputs import Inputs

DEVICES = Path("/dev/input")
EVENT = struct.Struct("llHHi")  # Seconds, microseconds, type, code and value, as in linux/input.h.
KEY_EVENT, RELEASED, PRESSED = 1, 0, 1
HOLD_S, SCAN_S = 0.6, 1

# Volume up, as a camera shutter sends it; play and pause; camera; a plain button; a joystick's or gamepad's first.
MAIN = {115, 164, 200, 201, 212, 256, 288, 304}
OTHERS = {114: Action.MORE, 163: Action.MORE, 109: Action.MORE, 165: Action.READ, 104: Action.READ}
# With a terminal, these come from there. A shutter's second button sends Enter.
KEYBOARD = {1: "escape", 29: "ctrl", 97: "ctrl", 57: " ", 15: "tab", 103: "up", 108: "down", 105: "left", 106: "right"}
for _first, _row in ((2, "1234567890-"), (16, "qwertyuiop"), (30, "asdfghjkl;'"), (44, "zxcvbnm,./")):
    KEYBOARD |= dict(enumerate(_row, _first))
KEYBOARD[14] = "backspace"
ENTER = 28


class Buttons(Thread):
    def __init__(self, controller: Controller, with_keyboards: bool, folder: Path = DEVICES) -> None:
        super().__init__(name="buttons", daemon=True)
        self._controller, self._with_keyboards, self._folder = controller, with_keyboards, folder
        self._inputs = Inputs(controller)
        self._open: dict[int, Path] = {}
        self._hold_ends: float | None = None
        self._complained = not with_keyboards  # Whoever has a terminal may have no button.

    def run(self) -> None:
        while self._folder.exists() and not self._controller.ended.is_set():
            self._scan()
            wait_s = SCAN_S if self._hold_ends is None else max(0, self._hold_ends - time.monotonic())
            for device in select(list(self._open), [], [], wait_s)[0]:
                self._read(device)
            if self._hold_ends is not None and time.monotonic() >= self._hold_ends:
                self._hold_ends = None
                self._controller.post(self._controller.act, Action.ASK)

    def _scan(self) -> None:
        for path in set(self._folder.glob("event*")) - set(self._open.values()):
            try:
                self._open[os.open(path, os.O_RDONLY | os.O_NONBLOCK)] = path
            except OSError as error:
                if isinstance(error, PermissionError) and not self._open and not self._complained:
                    self._complained = True
                    self._controller.post(self._controller.narrator.notify, app_phrases.BUTTON_FORBIDDEN)

    def _read(self, device: int) -> None:
        data = b""
        with suppress(OSError):
            data = os.read(device, 64 * EVENT.size)
        if not data:  # It has gone.
            del self._open[device]
            os.close(device)
        for _, _, kind, code, value in EVENT.iter_unpack(data):
            if kind == KEY_EVENT and value in (PRESSED, RELEASED):
                self._take(code, value == PRESSED)

    def _take(self, code: int, down: bool) -> None:
        controller = self._controller
        if code in MAIN:
            if down or self._hold_ends is not None:
                controller.post(self._inputs.button, down)
            self._hold_ends = time.monotonic() + HOLD_S if down else None
        elif down and code in OTHERS:
            controller.post(controller.act, OTHERS[code])
        elif down and self._with_keyboards and code == ENTER:
            controller.post(self._inputs.enter_or_ask)
        elif down and self._with_keyboards and code in KEYBOARD:
            controller.post(self._inputs.key, KEYBOARD[code])
