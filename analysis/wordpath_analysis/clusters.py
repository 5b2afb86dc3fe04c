"""Chinese Whispers (Biemann, 2006): each word takes the strongest label among its neighbours."""

import numpy as np
from scipy.sparse import csr_array

from wordpath.compiled import Array, kernel
from wordpath_analysis.word_graph import components

_MAX_ROUNDS = 50


def chinese_whispers(strengths: csr_array, seed: int = 0) -> Array:
    """A cluster number for each word; cluster 0 is the largest. Each cluster is connected."""
    random = np.random.default_rng(seed)
    labels = np.arange(strengths.shape[0])
    for _ in range(_MAX_ROUNDS):
        order = random.permutation(len(labels))
        if not _whisper(strengths.indptr, strengths.indices, strengths.data, order, labels):
            break
    # A label can die out in the middle of its cluster and leave pieces with no path between them.
    edges = strengths.tocoo()
    inside = labels[edges.row] == labels[edges.col]
    ends = edges.row[inside], edges.col[inside]
    return components(csr_array((np.ones(inside.sum()), ends), shape=edges.shape))


@kernel
def _whisper(starts: Array, heads: Array, strengths: Array, order: Array, labels: Array) -> int:
    """Relabel each word in place, keeping its label in a tie. Return how many changed."""
    votes = np.zeros(len(labels))
    changed = 0
    for word in order:
        for arc in range(starts[word], starts[word + 1]):
            votes[labels[heads[arc]]] += strengths[arc]
        best = labels[word]
        for arc in range(starts[word], starts[word + 1]):
            if votes[labels[heads[arc]]] > votes[best]:
                best = labels[heads[arc]]
        for arc in range(starts[word], starts[word + 1]):
            votes[labels[heads[arc]]] = 0
        changed += best != labels[word]
        labels[word] = best
    return changed
