"""Spare the vision encoder the plain parts of a picture.

Tokens come in squares of four neighbours. The squares whose four differ least, such as sky or wall, go through some
layers as one token each, and all four then get that token's change. Edges, print and small things keep their tokens.
"""

from collections.abc import Callable

import numpy as np

from export.graph import Graph


def with_plain_squares_merged(
    graph: Graph, x: str, shape: tuple[int, int], share: float, layers: Callable[[str], str]
) -> str:
    """`x` is [1, tokens, width] with `shape` its last two sizes, and `share` of its squares are merged."""
    op, (tokens, width) = graph.op, shape
    squares, merged = tokens // 4, round(share * tokens / 4)

    def sorted_places(values: str) -> str:
        places = f"{graph.new_name()}_places"
        graph.node("TopK", [values, np.array([squares])], [graph.new_name(), places], largest=0)
        return places

    def rows(value: str, start: int, end: int = tokens) -> str:
        return op("Slice", value, np.array([start]), np.array([end]), np.array([0]))

    x = graph.reshape(x, squares, 4, width)
    means = op("ReduceMean", x, np.array([1]))
    order = sorted_places(
        op("ReduceSumSquare", graph.reshape(op("Sub", x, means), squares, -1), np.array([1]), keepdims=0)
    )
    plain, busy = op("Gather", means, rows(order, 0, merged)), op("Gather", x, rows(order, merged))
    fewer = op("Concat", graph.reshape(plain, -1, width), graph.reshape(busy, -1, width), axis=0)
    y = graph.reshape(layers(graph.reshape(fewer, 1, -1, width)), -1, width)
    change = op("Sub", graph.reshape(rows(y, 0, merged), merged, 1, width), plain)
    plain = op("Add", op("Gather", x, rows(order, 0, merged)), change)
    y = op("Concat", plain, graph.reshape(rows(y, merged), -1, 4, width), axis=0)
    return graph.reshape(op("Gather", y, sorted_places(order)), 1, tokens, width)
