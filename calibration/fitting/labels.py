"""Embed the descriptions of what can be held up, with SigLIP 2's text tower."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import click
import numpy as np
import tomlkit
import torch
from transformers import AutoTokenizer, SiglipTextModel

from edge_models.arrays import Floats
from edge_models.spotting.image_encoder import SOURCE
from edge_models.spotting.labels import Labels, save_labels

TEMPLATE = "a photo of {}."
TOKENS = 64  # It was trained on text padded to this length, and reads its result at the last place.


class TextEncoder:
    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(SOURCE)
        self._model = SiglipTextModel.from_pretrained(SOURCE).requires_grad_(False)

    def embed(self, descriptions: Sequence[str]) -> Floats:
        texts = [TEMPLATE.format(description).lower() for description in descriptions]
        ids = self._tokenizer(texts, padding="max_length", max_length=TOKENS, return_tensors="pt").input_ids
        return np.asarray(torch.nn.functional.normalize(self._model(input_ids=ids).pooler_output))


@click.command()
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def main(out: Path) -> None:
    """Write the embedded labels to the file OUT."""
    described = tomlkit.parse((files("calibration.fitting") / "label_descriptions.toml").read_bytes()).unwrap()
    encoder, groups = TextEncoder(), {}
    for group, labels in described.items():
        names = np.array([name for name, descriptions in labels.items() for _ in descriptions])
        groups[group] = Labels(names, np.concatenate([encoder.embed(descriptions) for descriptions in labels.values()]))
    save_labels(groups, out)


if __name__ == "__main__":
    main()
