"""The one way to fetch, convert, check and replace a model. The models themselves are in `declared.py`."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat
from pathlib import Path

from app.messages import setup_phrases
from app.setup.errors import SetupError, spoken_errors, spoken_fault
from app.setup.folders import models_folder
from app.setup.progress import Progress, spoken_size
from edge_models.describing.layer_statistics import StatisticsFileError
from edge_models.runtimes.bundle import Bundle, BundleError, Manifest, folder_revision
from export import replacing
from export.errors import CheckpointError

# The download code is imported where it is needed: a prepared device starts sooner without it.

REMIND_OF_WAITING_S = 120


@dataclass(frozen=True)
class Model:
    name: str
    """As it is spoken in the middle of a sentence, such as "the speech model"."""
    source: str
    """A repository on the hub, or a folder."""
    files: tuple[str, ...]
    """To fetch, a small one first. `model.safetensors` also stands for weights that are split into shards."""
    convert: Callable[[Path, Path], None]
    """Is given the checkpoint's folder, and an empty folder to write plain files in."""
    edition: int = 1
    """Raise it when `convert` improves. An earlier edition stays in use until it has been converted again."""
    folder_name: str = ""
    """The default is the last part of `source`."""
    check_config: Callable[[Path], object] | None = None
    """Is given the checkpoint's folder before the weights are fetched, and may raise CheckpointError."""
    target: str = "cpu"
    precision: str = "int8"
    statistics: str | None = None
    """The checksum of the calibration that `convert` uses."""

    @property
    def folder(self) -> Path:
        return models_folder() / (self.folder_name or Path(self.source).name)


def stored(model: Model) -> Bundle | None:
    """The model, if it is on the device and every byte is sound. Nothing is fetched, written or said."""
    with suppress(BundleError, OSError):
        if _matches_source(model, (bundle := _open(model)).manifest):
            return bundle
    return None


def is_ready(model: Model) -> bool:
    return stored(model) is not None


def stored_fault(model: Model) -> str | None:
    """A sentence that names the faulty file, if the model was installed and has one."""
    try:
        _open(model)
    except BundleError as error:
        return spoken_fault(error) if was_installed(model) else None
    return None


def was_installed(model: Model) -> bool:
    """Quick, since it reads nothing: the files may have been damaged since."""
    return os.access(replacing.current(model.folder), os.F_OK)


def is_on_device(model: Model) -> bool:
    """Converted or only downloaded, so that it needs no network."""
    return was_installed(model) or _checkpoint_on_device(model) is not None


def make_ready(model: Model, progress: Progress, retry: bool = False) -> Bundle:
    """Raises SetupError. With `retry`, an earlier edition is renewed even if that failed before or needs a download."""
    if bundle := stored(model):
        return bundle if bundle.manifest.edition >= model.edition else _renewed(bundle, model, progress, retry)
    with _naming_the_fault(model, progress), spoken_errors(model.source), one_at_a_time(model.folder, progress):
        return stored(model) or install(model, model.folder, progress)


def install(model: Model, out: Path, progress: Progress) -> Bundle:
    """Fetch and convert. Whatever is at `out` stays there until the new bundle is complete."""
    with spoken_errors(model.source):
        checkpoint = fetch(model, progress)
        progress.step(setup_phrases.CONVERTING.format(name=model.name))
        is_folder = Path(model.source).is_dir()
        manifest = Manifest(
            source=str(checkpoint.resolve()) if is_folder else model.source,
            revision=folder_revision(checkpoint) if is_folder else checkpoint.name,
            target=model.target,
            precision=model.precision,
            statistics=model.statistics,
            edition=model.edition,
        )
        return replacing.write_bundle(out, manifest, partial(_convert, model, checkpoint))


def fetch(model: Model, progress: Progress) -> Path:
    """The checkpoint's folder. A complete copy in the hub's cache on this machine needs no network."""
    from export.download import Download

    with spoken_errors(model.source):
        if checkpoint := _checkpoint_on_device(model):
            return checkpoint
        download = Download(model.source, model.files, model.check_config)
        progress.step(setup_phrases.DOWNLOADING.format(name=model.name, size=spoken_size(download.size_bytes)))
        return download.run(progress.downloaded)


@contextmanager
def one_at_a_time(folder: Path, progress: Progress) -> Iterator[None]:
    """Wait for any other program that is making this folder."""
    from filelock import Timeout

    lock = replacing.lock(folder)
    for patience_s in chain([0], repeat(REMIND_OF_WAITING_S)):
        with suppress(Timeout):
            held = lock.acquire(timeout=patience_s)
            break
        progress.step(setup_phrases.WAITING)
    with held:
        yield


def _open(model: Model) -> Bundle:
    return Bundle.open(replacing.current(model.folder))


def _convert(model: Model, checkpoint: Path, out: Path) -> None:
    try:
        model.convert(checkpoint, out)
    except (OSError, MemoryError, CheckpointError, StatisticsFileError):
        raise
    except Exception as error:  # The libraries that converters use have errors of their own.
        logging.getLogger(__name__).error("Converting %s failed.", model.source, exc_info=error)
        raise SetupError(setup_phrases.NOT_CONVERTED.format(name=model.name)) from error


def _matches_source(model: Model, manifest: Manifest) -> bool:
    if Path(model.source).is_dir() and manifest.revision != folder_revision(Path(model.source)):
        return False
    return manifest.statistics == model.statistics


def _checkpoint_on_device(model: Model) -> Path | None:
    from export.download import cached_checkpoint

    return Path(model.source) if Path(model.source).is_dir() else cached_checkpoint(model.source, model.files)


@contextmanager
def _naming_the_fault(model: Model, progress: Progress) -> Iterator[None]:
    """If a stored copy is why the model is being made, name the faulty file, and again if the repair fails."""
    if fault := stored_fault(model):
        progress.step(setup_phrases.REPAIRING.format(name=model.name))
    try:
        yield
    except SetupError as error:
        if not fault:
            raise
        raise type(error)(setup_phrases.NOT_REPAIRED.format(fault=fault, cause=error)) from error


def _renewed(old: Bundle, model: Model, progress: Progress, retry: bool) -> Bundle:
    """The old edition works, so it stays in use when the new one cannot be made."""
    failed_before = replacing.beside(model.folder, f"edition-{model.edition}-failed")
    if not retry and (failed_before.exists() or not _checkpoint_on_device(model)):
        return old
    # Where nothing can be written, the failure could not be remembered, and would be announced at every start.
    with suppress(OSError, BundleError), one_at_a_time(model.folder, progress):
        if Manifest.read(old.folder).edition >= model.edition:  # Another program was quicker.
            return _open(model)
        try:
            return install(model, model.folder, progress)
        except SetupError as error:
            progress.step(setup_phrases.NOT_RENEWED.format(name=model.name, cause=error))
            failed_before.touch()
    return old
