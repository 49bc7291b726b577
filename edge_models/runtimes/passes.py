"""Feed any number of tokens to a decoder that takes only two lengths. Fixed shapes are what a CUDA graph needs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edge_models.arrays import Floats
from edge_models.runtimes.bundle import CONTEXT_TOKENS, PREFILL_TOKENS, STEP_TOKENS

Inputs = dict[str, NDArray[Any]]
Pass = Callable[[Inputs, int, int], Floats]
"""Given the padded inputs, their position and how many are no padding: keeps their rows, and returns the logits."""


def decode_in_passes(run: Pass, vectors: Floats, position: int, last: int) -> Floats:
    if position + len(vectors) > CONTEXT_TOKENS:
        raise ValueError(f"{position + len(vectors)} tokens do not fit into the cache")
    logits, start = [], 0
    while start < len(vectors):
        first_wanted = max(start, len(vectors) - last)
        end = min(len(vectors), start + PREFILL_TOKENS, first_wanted + STEP_TOKENS)
        tokens = STEP_TOKENS if end - start <= STEP_TOKENS else PREFILL_TOKENS
        picked = np.minimum(np.arange(STEP_TOKENS, dtype=np.int64) + first_wanted - start, tokens - 1)
        inputs = {
            "vectors": vectors[np.minimum(np.arange(start, start + tokens), end - 1)][None],  # Padded with the last.
            "positions": np.arange(position + start, position + start + tokens, dtype=np.int32),
            "rows": picked,
        }
        logits.append(run(inputs, position + start, end - start)[: max(0, end - first_wanted)].copy())
        start = end
    return np.concatenate(logits)
