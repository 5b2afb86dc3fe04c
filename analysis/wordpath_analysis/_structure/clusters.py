"""Chinese Whispers (Biemann, 2006): each word takes the strongest label among its neighbours."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from wordpath import Result
from wordpath.internal.arrays import Array, kernel
from wordpath.internal.queries import Lookup, Unknown
from wordpath_analysis._memoize import memoize, shared
from wordpath_analysis._structure.four_point import Delta, delta_among
from wordpath_analysis._structure.word_graph import components, names, strength_matrix, weights_of

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

_FEWEST_WORDS = 10
_MAX_ROUNDS = 50
# In a graph with hubs, one label floods nearly all words, and such a cluster tells nothing.
_MOST_WORDS = 1000
_MAX_SHARPENINGS = 6


@dataclass(frozen=True)
class Cluster(Result):
    """A cluster's words, and the δ of its own subgraph. Cluster number 0 is the largest."""

    number: int
    words: list[str]
    delta: Delta


def cluster_of(study: "Study", word: str, *, unknown: Unknown = "error") -> Cluster:
    """The word's cluster, with the δ of that cluster's own subgraph.

    Args:
        word: A word of the graph.
        unknown: With "guess", the known word that its spelling suggests stands for a word.

    Examples:
        >>> "beer" in study.cluster_of("wine").words
        True
    """
    lookup = Lookup(study.graph, unknown)
    position = study.graph.index(lookup.word(word))
    return replace(_cluster(study, int(cluster_numbers(study)[position])), **lookup.report())


@memoize
def cluster_numbers(study: "Study") -> Array:
    """An array of every word's cluster. Cluster 0 is the largest.

    Examples:
        >>> int(study.cluster_numbers()[g.index("violin")]) == study.cluster_of("violin").number
        True
    """
    strengths = strength_matrix(weights_of(study), study.graph.contents.step)
    return shared(_chinese_whispers(strengths, study.seed))


@memoize
def clusters(study: "Study") -> list[Cluster]:
    """The Chinese Whispers clusters of at least 10 words, the largest first.

    Examples:
        >>> study.clusters()[0].number
        0
    """
    sizes = np.bincount(cluster_numbers(study))
    return [_cluster(study, number) for number in range(int(np.sum(sizes >= _FEWEST_WORDS)))]


@memoize
def _cluster(study: "Study", number: int) -> Cluster:
    members = np.flatnonzero(cluster_numbers(study) == number)
    return Cluster(number, names(study.graph, members), delta_among(study, members))


def _chinese_whispers(strengths: csr_array, seed: int) -> Array:
    """A cluster number for each word; cluster 0 is the largest. Each cluster is connected.

    One of over `_MOST_WORDS` is clustered again by itself, each time with its strengths squared.
    """
    random = np.random.default_rng(seed)
    labels = np.zeros(strengths.shape[0], np.int64)
    open_words, votes = np.arange(len(labels)), strengths
    for _ in range(1 + _MAX_SHARPENINGS):
        labels[open_words] = open_words
        is_stale = np.ones(len(labels), np.bool_)
        for _ in range(_MAX_ROUNDS):
            order = random.permutation(open_words)
            if not _whisper(votes.indptr, votes.indices, votes.data, order, labels, is_stale):
                break
        # A label can die out in the middle of its cluster, and leave it in pieces.
        numbers = components(_within(strengths, labels))
        open_words = np.flatnonzero(np.bincount(numbers)[numbers] > _MOST_WORDS)
        if not len(open_words):
            break
        labels, votes = numbers + np.int64(len(labels)), _within(votes, numbers).power(2)
    return numbers


def _within(strengths: csr_array, labels: Array) -> csr_array:
    edges = strengths.tocoo()
    inside = labels[edges.row] == labels[edges.col]
    return csr_array((edges.data[inside], (edges.row[inside], edges.col[inside])), edges.shape)


@kernel
def _whisper(
    starts: Array, heads: Array, strengths: Array, order: Array, labels: Array, is_stale: Array
) -> int:
    """Relabel each word in place, keeping its label in a tie. Return how many changed.

    Only a stale word can change: one with a neighbour that has changed since its last turn.

    starts: (words + 1,). heads, strengths: (arcs,). order: (open words,).
    labels, is_stale: (words,).
    """
    votes = np.zeros(labels.max() + 1)
    changed = 0
    for word in order:
        if not is_stale[word]:
            continue
        is_stale[word] = False
        for arc in range(starts[word], starts[word + 1]):
            votes[labels[heads[arc]]] += strengths[arc]
        best = labels[word]
        for arc in range(starts[word], starts[word + 1]):
            if votes[labels[heads[arc]]] > votes[best]:
                best = labels[heads[arc]]
        for arc in range(starts[word], starts[word + 1]):
            votes[labels[heads[arc]]] = 0
        if best != labels[word]:
            labels[word] = best
            changed += 1
            for arc in range(starts[word], starts[word + 1]):
                is_stale[heads[arc]] = True
    return changed
