"""Gromov's δ in its four-point form: 0 for a tree, and larger the less tree-like a metric is.

For four points, add the distances of each of the three ways to pair them. δ is half the gap between
the two largest sums.
"""

from dataclasses import dataclass
from math import comb

import numpy as np
from scipy.sparse import csr_array, triu

from wordpath.compiled import Array, kernel
from wordpath.paths.rows import DistanceRows

_MAX_EXACT_QUADRUPLES = comb(100, 4)
_SAMPLED_QUADRUPLES = 200_000
_MAX_MEASURED_WORDS = 512


@dataclass(frozen=True)
class Delta:
    """`normalized_delta` is the mean δ over the mean distance. The three are None for fewer than
    four words, or where some have no path between them. If not `exact`, they come from a seeded
    sample, and `max_delta` is a lower bound."""

    mean_delta: float | None
    max_delta: float | None
    normalized_delta: float | None
    exact: bool


UNDEFINED = Delta(None, None, None, exact=True)


def delta_of_metric(distances: Array) -> Delta:
    """δ of a square matrix of distances."""
    size = len(distances)
    if size < 4 or not np.isfinite(distances).all():
        return UNDEFINED
    distances = np.ascontiguousarray(distances)
    exact = comb(size, 4) <= _MAX_EXACT_QUADRUPLES
    if exact:
        mean, largest = _over_all_quadruples(distances)
    else:
        quadruples = np.random.default_rng(0).integers(size, size=(_SAMPLED_QUADRUPLES, 4))
        mean, largest = _over_quadruples(distances, quadruples)
    return Delta(mean, largest, mean / float(distances.sum() / (size * (size - 1))), exact)


def delta_of_subgraph(weights: csr_array, members: Array, step: float) -> Delta:
    """δ of some words, on paths that stay among them."""
    inside = triu(weights[members][:, members])
    subgraph = DistanceRows(len(members), inside.row, inside.col, inside.data, step)
    measured = np.random.default_rng(0).permutation(len(members))[:_MAX_MEASURED_WORDS]
    return delta_of_metric(subgraph.measure(measured, measured))


@kernel
def _four_point(distances: Array, a: int, b: int, c: int, d: int) -> float:
    first = distances[a, b] + distances[c, d]
    second = distances[a, c] + distances[b, d]
    third = distances[a, d] + distances[b, c]
    low, high = min(first, second), max(first, second)
    return float(max(high, third) - max(low, min(high, third))) / 2


@kernel
def _over_all_quadruples(distances: Array) -> tuple[float, float]:
    total, largest, count = 0.0, 0.0, 0
    for a in range(len(distances)):
        for b in range(a):
            for c in range(b):
                for d in range(c):
                    delta = _four_point(distances, a, b, c, d)
                    total, largest, count = total + delta, max(largest, delta), count + 1
    return total / count, largest


@kernel
def _over_quadruples(distances: Array, quadruples: Array) -> tuple[float, float]:
    total, largest, count = 0.0, 0.0, 0
    for a, b, c, d in quadruples:
        if a != b and a != c and a != d and b != c and b != d and c != d:
            delta = _four_point(distances, a, b, c, d)
            total, largest, count = total + delta, max(largest, delta), count + 1
    return total / count, largest
