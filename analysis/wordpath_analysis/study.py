"""Structure queries on one graph. What they share is computed once, on first use, and kept."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_array

from wordpath import ArgumentError, Graph
from wordpath.compiled import Array
from wordpath_analysis.centrality import (
    CentralWords,
    Measure,
    central_words,
    eigenvector_centrality,
)
from wordpath_analysis.clusters import chinese_whispers
from wordpath_analysis.hierarchy import Hierarchy, Nouns
from wordpath_analysis.hyperbolicity import UNDEFINED, Delta, delta_of_metric, delta_of_subgraph
from wordpath_analysis.word_graph import strength_matrix, to_igraph, weight_matrix

MIN_CLUSTER_SIZE = 10
MAX_DELTA_WORDS = 200
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Core:
    k: int
    words: list[str]


@dataclass(frozen=True)
class Cluster:
    number: int
    words: list[str]
    delta: Delta


def _once(compute: Callable[["Study"], _Result]) -> Callable[["Study"], _Result]:
    """Threads that ask together wait for one computation, and hold up no other."""

    @wraps(compute)
    def remembered(study: "Study") -> _Result:
        with study._locks.setdefault(compute, Lock()):
            if compute not in study._results:
                study._results[compute] = compute(study)
        result: _Result = study._results[compute]
        return result

    return remembered


class Study:
    """The zero node, if the graph has one, is left out of all but `delta`."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._locks: dict[object, Lock] = {}
        self._results: dict[object, Any] = {}

    def core(self, k: int | None = None) -> Core:
        """The largest subgraph in which each word has k neighbours; by default the main core."""
        numbers = self._core_numbers()
        if k is None:
            k = int(numbers.max())
        elif k < 0:
            raise ArgumentError(f"k must be 0 or more, not {k}.")
        return Core(k, self._names(np.flatnonzero(numbers >= k)))

    def core_number(self, word: str) -> int:
        """The largest k for which the word is in the k-core."""
        return int(self._core_numbers()[self.graph.index(word)])

    def centrality(self, measure: Measure = "degree", top: int = 200) -> CentralWords:
        """Degree counts edges. Eigenvector centrality weighs each edge by its similarity."""
        measures = {"degree": self._degrees, "eigenvector": self._eigenvector}
        if measure not in measures:
            raise ArgumentError(f"measure must be one of {', '.join(measures)}, not {measure!r}.")
        if top < 1:
            raise ArgumentError(f"top must be at least 1, not {top}.")
        return central_words(self.graph, measures[measure](), top)

    def hierarchy(self, root: str = "entity", word: str | None = None) -> Hierarchy:
        return self._nouns().hierarchy(root, word)

    def delta(self, words: Iterable[str]) -> Delta:
        """δ of the given words, measured through the whole graph."""
        chosen = sorted({self.graph.index(word) for word in words})
        if not 4 <= len(chosen) <= MAX_DELTA_WORDS:
            raise ArgumentError(
                f"δ takes 4 to {MAX_DELTA_WORDS} different words, not {len(chosen)}."
            )
        return delta_of_metric(self.graph.distances(self._names(chosen))[:, chosen])

    def cluster_of(self, word: str) -> Cluster:
        """The word's Chinese Whispers cluster, measured within its own subgraph."""
        position = self.graph.index(word)
        return self._cluster(int(self._cluster_numbers()[position]))

    @_once
    def clusters(self) -> list[Cluster]:
        """The clusters of at least 10 words, the largest first."""
        sizes = np.bincount(self._cluster_numbers())
        return [self._cluster(number) for number in range(sum(sizes >= MIN_CLUSTER_SIZE))]

    def delta_of_clusters(self) -> Delta:
        """The means of the clusters' mean and normalised δ, and the largest δ in any."""
        deltas = [cluster.delta for cluster in self.clusters()]
        if not deltas:
            return UNDEFINED
        figures = np.array([(d.mean_delta, d.max_delta, d.normalized_delta) for d in deltas])
        mean, _, normalized = figures.mean(axis=0).tolist()
        return Delta(mean, float(figures[:, 1].max()), normalized, all(d.exact for d in deltas))

    def _cluster(self, number: int) -> Cluster:
        members = np.flatnonzero(self._cluster_numbers() == number)
        delta = delta_of_subgraph(self._weights(), members, self.graph.contents.step)
        return Cluster(number, self._names(members), delta)

    def _names(self, positions: Iterable[int]) -> list[str]:
        return [self.graph.contents.words[position] for position in positions]

    def _degrees(self) -> Array:
        degrees: Array = np.diff(self._weights().indptr)
        return degrees

    def _strengths(self) -> csr_array:
        return strength_matrix(self._weights(), self.graph.contents.step)

    @_once
    def _weights(self) -> csr_array:
        return weight_matrix(self.graph)

    @_once
    def _core_numbers(self) -> Array:
        return np.array(to_igraph(self.graph).coreness())

    @_once
    def _eigenvector(self) -> Array:
        return eigenvector_centrality(self._strengths())

    @_once
    def _nouns(self) -> Nouns:
        return Nouns(self.graph, self._weights())

    @_once
    def _cluster_numbers(self) -> Array:
        return chinese_whispers(self._strengths())
