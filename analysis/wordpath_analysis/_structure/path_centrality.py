"""Closeness and betweenness: exact from all the words, or estimated from a sample of them."""

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array, kernel
from wordpath.internal.paths import Adjacency
from wordpath.internal.simd import (
    DistanceRows,
    equal_lanes,
    load,
    prefetch,
    saturating_add,
    spread,
    transpose,
)
from wordpath_analysis._structure.word_graph import components, distance_rows

# Up to so many words, all are sources and none is rare.
FEW_WORDS = 10_000
# A source costs betweenness several times as much.
CLOSENESS_SOURCES, BETWEENNESS_SOURCES = 512, 256
_PREFETCH_ARCS = 16


def doubting_rare_words(weights: csr_array, step: float, ranks: Array) -> tuple[csr_array, float]:
    """The weights and their step, with each edge between two rare words twice as long.

    A word that is seldom seen is placed largely by its spelling. Such words crowd together whatever
    they mean, and would be short cuts between all subjects. Commoner words have higher `ranks`.
    """
    is_common = ranks >= np.sort(ranks)[-FEW_WORDS:][0]
    if is_common.all():
        return weights, step
    is_trusted = np.repeat(is_common, np.diff(weights.indptr)) | is_common[weights.indices]
    # Twice a weight may not fit in 16 bits, so the step is doubled and the others are halved.
    halved = weights.data - (weights.data >> 1) * is_trusted
    return csr_array((halved, weights.indices, weights.indptr), shape=weights.shape), 2 * step


def closeness(weights: csr_array, step: float, seed: int) -> tuple[Array, bool]:
    """One over the mean distance to the words reached, times the share of words reached. That
    is Wasserman and Faust's form, in which a word of a tiny component is not central."""
    size, piece, rows = weights.shape[0], components(weights), distance_rows(weights, step)
    is_source, reached = np.zeros(size, bool), np.bincount(piece)[piece] - 1
    is_source[_sources(rows, CLOSENESS_SOURCES, seed)] = True
    # A component that the sample all but misses is small, and is measured whole.
    is_source |= np.bincount(piece, is_source)[piece] < 2
    totals = rows.totals(np.flatnonzero(is_source & (reached > 0)))
    others = np.bincount(piece, is_source)[piece] - is_source
    found = np.divide(others * reached, totals * (size - 1), out=np.zeros(size), where=reached > 0)
    return found, bool(is_source.all())


def betweenness(weights: csr_array, seed: int) -> tuple[Array, bool]:
    """The share of shortest paths through each word, by Brandes's algorithm (2001)."""
    size, rows = weights.shape[0], distance_rows(weights, 1)
    sources = _sources(rows, BETWEENNESS_SOURCES, seed)

    def passing(batch: slice, table: Array) -> Array:
        room = len(rows.graph.heads) + 1
        ends, lanes = np.empty((room, 2), np.uint32), np.empty(room, np.uint64)
        lanes = lanes[: _arcs_on_paths(rows.graph, table, ends, lanes)]
        totals, distances = np.zeros(size), np.empty((len(sources[batch]), size))
        transpose(table, np.arange(size), 1.0, distances)
        used, along = np.empty((len(lanes) + 1, 2), np.uint32), np.empty(len(lanes), table.dtype)
        for lane, source in enumerate(rows.numbers[sources[batch]]):
            count = _in_lane(ends, lanes, lane, distances[lane], used, along)
            nearest_first = used.take(np.argsort(along[:count], kind="stable"), axis=0)
            _add_dependencies(nearest_first, source, distances[lane], np.zeros((size, 4)), totals)
        return totals

    totals: Array = sum(rows.in_batches(passing, sources), np.zeros(size))[rows.numbers]
    totals *= 2 * size / len(sources) / max((size - 1) * (size - 2), 1)
    return totals.round(14), len(sources) == size  # Rounded, so that equal words tie.


def _sources(rows: DistanceRows, count: int, seed: int) -> Array:
    size = rows.graph.vertices
    return rows.evenly_spaced(count if size > FEW_WORDS else size, seed)


@kernel
def _arcs_on_paths(graph: Adjacency, table: Array, ends: Array, lanes: Array) -> int:
    """List and count the arcs that are on a shortest path from any source.

    table: (words, 64). ends: (arcs + 1, 2), filled with their tails and heads. lanes: (arcs + 1,),
    filled with a bit for each such source's lane.
    """
    starts, heads, weights = graph
    count, no_path = np.uint64(0), spread(table, np.iinfo(table.dtype).max)
    for word in range(len(table)):
        row = load(table, word)
        reached = ~equal_lanes(row, no_path)
        for arc in range(starts[word], starts[word + 1]):
            prefetch(table, heads[min(arc + _PREFETCH_ARCS, len(heads) - 1)])
            via = saturating_add(load(table, heads[arc]), spread(table, weights[arc]))
            tight = equal_lanes(via, row) & reached
            ends[count, 0], ends[count, 1], lanes[count] = heads[arc], word, tight
            count += np.uint64(tight != 0)
    return int(count)


@kernel
def _in_lane(
    ends: Array, lanes: Array, lane: int, distances: Array, used: Array, along: Array
) -> int:
    """Of `_arcs_on_paths`, list and count one source's arcs.

    distances: (words,). used: (room, 2), for their ends. along: (room,), for the distance to each
    one's head.
    """
    count = np.uint64(0)
    for at in range(len(lanes)):
        used[count, 0], used[count, 1] = ends[at, 0], ends[at, 1]
        count += lanes[at] >> np.uint64(lane) & np.uint64(1)
    for at in range(count):
        along[at] = distances[used[at, 1]]
    return int(count)


@kernel
def _add_dependencies(
    arcs: Array, source: int, distances: Array, sums: Array, totals: Array
) -> None:
    """A path counts 10x³ − 15x⁴ + 6x⁵ for the word that is a share x of the way along it. With its
    reverse it counts 1, and a word gains little from merely being beside a sampled source. This
    is Geisberger, Sanders and Schultes's scaling (2008), with a steeper curve than their line.

    arcs: (those on paths, 2), the nearest first. distances, totals: (words,), added to in place.
    sums: (words, 4), of zeros: its number of paths, then x³, x⁴ and x⁵ over the paths that go on.
    """
    sums[source, 0] = 1
    for at in range(len(arcs)):
        sums[arcs[at, 1], 0] += sums[arcs[at, 0], 0]
    for at in range(len(arcs) - 1, -1, -1):
        before, word = arcs[at, 0], arcs[at, 1]
        x = distances[before] / distances[word]
        share = sums[before, 0] / sums[word, 0] * x * x
        for power in range(1, 4):
            share *= x
            sums[before, power] += share * (1 + sums[word, power])
    for word in range(len(totals)):
        totals[word] += 10 * sums[word, 1] - 15 * sums[word, 2] + 6 * sums[word, 3]
