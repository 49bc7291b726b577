"""Turn text into sound. A voice never plays anything itself."""

import io
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import soundfile
from numpy.typing import NDArray

from app.settings.declared import DEFAULT_ENGINE

WORDS_PER_MINUTE = 175
SYNTHESIS_TIMEOUT_S = 20


class VoiceError(Exception):
    """The speech engine is missing, or it failed."""


@dataclass(frozen=True)
class Clip:
    samples: NDArray[np.int16]  # Mono, or [samples, 2] for left and right.
    rate_hz: int

    @classmethod
    def decode(cls, file: bytes) -> "Clip":
        samples, rate_hz = soundfile.read(io.BytesIO(file), dtype="int16", always_2d=True)
        return cls(np.ascontiguousarray(samples[:, 0]), rate_hz)


class Voice(Protocol):
    def synthesise(self, text: str, words_per_minute: int = WORDS_PER_MINUTE) -> Clip: ...


def without_commands(text: str) -> str:
    """Engines obey control characters, [[phonemes or commands]] and <markup>. Leave them nothing to obey."""
    text = re.sub(r"[\x00-\x1f\x7f]", " ", text)
    return text.replace("[", "(").replace("]", ")").replace("<", " less than ").encode(errors="replace").decode()


class EspeakVoice:
    def synthesise(self, text: str, words_per_minute: int = WORDS_PER_MINUTE) -> Clip:
        command = ["espeak-ng", "--stdout", "--stdin", "-b", "1", "-s", str(words_per_minute)]
        try:
            words = without_commands(text).encode() + b"\n"
            done = subprocess.run(command, input=words, capture_output=True, check=True, timeout=SYNTHESIS_TIMEOUT_S)
            return Clip.decode(done.stdout)
        except (OSError, subprocess.SubprocessError, soundfile.SoundFileError) as error:
            raise VoiceError from error


class SystemVoice:
    """The system's own voice, through pyttsx3.

    pyttsx3 runs in a child process, one for each sentence: it needs a main thread, prints on standard output,
    cannot be interrupted, and on some systems hangs when one engine is used twice.
    """

    def synthesise(self, text: str, words_per_minute: int = WORDS_PER_MINUTE) -> Clip:
        program = Path(__file__).with_name("pyttsx3_child.py")
        try:
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder) / "speech.wav"
                job = json.dumps([without_commands(text), words_per_minute, str(file)]).encode()
                command = [sys.executable, str(program)]
                subprocess.run(command, input=job, capture_output=True, check=True, timeout=SYNTHESIS_TIMEOUT_S)
                return Clip.decode(file.read_bytes())
        except (OSError, subprocess.SubprocessError, soundfile.SoundFileError) as error:
            raise VoiceError from error


ENGINES: dict[str, type[Voice]] = {"espeak": EspeakVoice, "pyttsx3": SystemVoice}


def built_in_voice(name: str) -> Voice:
    """The default one stands in for Piper."""
    return ENGINES.get(name, ENGINES[DEFAULT_ENGINE])()
