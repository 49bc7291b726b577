"""Keys from the terminal, each as soon as it is pressed."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Thread

import click

_KEY = re.compile(r"\x1b[\[O][0-9;]*[@-~]|[\x00\xe0].|.", re.DOTALL)
_NAMES = {"\x1b": "escape", "\t": "tab", "\x1b[Z": "shift+tab", "\n": "enter", "\r": "enter"}
for _name, _letter, _on_windows in (("up", "A", "H"), ("down", "B", "P"), ("right", "C", "M"), ("left", "D", "K")):
    _NAMES |= dict.fromkeys((f"\x1b[{_letter}", f"\x1bO{_letter}", f"\xe0{_on_windows}"), _name)


def keys_in(typed: str) -> list[str]:
    return [_NAMES.get(key, key.lower()) for key in _KEY.findall(typed)]


@contextmanager
def terminal_keys(press: Callable[[str], None]) -> Iterator[bool]:
    """Yields whether there is a terminal. Keys may also be piped in, and then a line's end means nothing."""
    is_terminal = bool(sys.stdin) and sys.stdin.isatty()

    def read() -> None:
        with suppress(OSError):
            while typed := click.getchar() if sys.platform == "win32" else os.read(0, 64).decode(errors="replace"):
                for key in keys_in(typed):
                    if is_terminal or key != "enter":
                        press(key)

    with ExitStack() as undo:
        if is_terminal and sys.platform != "win32":
            import termios
            import tty

            undo.callback(termios.tcsetattr, 0, termios.TCSADRAIN, termios.tcgetattr(0))
            tty.setcbreak(0, termios.TCSANOW)
            flags, *rest = termios.tcgetattr(0)
            termios.tcsetattr(0, termios.TCSANOW, [flags & ~termios.IXON, *rest])  # Control-S would freeze the output.
        Thread(target=read, name="terminal", daemon=True).start()
        yield is_terminal
