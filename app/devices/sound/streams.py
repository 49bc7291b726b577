"""Open PortAudio's streams, also on a device that has only just been plugged in."""

import ctypes
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from threading import Lock
from typing import Any

DEAD_S = 3  # A device that takes or gives no sound for so long has died.


class DeviceError(Exception):
    """There is no such sound device, or it went away."""


_lock = Lock()
_open: set[Any] = set()


@cache  # The cache also keeps the handler alive for as long as ALSA may call it.
def _silence_alsa() -> object:
    """ALSA would print each underrun, for a screen reader to read out."""
    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    with suppress(OSError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)
    return handler


@contextmanager
def started_stream(kind: str, rate_hz: int, dtype: str, latency_s: float, channels: int = 1) -> Iterator[Any]:
    """The kind is InputStream or OutputStream. It is on the system's default device, and mono if that is."""
    with _lock:
        _silence_alsa()
    try:
        import sounddevice  # Importing it looks for devices, and fails where PortAudio is not installed.
    except OSError as error:
        raise DeviceError from error
    options = {"samplerate": rate_hz, "channels": 1, "dtype": dtype, "latency": latency_s}
    stream = None
    try:
        with _lock:
            try:
                if channels > 1:
                    options["channels"] = min(channels, sounddevice.query_devices(kind="output")["max_output_channels"])
                stream = getattr(sounddevice, kind)(**options)
            except sounddevice.PortAudioError:
                if _open:
                    raise
                sounddevice._terminate()  # PortAudio lists the devices only as it starts.
                sounddevice._initialize()
                stream = getattr(sounddevice, kind)(**options)
            _open.add(stream)
        with closing(stream):
            stream.start()
            yield stream
    except sounddevice.PortAudioError as error:
        raise DeviceError from error
    finally:
        _open.discard(stream)
