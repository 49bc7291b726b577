"""Leave out the neurons and attention heads of the vision encoder that calibration found to matter least."""

import numpy as np

from edge_models.arrays import Floats
from edge_models.layer_statistics import LayerStatistics, Statistics
from export.checkpoint import Checkpoint
from export.network import VISION

MAX_HARM = 2e-6  # For each neuron that is left out.
HEAD_COST = 340  # A head takes as much time as this many neurons.
NEURON_MULTIPLE = 32


class PrunedCheckpoint(Checkpoint):
    """What a part that is left out gave on average moves into the bias of the layer after it."""

    def __init__(self, whole: Checkpoint, statistics: Statistics) -> None:
        super().__init__(whole.folder, whole.source, whole.revision)
        self._rows: dict[str, np.ndarray] = {}
        self._columns: dict[str, tuple[np.ndarray, LayerStatistics]] = {}
        for layer in range(self.config.vision.layers):
            mlp, attention = (f"{VISION}.encoder.layers.{layer}.{part}" for part in ("mlp", "self_attn"))
            harms = _harms(whole[f"{mlp}.fc2.weight"], statistics[f"{mlp}.fc2"])
            count = (int((harms > MAX_HARM).sum()) // NEURON_MULTIPLE + 1) * NEURON_MULTIPLE
            self._keep(np.sort(np.argsort(harms)[-count:]), [f"{mlp}.fc1"], f"{mlp}.fc2", statistics)
            harms = _harms(whole[f"{attention}.out_proj.weight"], statistics[f"{attention}.out_proj"])
            harms = harms.reshape(self.config.vision.heads, -1).sum(axis=1)
            heads = (harms > HEAD_COST * MAX_HARM) | (harms == harms.max())
            channels = np.flatnonzero(heads.repeat(self.config.vision.head_size))
            self._keep(channels, [f"{attention}.{part}_proj" for part in "qkv"], f"{attention}.out_proj", statistics)

    def __getitem__(self, name: str) -> Floats:
        array, (layer, _, kind) = super().__getitem__(name), name.rpartition(".")
        if layer in self._rows:
            return array[self._rows[layer]]
        if layer not in self._columns:
            return array
        kept, measured = self._columns[layer]
        if kind == "weight":
            return array[:, kept]
        return array + np.delete(super().__getitem__(f"{layer}.weight"), kept, axis=1) @ np.delete(measured.mean, kept)

    def _keep(self, channels: np.ndarray, makers: list[str], user: str, statistics: Statistics) -> None:
        self._rows |= dict.fromkeys(makers, channels)
        self._columns[user] = channels, statistics[user]


def _harms(weight: Floats, measured: LayerStatistics) -> Floats:
    squares = np.square(weight).sum(axis=0)
    return np.asarray(measured.weight_cost * squares / squares.sum(), np.float32)
