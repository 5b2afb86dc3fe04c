"""The share of shortest paths that pass through each word, by Brandes's algorithm (2001)."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy.sparse import csr_array

from wordpath._numeric.compiled import Array, kernel
from wordpath._numeric.threads import available_cores
from wordpath._paths.adjacency import Adjacency
from wordpath._paths.dijkstra import nearest

SOURCES = 1024
# Fixed, so that the sums are added in one order on any number of cores.
_PARTS = 16


def betweenness(weights: csr_array, seed: int) -> tuple[Array, bool]:
    """From `SOURCES` words drawn at random, and whether those were all the words."""
    size = weights.shape[0]
    graph = Adjacency(
        weights.indptr.astype(np.uint32), weights.indices.astype(np.uint32), weights.data
    )
    sources = np.random.default_rng(seed).permutation(size)[:SOURCES]

    def passing(part: Array) -> Array:
        totals = np.zeros(size)
        for source in part:
            order, distances, _ = nearest(graph, source, size)
            _add_dependencies(graph, order, distances, totals)
        return totals

    with ThreadPoolExecutor(available_cores()) as pool:
        totals: Array = sum(pool.map(passing, np.array_split(sources, _PARTS)), np.zeros(size))
    totals *= size / len(sources) / max((size - 1) * (size - 2), 1)
    return totals, size <= SOURCES


@kernel
def _add_dependencies(graph: Adjacency, order: Array, distances: Array, totals: Array) -> None:
    """`order` is the words that one source reaches, nearest first. Paths that tie share.

    order, distances: (reached,). totals: (words,), added to in place.
    """
    starts, heads, weights = graph
    distance = np.zeros(len(totals), np.int64)
    distance[order] = distances
    paths, dependency = np.zeros(len(totals)), np.zeros(len(totals))
    paths[order[0]] = 1
    # The arcs on shortest paths are few, so the way back goes over a list of them.
    used, count = np.empty((len(heads) // 2, 2), np.uint32), 0
    for word in order:
        for arc in range(starts[word], starts[word + 1]):
            if distance[heads[arc]] + weights[arc] == distance[word]:
                paths[word] += paths[heads[arc]]
                used[count, 0], used[count, 1] = heads[arc], word
                count += 1
    for place in range(count - 1, -1, -1):
        before, word = used[place, 0], used[place, 1]
        dependency[before] += paths[before] / paths[word] * (1 + dependency[word])
    dependency[order[0]] = 0
    totals += dependency
