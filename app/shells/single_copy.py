"""Two copies of the app would compete for the camera, the buttons and the memory, and talk over each other."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import xxhash
from filelock import FileLock, Timeout

from app.settings.file import settings_path
from app.setup.folders import data_folder


@contextmanager
def only_copy() -> Iterator[bool]:
    """Yields whether no other copy runs with the same settings file. A copy that is killed loses its lock."""
    path = data_folder() / f"running-{xxhash.xxh32_hexdigest(bytes(settings_path()))}.lock"
    is_only, locked = True, False
    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path, timeout=0))
            locked = True
        except OSError as error:  # A folder that cannot be written is no reason to refuse to start.
            is_only = not isinstance(error, Timeout)
        yield is_only
    if locked:
        with suppress(OSError):
            path.unlink()
