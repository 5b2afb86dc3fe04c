"""Shortest paths from 64 sources at once.

A vertex's 64 distances are one SIMD row, so one saturating add and one minimum relax an arc for
every source. Bellman-Ford sweeps repeat in place until nothing changes.
"""

import numpy as np

from wordpath.compiled import Array, kernel
from wordpath.paths.adjacency import Adjacency
from wordpath.paths.simd import equal_lanes, load, minimum, prefetch, saturating_add, spread, store

_PREFETCH_ARCS = 16


@kernel
def sweep(graph: Adjacency, sources: Array, table: Array, max_sweeps: int) -> bool:
    """Fill `table[vertex, lane]` with the distance from `sources[lane]`, capped at the largest
    value of the table's type. Return False if `max_sweeps` were not enough."""
    starts, heads, weights = graph
    vertices = len(starts) - 1
    table[:] = np.iinfo(table.dtype).max
    stale = np.zeros(vertices, np.bool_)
    for lane, source in enumerate(sources):
        table[source, lane] = 0
        for arc in range(starts[source], starts[source + 1]):
            stale[heads[arc]] = True
    last_arc = np.uint64(max(len(heads) - 1, 0))
    tracking = True
    for _ in range(max_sweeps):
        changed = 0
        for vertex in range(vertices):
            if not stale[vertex]:
                continue
            stale[vertex] = not tracking
            old = best = load(table, vertex)
            arcs = range(np.uint64(starts[vertex]), np.uint64(starts[vertex + 1]))
            for arc in arcs:
                prefetch(table, heads[min(arc + np.uint64(_PREFETCH_ARCS), last_arc)])
                via = saturating_add(load(table, heads[arc]), spread(table, weights[arc]))
                best = minimum(best, via)
            if ~equal_lanes(best, old):
                store(table, vertex, best)
                changed += 1
                if tracking:
                    for arc in arcs:
                        stale[heads[arc]] = True
        if not changed:
            return True
        # Marking neighbours costs nearly as much as relaxing them: it pays only if few rows change.
        tracking = changed < vertices // 2
        if not tracking:
            stale[:] = True
    return False


@kernel
def overflowed(graph: Adjacency, table: Array) -> bool:
    """Whether a capped entry of a swept table stands for a long path, not for no path."""
    starts, heads, _ = graph
    cap = spread(table, np.iinfo(table.dtype).max)
    for vertex in range(len(starts) - 1):
        capped = equal_lanes(load(table, vertex), cap)
        if capped:
            for arc in range(starts[vertex], starts[vertex + 1]):
                if capped & ~equal_lanes(load(table, heads[arc]), cap):
                    return True
    return False
