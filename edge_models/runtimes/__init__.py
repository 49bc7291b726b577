"""What the decoding loop needs from a back end."""

from typing import Protocol

from edge_models.arrays import Floats, Pixels


class GpuError(Exception):
    """CUDA or TensorRT failed, or an engine gave numbers that cannot be right."""


class Runtime(Protocol):
    tile_px: int

    def see(self, tile: Pixels) -> Floats:
        """Turn a square tile into image tokens, [tokens, width]."""

    def decode(self, vectors: Floats, position: int, last: int = 1) -> Floats:
        """Put [tokens, width] into the cache at `position`, forgetting all after it.

        Return [last, vocabulary]: the logits of what follows each of the `last` tokens.
        """
