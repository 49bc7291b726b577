"""Keep a converted captioner on the device, and make one when it is missing or unsound."""

import errno
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import platformdirs
import xxhash

import assets
from app.messages import setup_phrases
from edge_models.describing.layer_statistics import StatisticsFileError
from edge_models.runtimes.bundle import EDITION, MANIFEST, Bundle, BundleError, Manifest, checksum, folder_revision
from export.errors import CheckpointError, NetworkError, UnknownModelError

if TYPE_CHECKING:
    from export.checkpoint import Checkpoint

# The download and conversion code is imported where it is needed: a prepared device starts sooner without it.

ASSETS = Path(assets.__file__).parent


class SetupError(Exception):
    """The message is a sentence for the user: what went wrong, and what to do."""


class Progress(Protocol):
    def step(self, sentence: str) -> None: ...

    def downloaded(self, done_bytes: int, total_bytes: int) -> None: ...


class SpokenProgress:
    """Progress as sentences alone."""

    def __init__(self, step: Callable[[str], None]) -> None:
        self._step, self._quarter = step, -1

    def step(self, sentence: str) -> None:
        self._step(sentence)

    def downloaded(self, done_bytes: int, total_bytes: int) -> None:
        if self._quarter < 0:
            self._quarter = 0
            self.step(setup_phrases.DOWNLOADING)
        if (quarter := 4 * done_bytes // total_bytes) >= 4:
            self._quarter = -1
        elif quarter > self._quarter:
            self._quarter = quarter
            self.step(setup_phrases.DOWNLOADED.format(percent=25 * quarter))


def data_folder() -> Path:
    """The user's data, not their cache: a cleaner must not take an offline device's only copy."""
    return platformdirs.user_data_path("sayscene", appauthor=False)


def statistics_file(fingerprint: str) -> Path:
    """Where `sayscene calibrate` keeps what it measured for a checkpoint."""
    return data_folder() / "statistics" / f"{fingerprint}.npz"


def bundle_folder(model: str, kind: str = "cpu") -> Path:
    source = str(Path(model).resolve()) if Path(model).is_dir() else model
    readable = re.sub(r"[^A-Za-z0-9.-]", "_", Path(source).name)[:80]
    name = f"{readable}-{xxhash.xxh32_hexdigest(ascii(source).encode())}-{kind}"
    return data_folder() / "models" / name


def is_exported(model: str) -> bool:
    return (Path(model) / MANIFEST).exists()


def is_ready(model: str) -> bool:
    with suppress(BundleError):
        return bool(Bundle.open(Path(model)) if is_exported(model) else _stored(model))
    return False


def ready_bundle(model: str, progress: Progress) -> Bundle:
    """`model` is a name on the hub, a checkpoint's folder, or an exported bundle."""
    with spoken_errors(model):
        if is_exported(model):
            return Bundle.open(Path(model))
        bundle = _stored(model) or _prepare(model, progress)
        return _renewed(bundle, model, progress) if bundle.manifest.edition < EDITION else bundle


def tensorrt_bundle(model: str, cpu: Bundle, fingerprint: str, progress: Progress, whole: bool) -> Bundle:
    """The twin of a stored bundle. Only a build of engines reads its graphs, and needs them checked as `whole`."""
    folder, statistics = bundle_folder(model, "tensorrt"), _statistics(fingerprint)
    wanted = cpu.manifest.revision, statistics and checksum(statistics)

    def stored() -> Bundle | None:
        with suppress(BundleError):
            bundle = Bundle.open(folder) if whole else Bundle(folder, Manifest.read(folder))
            if (bundle.manifest.revision, bundle.manifest.statistics) == wanted:
                return bundle
        return None

    with spoken_errors(model):
        if bundle := stored():
            return bundle
        with preparing(progress):
            if not stored():
                export_bundle(model, folder, "tensorrt", progress)
            return Bundle.open(folder)


def export_bundle(model: str, out: Path, kind: str, progress: Progress) -> None:
    """The kind is `tensorrt`, or a precision for the CPU."""
    from export.convert import convert, convert_for_tensorrt, fingerprint_of

    with spoken_errors(model):
        checkpoint = find_checkpoint(model, progress)
        if kind == "tensorrt":
            statistics = _statistics(fingerprint_of(checkpoint))
            progress.step(setup_phrases.CONVERTING_FOR_GPU if statistics else setup_phrases.CONVERTING_UNCALIBRATED)
            convert_for_tensorrt(checkpoint, out, statistics)
        else:
            progress.step(setup_phrases.CONVERTING)
            convert(checkpoint, out, kind)


@contextmanager
def preparing(progress: Progress) -> Iterator[None]:
    """One program at a time. The system releases the lock if its holder is killed."""
    from filelock import FileLock, Timeout

    (folder := data_folder() / "models").mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "prepare.lock", is_singleton=True)
    for patience_s in chain([0], repeat(120)):
        with suppress(Timeout):
            held = lock.acquire(timeout=patience_s)
            break
        progress.step(setup_phrases.WAITING)
    with held:
        yield


def _statistics(fingerprint: str) -> Path | None:
    own = statistics_file(fingerprint)
    return next((file for file in (own, ASSETS / "statistics" / own.name) if file.exists()), None)


def _stored(model: str) -> Bundle | None:
    with suppress(BundleError):
        bundle = Bundle.open(bundle_folder(model))
        if not Path(model).is_dir() or bundle.manifest.revision == folder_revision(Path(model)):
            return bundle
    return None


def _prepare(model: str, progress: Progress) -> Bundle:
    folder = bundle_folder(model)
    with preparing(progress):
        if bundle := _stored(model):
            return bundle
        if folder.exists():
            progress.step(setup_phrases.REBUILDING)
            shutil.rmtree(folder)
        export_bundle(model, folder, "int8", progress)
        return Bundle.open(folder)


def _renewed(old: Bundle, model: str, progress: Progress) -> Bundle:
    """The old one works, so it stays if the download has been deleted or the disk is full."""
    from export.download import cached_checkpoint

    if not Path(model).is_dir() and not cached_checkpoint(model):
        return old
    with suppress(SetupError, OSError), preparing(progress):
        if Manifest.read(old.folder).edition < EDITION:
            export_bundle(model, old.folder, "int8", progress)
    return Bundle.open(old.folder)


def find_checkpoint(model: str, progress: Progress) -> "Checkpoint":
    from export.checkpoint import Checkpoint
    from export.download import cached_checkpoint, download_checkpoint

    if Path(model).is_dir():
        return Checkpoint.from_folder(Path(model))
    return cached_checkpoint(model) or download_checkpoint(model, progress.downloaded)


@contextmanager
def spoken_errors(model: str) -> Iterator[None]:
    try:
        yield
    except BundleError as error:
        raise SetupError(setup_phrases.BAD_BUNDLE.format(name=model)) from error
    except StatisticsFileError as error:
        raise SetupError(setup_phrases.BAD_STATISTICS.format(file=error)) from error
    except FileExistsError as error:
        raise SetupError(setup_phrases.FOLDER_IN_USE.format(folder=error.filename)) from error
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        folder = error.filename or bundle_folder(model)
        raise SetupError(
            setup_phrases.DISK_FULL if full else setup_phrases.CANNOT_WRITE.format(folder=folder)
        ) from error
    except NetworkError as error:
        raise SetupError(setup_phrases.NO_NETWORK) from error
    except UnknownModelError as error:
        raise SetupError(setup_phrases.UNKNOWN_MODEL.format(name=model)) from error
    except CheckpointError as error:
        raise SetupError(setup_phrases.NOT_A_CHECKPOINT.format(name=model)) from error
