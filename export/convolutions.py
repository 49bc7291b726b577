"""The operators of a ResNet: in floating point for any target, and in INT8 for the CPU."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import DTypeLike
from onnx import TensorProto, helper

from edge_models.arrays import Floats
from export.graph import Graph

MID_GREY = 116
"""Pixels are counted from this, so that a picture is padded with it."""

Ranges = Mapping[str, tuple[float, float]]
"""The least and the greatest value of each layer's output."""


@dataclass(frozen=True)
class Kernel:
    name: str
    weight: Floats  # [outputs, inputs, rows, columns]
    bias: Floats
    stride: int = 1

    @property
    def attributes(self) -> dict[str, list[int]]:
        return {"strides": [self.stride] * 2, "pads": [self.weight.shape[2] // 2] * 4}


class Convolutions(Protocol):
    """Values are [1, channels, rows, columns], of the target's own type between `enter` and `leave`."""

    def enter(self, pixels: str) -> str: ...

    def convolve(self, x: str, kernel: Kernel, relu: bool) -> str: ...

    def pool(self, x: str) -> str: ...

    def add_relu(self, x: str, y: str, name: str) -> str: ...

    def leave(self, x: str) -> str:
        """As FP32."""


_POOLING: dict[str, Any] = {"kernel_shape": [3, 3], "strides": [2, 2], "pads": [1, 1, 1, 1]}


class FloatConvolutions(Convolutions):
    """Standard operators: FP16 for TensorRT, and FP32 to measure the ranges."""

    def __init__(self, graph: Graph, dtype: DTypeLike) -> None:
        self._graph, self._dtype = graph, np.dtype(dtype)
        self.outputs: dict[str, str] = {}
        """By the layer's name."""

    def enter(self, pixels: str) -> str:
        x = self._graph.op("Cast", pixels, to=helper.np_dtype_to_tensor_dtype(self._dtype))
        return self._graph.op("Sub", x, np.array(MID_GREY, self._dtype))

    def convolve(self, x: str, kernel: Kernel, relu: bool) -> str:
        weight, bias = kernel.weight.astype(self._dtype), kernel.bias.astype(self._dtype)
        y = self._graph.op("Conv", x, weight, bias, **kernel.attributes)
        self.outputs[kernel.name] = self._graph.op("Relu", y) if relu else y
        return self.outputs[kernel.name]

    def pool(self, x: str) -> str:
        return self._graph.op("MaxPool", x, **_POOLING)

    def add_relu(self, x: str, y: str, name: str) -> str:
        self.outputs[name] = self._graph.op("Relu", self._graph.op("Add", x, y))
        return self.outputs[name]

    def leave(self, x: str) -> str:
        return self._graph.op("Cast", x, to=TensorProto.FLOAT)


class Int8Convolutions(Convolutions):
    """Values stay bytes from layer to layer. A range that starts at zero does the work of ReLU."""

    def __init__(self, graph: Graph, ranges: Ranges) -> None:
        self._graph, self._ranges = graph, ranges
        self._steps: dict[str, tuple[Any, Any]] = {}  # Each value's scale and zero point.

    def enter(self, pixels: str) -> str:
        self._steps[pixels] = np.array(1, np.float32), np.array(MID_GREY, np.uint8)
        return pixels

    def convolve(self, x: str, kernel: Kernel, relu: bool) -> str:
        in_scale, in_zero = self._steps[x]
        # AVX2 adds pairs of products in 16 bits. Bright pixels would overflow that; values after ReLU are mostly small.
        largest_step = 63 if in_zero else 127
        # A dead channel's weights are so small that its bias would not fit into 32 bits.
        least_scale = np.maximum(np.abs(kernel.bias) / in_scale / 2**30, 1e-12)
        scale = np.maximum(np.abs(kernel.weight).max(axis=(1, 2, 3)) / largest_step, least_scale).astype(np.float32)
        weight = np.rint(kernel.weight / scale[:, None, None, None]).astype(np.int8)
        bias = np.rint(kernel.bias / scale / in_scale).astype(np.int32)
        out = self._steps_for(kernel.name)
        inputs = [x, in_scale, in_zero, weight, scale, np.zeros(len(scale), np.int8), *out, bias]
        self._steps[y := self._graph.op("QLinearConv", *inputs, **kernel.attributes)] = out
        return y

    def pool(self, x: str) -> str:
        self._steps[y := self._graph.op("MaxPool", x, **_POOLING)] = self._steps[x]
        return y

    def add_relu(self, x: str, y: str, name: str) -> str:
        out = self._steps_for(name)
        total = self._graph.op("com.microsoft.QLinearAdd", x, *self._steps[x], y, *self._steps[y], *out)
        self._steps[total] = out
        return total

    def leave(self, x: str) -> str:
        return self._graph.op("DequantizeLinear", x, *self._steps[x])

    def _steps_for(self, name: str) -> tuple[Any, Any]:
        least, greatest = min(self._ranges[name][0], 0), self._ranges[name][1]
        scale = (greatest - least) / 255
        return np.array(scale, np.float32), np.array(round(-least / scale), np.uint8)
