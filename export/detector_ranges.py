"""Measure the range of each of the detector's convolutions, which INT8 needs beforehand.

python -m export.detector_ranges model.safetensors PHOTO...
"""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from edge_models.arrays import Pixels
from edge_models.imaging.photo import load_photo
from edge_models.imaging.resizing import CAPTION_PX
from edge_models.runtimes.onnx_cpu import open_session
from edge_models.spotting.detector import GRAPH, graph_inputs
from export.convolutions import FloatConvolutions, Ranges
from export.cpu import CpuOperators
from export.detr import RANGES, RANGES_VERSION, Detr
from export.graph import Graph


def measure_ranges(weights: Path, frames: Iterable[Pixels]) -> Ranges:
    """The median over the frames: finer steps are worth more than the few values that are clipped."""
    with TemporaryDirectory() as folder:
        graph = Graph(Path(folder) / GRAPH)
        convolutions = FloatConvolutions(graph, np.float32)
        Detr(CpuOperators(graph), convolutions, weights).write()
        ends = [graph.op(end, value) for value in convolutions.outputs.values() for end in ("ReduceMin", "ReduceMax")]
        graph.node("Concat", ends, [graph.output("ends", np.float32, [len(ends), 1, 1, 1])], axis=0)
        graph.save()
        session = open_session(Path(folder) / GRAPH)
        measured = np.median([session.run(["ends"], graph_inputs(frame))[0].reshape(-1, 2) for frame in frames], axis=0)
    pairs = zip(convolutions.outputs, measured.tolist(), strict=True)
    return {name: (round(least, 4), round(greatest, 4)) for name, (least, greatest) in pairs}


if __name__ == "__main__":
    ranges = measure_ranges(Path(sys.argv[1]), (load_photo(Path(name), CAPTION_PX) for name in sys.argv[2:]))
    Path(str(RANGES)).write_text(json.dumps({"version": RANGES_VERSION, "ranges": ranges}) + "\n")
