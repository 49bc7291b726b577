"""Run the graphs that are meant for TensorRT on the CPU. It is slow, but shows what they compute."""

from pathlib import Path

import numpy as np

from edge_models.arrays import Floats, Pixels
from edge_models.runtimes.bundle import Graphs
from edge_models.runtimes.onnx_cpu import open_session
from edge_models.runtimes.passes import Inputs, decode_in_passes


class PortableRuntime:
    def __init__(self, folder: Path, graphs: Graphs) -> None:
        self._vision, self._decoder = (open_session(folder / name, plain=True) for name in graphs)
        self.tile_px: int = self._vision.get_inputs()[0].shape[0]
        past = [entry for entry in self._decoder.get_inputs() if entry.name.startswith("past_")]
        self._cache = np.zeros([len(past), *past[0].shape], np.float16)
        self._past = {entry.name: rows for entry, rows in zip(past, self._cache, strict=True)}

    def see(self, tile: Pixels) -> Floats:
        vectors: Floats = self._vision.run(None, {"pixels": tile})[0][0]
        return vectors

    def decode(self, vectors: Floats, position: int, last: int = 1) -> Floats:
        return decode_in_passes(self._pass, vectors, position, last)

    def _pass(self, inputs: Inputs, position: int, count: int) -> Floats:
        logits, rows = self._decoder.run(["logits", "new_rows"], inputs | self._past)
        self._cache[:, 0, :, position : position + count] = rows[:, :, :count]
        return np.asarray(logits[0])
