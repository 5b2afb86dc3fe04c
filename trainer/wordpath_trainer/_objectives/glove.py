"""GraphGlove's losses: f(X_ij) (score(i, j) + b_i + b_j - log X_ij)^2 over the co-occurrences.

`distance` scores a pair by -d(i, j), and `dot` by (d(i, 0)^2 + d(j, 0)^2 - d(i, j)^2) / 2, where 0
is the zero node.
"""

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import DEFAULT_STEP, Array, kernel
from wordpath.internal.simd import LANES
from wordpath_trainer import ranks
from wordpath_trainer._counts.cooccurrence import glove_weight
from wordpath_trainer._embed.linalg import row_products
from wordpath_trainer._fit.edges import NewEdges
from wordpath_trainer._fit.gradients import FAR, Pairs
from wordpath_trainer._fit.optimisers import Optimiser, new_moments
from wordpath_trainer._objectives.base import Objective, Sample
from wordpath_trainer._runtime.sparse_rows import row_totals

_TARGETS, _PAPER_TARGETS = 1500, 10_000
# What the score takes off for two words that meet only by chance.
_CHANCE = {"distance": 3.0, "dot": 3.5}
# Until the biases have settled, lengths absorb the words' frequencies.
_BIAS_RATE = 5
_SHORTEST_FIRST_LENGTH = 0.2
_ZERO_LANE = LANES - 1


class DistanceObjective(Objective):
    """Anchors are drawn by the square root of their row's total f, and targets by f. With
    `paper_batches` both are drawn uniformly. Either way, weights make up for the draw.

    It proposes no edges: joining words that co-occur lowers this loss but makes worse similarities.
    `order[vertex]` is the vertex's row in `counts`, and a zero node comes after the words.
    """

    # Long enough that few pairs start with a short cut through the zero node.
    _zero_length = 2.0

    def __init__(
        self, counts: csr_array, order: Array, vectors: Array, paper_batches: bool
    ) -> None:
        self._counts, self._order, self._vectors = counts, order, vectors
        self._vertex_of = np.argsort(order).astype(np.uint32)
        self._uniform = paper_batches
        masses = _row_masses(counts.indptr, counts.data)[order]
        self._draw_totals = np.diff(counts.indptr)[order].astype(float) if paper_batches else masses
        self.anchor_weights = np.sign(masses) if paper_batches else np.sqrt(masses)
        # Scaled so that a row of average mass weighs as much as _TARGETS pairs.
        scale = _TARGETS * self.anchor_weights.sum() / masses.sum()
        self._row_weights = (scale / np.maximum(self.anchor_weights, 1e-9)).astype(np.float32)
        # With these biases, the wanted score is the pair's mutual information less a constant.
        totals = np.maximum(row_totals(counts), 1)[order].astype(np.float32)
        self.biases = np.log(totals / np.sqrt(totals.sum())) + np.float32(_CHANCE["distance"] / 2)
        self.state = {"biases": self.biases, "moments": new_moments(len(order))}

    def new_edges(self, tails: Array, heads: Array) -> NewEdges:
        """Lengths are the distances between the unit vectors, as in the paper's code."""
        between_words = np.maximum(tails, heads) < len(self._order)
        squared = 2 - 2 * row_products(self._vectors, tails[between_words], heads[between_words])
        lengths = np.full(len(tails), self._zero_length)
        lengths[between_words] = np.sqrt(np.maximum(squared, _SHORTEST_FIRST_LENGTH**2))
        return NewEdges(tails, heads, lengths, np.zeros(len(tails)))

    def sample(self, anchors: Array, distances: Array, random: np.random.Generator) -> Sample:
        lanes, sources, targets, wanted, weights = self._draw(anchors, distances, random)
        errors = -distances[targets, lanes].astype(np.float32) * DEFAULT_STEP - wanted
        slopes = weights * errors
        return Sample(
            Pairs(lanes, targets, -slopes, weights, 0.0),
            loss=_mean_square(errors, weights),
            bias_gradients=self._by_word(sources, targets, slopes),
        )

    def update(self, samples: list[Sample], optimiser: Optimiser, rate: float) -> None:
        gradients = np.sum([sample.bias_gradients for sample in samples], axis=0)
        ranks.add_up(gradients)
        optimiser(self.biases, self.state["moments"], gradients, _BIAS_RATE * rate)

    def word_arrays(self) -> dict[str, Array]:
        return {"bias": self.biases}

    def _draw(
        self, anchors: Array, distances: Array, random: np.random.Generator
    ) -> tuple[Array, Array, Array, Array, Array]:
        """Lanes, sources, targets, the scores that they should have, and their weights."""
        words = anchors[: LANES - len(self.fixed_anchors)]
        lanes, columns, logs, weights = _draw_targets(
            self._counts.indptr,
            self._counts.indices,
            self._counts.data,
            self._order[words],
            self._draw_totals[words],
            self._uniform,
            random.random(len(words)),
        )
        targets = self._vertex_of[columns]
        reached = np.flatnonzero(distances[targets, lanes] != FAR)
        lanes, targets, logs, weights = (x[reached] for x in (lanes, targets, logs, weights))
        sources = anchors[lanes]
        wanted = logs - self.biases[sources] - self.biases[targets]
        return lanes, sources, targets, wanted, weights * self._row_weights[sources]

    def _by_word(self, sources: Array, targets: Array, values: Array) -> Array:
        size = len(self.biases)
        return np.bincount(sources, values, size) + np.bincount(targets, values, size)


