"""Distillation: exp(-d(i, j)) is fitted to the cosine of a teacher's vectors.

For a prediction s and a target t the loss is s - t + t log(t / s). Its derivative by the distance
is t - s, which does not fade for a pair that the graph has put much too far apart.
"""

import numpy as np
import torch

from wordpath.compiled import Array, kernel
from wordpath.contents import DEFAULT_STEP
from wordpath.paths.simd import LANES
from wordpath_trainer.edges import Proposals
from wordpath_trainer.gradients import FAR, Pairs
from wordpath_trainer.objective import Sample
from wordpath_trainer.vectors import row_products

# Every edge is longer by this than its cosine asks, and the loss allows for it once a path. So a
# path of many edges is weaker than the product of their cosines, and paths stay short.
_EDGE_TOLL = 0.3
# A word in a crowded region has high cosines with everything there; they are scaled down.
_CROWDING_PENALTY = 0.45
_CROWD = 20
# A pair is surely drawn if its similarity is within this margin of the words' 20th neighbours',
# and is e times less likely for each temperature below that.
_MARGIN = 0.1
_TEMPERATURE = 0.1
_PROPOSALS = 6
_LEAST_COSINE = 0.02


class DistilObjective:
    """Pairs count in proportion to both words' `importance`, and most where either side finds
    them close."""

    def __init__(self, vectors: Array, importance: Array, neighbour_cosines: Array) -> None:
        self.anchor_weights = importance
        crowd = neighbour_cosines[:, :_CROWD]
        crowding = crowd.mean(axis=1) - np.average(crowd.mean(axis=1), weights=importance)
        scales = np.exp(-_CROWDING_PENALTY * crowding).astype(np.float32)
        self._vectors = vectors * scales[:, None]
        self._thresholds = ((crowd[:, -1] - _MARGIN) / 2 * scales**2).astype(np.float32)
        typical = np.average(importance, weights=importance)
        self._lifts = (_TEMPERATURE * np.log(importance / typical)).astype(np.float32)
        self._predictions = np.exp(_EDGE_TOLL - np.arange(FAR + 1) * DEFAULT_STEP, dtype="f4")
        # Drawing a number for each of a batch's millions of pairs would cost more than its sweep.
        uniform = np.random.default_rng(0).random(2**16)
        self._noise = (_TEMPERATURE * np.log1p(-uniform)).astype(np.float32)

    def lengths(self, tails: Array, heads: Array) -> Array:
        cosines = row_products(self._vectors, tails, heads)
        lengths: Array = _EDGE_TOLL - np.log(np.clip(cosines, _LEAST_COSINE, 1))
        return lengths

    def sample(self, anchors: Array, distances: Array, random: np.random.Generator) -> Sample:
        vectors = torch.from_numpy(self._vectors)
        cosines = (vectors @ vectors[anchors].T).numpy()
        lanes, targets, closeness = _draw_pairs(
            distances,
            cosines,
            self._predictions,
            self._thresholds[anchors],
            self._lifts - self._thresholds,
            self._noise,
            random.integers(len(self._noise) - LANES, size=len(distances)),
        )
        pairs, loss, best_targets, gains = _score_pairs(
            distances, cosines, self._predictions, self._lifts, lanes, targets, closeness
        )
        worthwhile = gains > 0
        tails, heads = anchors[worthwhile.nonzero()[0]], best_targets[worthwhile]
        proposals = Proposals(tails, heads, self.lengths(tails, heads), gains[worthwhile])
        return Sample(pairs, loss, proposals)

    def update(self, samples: list[Sample], rate: float) -> None:
        """It has no parameters of its own."""

    def word_arrays(self) -> dict[str, Array]:
        return {}


@kernel
def _draw_pairs(
    distances: Array,
    cosines: Array,
    predictions: Array,
    anchor_thresholds: Array,
    target_lifts: Array,
    noise: Array,
    noise_starts: Array,
) -> tuple[Array, Array, Array]:
    """Draw each pair with probability exp(closeness / temperature), at most 1."""
    lanes, targets = np.empty(distances.size, np.uint8), np.empty(distances.size, np.uint32)
    closeness = np.empty(distances.size, np.float32)
    drawn = np.uint64(0)
    for target, lift in enumerate(target_lifts):
        bars = noise[noise_starts[target] :]
        for lane in range(LANES):
            steps = distances[target, lane]
            close = max(predictions[steps], cosines[target, lane]) + lift - anchor_thresholds[lane]
            if close > bars[lane] and 0 < steps < FAR:
                lanes[drawn], targets[drawn], closeness[drawn] = lane, target, close
                drawn += np.uint64(1)
    return lanes[:drawn], targets[:drawn], closeness[:drawn]


@kernel
def _score_pairs(
    distances: Array,
    cosines: Array,
    predictions: Array,
    lifts: Array,
    lanes: Array,
    targets: Array,
    closeness: Array,
) -> tuple[Pairs, float, Array, Array]:
    """Return the pairs, their mean loss, and for each lane the targets that an edge of their own
    would help most, with the gains."""
    slopes, curvatures = np.empty(len(lanes), np.float32), np.empty(len(lanes), np.float32)
    best_targets = np.zeros((LANES, _PROPOSALS), np.uint32)
    gains = np.zeros((LANES, _PROPOSALS), np.float32)
    total_loss, total_weight = 0.0, 1e-30
    for pair, (lane, target) in enumerate(zip(lanes, targets)):  # noqa: B905 - numba has no strict
        predicted, wanted = predictions[distances[target, lane]], max(cosines[target, lane], 1e-9)
        # A pair that was sure to be drawn carries the rest of its importance as a weight.
        excess = min(closeness[pair], lifts[target])
        weight = np.exp(excess / _TEMPERATURE) if excess > 0 else 1.0
        slopes[pair], curvatures[pair] = weight * (wanted - predicted), weight * predicted
        loss = weight * (predicted - wanted + wanted * np.log(wanted / predicted))
        total_loss, total_weight = total_loss + loss, total_weight + weight
        if wanted > predicted:
            gain = loss * np.exp(min(closeness[pair], 0) / _TEMPERATURE)
            least = np.argmin(gains[lane])
            if gain > gains[lane, least]:
                gains[lane, least], best_targets[lane, least] = gain, target
    return Pairs(lanes, targets, slopes, curvatures), total_loss / total_weight, best_targets, gains
