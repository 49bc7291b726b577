"""Build the full-size engines with TensorRT-RTX, whose builder needs no GPU."""

import os
import sys
import tempfile
import time
from pathlib import Path

from app.setup.captioner_store import export_bundle
from benchmarks.measure import QUIET, print_table
from edge_models.runtimes.bundle import WEIGHTS, Manifest

BUILDER = Path(__file__).parent.parent / "harness" / "tensorrt_rtx_as_tensorrt"


def engines(data: Path, model: str) -> None:
    """The size of each TensorRT graph and engine, and what its build takes."""
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        export_bundle(model, bundle := Path(scratch) / "bundle", "tensorrt", QUIET)
        engine, env = Path(scratch) / "engine", os.environ | {"PYTHONPATH": str(BUILDER)}
        for graph in (graph for graphs in Manifest.read(bundle).variants.values() for graph in graphs):
            command = [sys.executable, "-m", "export.engine_child", "build", str(bundle / graph), str(engine)]
            start = time.perf_counter()
            _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, env), 0)
            if status:
                raise RuntimeError(f"{graph} was not built")
            sizes = [round(file.stat().st_size / 1e6) for file in (bundle / WEIGHTS[graph], engine)]
            rows.append([graph, *sizes, time.perf_counter() - start, usage.ru_maxrss / 1e6])
    print_table("Engines", ["graph", "MB of weights", "MB of engine", "seconds to build", "peak GB"], rows)
