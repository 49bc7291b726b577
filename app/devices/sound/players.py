"""Where sound goes: the loudspeaker, or a WAV file."""

import time
from pathlib import Path
from typing import Protocol

import numpy as np
import soundfile

from app.devices.sound.streams import DEAD_S, DeviceError, started_stream
from app.devices.sound.voices import Clip
from edge_models.cancel import Cancel

BLOCK_S, TAIL_S = 0.02, 0.04
LATENCY_S = 0.1  # Less than this stutters while a model has every core.


class Player(Protocol):
    def play(self, clip: Clip, cancel: Cancel) -> None:
        """Return when the clip has been heard, or at once when cancelled."""


class Loudspeaker:
    def play(self, clip: Clip, cancel: Cancel) -> None:
        block = int(clip.rate_hz * BLOCK_S)
        samples = clip.samples if clip.samples.ndim == 2 else clip.samples[:, None]  # [samples, channels]
        with started_stream("OutputStream", clip.rate_hz, "int16", LATENCY_S, samples.shape[1]) as stream:
            if stream.channels < samples.shape[1]:
                samples = samples.mean(axis=1, keepdims=True).astype(np.int16)
            # Through PulseAudio, stopping drops what is still in the buffer, and that is all of a short sound.
            samples = np.pad(samples, [(0, int(clip.rate_hz * (stream.latency + TAIL_S))), (0, 0)])
            for start in range(0, len(samples), block):
                deadline = time.monotonic() + DEAD_S
                while stream.write_available < block and not cancel.wait(BLOCK_S / 4):
                    if time.monotonic() > deadline:  # A write would wait for ever.
                        raise DeviceError
                if cancel.is_set():
                    stream.abort()
                    return
                stream.write(samples[start : start + block])
            stream.stop()


class WavFile:
    """Is a whole WAV file after every clip. Nothing is written before the first."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._started = False

    def play(self, clip: Clip, cancel: Cancel) -> None:
        try:
            if self._started:
                file = soundfile.SoundFile(self._path, "r+")
                file.seek(0, soundfile.SEEK_END)
            else:
                file = soundfile.SoundFile(self._path, "w", clip.rate_hz, 1, "PCM_16", format="WAV")
            with file:
                file.write(clip.samples)
        except (OSError, soundfile.SoundFileError) as error:
            raise DeviceError from error
        self._started = True
