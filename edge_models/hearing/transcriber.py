"""Speech to text, with faster-whisper."""

import os
from pathlib import Path

from faster_whisper import WhisperModel

from edge_models.arrays import Floats
from edge_models.hearing import Heard

MAX_TOKENS = 80
SURE = -0.7  # The mean logarithm of its tokens' chances.


class Transcriber:
    def __init__(self, folder: Path) -> None:
        threads = min(4, os.cpu_count() or 1)
        self._model = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads, local_files_only=True)

    def transcribe(self, sound: Floats) -> Heard:
        """Mono, at RATE_HZ. Silence and noise give no words."""
        segments, _ = self._model.transcribe(
            sound,
            language="en",
            beam_size=1,
            temperature=0,
            without_timestamps=True,
            max_new_tokens=MAX_TOKENS,
            vad_filter=True,
        )
        parts = [segment for segment in segments if any(map(str.isalnum, segment.text))]
        return Heard(" ".join(part.text.strip() for part in parts), all(part.avg_logprob > SURE for part in parts))
