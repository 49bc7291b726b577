"""Merging the vision encoder's like tokens."""

import numpy as np
import pytest

from edge_models.runtimes.onnx_cpu import open_session
from export.checkpoint import Stack
from export.cpu import Int8CpuOperators
from export.graph import Graph
from export.merging import SHARES_KEPT, Merger

TOKENS, WIDTH = 64, 8
STACK = Stack(layers=12, width=WIDTH, heads=2, kv_heads=2, head_size=WIDTH // 2, norm_epsilon=1e-6)


def run(folder, describe, tokens):
    graph = Graph(folder / "graph.onnx")
    y = describe(graph, graph.input("x", np.float32, [1, TOKENS, WIDTH]))
    graph.node("Identity", [y], [graph.output("y", np.float32, [1, TOKENS, WIDTH])])
    graph.save()
    return open_session(folder / "graph.onnx").run(None, {"x": tokens[None].astype(np.float32)})[0][0]


@pytest.mark.parametrize("seed", range(3))
def test_tokens_become_the_mean_of_their_group_and_an_odd_one_stays_alone(tmp_path, seed):
    def describe(graph, x):
        merger = Merger(graph, TOKENS, WIDTH)
        return merger.spread(merger.merge(merger.merge(x, 40), 24))

    random = np.random.default_rng(seed)
    tokens, odd = random.normal(size=(TOKENS, WIDTH)), random.integers(TOKENS)
    tokens[odd] += 50
    merged = run(tmp_path, describe, tokens)
    groups = np.unique(merged, axis=0, return_inverse=True)[1].ravel()
    assert (groups.max() + 1, np.sum(groups == groups[odd])) == (24, 1)
    np.testing.assert_allclose(merged, [tokens[groups == group].mean(axis=0) for group in groups], atol=1e-4)


def test_merging_equal_tokens_changes_nothing_because_they_keep_their_weight(tmp_path, monkeypatch):
    def describe(graph, x):
        ops = Int8CpuOperators(graph)
        layers = [lambda x: graph.op("Add", x, ops.attention(x, x, x, STACK))] * 3
        return ops.vision_layers(x, layers, TOKENS, STACK)

    kinds = np.random.default_rng(0).normal(0, 0.4, (3, WIDTH))
    tokens = np.repeat(kinds, [40, 16, 8], axis=0)
    monkeypatch.setitem(SHARES_KEPT, 12, {1: 0.75, 2: 0.5})
    merged = run(tmp_path, describe, tokens)
    monkeypatch.delitem(SHARES_KEPT, 12)
    np.testing.assert_allclose(merged, run(tmp_path, describe, tokens), atol=1e-4)
