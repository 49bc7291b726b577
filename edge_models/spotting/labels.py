"""Labels that were embedded ahead of time, so that a picture can be held against them without the text tower."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from edge_models.archives import opened_arrays, save_arrays
from edge_models.arrays import Floats

FORMAT_VERSION = 1
SHARPNESS = 112.7  # What SigLIP 2 learnt to multiply a cosine by, to make it a logarithm of odds.


class LabelsFileError(Exception):
    """The file is damaged, or of a newer format."""


@dataclass(frozen=True, eq=False)
class Labels:
    names: NDArray[np.str_]
    """One for each description. A label has several."""
    embeddings: Floats  # [descriptions, width], each of unit length

    def chances(self, embedding: Floats) -> dict[str, float]:
        """They add up to one. Each label is judged by the description that suits the picture best."""
        cosines = self.embeddings @ embedding
        odds = np.exp(SHARPNESS * (cosines - cosines.max()))
        best = {str(name): float(odds[self.names == name].max()) for name in np.unique(self.names)}
        total = sum(best.values())
        return {name: value / total for name, value in best.items()}


def save_labels(groups: Mapping[str, Labels], path: Path) -> None:
    """A byte a number. Only a row's direction matters, so its scale is not kept."""
    arrays: dict[str, NDArray[np.generic]] = {}
    for group, labels in groups.items():
        steps = 127 * labels.embeddings / np.abs(labels.embeddings).max(axis=1, keepdims=True)
        arrays |= {f"{group}_names": labels.names, f"{group}_steps": np.rint(steps).astype(np.int8)}
    save_arrays(path, FORMAT_VERSION, **arrays)


@cache
def shipped_labels(group: str) -> Labels:
    with opened_arrays(Path(str(files("assets") / "labels.npz")), FORMAT_VERSION, LabelsFileError) as file:
        steps = file[f"{group}_steps"].astype(np.float32)
        return Labels(file[f"{group}_names"], steps / np.linalg.norm(steps, axis=1, keepdims=True))
