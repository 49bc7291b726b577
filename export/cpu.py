"""The operators of the CPU target: ONNX Runtime's fused kernels, in INT8 or FP32."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from edge_models.arrays import Floats
from edge_models.runtimes.bundle import CONTEXT_TOKENS
from export.checkpoint import Stack
from export.graph import Graph
from export.merging import SHARES_KEPT, Merger
from export.network import VISION, Layer, Operators, rotary_angles

MIXED_CHANNELS = 32


class CpuOperators(Operators):
    """Full precision: the reference that the quantised model is measured against."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._cache_inputs: list[str] = []
        self._attention_bias: list[str] = []

    def linear(self, x: str, name: str, weight: Floats, bias: Floats | None = None) -> str:
        y = self.graph.op("MatMul", x, weight.T)
        return y if bias is None else self.graph.op("Add", y, bias)

    def layer_norm(self, x: str, gain: Floats, bias: Floats, epsilon: float) -> str:
        return self.graph.op("LayerNormalization", x, gain, bias, epsilon=epsilon)

    def rms_norm(self, x: str, gain: Floats, epsilon: float) -> str:
        return self.graph.op("SimplifiedLayerNormalization", x, gain, epsilon=epsilon)

    def attention(self, query: str, key: str, value: str, stack: Stack) -> str:
        inputs = [query, key, value, *self._attention_bias]
        return self.graph.op("com.microsoft.MultiHeadAttention", *inputs, num_heads=stack.heads)

    def open_cache(self, stack: Stack, rope_theta: float) -> None:
        angles = rotary_angles(stack, rope_theta, CONTEXT_TOKENS)
        self._cache_inputs = [
            self.graph.input("last_position", np.int32, [1]),
            self.graph.input("length", np.int32, []),
            self.graph.constant(np.cos(angles).astype(np.float32)),
            self.graph.constant(np.sin(angles).astype(np.float32)),
        ]

    def cached_attention(self, qkv: str, layer: int, stack: Stack) -> str:
        graph, shape = self.graph, [1, stack.kv_heads, CONTEXT_TOKENS, stack.head_size]
        past = [graph.input(f"past_{part}{layer}", np.float32, shape) for part in "kv"]
        present = [graph.output(f"present_{part}{layer}", np.float32, shape) for part in "kv"]
        y = graph.new_name()
        graph.node(
            "com.microsoft.GroupQueryAttention",
            [qkv, "", "", *past, *self._cache_inputs],
            [y, *present],
            num_heads=stack.heads,
            kv_num_heads=stack.kv_heads,
            do_rotary=1,
        )
        return y


class Int8CpuOperators(CpuOperators):
    """Weights have one scale per output; activations get theirs as the model runs. Like tokens are merged."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self._mixed: dict[str, str] = {}

    def linear(self, x: str, name: str, weight: Floats, bias: Floats | None = None) -> str:
        if self.needs_mixing(name):
            x, weight = self._mix_channels(x, weight)
        steps, scale = quantise(weight)
        optional: list[str | Floats] = [] if bias is None else ["", bias]
        return self.graph.op("com.microsoft.DynamicQuantizeMatMul", x, steps.T, scale, *optional)

    def vision_layers(self, x: str, layers: Sequence[Layer], patches: int, stack: Stack) -> str:
        if not (shares := SHARES_KEPT.get(stack.layers)):
            return super().vision_layers(x, layers, patches, stack)
        merger = Merger(self.graph, patches, stack.width)
        for number, layer in enumerate(layers):
            if number in shares:
                x = merger.merge(x, keep=2 * round(shares[number] * patches / 2))
                self._attention_bias = ["", "", merger.attention_bias()]  # After two inputs that are not used.
            x = layer(x)
        return merger.spread(x)

    def needs_mixing(self, name: str) -> bool:
        """In the vision encoder only the layer after GELU gains enough to pay for the mixing."""
        return not name.startswith(VISION) or name.endswith("fc2")

    def _mix_channels(self, x: str, weight: Floats) -> tuple[str, Floats]:
        """Turn input and weights by the same rotation, which leaves their product as it was.

        A few channels are a hundred times larger than the rest, and would set the step size for all of them.
        The rotation shares each one out among its neighbours.
        """
        width = weight.shape[1]
        block = math.gcd(width, MIXED_CHANNELS)
        rotation = hadamard(block)
        if x not in self._mixed:
            blocks = self.graph.op("MatMul", self.graph.reshape(x, -1, block), rotation)
            self._mixed[x] = self.graph.reshape(blocks, 1, -1, width)
        return self._mixed[x], (weight.reshape(-1, block) @ rotation).reshape(weight.shape)


def hadamard(size: int) -> Floats:
    """An orthogonal matrix whose entries all have one magnitude. The size is a power of two."""
    matrix = np.ones((1, 1))
    while len(matrix) < size:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return (matrix / math.sqrt(size)).astype(np.float32)


def quantise(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Round [outputs, inputs] to steps, with a scale for each output.

    Processors with AVX2 but no VNNI add each neighbouring pair of products in 16 bits, with activations up to 255.
    So the sum of a pair of weights, and not only each weight, must stay within 128.
    """
    pairs = weight[:, :-1:2] + weight[:, 1::2]
    largest = np.maximum(np.abs(weight).max(axis=1), np.abs(pairs).max(axis=1))
    scale = (np.maximum(largest, 1e-12) / 127).astype(np.float32)
    return np.rint(weight / scale[:, None]).astype(np.int8), scale
