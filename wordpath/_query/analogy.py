"""a is to b as c is to x, by 3CosAdd. docs/queries.md describes the methods."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal, get_args

import numpy as np

from wordpath._numeric.compiled import Array, float_kernel
from wordpath._paths import dijkstra
from wordpath._query.hints import Hints
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph

AnalogyMethod = Literal["quick", "distance", "correlation"]
# From words' positions to one row each, with a column for every word.
RowMaker = Callable[[Array], Array]

# These were chosen on MSR and BATS, without the pairs that Google's questions have.
_NEAREST = 200
_WALK_WEIGHT, _WALK_SCALE = 0.5, 2
_RARITY_WEIGHT = np.float32(0.1)
# A low power lets being fairly near several words outweigh being very near one.
_SIMILARITY_POWER = 0.3
_SIGNS = np.array([-1.0, 1, 1])
_CELLS_AT_ONCE = 60_000_000
_BLOCK_ROWS = 256


class Analogist:
    """Scores every word of a graph as the answer to each of many questions."""

    def __init__(self, graph: "Graph") -> None:
        self._graph = graph

    def scores(self, questions: Array, method: AnalogyMethod) -> Iterator[Array]:
        """`questions` has the positions of a, b and c in each row."""
        if method not in get_args(AnalogyMethod):
            choices = ", ".join(get_args(AnalogyMethod))
            raise ArgumentError(f"method must be one of {choices}, not {method!r}.")
        if method == "correlation":
            return cos_add(questions, len(self._graph), self._correlations)
        return self._by_nearness(questions, Hints(self._graph) if method == "quick" else None)

    def blend(self, given: Array, weights: Array) -> Array:
        """`blended`, with -inf for the words that cannot answer."""
        return self._without_strangers(self.blended(given, weights), given, weights)

    def blended(self, given: Array, weights: Array) -> Array:
        """Every word's score. It is the `distance` method where the weights make an analogy: some
        are negative, and they add up to one. Walks would otherwise favour the commonest words."""
        is_analogy = weights.min() < 0 and np.isclose(weights.sum(), 1)
        rows = self._nearness if is_analogy else self.closeness
        parts = _blocks(np.arange(len(given)))
        scores = np.asarray(sum(np.einsum("i,ij->j", weights[at], rows(given[at])) for at in parts))
        return self._finished(scores, given, weights) if is_analogy else scores

    def closeness(self, words: Array) -> Array:
        """From 0 to 1, by the shortest path alone."""
        return np.concatenate([_closeness(self._distances(part)) for part in _blocks(words)])

    def _by_nearness(self, questions: Array, hints: Hints | None) -> Iterator[Array]:
        for given, (a, b, c) in _with_rows(questions, len(self._graph), self._nearness):
            scores = self._finished(b - a + c, given, _SIGNS)
            if hints:
                hints.apply(scores, *given.tolist())
            yield self._without_strangers(scores, given, _SIGNS)

    def _nearness(self, words: Array) -> Array:
        """A distance is sound only among near words. To a far one, the shortest paths from a and
        from b soon join, and so cannot say which it is more like. Random walks can.

        The columns are the vertices of the local copy, in which a walk stays in the cache.
        """
        graph, (local, numbers) = self._graph, self._graph._adjacency.local
        rows = np.empty((len(words), local.vertices), np.float32)
        for row, word in zip(rows, numbers[words].tolist(), strict=True):
            # In place, and several times quicker than log1p.
            np.multiply(graph._walks.ends(word), _WALK_SCALE * len(graph), out=row)
            row += 1
            np.log(row, out=row)
            row *= _WALK_WEIGHT
            near, steps, _ = dijkstra.nearest(local, word, 1 + _NEAREST)
            row[near] += 1 - steps / max(steps[-1], 1)
        return rows

    def _finished(self, sums: Array, given: Array, weights: Array) -> Array:
        """Each word's score, from a weighted sum of rows of `_nearness`."""
        numbers, log_counts = self._graph._adjacency.local[1], self._graph._log_counts
        expected = np.float32(log_counts[given] @ weights)
        return _less_rarity(np.asarray(sums, np.float32), numbers, log_counts, expected)

    def _without_strangers(self, scores: Array, given: Array, weights: Array) -> Array:
        """An answer is no given word, and has a path to one that it should be near."""
        components = self._graph._components[: len(scores)]
        wanted = set(components[given[(weights > 0) | (weights.max() <= 0)]].tolist())
        scores[np.logical_and.reduce([components != each for each in wanted])] = -np.inf
        scores[given] = -np.inf
        return scores

    def _distances(self, words: Array) -> Array:
        return self._graph._rows.measure(words, np.arange(len(self._graph)))

    def _correlations(self, words: Array) -> Array:
        """Pearson's r between whole rows of distances. The table of all pairs is never held."""
        asked = np.concatenate([_standardised(self._distances(part)) for part in _blocks(words)])
        every = _blocks(np.arange(len(self._graph)))
        return np.hstack([asked @ _standardised(self._distances(part)).T for part in every])


@float_kernel
def _less_rarity(sums: Array, numbers: Array, log_counts: Array, expected: np.float32) -> Array:
    """Vectors carry frequency in their directions, and edges do not. "Queen" should be no more
    rare beside "king" than "woman" is beside "man".

    sums, numbers: (vertices,), of the local copy. log_counts, and the result: (words,).
    """
    scores = np.empty(len(log_counts), np.float32)
    for word in range(len(scores)):
        rarity = max(expected - log_counts[word], np.float32(0))
        scores[word] = sums[np.uint64(numbers[word])] - _RARITY_WEIGHT * rarity
    return scores


def cos_add(questions: Array, size: int, similarities: RowMaker) -> Iterator[Array]:
    """Plain 3CosAdd over `size` words. The given words score -inf."""
    for given, (a, b, c) in _with_rows(questions, size, similarities):
        scores = b - a + c
        scores[given] = -np.inf
        yield scores


def _closeness(distances: Array) -> Array:
    closeness: Array = np.exp(np.multiply(distances, -_SIMILARITY_POWER, dtype=np.float32))
    return closeness


def _standardised(distances: Array) -> Array:
    """Rows of mean 0 and length 1. A word out of reach counts as the row's farthest."""
    rows = distances.astype(np.float32)
    if (lost := np.isinf(rows)).any():
        rows = np.where(lost, np.where(lost, 0, rows).max(axis=1, keepdims=True), rows)
    rows -= rows.mean(axis=1, keepdims=True)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-30)
    return rows


def _blocks(words: Array) -> list[Array]:
    return np.split(words, range(_BLOCK_ROWS, len(words), _BLOCK_ROWS))


def _with_rows(
    questions: Array, size: int, make_rows: RowMaker
) -> Iterator[tuple[Array, list[Array]]]:
    """Each question with its three rows. Questions in a run share rows, within a memory limit."""
    limit, start = _CELLS_AT_ONCE // size, 0
    while start < len(questions):
        row_of: dict[int, int] = {}
        stop = start
        while stop < len(questions) and len(row_of) <= limit:
            for word in questions[stop].tolist():
                row_of.setdefault(word, len(row_of))
            stop += 1
        rows = make_rows(np.array(list(row_of)))
        for given in questions[start:stop]:
            yield given, [rows[row_of[word]] for word in given.tolist()]
        start = stop
