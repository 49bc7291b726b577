"""What calibration measured at the input of each linear layer, and the file that holds it."""

from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from edge_models.archives import opened_arrays, save_arrays
from edge_models.arrays import Floats

FORMAT_VERSION = 1
STEPS_PER_OCTAVE = 8  # Stored as rounded logarithms, which is precise enough and a third of the size.
FLOOR = 2.0**-80


class StatisticsFileError(Exception):
    """The file is damaged, or of a newer format."""


@dataclass(frozen=True, eq=False)
class LayerStatistics:
    """A figure for each input channel.

    A cost is the harm of a small error in that channel: how far it moves the model's choice of the next token,
    as a Kullback-Leibler divergence.
    """

    peak: Floats
    mean: Floats
    """What the weights' errors do to this much of the input is known, so a bias can undo it."""
    weight_cost: Floats
    """For each unit of squared error in the channel's weights, as a share of the square of all the layer's weights."""
    input_cost: Floats
    """For each unit of variance of the error in the channel's input."""

    def __add__(self, other: "LayerStatistics") -> "LayerStatistics":
        """Of two layers with one input."""
        mean = np.average([self.mean, other.mean], 0, [self.weight_cost.sum(), other.weight_cost.sum()])
        return LayerStatistics(
            self.peak, mean, self.weight_cost + other.weight_cost, self.input_cost + other.input_cost
        )


Statistics = dict[str, LayerStatistics]


def save_statistics(statistics: Statistics, path: Path) -> None:
    """Replace the file in one step."""
    rows = np.concatenate([astuple(layer) for layer in statistics.values()], axis=1)
    steps = np.rint(np.log2(np.maximum(np.abs(rows), FLOOR)) * STEPS_PER_OCTAVE).astype(np.int16)
    high, low = np.divmod(steps, 256)  # Apart, they compress better.
    save_arrays(
        path,
        FORMAT_VERSION,
        names=list(statistics),
        ends=np.cumsum([len(layer.peak) for layer in statistics.values()]),
        high=high.astype(np.int8),
        low=low.astype(np.uint8),
        negative=np.packbits(rows < 0, axis=1),
    )


def load_statistics(path: Path) -> Statistics:
    with opened_arrays(path, FORMAT_VERSION, StatisticsFileError) as file:
        sizes = np.exp2((256.0 * file["high"] + file["low"]) / STEPS_PER_OCTAVE)
        rows = np.where(np.unpackbits(file["negative"], axis=1, count=sizes.shape[1]), -sizes, sizes)
        layers = np.split(rows.astype(np.float32), file["ends"][:-1], axis=1)
        return {str(name): LayerStatistics(*rows) for name, rows in zip(file["names"], layers, strict=True)}
