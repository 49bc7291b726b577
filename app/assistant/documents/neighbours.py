"""Which piece of text stands under or beside which, on a page that may be tilted or curled."""

from collections.abc import Sequence

import numpy as np

from edge_models.reading import quads
from edge_models.reading.reader import Piece

NEXT_LINE = 2.1  # From the middle of one line to that of the next, at most, in heights of the taller one.
LONG_ENOUGH = 3  # The outline of a piece that is this many times as wide as high shows the page's slope there.


class Neighbours:
    """Each pair of pieces is measured along and across the first one's line."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = list(pieces)
        self._index = {piece: n for n, piece in enumerate(pieces)}
        corners = np.array([piece.outline for piece in pieces]).reshape(-1, 4, 2)
        self._widths, self._heights = np.array([quads.size(quad) for quad in corners]).reshape(-1, 2).T
        starts, ends = (corners[:, 0] + corners[:, 3]) / 2, (corners[:, 1] + corners[:, 2]) / 2
        slopes = self._local_slopes(corners)
        along = np.stack([np.cos(slopes), np.sin(slopes)], axis=1)
        across = along[:, ::-1] * [-1, 1]
        # [this piece, other piece], from this one's start.
        (self._left, left_drop), (self._right, right_drop) = (
            [np.einsum("tod,td->to", points[None] - starts[:, None], axis) for axis in (along, across)]
            for points in (starts, ends)
        )
        shared_from, shared_to = np.maximum(self._left, 0), np.minimum(self._right, self._widths[:, None])
        self._overlap = shared_to - shared_from
        share = np.clip(((shared_from + shared_to) / 2 - self._left) / np.maximum(self._right - self._left, 1e-6), 0, 1)
        taller = np.maximum(self._heights[:, None], self._heights)
        drop = left_drop + share * (right_drop - left_drop)
        self._drop = drop / taller
        # As the drop for two of one size, but a large title is not near to all that is under it.
        blank = np.abs(drop) - (self._heights[:, None] + self._heights) / 2
        self._distance = 1 + blank / np.sqrt(self._heights[:, None] * self._heights)

    def height(self, piece: Piece) -> float:
        return float(self._heights[self._index[piece]])

    def width(self, piece: Piece) -> float:
        return float(self._widths[self._index[piece]])

    def below(self, piece: Piece, reach: float = NEXT_LINE) -> Piece | None:
        return self._nearest(piece, 1, reach)

    def above(self, piece: Piece, reach: float = NEXT_LINE) -> Piece | None:
        return self._nearest(piece, -1, reach)

    def lines_down(self, piece: Piece, other: Piece) -> float:
        return float(self._drop[self._index[piece], self._index[other]])

    def gap_to(self, piece: Piece, other: Piece) -> float:
        """From its end to the other's start, in its own heights."""
        return float(self._left[self._index[piece], self._index[other]] - self.width(piece)) / self.height(piece)

    def is_aligned_with(self, piece: Piece, other: Piece) -> bool:
        """Whether the two start, end or are centred at the same place, give or take an indent."""
        pair = self._index[piece], self._index[other]
        starts, ends = self._left[pair], self._right[pair] - self.width(piece)
        return bool(min(abs(starts) / 2, abs(ends), abs(starts + ends) / 2) < 1.2 * self.height(piece))

    def is_level_with(self, piece: Piece, other: Piece) -> bool:
        return piece is not other and abs(self.lines_down(piece, other)) < 0.5

    def _nearest(self, piece: Piece, direction: int, reach: float) -> Piece | None:
        """Of two on the same line, the left one."""
        n = self._index[piece]
        distances = self._distance[n]
        fitting = np.flatnonzero((direction * self._drop[n] > 0.45) & (distances < reach) & (self._overlap[n] > 0))
        if not len(fitting):
            return None
        on_that_line = fitting[distances[fitting] < distances[fitting].min() + 0.4]
        return self._pieces[int(on_that_line[self._left[n, on_that_line].argmin()])]

    def _local_slopes(self, corners: np.ndarray) -> np.ndarray:
        slopes = np.array([quads.slope(quad) for quad in corners])
        long = np.flatnonzero(self._widths > LONG_ENOUGH * self._heights)
        if not len(long):
            return np.zeros(len(corners))
        centres = corners.mean(axis=1)
        return np.asarray(slopes[long[np.linalg.norm(centres[:, None] - centres[long], axis=2).argmin(axis=1)]])
