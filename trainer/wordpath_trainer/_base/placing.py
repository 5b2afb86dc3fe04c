"""Learning from the base's own words how far each clue can be trusted.

Some known words are placed as if they were new, and a regression learns their true similarities in
the base from the clues. A second regression then sees where the first one's best guesses lie, since
a word's true neighbours are near each other and false ones are not.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.ensemble import HistGradientBoostingRegressor

from wordpath import Graph
from wordpath.internal.arrays import Array
from wordpath_trainer._base.clues import Clues, best_entries, paired_products
from wordpath_trainer._embed.linalg import unit_rows

# The first regression's best guesses, whose strongest edges lead to more candidates.
_ANCHORS, _THROUGH_ANCHORS = 8, 40
# So sharp a weight lets one sure guess outweigh several vague ones.
_SHARPNESS = 4
# This share of the text's known words is hidden as candidates, to learn how two new words relate.
_HIDDEN_SHARE = 0.2
_SOURCES_AT_ONCE = 256


class Guesses(NamedTuple):
    """Pairs, in the order of `words`, with the similarity that each is thought to have."""

    words: Array
    others: Array
    similarities: Array

    def matrix(self, size: int) -> csr_array:
        return csr_array((self.similarities, (self.words, self.others)), shape=(size, size))


class Placer:
    def __init__(self, base: Graph, clues: Clues, examples: Array, seed: int) -> None:
        self._base, self._clues, self._size = base, clues, len(clues.counts)
        self._edges = _edge_similarities(base, self._size)
        self._first, self._second = (_regression(seed) for _ in range(2))
        random = np.random.default_rng(seed)
        is_placed = np.arange(self._size) < len(base)
        is_placed &= random.random(self._size) > _HIDDEN_SHARE * (clues.counts > 0)
        self._guess(examples, is_placed, learns=True)

    def guess(self, words: Array) -> Guesses:
        return self._guess(words, np.arange(self._size) < len(self._base), learns=False)

    def _guess(self, words: Array, is_placed: Array, learns: bool) -> Guesses:
        keys = self._clues.candidates(words)
        words, others = self._pairs(keys, learns)
        features = self._clues.features(words, others, is_placed[others])
        if learns:
            _fit(self._first, features, self._truth(words, others))
        first = Guesses(words, others, self._first.predict(features).clip(1e-3, 1))

        at, anchors, sureness = best_entries(
            first.matrix(self._size).multiply(is_placed).tocsr(), _ANCHORS
        )
        weights = Guesses(at, anchors, sureness**_SHARPNESS).matrix(self._size)
        onward = weights @ self._edges
        at, reached, _ = best_entries(onward, _THROUGH_ANCHORS)
        words, others = self._pairs(np.union1d(keys, at * np.int64(self._size) + reached), learns)
        features = self._clues.features(words, others, is_placed[others])
        total = np.maximum(weights.sum(axis=1), 1e-12)[words]
        centres = unit_rows(weights @ self._clues.vectors).astype(np.float32)
        near_anchors = [
            onward[words, others] / total,
            paired_products(centres, self._clues.vectors, words, others),
        ]
        hidden = [np.where(is_placed[others], column, np.nan) for column in near_anchors]
        features = np.column_stack([features, self._first.predict(features), total, *hidden])
        if learns:
            _fit(self._second, features, self._truth(words, others))
        return Guesses(words, others, self._second.predict(features).clip(1e-3, 0.9))

    def _pairs(self, keys: Array, only_known: bool) -> tuple[Array, Array]:
        words, others = np.divmod(keys, self._size)
        kept = (words != others) & ((others < len(self._base)) | (not only_known))
        return words[kept], others[kept]

    def _truth(self, words: Array, others: Array) -> Array:
        return np.exp(-_pair_distances(self._base, words, others))


def _pair_distances(graph: Graph, words: Array, others: Array) -> Array:
    """Between positions in the graph. `words` must be in order."""
    sources, firsts, row_of = np.unique(words, return_index=True, return_inverse=True)
    distances, firsts = np.empty(len(words)), np.append(firsts, len(words))
    names = np.array(graph.words, object)
    for top in range(0, len(sources), _SOURCES_AT_ONCE):
        part = slice(firsts[top], firsts[min(top + _SOURCES_AT_ONCE, len(sources))])
        targets, column_of = np.unique(others[part], return_inverse=True)
        table = graph.distances(names[sources[top : top + _SOURCES_AT_ONCE]], names[targets])
        distances[part] = table[row_of[part] - top, column_of]
    return distances


def _regression(seed: int) -> Any:
    return HistGradientBoostingRegressor(
        max_iter=80, learning_rate=0.15, early_stopping=False, random_state=seed % 2**32
    )


def _fit(regression: Any, features: Array, similarities: Array) -> None:
    """A column with no value at all would be refused."""
    regression.fit(np.where(np.isnan(features).all(axis=0), 0, features), similarities)


def _edge_similarities(base: Graph, size: int) -> csr_array:
    tails, heads, lengths = (array[base.contents.heads < len(base)] for array in base.edges())
    ends = np.append(tails, heads), np.append(heads, tails)
    return csr_array((np.tile(np.exp(-lengths), 2), ends), shape=(size, size))
