"""Convert a checkpoint into a bundle, which appears whole or not at all."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from edge_models.describing.layer_statistics import load_statistics
from edge_models.describing.vocabulary import Vocabulary
from edge_models.runtimes import bundle
from export import network
from export.checkpoint import Checkpoint
from export.cpu import CpuOperators, Int8CpuOperators
from export.gpu import GpuOperators, QuantisedGpuOperators
from export.graph import Graph
from export.replacing import refuse_other_files, write_bundle

MakeOperators = Callable[[Graph], network.Operators]
CPU_OPERATORS: dict[str, MakeOperators] = {"int8": Int8CpuOperators, "fp32": CpuOperators}


def convert(checkpoint: Checkpoint, out: Path, precision: str = "int8") -> None:
    """Write a CPU bundle at `out`. An earlier bundle there is replaced; any other file raises FileExistsError."""
    refuse_other_files(out)
    manifest = bundle.Manifest(checkpoint.source, checkpoint.revision, "cpu", precision, edition=bundle.EDITION)
    write_bundle(out, manifest, lambda folder: write_for_cpu(checkpoint, folder, precision))


def write_for_cpu(checkpoint: Checkpoint, folder: Path, precision: str) -> None:
    _write_graphs(checkpoint, folder, bundle.GRAPHS, CPU_OPERATORS[precision])
    _write_vocabulary(checkpoint, folder, np.float32 if precision == "fp32" else np.float16)


def convert_for_tensorrt(checkpoint: Checkpoint, out: Path, statistics: Path | None) -> None:
    """Like `convert`, for a GPU."""
    refuse_other_files(out)
    precision, checksum = ("quantised", bundle.checksum(statistics)) if statistics else ("fp16", None)
    manifest = bundle.Manifest(
        checkpoint.source, checkpoint.revision, "tensorrt", precision, statistics=checksum, edition=bundle.EDITION
    )
    write_bundle(out, manifest, lambda folder: write_for_tensorrt(checkpoint, folder, statistics))


def write_for_tensorrt(checkpoint: Checkpoint, folder: Path, statistics: Path | None) -> None:
    """FP16 graphs and, given a file of statistics, quantised ones."""
    if statistics:
        quantised = partial(QuantisedGpuOperators, statistics=load_statistics(statistics))
        _write_graphs(checkpoint, folder, bundle.GRAPHS, quantised)
    _write_graphs(checkpoint, folder, bundle.FP16_GRAPHS, GpuOperators)
    _write_vocabulary(checkpoint, folder, np.float16)


def fingerprint_of(checkpoint: Checkpoint) -> str:
    tokenizer = Tokenizer.from_file(str(checkpoint.folder / bundle.TOKENIZER))
    return Vocabulary(tokenizer, checkpoint[network.EMBEDDINGS]).fingerprint


def _write_graphs(checkpoint: Checkpoint, folder: Path, graphs: bundle.Graphs, operators: MakeOperators) -> None:
    for name, describe in zip(graphs, (network.write_vision, network.write_decoder), strict=True):
        graph = Graph(folder / name)
        describe(operators(graph), checkpoint)
        graph.save()


def _write_vocabulary(checkpoint: Checkpoint, folder: Path, number_type: type[np.floating]) -> None:
    table = checkpoint[network.EMBEDDINGS].astype(number_type)
    with (folder / bundle.EMBEDDINGS).open("wb") as file:
        # Not np.save, whose error on a full disk does not say that the disk is full.
        np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(table))
        file.write(table.data)
    shutil.copyfile(checkpoint.folder / bundle.TOKENIZER, folder / bundle.TOKENIZER)
