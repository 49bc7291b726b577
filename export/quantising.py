"""Round a layer's weights for TensorRT, so that the errors fall where calibration found them to matter least.

Weights are [outputs, inputs]. Dividing an input channel by a factor, and multiplying its weights by the same, leaves
the product as it was. A large factor gives those weights finer steps, and takes an outlying input into range.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from edge_models.arrays import Floats
from edge_models.describing.layer_statistics import LayerStatistics

BLOCK = 64
SMALLEST_SCALE = 2.0**-14  # TensorRT refuses zero, and FP16 is coarse below this.
LARGEST_INPUT = 4096
SAMPLE_ROWS = 96
POWERS = np.linspace(0, 1, 9)
CLIPS = (1, 0.93, 0.86, 0.79, 0.72)


@dataclass(frozen=True)
class Rounded:
    steps: NDArray[np.int8]
    scale: Floats  # [outputs] for INT8, [outputs, inputs / BLOCK] for INT4. FP16 holds it exactly.
    input_scale: float | None
    bias: Floats | None
    """Undoes the mean of the error."""
    harm: float
    """The expected divergence of the next token, if this layer alone is rounded."""


Rounding = Callable[[Floats, LayerStatistics, Floats], Rounded]


def smoothing(weight: Floats, measured: LayerStatistics) -> Floats:
    """Factors for INT8, which move a share of each input channel's range into the weights (Xiao et al. 2023)."""
    columns = np.abs(weight).max(axis=0) + 1e-6
    peak = np.maximum(measured.peak, 1e-3 * measured.peak.max())
    return _least_harmful([peak**power / columns ** (1 - power) for power in POWERS], to_int8, weight, measured)


def awareness(weight: Floats, measured: LayerStatistics) -> Floats:
    """Factors for INT4, which enlarge the weights of the channels that matter (Lin et al. 2024)."""
    cost, columns = measured.weight_cost, np.sqrt(np.square(weight).mean(axis=0)) + 1e-6
    trials = [cost ** (power / 2) / columns**evening for power in POWERS[:6] for evening in (0, 0.5, 1)]
    return _least_harmful(trials, to_int4, weight, measured)


def to_int8(weight: Floats, measured: LayerStatistics, factors: Floats) -> Rounded:
    """Weights with a scale for each output, and inputs with one scale for all."""
    scaled = weight * factors
    scale = _storable(np.abs(scaled).max(axis=1) / 127)
    steps = np.rint(scaled / scale[:, None]).clip(-127, 127)
    input_scale = float(_storable((measured.peak / factors).max() / 127))
    harm = _harm(np.square(steps * scale[:, None] - scaled), weight, measured, factors)
    harm += float(measured.input_cost @ np.square(input_scale * factors)) / 12
    return Rounded(steps.astype(np.int8), scale, input_scale, None, harm)


def to_int4(weight: Floats, measured: LayerStatistics, factors: Floats) -> Rounded:
    """Weights only. Each block clips its largest weights if finer steps for the others are worth more."""
    blocks = (weight * factors).reshape(len(weight), -1, BLOCK)
    cost = (measured.weight_cost / np.square(factors)).reshape(-1, BLOCK)
    whole = np.maximum(blocks.max(axis=2) / 7, blocks.min(axis=2) / -8)

    def rounded(scale: Floats) -> tuple[Floats, Floats]:
        steps = np.rint(blocks / scale[..., None]).clip(-8, 7)
        return steps, np.square(steps * scale[..., None] - blocks)

    trials = [_storable(whole * clip) for clip in CLIPS]
    scale = np.choose(np.argmin([np.einsum("obi,bi->ob", rounded(trial)[1], cost) for trial in trials], 0), trials)
    steps, errors = (part.reshape(weight.shape) for part in rounded(scale))
    bias = (weight * factors - steps * scale.repeat(BLOCK, axis=1)) @ (measured.mean / factors)
    return Rounded(steps.astype(np.int8), scale, None, bias, _harm(errors, weight, measured, factors))


def _least_harmful(trials: list[Floats], rounding: Rounding, weight: Floats, measured: LayerStatistics) -> Floats:
    sample = weight[:: max(1, len(weight) // SAMPLE_ROWS)]
    least = np.maximum(measured.peak / LARGEST_INPUT, 1 / 16)
    trials = [np.clip(trial / np.median(trial), least, 256).astype(np.float32) for trial in trials]
    return min(trials, key=lambda factors: rounding(sample, measured, factors).harm)


def _harm(squared_errors: Floats, weight: Floats, measured: LayerStatistics, factors: Floats) -> float:
    shares = squared_errors.sum(axis=0) / np.square(factors) / (np.square(weight).sum() + 1e-30)
    return float(measured.weight_cost @ shares)


def _storable(scale: Floats) -> Floats:
    return np.maximum(scale, SMALLEST_SCALE).astype(np.float16).astype(np.float32)
