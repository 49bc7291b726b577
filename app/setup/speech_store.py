"""Keep the speech recogniser and Piper's voice on the device, and fetch them when they are missing or unsound."""

import json
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from app.messages import app_phrases
from app.setup.model_store import Progress, data_folder, preparing, spoken_errors
from edge_models.runtimes.bundle import checksum

WHISPER = "openai/whisper-base"
PIPER, PIPER_VOICE = "rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
CHECKSUMS = "checksums.json"


def whisper_folder() -> Path:
    return data_folder() / "models" / Path(WHISPER).name


def ready_whisper(progress: Progress) -> Path:
    def make(out: Path) -> None:
        from export.whisper import CHECKPOINT_FILES, convert_whisper

        progress.step(app_phrases.PREPARING_HEARING)
        convert_whisper(_fetch(WHISPER, CHECKPOINT_FILES, progress)[0].parent, out)

    return _ready(WHISPER, whisper_folder(), make, progress)


def ready_piper(progress: Progress) -> Path:
    def make(out: Path) -> None:
        progress.step(app_phrases.PREPARING_PIPER)
        for file in _fetch(PIPER, [PIPER_VOICE, f"{PIPER_VOICE}.json"], progress):
            shutil.copyfile(file, out / file.name)

    return _ready(PIPER, data_folder() / "models" / "piper", make, progress) / Path(PIPER_VOICE).name


def is_sound(folder: Path) -> bool:
    with suppress(OSError, ValueError):
        return bool(json.loads((folder / CHECKSUMS).read_bytes()) == _checksums(folder))
    return False


def _ready(name: str, folder: Path, make: Callable[[Path], None], progress: Progress) -> Path:
    if not is_sound(folder):
        with spoken_errors(name), preparing(progress):
            if not is_sound(folder):
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                make(folder)
                (folder / CHECKSUMS).write_text(json.dumps(_checksums(folder)))  # Last, so it vouches for the rest.
    return folder


def _checksums(folder: Path) -> dict[str, str]:
    return {file.name: checksum(file) for file in folder.iterdir() if file.name != CHECKSUMS}


def _fetch(name: str, files: Sequence[str], progress: Progress) -> list[Path]:
    from export.download import download_files

    return download_files(name, files, progress.downloaded)
