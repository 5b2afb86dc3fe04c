"""Exact nearest neighbours among vectors, a block of rows at a time.

Each geometry's distance is a metric, so in a graph of such edges no detour is shorter than an edge,
and a word's nearest words there are its nearest among the vectors.
"""

from typing import Literal, get_args

import numpy as np

from wordpath import ArgumentError
from wordpath.internal.arrays import Array, Nearest, in_order, kernel, offer_to_rows, poincare

SpaceName = Literal["cosine", "euclidean", "poincare"]

_CELLS_AT_ONCE = 2**23
_TILE_ROWS, _TILE_COLUMNS = 1024, 2048
# Gaps come from products, which round. This much more is let through and then measured exactly.
_SLACK = 1e-5


class Space:
    """Points are numbered by their place in `rows`, the rows of `values` that have a place in this
    geometry. Under `cosine` a row of zeros has none, and distance is between unit vectors."""

    def __init__(self, values: Array, geometry: SpaceName) -> None:
        if geometry not in get_args(SpaceName):
            choices = ", ".join(get_args(SpaceName))
            raise ArgumentError(f"geometry must be one of {choices}, not {geometry!r}.")
        self._geometry = geometry
        norms = np.sqrt(np.einsum("ij,ij->i", values, values, dtype=float))
        self.rows = np.flatnonzero(norms) if geometry == "cosine" else np.arange(len(values))
        if geometry == "cosine":
            self._points = np.empty((len(self.rows), values.shape[1]), np.float32)
            placed = values if len(self.rows) == len(values) else values[self.rows]
            np.divide(placed, norms[self.rows, None], out=self._points)
        elif geometry == "poincare":
            poincare.check_in_ball(values)
            self._points = values.astype(float)
        else:
            self._points = values - values.mean(axis=0, dtype=float)
        self._squares = np.einsum("ij,ij->i", self._points, self._points)

    def __len__(self) -> int:
        return len(self.rows)

    def distances(self, tails: Array, heads: Array) -> Array:
        found, block = np.empty(len(tails)), max(_CELLS_AT_ONCE // self._points.shape[1], 1)
        for first in range(0, len(tails), block):
            part = slice(first, first + block)
            x, y = self._points[tails[part]], self._points[heads[part]]
            curved = self._geometry == "poincare"
            found[part] = poincare.distance(x, y) if curved else np.linalg.norm(x - y, axis=1)
        return found

    def nearest(self, k: int, points: Array | None = None) -> tuple[Array, Array]:
        """For each point, or each of `points`, its k nearest others, nearest first, and gaps that
        order all pairs. Of two that are equally near, the earlier comes first."""
        points = np.arange(len(self)) if points is None else points
        found, gaps = np.empty((len(points), k), np.int64), np.empty((len(points), k))
        if not k:
            return found, gaps
        weights = 1 / (1 - self._squares) if self._geometry == "poincare" else None
        for top in range(0, len(points), _TILE_ROWS):
            rows = slice(top, top + _TILE_ROWS)
            ours = self._points[points[rows]]
            nearest = Nearest.empty(len(ours), k, ours.dtype)
            for left in range(0, len(self), _TILE_COLUMNS):
                tile = ours @ self._points[left : left + _TILE_COLUMNS].T
                _products_to_gaps(tile, points[rows], left, self._squares, weights)
                offer_to_rows(tile, left, nearest)
            gaps[rows], found[rows] = in_order([nearest], k)
        return found, gaps

    def nearest_pairs(self, count: int, longest: float = np.inf) -> tuple[Array, Array]:
        """The ends of the `count` nearest pairs, of those that are at most `longest` apart."""
        with np.errstate(over="ignore"):
            cut = np.sinh(longest / 2) ** 2 if self._geometry == "poincare" else np.square(longest)
        cut = float(cut) * (1 + _SLACK) + _SLACK
        pairs, pair_gaps = np.empty(0, np.int64), np.empty(0)
        if not count:
            return pairs, pairs
        block = max(_CELLS_AT_ONCE // max(len(self), 1), 1)
        for first in range(0, len(self), block):
            rows = slice(first, min(first + block, len(self)))
            gaps = self._gaps(rows)
            near = gaps < cut
            near[:, rows] &= np.tri(len(gaps), k=-1, dtype=bool)
            places = np.flatnonzero(near)
            tails, heads = np.divmod(places, rows.stop)
            pairs = np.concatenate([pairs, (tails + rows.start) * len(self) + heads])
            pair_gaps = np.concatenate([pair_gaps, gaps.ravel()[places]])
            if len(pairs) > count:
                best = np.argpartition(pair_gaps, count - 1)[:count]
                pairs, pair_gaps = pairs[best], pair_gaps[best]
                cut = float(pair_gaps.max())
        tails, heads = np.divmod(pairs, max(len(self), 1))
        within = self.distances(tails, heads) <= longest
        return tails[within], heads[within]

    def _gaps(self, rows: slice) -> Array:
        """To the points up to the last row: the square of the distance, or in the ball sinh² of
        half of it."""
        columns = rows.stop
        gaps: Array = -2 * self._points[rows] @ self._points[:columns].T
        gaps += self._squares[:columns]
        gaps += self._squares[rows, None]
        if self._geometry == "poincare":
            gaps *= 1 / (1 - self._squares[:columns])
            gaps *= 1 / (1 - self._squares[rows, None])
        return gaps


@kernel
def _products_to_gaps(
    tile: Array, points: Array, left: int, squares: Array, weights: Array | None
) -> None:
    """In place. tile: a row for each of `points`, and a column for each point from `left` on.
    squares, weights: one for each point of the space. A point's gap to itself becomes inf."""
    theirs = squares[left : left + tile.shape[1]]
    for row, point in enumerate(points):
        line, own = tile[row], squares[point]
        for at in range(len(line)):
            line[at] = theirs[at] - line[at] - line[at] + own
        if weights is not None:
            line *= weights[left : left + len(line)] * weights[point]
        if 0 <= point - left < len(line):
            line[point - left] = np.inf
