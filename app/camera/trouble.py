"""What can be wrong with a camera."""

from enum import Enum, auto


class Trouble(Enum):
    MISSING = auto()
    BUSY = auto()
    FORBIDDEN = auto()
    FROZEN = auto()
    UNPLUGGED = auto()
    UNREACHABLE = auto()
    BAD_FILE = auto()


class CameraError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble
