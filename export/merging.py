"""Spare the vision encoder its repeats: tokens that are nearly alike, as in a sky or a wall, go on as one.

The method is token merging (Bolya et al. 2023). Pairs are chosen by the spread that merging them would lose, so print
and small things keep their own tokens longest. A token remembers how many patches it stands for, and draws that much
more attention; without this, the harm is more than twice as large.
"""

import numpy as np

from export.graph import Graph

SHARES_KEPT = {12: {1: 28 / 32, 3: 22 / 32, 5: 18 / 32, 7: 14 / 32, 9: 11 / 32}}
"""By the encoder's depth, the share of its tokens that is left from a layer on. Other depths stay whole."""


class Merger:
    """Tokens go in and come out as [1, tokens, width]. Every shape is fixed when the graph is written."""

    def __init__(self, graph: Graph, patches: int, width: int) -> None:
        self._graph, self._tokens, self._width = graph, patches, width
        self._sizes = graph.constant(np.ones((patches, 1), np.float32))
        self._owners = graph.constant(np.arange(patches))  # For each patch, the token that stands for it.

    def merge(self, x: str, keep: int) -> str:
        """Of every two tokens, one is a host and one a guest. The guests that fit best move in with their best host."""
        graph, op, half = self._graph, self._graph.op, self._tokens // 2
        guests, hosts = self._alternate(graph.reshape(x, -1, self._width))
        guest_sizes, host_sizes = self._alternate(self._sizes)
        best_host, moving, staying = self._match(guests, hosts, guest_sizes, host_sizes, self._tokens - keep)

        moves_to = op("Equal", np.arange(half)[:, None], op("Gather", best_host, moving))  # [hosts, moving guests]
        moved_sizes = op("Where", moves_to, self._row(op("Gather", guest_sizes, moving)), np.zeros(1, np.float32))
        sizes = op("Add", host_sizes, op("ReduceSum", moved_sizes, np.array([1])))
        sums = op("Add", op("Mul", hosts, host_sizes), op("MatMul", moved_sizes, op("Gather", guests, moving)))

        guest_places = op("ScatterElements", best_host, staying, np.arange(half, keep))
        places = op("Concat", graph.reshape(guest_places, half, 1), np.arange(half)[:, None], axis=1)
        self._owners, self._tokens = op("Gather", graph.reshape(places, -1), self._owners), keep
        self._sizes = op("Concat", sizes, op("Gather", guest_sizes, staying), axis=0)
        merged = op("Concat", op("Div", sums, sizes), op("Gather", guests, staying), axis=0)
        return graph.reshape(merged, 1, keep, self._width)

    def attention_bias(self) -> str:
        """With this added to the scores, one token weighs as much as all its patches did."""
        shape = np.array([1, 1, self._tokens, self._tokens])
        return self._graph.op("Expand", self._row(self._graph.op("Log", self._sizes)), shape)

    def spread(self, x: str) -> str:
        """A token for every patch again, in their first order."""
        return self._graph.op("Gather", x, self._owners, axis=1)

    def _match(self, guests: str, hosts: str, guest_sizes: str, host_sizes: str, moving: int) -> tuple[str, str, str]:
        """Each guest's best host by Ward's criterion, then the numbers of the guests that move and of the others."""
        graph, op, half, across = self._graph, self._graph.op, self._tokens // 2, np.array([1])
        squares = op("Add", op("ReduceSumSquare", guests, across), self._row(op("ReduceSumSquare", hosts, across)))
        distances = op("Gemm", guests, hosts, squares, alpha=-2.0, transB=1)
        costs = op("Div", distances, op("Add", op("Reciprocal", guest_sizes), self._row(op("Reciprocal", host_sizes))))
        least = op("ReduceMin", costs, across, keepdims=0)
        order = f"{graph.new_name()}_order"
        graph.node("TopK", [least, np.array([half])], [graph.new_name(), order], largest=0)
        first, rest = (op("Gather", order, part) for part in np.split(np.arange(half), [moving]))
        return op("ArgMin", costs, axis=1, keepdims=0), first, rest

    def _alternate(self, rows: str) -> tuple[str, str]:
        even, odd = (self._graph.op("Gather", rows, np.arange(start, self._tokens, 2)) for start in (0, 1))
        return even, odd

    def _row(self, column: str) -> str:
        return self._graph.reshape(column, 1, -1)
