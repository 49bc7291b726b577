"""A converted model on disk: its files, and a manifest with their checksums."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from enum import Enum
from pathlib import Path
from typing import NamedTuple

import xxhash

FORMAT_VERSION = 1
EDITION = 2  # Of the captioner's graphs. An earlier one is slower, but works.
CONTEXT_TOKENS = 1024
# The two lengths that a TensorRT decoder takes: an image with its prompt, and a token with four guesses.
PREFILL_TOKENS, STEP_TOKENS = 96, 5


class Graphs(NamedTuple):
    vision: str
    decoder: str


MANIFEST = "manifest.json"
CHECKSUMS = "checksums.json"  # What the first release wrote for Whisper and Piper, in place of a manifest.
GRAPHS = Graphs("vision.onnx", "decoder.onnx")
FP16_GRAPHS = Graphs("vision-fp16.onnx", "decoder-fp16.onnx")
TENSORRT_GRAPHS = {"quantised": GRAPHS, "fp16": FP16_GRAPHS}  # In the order in which they are tried.
ENGINES = ("vision.engine", "decoder.engine")
EMBEDDINGS = "embeddings.npy"
TOKENIZER = "tokenizer.json"
WEIGHTS = {graph: graph.replace(".onnx", ".weights") for graph in (*GRAPHS, *FP16_GRAPHS)}
FILES = (*WEIGHTS, *WEIGHTS.values(), EMBEDDINGS, TOKENIZER)


class Fault(Enum):
    MISSING = "missing"
    UNREADABLE = "unreadable"
    DAMAGED = "damaged"
    NEWER = "newer"


class BundleError(Exception):
    def __init__(self, file: Path, fault: Fault) -> None:
        super().__init__(file, fault)
        self.file, self.fault = file, fault


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise BundleError(file, Fault.MISSING) from error
    except OSError as error:
        raise BundleError(file, Fault.UNREADABLE) from error
    except (ValueError, TypeError, KeyError) as error:
        raise BundleError(file, Fault.DAMAGED) from error


@dataclass(frozen=True)
class Manifest:
    source: str
    revision: str
    target: str
    precision: str
    checksums: dict[str, str] = field(default_factory=dict)
    format_version: int = FORMAT_VERSION
    statistics: str | None = None
    """The checksum of the calibration that a TensorRT bundle was quantised with."""
    edition: int = 1

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        with _reading(folder / MANIFEST):
            has_only_checksums = not (folder / MANIFEST).exists() and (folder / CHECKSUMS).exists()
        with _reading(file := folder / (CHECKSUMS if has_only_checksums else MANIFEST)):
            fields = json.loads(file.read_bytes())
            if not has_only_checksums and fields["format_version"] > FORMAT_VERSION:
                raise BundleError(file, Fault.NEWER)
            manifest = cls("", "", "cpu", "", checksums=fields) if has_only_checksums else cls(**fields)
        if not (manifest.checksums and isinstance(manifest.checksums, dict) and isinstance(manifest.edition, int)):
            raise BundleError(file, Fault.DAMAGED)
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
        manifest = Manifest.read(folder)
        check_files(folder, manifest.checksums)
        return cls(folder, manifest)


def check_files(folder: Path, checksums: dict[str, str]) -> None:
    """Check every byte: a damaged weight raises no error later, it just changes what is said.

    Files that are not listed, such as a file manager leaves, do not matter.
    """
    for name, expected in checksums.items():
        with _reading(file := folder / name):
            if checksum(file) != expected:
                raise BundleError(file, Fault.DAMAGED)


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
