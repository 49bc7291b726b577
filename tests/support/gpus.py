"""The devices that the GPU tests run on: a stand-in always, and the real one where there is one."""

import os
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import onnx
import pytest

import harness
from edge_models.describing.layer_statistics import LayerStatistics, save_statistics

STAND_IN = Path(__file__).with_name("stand_in_gpu")
REAL_BUILDER = Path(harness.__file__).with_name("tensorrt_rtx_as_tensorrt")
_SWAPPED = ("tensorrt", "cuda", "edge_models.runtimes.cuda", "edge_models.runtimes.tensorrt_gpu")


@cache
def _works(module, function):
    program = f"from edge_models.runtimes.{module} import {function}; {function}()"
    return subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


def _is_swapped(name):
    return name in _SWAPPED or name.startswith("cuda.")


@contextmanager
def using(device, needs_tensorrt=True):
    """For this process and its children."""
    if device == "real":
        if not (_works("tensorrt_gpu", "platform") if needs_tensorrt else _works("cuda", "gpu_name")):
            pytest.skip("there is no NVIDIA GPU" + " with TensorRT" * needs_tensorrt)
        yield
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(STAND_IN)
        patch.setenv("PYTHONPATH", str(STAND_IN), prepend=os.pathsep)
        for name in list(filter(_is_swapped, sys.modules)):
            patch.delitem(sys.modules, name)
        try:
            yield
        finally:
            for name in list(filter(_is_swapped, sys.modules)):
                del sys.modules[name]


def save_harmless_statistics(checkpoint, path):
    """With these, every layer that can be quantised is."""
    statistics = {}
    for name in checkpoint:
        if name.endswith("weight") and "embed" not in name and (weight := checkpoint[name]).ndim == 2:
            ones = np.ones(weight.shape[1], np.float32)
            statistics[name.removesuffix(".weight")] = LayerStatistics(6 * ones, 0 * ones, 1e-15 * ones, 1e-15 * ones)
    save_statistics(statistics, path)
    return path


def graph_of(path):
    return onnx.shape_inference.infer_shapes(onnx.load(path, load_external_data=False), strict_mode=True)
