"""Exact nearest neighbours, from a table of all pairs that is seen one tile at a time.

A gap is any number that is less for a nearer pair. Of two equal gaps, the point with the lower
number is the nearer, so the answer does not depend on the order of the tiles.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from wordpath._numeric.compiled import Array, kernel

NOBODY = -1
_STRETCH = 32
# Cutting a row back may leave k / this too many, which makes the cut quick to find.
_SLACK = 8
# A cache line's worth of columns.
_TURNED = 16


class Nearest(NamedTuple):
    """The nearest found so far, in no order. A row of `gaps` and `found` has `sizes` entries, and
    room for some 2k. When it is full it is cut back to about k, and `worst` is then the greatest
    gap that is worth adding. That is several times quicker than a heap."""

    gaps: Array
    found: Array
    sizes: Array
    worst: Array
    k: int

    @classmethod
    def empty(cls, points: int, k: int, dtype: DTypeLike) -> "Nearest":
        gaps = np.empty((points, 2 * k + _STRETCH), dtype)
        worst = np.full(points, np.finfo(gaps.dtype).max, dtype)
        return cls(gaps, np.empty(gaps.shape, np.int32), np.zeros(points, np.int64), worst, k)

    def rows(self, span: slice) -> "Nearest":
        """A view."""
        return Nearest(
            self.gaps[span], self.found[span], self.sizes[span], self.worst[span], self.k
        )


class Ordered(NamedTuple):
    """Two points x k arrays, nearest first, and then inf and NOBODY."""

    gaps: Array
    found: Array


def in_order(parts: list[Nearest], k: int) -> Ordered:
    """For each row, the k nearest of all the parts."""
    gaps, found = (np.hstack(arrays) for arrays in zip(*map(_exactly_k, parts), strict=True))
    order = np.argsort(gaps)
    ordered = np.take_along_axis(gaps, order, 1)
    # Sorting by two keys is several times slower, and few rows need it.
    tied = ((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] < np.inf)).any(axis=1)
    order[tied] = np.lexsort((found[tied], gaps[tied]))
    return Ordered(ordered[:, :k], np.take_along_axis(found, order[:, :k], 1))


@kernel
def offer_to_rows(tile: Array, first_column: int, nearest: Nearest) -> None:
    """tile: (rows, columns) of gaps, with inf for a pair to pass over."""
    points = np.arange(first_column, first_column + tile.shape[1]).astype(np.int32)
    for row in range(len(tile)):
        offer_to_row(tile[row], points, nearest, row)


@kernel
def offer_to_row(offers: Array, points: Array, nearest: Nearest, row: int) -> None:
    """offers: (points,) of gaps."""
    gaps, found, sizes, worst, k = nearest
    size, length = np.uint64(sizes[row]), np.uint64(len(offers))
    for first in range(np.uint64(0), length, np.uint64(_STRETCH)):
        # This loop runs as SIMD, and most stretches hold nothing nearer.
        stretch = range(first, min(first + np.uint64(_STRETCH), length))
        limit, is_nearer = worst[row], False
        for at in stretch:
            is_nearer |= offers[at] <= limit
        if is_nearer:
            for at in stretch:
                gaps[row, size], found[row, size] = offers[at], points[at]
                size += np.uint64(offers[at] <= limit)
            if size >= 2 * k:
                sizes[row] = size
                _cut_back(nearest, row, k + k // _SLACK)
                size = np.uint64(sizes[row])
    sizes[row] = size


@kernel
def offer_to_columns(tile: Array, first_row: int, nearest: Nearest) -> None:
    """tile: (rows, columns) of gaps. With `offer_to_rows`, this lets one tile serve both ends of
    its pairs."""
    points = np.arange(first_row, first_row + len(tile)).astype(np.int32)
    turned = np.empty((_TURNED, len(tile)), tile.dtype)
    for first in range(0, tile.shape[1], _TURNED):
        width = min(_TURNED, tile.shape[1] - first)
        for row in range(np.uint64(len(tile))):
            for column in range(np.uint64(width)):
                turned[column, row] = tile[row, np.uint64(first) + column]
        for column in range(np.uint64(width)):
            offer_to_row(turned[column], points, nearest, first + int(np.int64(column)))


@kernel
def _cut_back(nearest: Nearest, row: int, most: int) -> None:
    """Keep from k to `most` of the row's nearest."""
    gaps, found = nearest.gaps[row, : nearest.sizes[row]], nearest.found[row]
    cut, count = cut_at(gaps, nearest.k, most)
    last = np.iinfo(np.int32).max
    if count > most:
        tied = np.sort(found[: len(gaps)][gaps == cut])
        last = tied[len(tied) - (count - most) - 1]
    size = np.uint64(0)
    for at in range(np.uint64(len(gaps))):
        gap, point = gaps[at], found[at]
        gaps[size], found[size] = gap, point
        size += np.uint64((gap < cut) | ((gap == cut) & (point <= last)))
    nearest.sizes[row], nearest.worst[row] = size, cut


@kernel
def _exactly_k(nearest: Nearest) -> tuple[Array, Array]:
    """Gaps and points, both (rows, k), in no order."""
    rows, k = len(nearest.sizes), nearest.k
    gaps, found = (
        np.full((rows, k), np.inf, nearest.gaps.dtype),
        np.full((rows, k), NOBODY, np.int32),
    )
    for row in range(rows):
        if nearest.sizes[row] > k:
            _cut_back(nearest, row, k)
        for at in range(nearest.sizes[row]):
            gaps[row, at], found[row, at] = nearest.gaps[row, at], nearest.found[row, at]
    return gaps, found


@kernel
def cut_at(values: Array, fewest: int, most: int) -> tuple[float, int]:
    """A cut, and how many values are no greater than it: from `fewest` to `most`. Where ties allow
    no such cut, it is the tied value, and the count is over `most`.

    It bisects, because counting runs as SIMD. values: (at least `fewest`,), all finite.
    """
    low = high = values[0]
    for at in range(len(values)):
        low, high = min(low, values[at]), max(high, values[at])
    count = _count_up_to(values, low)
    if count >= fewest:
        return low, count
    count, half = len(values), values.dtype.type(0.5)
    while count > most:
        middle = low * half + high * half
        if middle <= low or middle >= high:
            break
        found = _count_up_to(values, middle)
        if found >= fewest:
            high, count = middle, found
        else:
            low = middle
    return high, count


@kernel
def _count_up_to(values: Array, cut: float) -> int:
    """values: (any number,)."""
    count = 0
    for at in range(len(values)):
        count += values[at] <= cut
    return count
