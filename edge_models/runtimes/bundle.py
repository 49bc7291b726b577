"""A converted model on disk: its files, and the manifest that vouches for them."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import xxhash

FORMAT_VERSION = 1
EDITION = 2  # Of graphs that are used in the same way. An earlier one is slower, but works.
CONTEXT_TOKENS = 1024
# The two lengths that a TensorRT decoder takes: an image with its prompt, and a token with four guesses.
PREFILL_TOKENS, STEP_TOKENS = 96, 5


class Graphs(NamedTuple):
    vision: str
    decoder: str


MANIFEST = "manifest.json"
GRAPHS = Graphs("vision.onnx", "decoder.onnx")
FP16_GRAPHS = Graphs("vision-fp16.onnx", "decoder-fp16.onnx")
TENSORRT_GRAPHS = {"quantised": GRAPHS, "fp16": FP16_GRAPHS}  # In the order in which they are tried.
ENGINES = ("vision.engine", "decoder.engine")
EMBEDDINGS = "embeddings.npy"
TOKENIZER = "tokenizer.json"
WEIGHTS = {graph: graph.replace(".onnx", ".weights") for graph in (*GRAPHS, *FP16_GRAPHS)}
FILES = (*WEIGHTS, *WEIGHTS.values(), EMBEDDINGS, TOKENIZER)


class BundleError(Exception):
    """The bundle is missing, damaged or of another format version."""


@dataclass(frozen=True)
class Manifest:
    source: str
    revision: str
    target: str
    precision: str
    checksums: dict[str, str]
    format_version: int = FORMAT_VERSION
    statistics: str | None = None
    """The checksum of the calibration that a TensorRT bundle was quantised with."""
    edition: int = 1

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            manifest = cls(**json.loads((folder / MANIFEST).read_bytes()))
            if manifest.format_version != FORMAT_VERSION:
                raise ValueError(f"format version {manifest.format_version}")
        except (OSError, ValueError, TypeError) as error:
            raise BundleError(f"{folder}: {error}") from error
        return manifest

    @property
    def variants(self) -> dict[str, Graphs]:
        """Of a TensorRT bundle. It has no quantised graphs if its checkpoint was never calibrated."""
        return {name: graphs for name, graphs in TENSORRT_GRAPHS.items() if graphs.vision in self.checksums}

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=2) + "\n")


@dataclass(frozen=True)
class Bundle:
    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, folder: Path) -> "Bundle":
        """Check every byte: a damaged weight raises no error later, it just changes what is said."""
        manifest = Manifest.read(folder)
        try:
            if manifest.checksums != checksums(folder):
                raise BundleError(f"{folder}: a file has changed")
        except OSError as error:
            raise BundleError(f"{folder}: {error}") from error
        return cls(folder, manifest)


def checksums(folder: Path) -> dict[str, str]:
    return {name: checksum(folder / name) for name in FILES if (folder / name).exists()}


def checksum(path: Path) -> str:
    digest, block = xxhash.xxh3_64(), memoryview(bytearray(1 << 18))
    with path.open("rb", buffering=0) as file:
        while size := file.readinto(block):
            digest.update(block[:size])
    return digest.hexdigest()


def folder_revision(checkpoint: Path) -> str:
    """Stands for the commit of a checkpoint that is a plain folder: it changes when one of the files does."""
    files = sorted([*checkpoint.glob("*.json"), *checkpoint.glob("*.safetensors")])
    return xxhash.xxh3_64_hexdigest(repr([(f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in files]).encode())
