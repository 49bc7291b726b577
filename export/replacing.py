"""Replace a folder so that a kill or a full disk at any moment leaves a whole one: the old or the new."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from edge_models.runtimes.bundle import FILES, MANIFEST, Bundle, Manifest, checksum

if TYPE_CHECKING:
    from filelock import BaseFileLock

FILE_MANAGERS_FILES = (".DS_Store", "._*", ".directory", "Thumbs.db", "desktop.ini")


def beside(folder: Path, purpose: str) -> Path:
    """A hidden name next to the folder."""
    folder = Path(os.path.realpath(folder))
    return folder.parent / f".{folder.name}.{purpose}"


def current(folder: Path) -> Path:
    """The folder, or the copy that was set aside by a replacement that was killed between its two renames."""
    with suppress(OSError):  # Whoever opens the folder meets the same error, and names it.
        if not folder.exists() and (previous := beside(folder, "previous")).exists():
            return previous
    return folder


def lock(folder: Path) -> "BaseFileLock":
    """A thread that holds it may take it again. The system releases it if its holder is killed."""
    from filelock import FileLock

    (file := beside(folder, "lock")).parent.mkdir(parents=True, exist_ok=True)
    return FileLock(file, is_singleton=True)


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """Gives an empty folder, which takes the place of `out` if the block ends without an error."""
    out, unfinished, previous = out.resolve(), beside(out, "partial"), beside(out, "previous")
    with lock(out):
        shutil.rmtree(unfinished, ignore_errors=True)  # Left by a conversion that was killed.
        try:
            unfinished.mkdir()
            yield unfinished
            for file in unfinished.iterdir():
                with file.open("r+b") as written:  # Or a power cut could leave the new names on empty files.
                    os.fsync(written.fileno())
            if out.exists():
                shutil.rmtree(previous, ignore_errors=True)
                out.rename(previous)
            unfinished.rename(out)
            shutil.rmtree(previous, ignore_errors=True)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)


def write_bundle(out: Path, manifest: Manifest, write_files: Callable[[Path], None]) -> Bundle:
    """The manifest is stored with the checksums of whatever `write_files` puts in the folder that it is given."""
    with replacing(out) as folder:
        write_files(folder)
        files = [file for file in sorted(folder.iterdir()) if not _is_file_managers(file)]
        manifest = replace(manifest, checksums={file.name: checksum(file) for file in files})
        manifest.write(folder)
    return Bundle(out, manifest)


def refuse_other_files(out: Path) -> None:
    """Raises FileExistsError if replacing this folder would remove anything but an earlier export."""
    for file in out.iterdir() if out.exists() else ():
        if file.name not in (MANIFEST, *FILES) and not _is_file_managers(file):
            raise FileExistsError(errno.EEXIST, "holds other files", str(out))


def _is_file_managers(file: Path) -> bool:
    return any(file.match(pattern) for pattern in FILE_MANAGERS_FILES)
