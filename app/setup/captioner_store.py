"""The captioner as a model of the installer. Its source is a name on the hub, a checkpoint's folder or an export."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import xxhash

from app.messages import setup_phrases
from app.setup import installer
from app.setup.errors import SetupError, spoken_errors, spoken_fault
from app.setup.folders import ASSETS, models_folder, statistics_file
from app.setup.installer import Model
from app.setup.progress import Progress
from edge_models.runtimes.bundle import EDITION, MANIFEST, TOKENIZER, Bundle, BundleError, Manifest, checksum
from export import replacing

if TYPE_CHECKING:
    from export.checkpoint import Checkpoint

# The conversion code is imported where it is needed: a prepared device starts sooner without it.


def for_cpu(source: str, precision: str = "int8") -> Model:
    def convert(checkpoint: Path, out: Path) -> None:
        from export.checkpoint import Checkpoint
        from export.convert import write_for_cpu

        write_for_cpu(Checkpoint.from_folder(checkpoint), out, precision)

    def check_config(checkpoint: Path) -> None:
        from export.checkpoint import read_config

        read_config(checkpoint)

    return Model(
        name=setup_phrases.CAPTIONER,
        source=source,
        files=("config.json", TOKENIZER, "model.safetensors"),
        convert=convert,
        edition=EDITION,
        folder_name=bundle_folder(source).name,
        check_config=check_config,
        precision=precision,
    )


def for_tensorrt(source: str, fingerprint: str) -> Model:
    """With quantised graphs too, if the checkpoint with this fingerprint has been calibrated."""
    own = statistics_file(fingerprint)
    statistics = next((file for file in (own, ASSETS / "statistics" / own.name) if file.exists()), None)

    def convert(checkpoint: Path, out: Path) -> None:
        from export.checkpoint import Checkpoint
        from export.convert import write_for_tensorrt

        write_for_tensorrt(Checkpoint.from_folder(checkpoint), out, statistics)

    return replace(
        for_cpu(source),
        name=setup_phrases.GPU_CAPTIONER,
        convert=convert,
        folder_name=bundle_folder(source, "tensorrt").name,
        target="tensorrt",
        precision="quantised" if statistics else "fp16",
        statistics=checksum(statistics) if statistics else None,
    )


def bundle_folder(source: str, kind: str = "cpu") -> Path:
    source = str(Path(source).resolve()) if Path(source).is_dir() else source
    readable = re.sub(r"[^A-Za-z0-9.-]", "_", Path(source).name)[:80]
    return models_folder() / f"{readable}-{xxhash.xxh32_hexdigest(ascii(source).encode())}-{kind}"


def is_exported(source: str) -> bool:
    try:
        return (replacing.current(Path(source)) / MANIFEST).exists()
    except PermissionError:  # Opening it as an export then names the cause.
        return True


def open_exported(source: str) -> Bundle:
    try:
        return Bundle.open(replacing.current(Path(source)))
    except BundleError as error:
        raise SetupError(setup_phrases.BAD_EXPORT.format(fault=spoken_fault(error))) from error


def ready_bundle(source: str, progress: Progress, retry: bool = False) -> Bundle:
    return open_exported(source) if is_exported(source) else installer.make_ready(for_cpu(source), progress, retry)


def tensorrt_bundle(source: str, cpu: Bundle, fingerprint: str, progress: Progress, whole: bool) -> Bundle:
    """The GPU's version of a stored bundle. Only a build of engines reads its graphs, and needs them `whole`."""
    with spoken_errors(source):
        model = for_tensorrt(source, fingerprint)
        with suppress(BundleError):
            manifest = Manifest.read(folder := replacing.current(model.folder))
            if (manifest.revision, manifest.statistics) != (cpu.manifest.revision, model.statistics):
                with installer.one_at_a_time(model.folder, progress):
                    return installer.install(model, model.folder, progress)
            if not whole:
                return Bundle(folder, manifest)
        # Not renewed for its edition alone, which would outdate engines that took minutes to build.
        return installer.stored(model) or installer.make_ready(model, progress)


def export_bundle(source: str, out: Path, kind: str, progress: Progress) -> None:
    """The kind is `tensorrt`, or a precision for the CPU."""
    from export.convert import fingerprint_of

    with spoken_errors(source):
        replacing.refuse_other_files(out)
        if kind == "tensorrt":
            model = for_tensorrt(source, fingerprint_of(find_checkpoint(source, progress)))
            if not model.statistics:
                progress.step(setup_phrases.NOT_CALIBRATED)
        else:
            model = for_cpu(source, kind)
        installer.install(model, out, progress)


def find_checkpoint(source: str, progress: Progress) -> "Checkpoint":
    from export.checkpoint import Checkpoint

    folder = installer.fetch(for_cpu(source), progress)
    return Checkpoint.from_folder(folder) if Path(source).is_dir() else Checkpoint(folder, source, folder.name)
