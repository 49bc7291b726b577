"""Convert a Whisper checkpoint into CTranslate2's INT8 format, without torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from edge_models.runtimes.bundle import TOKENIZER


def convert_whisper(checkpoint: Path, out: Path) -> None:
    config, generation = (
        json.loads((checkpoint / name).read_bytes()) for name in ("config.json", "generation_config.json")
    )
    weights = load_file(checkpoint / "model.safetensors")

    def fill(spec: Any, *names: str) -> None:
        """Several layers become one. Whisper's keys have no bias."""
        parts = [weights[f"model.{name}.weight"] for name in names]
        biases = [weights.get(f"model.{n}.bias", np.zeros(len(w), w.dtype)) for n, w in zip(names, parts, strict=True)]
        fields = ("gamma", "beta") if hasattr(spec, "gamma") else ("weight", "bias")
        for attribute, arrays in zip(fields, (parts, biases), strict=True):
            setattr(spec, attribute, np.concatenate(arrays))

    def fill_attention(spec: Any, name: str, *groups: str) -> None:
        fill(spec.layer_norm, f"{name}_layer_norm")
        for linear, group in zip(spec.linear, groups, strict=True):
            fill(linear, *(f"{name}.{part}_proj" for part in group.split()))

    spec = WhisperSpec(
        *(config[f"{s}_{size}"] for s in ("encoder", "decoder") for size in ("layers", "attention_heads"))
    )
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights[f"model.{side}.embed_positions.weight"]
        fill(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            fill_attention(layer.self_attention, f"{name}.self_attn", "q k v", "out")
            if side == "decoder":
                fill_attention(layer.attention, f"{name}.encoder_attn", "q", "k v", "out")
            fill(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            fill(layer.ffn.linear_0, f"{name}.fc1")
            fill(layer.ffn.linear_1, f"{name}.fc2")
    fill(spec.encoder.conv1, "encoder.conv1")
    fill(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["model.decoder.embed_tokens.weight"]

    tokenizer = Tokenizer.from_file(str(checkpoint / TOKENIZER))
    spec.register_vocabulary([tokenizer.id_to_token(n) for n in range(config["vocab_size"])])
    spec.config.suppress_ids, spec.config.suppress_ids_begin = (
        generation[key] for key in ("suppress_tokens", "begin_suppress_tokens")
    )
    spec.config.lang_ids, spec.config.alignment_heads = sorted(generation["lang_to_id"].values()), []
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(out))
    shutil.copyfile(checkpoint / TOKENIZER, out / TOKENIZER)  # Without it, faster-whisper would ask the hub for one.
