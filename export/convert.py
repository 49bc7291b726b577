"""Convert a checkpoint into a bundle, which appears whole or not at all."""

import errno
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from filelock import FileLock
from tokenizers import Tokenizer

from edge_models.describing.layer_statistics import load_statistics
from edge_models.describing.vocabulary import Vocabulary
from edge_models.runtimes import bundle
from export import network
from export.checkpoint import Checkpoint
from export.cpu import CpuOperators, Int8CpuOperators
from export.gpu import GpuOperators, QuantisedGpuOperators
from export.graph import Graph

MakeOperators = Callable[[Graph], network.Operators]
CPU_OPERATORS: dict[str, MakeOperators] = {"int8": Int8CpuOperators, "fp32": CpuOperators}


def convert(checkpoint: Checkpoint, out: Path, precision: str = "int8") -> None:
    """Write a CPU bundle at `out`. An earlier bundle there is replaced; any other file raises FileExistsError."""
    with _replacing(out) as folder:
        _write_graphs(checkpoint, folder, bundle.GRAPHS, CPU_OPERATORS[precision])
        _finish(checkpoint, folder, "cpu", precision)


def convert_for_tensorrt(checkpoint: Checkpoint, out: Path, statistics: Path | None) -> None:
    """Likewise, with FP16 graphs and, given a file of statistics, quantised ones."""
    with _replacing(out) as folder:
        if statistics:
            quantised = partial(QuantisedGpuOperators, statistics=load_statistics(statistics))
            _write_graphs(checkpoint, folder, bundle.GRAPHS, quantised)
        _write_graphs(checkpoint, folder, bundle.FP16_GRAPHS, GpuOperators)
        _finish(checkpoint, folder, "tensorrt", "quantised" if statistics else "fp16", statistics)


def fingerprint_of(checkpoint: Checkpoint) -> str:
    tokenizer = Tokenizer.from_file(str(checkpoint.folder / bundle.TOKENIZER))
    return Vocabulary(tokenizer, checkpoint[network.EMBEDDINGS]).fingerprint


@contextmanager
def _replacing(out: Path) -> Iterator[Path]:
    out = out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    unfinished = out.with_name(f".{out.name}.partial")
    with FileLock(out.with_name(f".{out.name}.lock")):
        if out.exists() and not {path.name for path in out.iterdir()} <= {bundle.MANIFEST, *bundle.FILES}:
            raise FileExistsError(errno.EEXIST, "holds other files", str(out))
        shutil.rmtree(unfinished, ignore_errors=True)  # Left by a conversion that was killed.
        try:
            unfinished.mkdir()
            yield unfinished
            shutil.rmtree(out, ignore_errors=True)
            unfinished.rename(out)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)


def _write_graphs(checkpoint: Checkpoint, folder: Path, graphs: bundle.Graphs, operators: MakeOperators) -> None:
    for name, describe in zip(graphs, (network.write_vision, network.write_decoder), strict=True):
        graph = Graph(folder / name)
        describe(operators(graph), checkpoint)
        graph.save()


def _finish(checkpoint: Checkpoint, folder: Path, target: str, precision: str, statistics: Path | None = None) -> None:
    table = checkpoint[network.EMBEDDINGS].astype(np.float32 if precision == "fp32" else np.float16)
    with (folder / bundle.EMBEDDINGS).open("wb") as file:
        # Not np.save, whose error on a full disk does not say that the disk is full.
        np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(table))
        file.write(table.data)
    shutil.copyfile(checkpoint.folder / bundle.TOKENIZER, folder / bundle.TOKENIZER)
    bundle.Manifest(
        checkpoint.source,
        checkpoint.revision,
        target,
        precision,
        bundle.checksums(folder),
        statistics=bundle.checksum(statistics) if statistics else None,
        edition=bundle.EDITION,
    ).write(folder)
