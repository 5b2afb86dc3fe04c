"""Gromov's δ in its four-point form: 0 for a tree, and larger the less tree-like a metric is.

For four points, add the distances of each of the three ways to pair them. δ is half the gap between
the two largest sums.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import TYPE_CHECKING

import numpy as np

from wordpath import Result
from wordpath.internal.arrays import Array, kernel
from wordpath_analysis._structure.word_graph import distance_rows, weights_of

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

Interval = tuple[float, float]

_MAX_EXACT_QUADRUPLES = comb(100, 4)
_SAMPLED_QUADRUPLES = 200_000
_MAX_MEASURED_WORDS = 512
_ERRORS_IN_95_PERCENT = 1.96


@dataclass(frozen=True)
class Delta(Result):
    """`normalized_delta` is the mean δ over the mean distance. The three are None for fewer than
    four words, or where some have no path between them. If not `exact`, they come from a seeded
    sample: the two means have 95% intervals, and `max_delta` is a lower bound."""

    mean_delta: float | None
    max_delta: float | None
    normalized_delta: float | None
    exact: bool
    mean_interval: Interval | None = None
    normalized_interval: Interval | None = None


UNDEFINED = Delta(None, None, None, exact=True)


def delta_of_metric(distances: Array, seed: int, drawn_from: int) -> Delta:
    """δ of a square matrix of distances, whose points may be a sample of `drawn_from` points."""
    size = len(distances)
    if size < 4 or not np.isfinite(distances).all():
        return UNDEFINED
    distances = np.ascontiguousarray(distances)
    if comb(size, 4) > _MAX_EXACT_QUADRUPLES:
        return _sampled(distances, seed, drawn_from)
    mean, largest = _over_all_quadruples(distances)
    return Delta(mean, largest, mean / float(distances.sum() / (size * (size - 1))), exact=True)


def delta_among(study: "Study", members: Array) -> Delta:
    """δ of some words, on paths that stay among them."""
    subgraph = distance_rows(weights_of(study)[members][:, members], study.graph.contents.step)
    measured = np.random.default_rng(study.seed).permutation(len(members))[:_MAX_MEASURED_WORDS]
    return delta_of_metric(subgraph.measure(measured, measured), study.seed, len(members))


def averaged(deltas: Sequence[Delta]) -> Delta:
    """The means of the mean and of the normalised δ, and the largest δ in any."""
    if not deltas:
        return UNDEFINED
    figures = np.array([(d.mean_delta, d.max_delta, d.normalized_delta) for d in deltas])
    (mean, _, normalized), largest = figures.mean(axis=0).tolist(), float(figures[:, 1].max())
    sampled = np.array([(d.mean_interval, d.normalized_interval) for d in deltas if not d.exact])
    if not len(sampled):
        return Delta(mean, largest, normalized, exact=True)
    margins = np.linalg.norm(np.ptp(sampled, axis=2) / 2, axis=0) / len(deltas)
    return Delta(mean, largest, normalized, False, *map(_around, (mean, normalized), margins))


def _sampled(distances: Array, seed: int, drawn_from: int) -> Delta:
    size = len(distances)
    quadruples = np.random.default_rng(seed).integers(size, size=(_SAMPLED_QUADRUPLES, 4))
    quadruples = quadruples[np.diff(np.sort(quadruples)).all(axis=1)]
    deltas, reaches = _of_quadruples(distances, quadruples), distances.sum(axis=1) / (size - 1)
    mean, scale = float(deltas.mean()), float(reaches.mean())
    # Both the choice of quadruples and the choice of words add error. A word moves a mean over
    # quadruples four times as far as its own mean is off, and a mean over pairs twice as far.
    words = quadruples.ravel()
    pulls = 4 * np.bincount(words, deltas.repeat(4)) / np.bincount(words)

    def margin(pulls: Array) -> float:
        variance = deltas.var() / len(deltas) + pulls.var() * (1 / size - 1 / drawn_from)
        return float(_ERRORS_IN_95_PERCENT * np.sqrt(variance))

    normalized_margin = margin(pulls - 2 * mean / scale * reaches) / scale
    intervals = _around(mean, margin(pulls)), _around(mean / scale, normalized_margin)
    return Delta(mean, float(deltas.max()), mean / scale, False, *intervals)


def _around(value: float, margin: float) -> Interval:
    return max(value - float(margin), 0.0), value + float(margin)


@kernel
def _four_point(distances: Array, a: int, b: int, c: int, d: int) -> float:
    """distances: (points, points)."""
    first = distances[a, b] + distances[c, d]
    second = distances[a, c] + distances[b, d]
    third = distances[a, d] + distances[b, c]
    low, high = min(first, second), max(first, second)
    return float(max(high, third) - max(low, min(high, third))) / 2


@kernel
def _over_all_quadruples(distances: Array) -> tuple[float, float]:
    """distances: (points, points). Return the mean and the largest δ."""
    total, largest, count = 0.0, 0.0, 0
    for a in range(len(distances)):
        for b in range(a):
            for c in range(b):
                for d in range(c):
                    delta = _four_point(distances, a, b, c, d)
                    total, largest, count = total + delta, max(largest, delta), count + 1
    return total / count, largest


@kernel
def _of_quadruples(distances: Array, quadruples: Array) -> Array:
    """distances: (points, points). quadruples: (samples, 4). Return (samples,)."""
    deltas = np.empty(len(quadruples))
    for at, (a, b, c, d) in enumerate(quadruples):
        deltas[at] = _four_point(distances, a, b, c, d)
    return deltas
