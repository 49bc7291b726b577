"""Print what is said, for a terminal or a braille display."""

import re
from typing import TextIO


def print_line(text: str, stream: TextIO) -> None:
    """One flushed line. A file name or a photo may hold characters that would command the terminal."""
    plain = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
    print(plain.encode(stream.encoding, "replace").decode(stream.encoding), file=stream, flush=True)
