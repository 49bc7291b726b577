from pathlib import Path

import numpy as np
import pytest
import torch
from skimage import data
from transformers import SiglipVisionModel

from calibration.fitting.labels import TextEncoder
from edge_models.imaging.photo import load_photo
from edge_models.imaging.resizing import READING_PX, resized
from edge_models.spotting.held_up import HeldKind, HeldUp, what_is_held_up
from edge_models.spotting.image_encoder import SOURCE
from edge_models.spotting.labels import shipped_labels
from export.errors import CheckpointError
from export.siglip import convert_image_encoder

PICTURES = Path(__file__).parents[1] / "pictures"


def sample(name):
    picture = getattr(data, name)()
    return np.dstack([picture] * 3) if picture.ndim == 2 else picture


def test_embeddings_match_transformers(models):
    tiles = np.stack([resized(sample(name), 224, 224) for name in ("astronaut", "coffee", "page")])
    reference = SiglipVisionModel.from_pretrained(SOURCE).requires_grad_(False)
    pooled = reference(pixel_values=torch.tensor(tiles / 127.5 - 1).float().permute(0, 3, 1, 2)).pooler_output
    for tile, expected in zip(tiles, torch.nn.functional.normalize(pooled).numpy(), strict=True):
        embedding = models.image_encoder.embed(tile)
        assert np.linalg.norm(embedding) == pytest.approx(1, abs=1e-4)
        assert embedding @ expected > 0.99


def test_the_command_remakes_the_shipped_labels():
    assert TextEncoder().embed(["a printed page of text"])[0] @ shipped_labels("kinds").embeddings[0] > 0.998


def test_a_damaged_checkpoint_is_refused(tmp_path):
    (weights := tmp_path / "model.safetensors").write_bytes(b"not weights")
    with pytest.raises(CheckpointError):
        convert_image_encoder(weights, tmp_path)


@pytest.mark.parametrize("name", ["astronaut", "chelsea", "coffee", "rocket", "camera", "brick", "grass"])
def test_nothing_is_held_up_in_an_ordinary_photo(models, name):
    assert what_is_held_up(models.image_encoder.embed(sample(name))) is None


@pytest.mark.parametrize("shape", [(1, 1), (2, 3), (40, 20000)])
def test_nothing_is_held_up_in_a_blank_of_any_shape(models, shape):
    assert what_is_held_up(models.image_encoder.embed(np.zeros((*shape, 3), np.uint8))) is None


@pytest.mark.parametrize(("name", "kind"), [("coins", HeldKind.COINS), ("page", HeldKind.PAGE)])
def test_photographed_things_are_named(models, name, kind):
    assert what_is_held_up(models.image_encoder.embed(sample(name))) == HeldUp(kind, clear=True)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("bill", HeldKind.BILL),
        ("envelope", HeldKind.ENVELOPE),
        ("letter1", HeldKind.LETTER),
        ("menu", HeldKind.MENU),
        ("pills", HeldKind.MEDICINE),
        ("thermostat", HeldKind.DISPLAY),
    ],
)
def test_drawn_things_are_named(models, name, kind):
    held = what_is_held_up(models.image_encoder.embed(load_photo(PICTURES / f"{name}.jpg", READING_PX)))
    assert held.clear
    assert held.kind.is_a(kind)
