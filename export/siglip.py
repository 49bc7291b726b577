"""Convert SigLIP 2's image tower to INT8 for the CPU. The text tower, most of the checkpoint, is left out."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from edge_models.arrays import Floats
from edge_models.spotting.image_encoder import GRAPH
from export.checkpoint import SiglipCheckpoint, Stack
from export.cpu import CpuOperators, Int8CpuOperators
from export.graph import Graph
from export.network import Layer, write_image_embedding


class EmbeddingOperators(Int8CpuOperators):
    """Embeddings are told apart by hundredths of a cosine, so these round with more care than the captioner's."""

    def linear(self, x: str, name: str, weight: Floats, bias: Floats | None = None) -> str:
        if name.endswith("patch_embedding"):
            return CpuOperators.linear(self, x, name, weight, bias)
        if not name.endswith("fc2") or bias is None:
            return super().linear(x, name, weight, bias)
        # A few tokens are far larger than the rest, and would set the step size for all. So each is scaled on its own.
        op = self.graph.op
        lengths = op("Add", op("ReduceL2", x, np.array([-1])), np.array(1e-6, np.float32))
        return op("Add", op("Mul", super().linear(op("Div", x, lengths), name, weight), lengths), bias)

    def vision_layers(self, x: str, layers: Sequence[Layer], patches: int, stack: Stack) -> str:
        """Its tokens are few, so none is merged."""
        return CpuOperators.vision_layers(self, x, layers, patches, stack)

    def needs_mixing(self, name: str) -> bool:
        return True


def convert_image_encoder(weights: Path, folder: Path) -> None:
    """Write the graph and its weights into the folder, from the checkpoint's `model.safetensors`."""
    graph = Graph(folder / GRAPH)
    write_image_embedding(EmbeddingOperators(graph), SiglipCheckpoint(weights))
    graph.save()
