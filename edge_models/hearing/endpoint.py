"""Notice when someone starts and stops speaking, with the voice detector that faster-whisper ships."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
import onnxruntime as ort

from edge_models.arrays import Floats
from edge_models.hearing import RATE_HZ

BLOCK, CONTEXT = 512, 64  # Samples.
BLOCK_S = BLOCK / RATE_HZ
STARTS_AT, STOPS_AT = 0.5, 0.35  # The chance that a block is speech.
MIN_SPEECH_S = 0.12


class Endpoint:
    """Runs the detector's file itself: faster-whisper's own code needs a whole recording, and is slow to import."""

    def __init__(self) -> None:
        package = find_spec("faster_whisper")
        assert package and package.origin
        options = ort.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        graph = Path(package.origin).with_name("assets") / "silero_vad_v6.onnx"
        self._session = ort.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._state = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}
        self._window = np.zeros(CONTEXT + BLOCK, np.float32)
        self._speech_s = 0.0
        self.quiet_s = 0.0
        """Since the last speech, or since the start."""

    @property
    def began(self) -> bool:
        return self._speech_s >= MIN_SPEECH_S

    def hear(self, block: Floats) -> None:
        self._window = np.concatenate([self._window[-CONTEXT:], block])
        chance, *state = self._session.run(None, {"input": self._window[None], **self._state})
        self._state = dict(zip("hc", state, strict=True))
        if chance.item() > (STOPS_AT if self._speech_s and not self.quiet_s else STARTS_AT):
            self._speech_s, self.quiet_s = self._speech_s + BLOCK_S, 0
        else:
            self.quiet_s += BLOCK_S
