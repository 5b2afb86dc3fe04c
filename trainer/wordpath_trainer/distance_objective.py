"""GraphGlove's distance loss: f(X_ij) (b_i + b_j - d(i, j) - log X_ij)^2 over co-occurrences."""

import numpy as np
from scipy.sparse import csr_array

from wordpath.compiled import Array, kernel
from wordpath.contents import DEFAULT_STEP
from wordpath_trainer.edges import rms_step
from wordpath_trainer.gradients import FAR, Pairs
from wordpath_trainer.objective import Sample
from wordpath_trainer.vectors import row_products

_X_MAX = 100
_TARGETS = 1500
_CHANCE_DISTANCE = 3.0
# Until the biases have settled, lengths absorb the words' frequencies.
_BIAS_RATE = 5
_SHORTEST_FIRST_LENGTH = 0.2


class DistanceObjective:
    """Anchors are drawn by the square root of their row's total f, and targets by f.

    It proposes no edges: joining words that co-occur lowers this loss but makes worse similarities.
    `order[vertex]` is the vertex's row in `counts`.
    """

    def __init__(self, counts: csr_array, order: Array, vectors: Array) -> None:
        self._counts, self._order, self._vectors = counts, order, vectors
        self._vertex_of = np.argsort(order).astype(np.uint32)
        self._masses = _row_masses(counts.indptr, counts.data)[order]
        self.anchor_weights = np.sqrt(self._masses)
        self._row_weights = self.anchor_weights * self.anchor_weights.sum() / self._masses.sum()
        # With these biases, the wanted distance is a constant less the pair's mutual information.
        totals = np.maximum(counts.sum(axis=1), 1)[order]
        self.biases = np.log(totals / np.sqrt(totals.sum())) + np.float32(_CHANCE_DISTANCE / 2)
        self._squared_gradients = np.zeros_like(self.biases)

    def lengths(self, tails: Array, heads: Array) -> Array:
        """The distance between the teacher's unit vectors, as in the paper's code."""
        squared = 2 - 2 * row_products(self._vectors, tails, heads)
        lengths: Array = np.sqrt(np.maximum(squared, _SHORTEST_FIRST_LENGTH**2))
        return lengths

    def sample(self, anchors: Array, distances: Array, random: np.random.Generator) -> Sample:
        lanes, targets, logs, weights = _draw_targets(
            self._counts.indptr,
            self._counts.indices,
            self._counts.data,
            self._order[anchors],
            self._masses[anchors],
            random.random(len(anchors)),
        )
        sources, targets = anchors[lanes], self._vertex_of[targets]
        steps = distances[targets, lanes]
        weights *= self._row_weights[sources] * (steps != FAR)
        drawn = np.flatnonzero(weights)
        lanes, sources, targets, weights = (x[drawn] for x in (lanes, sources, targets, weights))
        wanted = self.biases[sources] + self.biases[targets] - logs[drawn]
        found = steps[drawn] * np.float32(DEFAULT_STEP)
        slopes = weights * (found - wanted)
        size = len(self.biases)
        return Sample(
            Pairs(lanes, targets, slopes, weights),
            loss=float(np.sum(slopes * (found - wanted)) / max(weights.sum(), 1e-30)),
            bias_gradients=-np.bincount(sources, slopes, size) - np.bincount(targets, slopes, size),
        )

    def update(self, samples: list[Sample], rate: float) -> None:
        gradients = np.sum([sample.bias_gradients for sample in samples], axis=0)
        rms_step(self.biases, self._squared_gradients, gradients, _BIAS_RATE * rate)

    def word_arrays(self) -> dict[str, Array]:
        return {"bias": self.biases}


@kernel
def _glove_weight(count: float) -> float:
    # x^0.75 by square roots, which are several times as fast as a power.
    root = np.sqrt(min(count / _X_MAX, 1.0))
    return float(root * np.sqrt(root))


@kernel
def _row_masses(starts: Array, counts: Array) -> Array:
    """Each row's total f."""
    masses = np.zeros(len(starts) - 1)
    for row in range(len(masses)):
        for count in counts[starts[row] : starts[row + 1]]:
            masses[row] += _glove_weight(count)
    return masses


@kernel
def _draw_targets(
    starts: Array, columns: Array, counts: Array, rows: Array, masses: Array, offsets: Array
) -> tuple[Array, Array, Array, Array]:
    """Systematic sampling along each row. Return lanes, columns, log counts and times drawn."""
    room = len(rows) * (_TARGETS + 1)
    lanes, targets = np.empty(room, np.uint8), np.empty(room, np.uint32)
    logs, draws = np.empty(room, np.float32), np.empty(room, np.float32)
    filled = 0
    for lane, row in enumerate(rows):
        position = offsets[lane]
        for entry in range(starts[row], starts[row + 1]):
            position += _glove_weight(counts[entry]) * _TARGETS / masses[lane]
            if position >= 1:
                lanes[filled], targets[filled] = lane, columns[entry]
                logs[filled], draws[filled] = np.log(counts[entry]), np.floor(position)
                position -= np.floor(position)
                filled += 1
    return lanes[:filled], targets[:filled], logs[:filled], draws[:filled]
