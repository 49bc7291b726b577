"""Open a recording as phones save it."""

from pathlib import Path

import av
from faster_whisper import decode_audio

from edge_models.arrays import Floats
from edge_models.hearing import MAX_SECONDS, RATE_HZ, RecordingError, RecordingTooLongError

MAX_BYTES = 50_000_000


def load_recording(path: Path) -> Floats:
    try:
        with path.open("rb") as file:  # Given a name, FFmpeg would take some for addresses.
            with av.open(file, "r", metadata_errors="ignore") as container:
                seconds = (container.duration or 0) / av.time_base
            if seconds > MAX_SECONDS or path.stat().st_size > MAX_BYTES:
                raise RecordingTooLongError(path.name)
            file.seek(0)
            sound: Floats = decode_audio(file, RATE_HZ)
    except (OSError, av.FFmpegError, IndexError) as error:  # The last is for a file without sound.
        raise RecordingError(path.name) from error
    if len(sound) > MAX_SECONDS * RATE_HZ:  # Not every file states its length.
        raise RecordingTooLongError(path.name)
    return sound