class DotObjective(DistanceObjective):
    """Each batch gives its last lane to the zero node."""

    # That short cut makes a product of 0, so here it should be as long as a chance pair's path.
    _zero_length = 1.5

    def __init__(
        self, counts: csr_array, order: Array, vectors: Array, paper_batches: bool
    ) -> None:
        super().__init__(counts, order, vectors, paper_batches)
        self.fixed_anchors = (len(order),)
        self.biases += np.float32((_CHANCE["dot"] - _CHANCE["distance"] - self._zero_length**2) / 2)

    def sample(self, anchors: Array, distances: Array, random: np.random.Generator) -> Sample:
        lanes, sources, targets, wanted, weights = self._draw(anchors, distances, random)
        between = distances[targets, lanes] * np.float32(DEFAULT_STEP)
        zero_steps = distances[:-1, _ZERO_LANE].copy()
        norms = zero_steps * np.float32(DEFAULT_STEP)
        errors = (norms[sources] ** 2 + norms[targets] ** 2 - between**2) / 2 - wanted
        slopes = weights * errors
        word_slopes = self._by_word(sources, targets, slopes)
        word_weights = self._by_word(sources, targets, weights)
        words = np.flatnonzero(word_weights * (zero_steps != FAR))
        return Sample(
            Pairs(
                np.concatenate([lanes, np.full(len(words), _ZERO_LANE)]).astype(np.uint8),
                np.concatenate([targets, words]).astype(np.uint32),
                np.concatenate([-slopes * between, (word_slopes * norms)[words]], dtype="f4"),
                np.concatenate(
                    [weights * between**2, (word_weights * norms**2)[words]], dtype="f4"
                ),
                0.0,
            ),
            loss=_mean_square(errors, weights),
            bias_gradients=word_slopes,
        )


def _mean_square(errors: Array, weights: Array) -> float:
    return float(np.sum(weights * errors**2) / max(weights.sum(), 1e-30))


@kernel
def _row_masses(starts: Array, counts: Array) -> Array:
    """Each row's total f.

    starts: (words + 1,). counts: (entries,). Return (words,).
    """
    masses = np.zeros(len(starts) - 1)
    for row in range(len(masses)):
        for count in counts[starts[row] : starts[row + 1]]:
            masses[row] += glove_weight(count)
    return masses


@kernel
def _draw_targets(
    starts: Array,
    columns: Array,
    counts: Array,
    rows: Array,
    totals: Array,
    uniform: bool,
    offsets: Array,
) -> tuple[Array, Array, Array, Array]:
    """Systematic sampling along each row, uniformly or by f. Return lanes, columns, log counts, and
    f divided by the chance of being drawn.

    starts: (words + 1,). columns, counts: (entries,). rows, totals, offsets: (lanes,). Each
    result is (drawn,).
    """
    most = _PAPER_TARGETS if uniform else _TARGETS
    room = len(rows) * (most + 1)
    lanes, targets = np.empty(room, np.uint8), np.empty(room, np.uint32)
    logs, weights = np.empty(room, np.float32), np.empty(room, np.float32)
    filled = 0
    for lane, row in enumerate(rows):
        position = offsets[lane]
        for entry in range(starts[row], starts[row + 1]):
            weight = glove_weight(counts[entry])
            chance = min((1 if uniform else weight) * most / totals[lane], 1.0)
            position += chance
            if position >= 1:
                lanes[filled], targets[filled] = lane, columns[entry]
                logs[filled], weights[filled] = np.log(counts[entry]), weight / chance
                position -= 1
                filled += 1
    return lanes[:filled], targets[:filled], logs[:filled], weights[:filled]
