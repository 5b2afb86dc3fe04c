"""Distillation: exp(-d(i, j)) is fitted to the cosine of a teacher's vectors.

For a prediction s and a target t the loss is s - t + t log(t / s). Its derivative by the distance
is t - s, which does not fade for a pair that the graph has put much too far apart.
"""

import numpy as np

from wordpath.internal.arrays import DEFAULT_STEP, Array, kernel
from wordpath.internal.simd import LANES
from wordpath_trainer._embed.knn import NeighborTable
from wordpath_trainer._embed.linalg import row_products
from wordpath_trainer._fit.edges import NewEdges
from wordpath_trainer._fit.gradients import FAR, Pairs
from wordpath_trainer._fit.tuning import Tuning
from wordpath_trainer._objectives.base import Objective, Sample
from wordpath_trainer._objectives.sampling import NearPairs

# Every edge is longer by this than its cosine asks, and the loss allows for it once a path. So a
# path of many edges is weaker than the product of their cosines, and paths stay short.
_EDGE_TOLL = 0.3
_CROWD = 20
# A pair counts in full if its similarity is within this margin of the words' 20th neighbours',
# and e times less for each temperature below that.
_MARGIN = 0.1
_TEMPERATURE = 0.1
_PROPOSALS = 6
_LEAST_COSINE = 0.02


class DistilObjective(Objective):
    """Pairs count in proportion to both words' `importance`, and most where either side finds
    them close. The teacher's close pairs are its `neighbours`, and the graph's are drawn."""

    def __init__(
        self, vectors: Array, importance: Array, neighbors: NeighborTable, tuning: Tuning
    ) -> None:
        self.anchor_weights, self.regularisation = importance, tuning.regularisation
        self._floor = tuning.floor
        crowd = self._above_floor(neighbors.cosines[:, :_CROWD])
        crowding = crowd.mean(axis=1) - np.average(crowd.mean(axis=1), weights=importance)
        self._scales = np.exp(-tuning.crowding_penalty * crowding).astype(np.float32)
        self._vectors, self._neighbors = vectors, neighbors
        self._thresholds = ((crowd[:, -1] - _MARGIN) / 2 * self._scales**2).astype(np.float32)
        self._shares = (importance / np.average(importance, weights=importance)).astype(np.float32)
        self._near_pairs = NearPairs(self._shares)

    def similarity(self, tails: Array, heads: Array) -> Array:
        """What the graph should make of each pair: its cosine, allowing for crowding."""
        cosines = self._above_floor(row_products(self._vectors, tails, heads))
        cosines *= self._scales[tails] * self._scales[heads]
        similarities: Array = np.clip(cosines, _LEAST_COSINE, 1)
        return similarities

    def new_edges(self, tails: Array, heads: Array) -> NewEdges:
        lengths = _EDGE_TOLL - np.log(self.similarity(tails, heads))
        return NewEdges(tails, heads, lengths, np.zeros(len(tails)))

    def sample(self, anchors: Array, distances: Array, random: np.random.Generator) -> Sample:
        lanes, targets, cosines, stands_for = self._draw(anchors, distances, random)
        sources, steps = anchors[lanes], distances[targets, lanes]
        usable = np.flatnonzero((steps > 0) & (steps < FAR) & (stands_for > 0))
        lanes, sources, targets, steps, cosines, stands_for = (
            array[usable] for array in (lanes, sources, targets, steps, cosines, stands_for)
        )
        wanted = np.maximum(cosines * self._scales[sources] * self._scales[targets], 1e-9)
        predicted = np.exp(_EDGE_TOLL - steps * np.float32(DEFAULT_STEP))
        above = (
            np.maximum(wanted, predicted) - self._thresholds[sources] - self._thresholds[targets]
        )
        shares = self._shares[targets]
        weights = np.minimum(shares * np.exp(above / _TEMPERATURE), np.maximum(shares, 1))
        losses = weights * (predicted - wanted + wanted * np.log(wanted / predicted))
        weights *= stands_for
        best = _best_in_lanes(lanes, losses * (wanted > predicted))
        proposals = self.new_edges(sources[best], targets[best])._replace(merits=losses[best])
        return Sample(
            Pairs(lanes, targets, weights * (wanted - predicted), weights * predicted, 1.0),
            float(np.sum(losses * stands_for) / max(weights.sum(), 1e-30)),
            proposals,
        )

    def _above_floor(self, cosines: Array) -> Array:
        above: Array = np.maximum((cosines - self._floor) / (1 - self._floor), -1)
        return above

    def _draw(
        self, anchors: Array, distances: Array, random: np.random.Generator
    ) -> tuple[Array, Array, Array, Array]:
        """Lanes, targets, cosines, and how many pairs each stands for."""
        nearest, listed = self._neighbors.nearest[anchors], self._neighbors.cosines[anchors]
        exists = nearest >= 0
        lanes, targets, stands_for = self._near_pairs.draw(distances, random)
        cosines = row_products(self._vectors, anchors[lanes], targets)
        # The teacher's neighbours are all taken, so one that was drawn too must not count twice.
        stands_for *= cosines < np.where(exists[:, -1], listed[:, -1] - 1e-5, -np.inf)[lanes]
        return (
            np.concatenate([lanes, exists.nonzero()[0].astype(np.uint8)]),
            np.concatenate([targets, nearest[exists].astype(np.uint32)]),
            self._above_floor(np.concatenate([cosines, listed[exists]])),
            np.concatenate([stands_for, np.ones(exists.sum(), np.float32)]),
        )


@kernel
def _best_in_lanes(lanes: Array, gains: Array) -> Array:
    """The pairs of most gain in each lane.

    lanes, gains: (pairs,). Return positions in them.
    """
    best, kept = np.zeros((LANES, _PROPOSALS), np.int64), np.zeros((LANES, _PROPOSALS), np.float32)
    least = np.zeros(LANES, np.int64)
    for pair, lane in enumerate(lanes):
        if gains[pair] > kept[lane, least[lane]]:
            best[lane, least[lane]], kept[lane, least[lane]] = pair, gains[pair]
            least[lane] = np.argmin(kept[lane])
    return best.ravel()[kept.ravel() > 0]
