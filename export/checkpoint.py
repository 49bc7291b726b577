"""Read the sizes and weights of a SmolVLM-family checkpoint, without torch."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  Importing it teaches NumPy, and so safetensors, to read bfloat16.
import numpy as np
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from edge_models.arrays import Floats
from edge_models.runtimes.bundle import TOKENIZER, folder_revision
from export.errors import CheckpointError

INDEX = "model.safetensors.index.json"

# A config leaves out every value that equals the default of its class in Transformers.
VISION_DEFAULTS = {
    "hidden_size": 1152,
    "num_hidden_layers": 12,
    "num_attention_heads": 16,
    "image_size": 224,
    "patch_size": 32,
    "layer_norm_eps": 1e-6,
    "hidden_act": "gelu_pytorch_tanh",
}
TEXT_DEFAULTS = {
    "hidden_size": 4096,
    "num_hidden_layers": 32,
    "num_attention_heads": 32,
    "rms_norm_eps": 1e-6,
    "rope_theta": 10000.0,
    "hidden_act": "silu",
}


@dataclass(frozen=True)
class Stack:
    """The sizes of one stack of transformer layers."""

    layers: int
    width: int
    heads: int
    kv_heads: int
    head_size: int
    norm_epsilon: float


def _stack(config: dict[str, Any], epsilon_key: str) -> Stack:
    width, heads = config["hidden_size"], config["num_attention_heads"]
    return Stack(
        layers=config["num_hidden_layers"],
        width=width,
        heads=heads,
        kv_heads=config.get("num_key_value_heads") or heads,
        head_size=config.get("head_dim") or width // heads,
        norm_epsilon=config[epsilon_key],
    )


@dataclass(frozen=True)
class Config:
    vision: Stack
    text: Stack
    image_px: int
    patch_px: int
    scale_factor: int
    rope_theta: float


def read_config(folder: Path) -> Config:
    try:
        config = json.loads((folder / "config.json").read_bytes())
        if config["model_type"] not in ("smolvlm", "idefics3"):
            raise ValueError(f"the model type is {config['model_type']}")
        vision, text = VISION_DEFAULTS | config["vision_config"], TEXT_DEFAULTS | config["text_config"]
        rope = text.get("rope_parameters") or text.get("rope_scaling") or {}
        variant = (vision["hidden_act"], text["hidden_act"], rope.get("rope_type", "default"))
        if variant != ("gelu_pytorch_tanh", "silu", "default"):
            raise ValueError(f"unknown activations or positions: {variant}")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CheckpointError(f"{folder}: {error!r}") from error
    return Config(
        vision=_stack(vision, "layer_norm_eps"),
        text=_stack(text, "rms_norm_eps"),
        image_px=vision["image_size"],
        patch_px=vision["patch_size"],
        scale_factor=config.get("scale_factor", 2),
        rope_theta=rope.get("rope_theta", text["rope_theta"]),
    )


class Checkpoint:
    """A folder with `config.json`, `tokenizer.json` and one or more safetensors files."""

    def __init__(self, folder: Path, source: str, revision: str) -> None:
        self.folder, self.source, self.revision = folder, source, revision
        self.config = read_config(folder)
        try:
            Tokenizer.from_file(str(folder / TOKENIZER))
            files = {"model.safetensors"}
            if (folder / INDEX).exists():
                files = set(json.loads((folder / INDEX).read_bytes())["weight_map"].values())
            self._files = {name: folder / file for file in files for name in _names(folder / file)}
        except Exception as error:  # The tokenizers library raises nothing more specific.
            raise CheckpointError(f"{folder}: {error!r}") from error

    @classmethod
    def from_folder(cls, folder: Path) -> "Checkpoint":
        return cls(folder, str(folder.resolve()), folder_revision(folder))

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def optional(self, name: str) -> Floats | None:
        return self[name] if name in self._files else None

    def __getitem__(self, name: str) -> Floats:
        if name not in self._files:
            raise CheckpointError(f"{self.folder} has no weight called {name}")
        # Opened anew each time: pages of a file that stays mapped add up to the whole checkpoint.
        with safe_open(self._files[name], "np") as weights:
            return np.asarray(weights.get_tensor(name), np.float32)


class SiglipCheckpoint(Checkpoint):
    """The image tower of a SigLIP model of the base size, under the names that it has inside SmolVLM."""

    def __init__(self, weights: Path) -> None:
        self.folder = weights.parent
        stack = Stack(layers=12, width=768, heads=12, kv_heads=12, head_size=64, norm_epsilon=1e-6)
        self.config = Config(vision=stack, text=stack, image_px=224, patch_px=16, scale_factor=1, rope_theta=0)
        try:
            self._files = dict.fromkeys(_names(weights), weights)
        except (OSError, SafetensorError) as error:
            raise CheckpointError(f"{weights}: {error!r}") from error

    def optional(self, name: str) -> Floats | None:
        return super().optional(name.removeprefix("model."))

    def __getitem__(self, name: str) -> Floats:
        return super().__getitem__(name.removeprefix("model."))


def _names(file: Path) -> list[str]:
    with safe_open(file, "np") as weights:
        return list(weights.keys())
