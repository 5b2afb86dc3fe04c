"""Bellman-Ford from 64 sources at once.

A vertex's 64 distances are one SIMD row, so one saturating add and one minimum relax an arc for
every source. Bellman-Ford sweeps repeat in place until nothing changes. As in Yen's variant, a
sweep goes up the vertices over the arcs from lower ones, then down over the rest: that needs about
half as many sweeps as taking all arcs on the way up.
"""

from typing import NamedTuple

import numpy as np

from wordpath._numeric.compiled import Array, kernel
from wordpath._paths.adjacency import Adjacency
from wordpath._paths.simd import equal_lanes, load, minimum, prefetch, saturating_add, spread, store

_PREFETCH_ARCS = 32
# To push along an arc takes so many times as long as to pull.
_COST_OF_PUSHING = 4
_ALL_LANES = np.uint64(2**64 - 1)


class Visits(NamedTuple):
    """Arcs in the order of a sweep. Of n vertices, visit v has v's arcs to lower vertices, and
    visit 2n - 1 - v its arcs to higher ones."""

    starts: Array
    heads: Array
    weights: Array


def plan_visits(graph: Adjacency) -> Visits:
    # Padded, so that a sweep can look ahead without a check.
    heads = np.zeros(len(graph.heads) + _PREFETCH_ARCS, np.uint32)
    visits = Visits(np.empty(2 * graph.vertices + 1, np.uint32), heads, graph.weights.copy())
    _fill_visits(graph, visits)
    return visits


@kernel
def _fill_visits(graph: Adjacency, visits: Visits) -> None:
    (starts, heads, weights), (firsts, new_heads, new_weights) = graph, visits
    vertices = len(starts) - 1
    low, high = 0, len(heads)
    for vertex in range(vertices):
        firsts[vertex], firsts[2 * vertices - vertex] = low, high
        for arc in range(starts[vertex], starts[vertex + 1]):
            is_lower = heads[arc] < vertex
            place = np.uint64(low if is_lower else high - 1)
            new_heads[place], new_weights[place] = heads[arc], weights[arc]
            low, high = low + is_lower, high - 1 + is_lower
    firsts[vertices] = low


def sweep(visits: Visits, sources: Array, table: Array, max_sweeps: int) -> bool:
    """Fill `table[vertex, lane]` with the distance from `sources[lane]`, capped at the largest
    value of the table's type. Return False if `max_sweeps` were not enough.

    sources: (up to 64,). table: (vertices, 64).
    """
    table[:] = np.iinfo(table.dtype).max
    # The half of a sweep in which each row was last lowered.
    lowered_in = np.full(len(table), -2, np.int32)
    table[sources, np.arange(len(sources))] = lowered_in[sources] = 0
    return _sweep(visits, table, lowered_in, max_sweeps)


@kernel
def _sweep(visits: Visits, table: Array, lowered_in: Array, max_sweeps: int) -> bool:
    """table: (vertices, 64). lowered_in: (vertices,)."""
    lowered = len(table)
    for half in range(2 * max_sweeps):
        if lowered * _COST_OF_PUSHING < len(table):
            lowered = _push(visits, table, lowered_in, half)
        else:
            lowered = _pull(visits, table, lowered_in, half)
        if half and not lowered:
            return True
    return False


@kernel
def _pull(visits: Visits, table: Array, lowered_in: Array, half: int) -> int:
    """Each row takes from its neighbours. Return how many were lowered.

    table: (vertices, 64). lowered_in: (vertices,).
    """
    starts, heads, weights = visits
    vertices, lowered = len(table), 0
    for visit in range(half % 2 * vertices, (half % 2 + 1) * vertices):
        vertex = min(visit, 2 * vertices - 1 - visit)
        old = best = load(table, vertex)
        for arc in range(np.uint64(starts[visit]), np.uint64(starts[visit + 1])):
            prefetch(table, heads[arc + np.uint64(_PREFETCH_ARCS)])
            via = saturating_add(load(table, heads[arc]), spread(table, weights[arc]))
            best = minimum(best, via)
        store(table, vertex, best)
        is_lower = equal_lanes(best, old) != _ALL_LANES
        lowered_in[vertex] += (half - lowered_in[vertex]) * is_lower
        lowered += is_lower
    return lowered


@kernel
def _push(visits: Visits, table: Array, lowered_in: Array, half: int) -> int:
    """As `_pull`, but only the rows that were lately lowered give to their neighbours."""
    starts, heads, weights = visits
    vertices, lowered = len(table), 0
    for visit in range(half % 2 * vertices, (half % 2 + 1) * vertices):
        onward = 2 * vertices - 1 - visit
        vertex = min(visit, onward)
        if lowered_in[vertex] < half - 1:
            continue
        lowered += lowered_in[vertex] == half
        for arc in range(starts[onward], starts[onward + 1]):
            prefetch(table, heads[arc])
        row = load(table, vertex)
        for arc in range(starts[onward], starts[onward + 1]):
            old = load(table, heads[arc])
            best = minimum(old, saturating_add(row, spread(table, weights[arc])))
            if equal_lanes(best, old) != _ALL_LANES:
                store(table, heads[arc], best)
                lowered_in[heads[arc]] = half
    return lowered


@kernel
def overflowed(graph: Adjacency, table: Array) -> bool:
    """Whether a capped entry of a swept table stands for a long path, not for no path.

    table: (vertices, 64).
    """
    starts, heads, _ = graph
    cap = spread(table, np.iinfo(table.dtype).max)
    for vertex in range(len(starts) - 1):
        capped = equal_lanes(load(table, vertex), cap)
        if capped:
            for arc in range(starts[vertex], starts[vertex + 1]):
                if capped & ~equal_lanes(load(table, heads[arc]), cap):
                    return True
    return False
