"""Structure queries on one graph. What they share is computed once, on first use, and kept."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np
from scipy.sparse import csr_array

from wordpath import ArgumentError, Graph
from wordpath.compiled import Array
from wordpath_analysis import association, betweenness, centrality, hyperbolicity
from wordpath_analysis.centrality import CentralWords, Measure
from wordpath_analysis.clusters import chinese_whispers
from wordpath_analysis.comparison import Changes, changes_between
from wordpath_analysis.hierarchy import DEFAULT_ROOT, Hierarchy, Nouns
from wordpath_analysis.hyperbolicity import Delta
from wordpath_analysis.hypernymy import Hypernymy, hypernymy
from wordpath_analysis.keeping import kept
from wordpath_analysis.stability import SampleOverlap, Stability
from wordpath_analysis.topology import Topology, topology_of
from wordpath_analysis.word_graph import components, strength_matrix, to_igraph, weight_matrix
from wordpath_analysis.word_kinds import pos_share

MIN_CLUSTER_SIZE = 10
MAX_DELTA_WORDS = 200


@dataclass(frozen=True)
class Core:
    k: int
    words: list[str]
    pos_share: dict[str, float] | None = None


@dataclass(frozen=True)
class Cluster:
    number: int
    words: list[str]
    delta: Delta


class Study:
    """`seed` sets the clusters and every sample. The zero node, if the graph has one, is left out
    of all but `delta`, `hypernymy`, `weat` and `compare`, which go by the graph's own distances."""

    def __init__(self, graph: Graph, seed: int = 0) -> None:
        if not 0 <= seed < 2**32:
            raise ArgumentError(f"seed must be from 0 to {2**32 - 1}, not {seed}.")
        self.graph, self.seed = graph, seed
        self._step = graph.contents.step

    def core(self, k: int | None = None) -> Core:
        """The largest subgraph in which each word has k neighbours; by default the main core."""
        numbers = self.core_numbers()
        if k is None:
            k = int(numbers.max())
        elif k < 0:
            raise ArgumentError(f"k must be 0 or more, not {k}.")
        members = np.flatnonzero(numbers >= k)
        return Core(k, self._names(members), pos_share(self.graph, members))

    def core_number(self, word: str) -> int:
        """The largest k for which the word is in the k-core."""
        return int(self.core_numbers()[self.graph.index(word)])

    @kept
    def core_numbers(self) -> Array:
        """One for each of the graph's words."""
        return _shared(np.array(to_igraph(self.graph).coreness()))

    def centrality(self, measure: Measure = "degree", top: int = 200) -> CentralWords:
        """The words with the highest `scores`, and what kind of words they are."""
        if top < 1:
            raise ArgumentError(f"top must be at least 1, not {top}.")
        exact = measure != "betweenness" or len(self.graph) <= betweenness.SOURCES
        return centrality.central_words(self.graph, self.scores(measure), top, exact)

    def scores(self, measure: Measure) -> Array:
        """The centrality of each of the graph's words."""
        if measure not in get_args(Measure):
            choices = ", ".join(get_args(Measure))
            raise ArgumentError(f"measure must be one of {choices}, not {measure!r}.")
        return self._scores(measure)

    def hierarchy(self, root: str = DEFAULT_ROOT, word: str | None = None) -> Hierarchy:
        return self._nouns().hierarchy(root, word)

    def levels(self, root: str = DEFAULT_ROOT) -> Array:
        """The level of each of the graph's words, or -1 for one that is no noun."""
        levels, nouns = np.full(len(self.graph), -1), self._nouns()
        levels[nouns.members] = nouns.levels(root)
        return levels

    def delta(self, words: Iterable[str]) -> Delta:
        """δ of the given words, measured through the whole graph."""
        chosen = sorted({self.graph.index(word) for word in words})
        if not 4 <= len(chosen) <= MAX_DELTA_WORDS:
            raise ArgumentError(
                f"δ takes 4 to {MAX_DELTA_WORDS} different words, not {len(chosen)}."
            )
        distances = self.graph.distances(self._names(chosen))[:, chosen]
        return hyperbolicity.delta_of_metric(distances, self.seed)

    def cluster_of(self, word: str) -> Cluster:
        """The word's Chinese Whispers cluster, measured within its own subgraph."""
        position = self.graph.index(word)
        return self._kept_cluster(int(self.cluster_numbers()[position]))

    @kept
    def cluster_numbers(self) -> Array:
        """One for each of the graph's words. Cluster 0 is the largest."""
        return _shared(chinese_whispers(self._strengths(), self.seed))

    @kept
    def clusters(self) -> list[Cluster]:
        """The clusters of at least 10 words, the largest first."""
        sizes = np.bincount(self.cluster_numbers())
        return [self._cluster(number) for number in range(int(np.sum(sizes >= MIN_CLUSTER_SIZE)))]

    def delta_of_clusters(self) -> Delta:
        """The means of the clusters' mean and normalised δ, and the largest δ in any."""
        return hyperbolicity.averaged([cluster.delta for cluster in self.clusters()])

    @kept
    def delta_of_graph(self) -> Delta:
        """δ of the whole graph, or of its largest component if it is in pieces."""
        return self._delta_among(np.flatnonzero(components(self._weights()) == 0))

    def hypernymy(self, a: str, b: str) -> Hypernymy:
        """How far a is a kind of b, from the edges alone."""
        return hypernymy(self.graph, self.scores("eigenvector"), a, b)

    def weat(
        self, x: Iterable[str], y: Iterable[str], a: Iterable[str], b: Iterable[str]
    ) -> association.Association:
        """Whether the targets x lean to the attributes a rather than b, more than y do."""
        return association.weat(self.graph, {"x": x, "y": y, "a": a, "b": b}, self.seed)

    def stability(self, word: str) -> Stability:
        """In a kNN graph, the word's neighbours that all samples have, and those that only some."""
        return self.sample_overlap().of(word)

    @kept
    def sample_overlap(self) -> SampleOverlap:
        return SampleOverlap(self.graph)

    @kept
    def topology(self) -> Topology:
        return topology_of(self._weights(), self._step, self.seed)

    def compare(self, other: Graph, top: int = 20) -> Changes:
        """The shared words whose neighbourhoods differ most from those in another graph."""
        if top < 1:
            raise ArgumentError(f"top must be at least 1, not {top}.")
        changes = self._changes(other)
        return replace(changes, changed=changes.changed[:top])

    def _cluster(self, number: int) -> Cluster:
        members = np.flatnonzero(self.cluster_numbers() == number)
        return Cluster(number, self._names(members), self._delta_among(members))

    def _delta_among(self, members: Array) -> Delta:
        return hyperbolicity.delta_of_subgraph(self._weights(), members, self._step, self.seed)

    def _names(self, positions: Iterable[int]) -> list[str]:
        return [self.graph.contents.words[position] for position in positions]

    def _strengths(self) -> csr_array:
        return strength_matrix(self._weights(), self._step)

    @kept
    def _weights(self) -> csr_array:
        return weight_matrix(self.graph)

    @kept
    def _scores(self, measure: Measure) -> Array:
        weights = self._weights()
        measures: dict[Measure, Callable[[], Array]] = {
            "degree": lambda: np.diff(weights.indptr),
            "eigenvector": lambda: centrality.eigenvector_centrality(self._strengths()),
            "pagerank": lambda: centrality.pagerank(weights, self._step),
            "closeness": lambda: centrality.closeness(weights, self._step),
            "betweenness": lambda: betweenness.betweenness(weights, self.seed),
        }
        return _shared(measures[measure]())

    @kept
    def _nouns(self) -> Nouns:
        return Nouns(self.graph, self._weights(), self.seed)

    @kept
    def _kept_cluster(self, number: int) -> Cluster:
        return self._cluster(number)

    @kept
    def _changes(self, other: Graph) -> Changes:
        return changes_between(self.graph, other)


def _shared(array: Array) -> Array:
    """Every caller gets this one array, so none may change it."""
    array.flags.writeable = False
    return array
