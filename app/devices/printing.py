"""Print what is said, for a terminal or a braille display."""

import os
import re
import sys
from typing import TextIO


def print_line(text: str, stream: TextIO) -> None:
    """One flushed line. A file name or a photo may hold characters that would command the terminal."""
    plain = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
    print(plain.encode(stream.encoding, "replace").decode(stream.encoding), file=stream, flush=True)


def print_if_possible(text: str, stream: TextIO) -> bool:
    """For words that are also spoken, which must go on when the terminal has gone. Return whether it worked."""
    try:
        print_line(text, stream)
    except OSError:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())  # Otherwise the flush at exit would fail again.
        return False
    return True


def open_closed_streams() -> None:
    """A program can be started with a standard stream closed. The next file to be opened would take its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            stream = open(os.devnull, mode)  # noqa: PTH123, SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)
