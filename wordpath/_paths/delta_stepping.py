"""Delta-stepping: all distances from one source, in waves of vertices that are about equally far.

A wave is found by scanning, not from a queue, so its arcs are read in the order of memory.
"""

import numpy as np

from wordpath._numeric.compiled import Array, kernel
from wordpath._paths.adjacency import Adjacency
from wordpath._paths.simd import fetch

UNREACHED = np.uint32(2**32 - 1)
# So few keep every distance within 32 bits.
_MOST_WAVES = 256
# How many vertices ahead a wave asks for the arcs that it will need.
_AHEAD = np.uint64(4)
_STRETCH = np.uint64(64)


@kernel
def all_distances(graph: Adjacency, source: int, width: int) -> Array:
    """Exact, with UNREACHED where there is no path. Empty if the graph is too deep for waves.

    Return (vertices,).
    """
    starts, heads, weights = graph
    best = np.full(len(starts) - 1, UNREACHED)
    # Each vertex's distance when its arcs were last followed.
    followed, wave = best.copy(), np.empty(len(best) + 1, np.uint32)
    best[source] = 0
    for _ in range(_MOST_WAVES):
        nearest = UNREACHED
        for vertex in range(len(best)):
            waiting = best[vertex] if best[vertex] < followed[vertex] else UNREACHED
            nearest = min(nearest, waiting)
        if nearest == UNREACHED:
            return best
        count = _find_wave(best, followed, np.uint32(nearest + width), wave)
        for at in range(count):
            coming = starts[wave[min(at + _AHEAD, count - np.uint64(1))]]
            fetch(heads, coming)
            fetch(weights, coming)
            tail = wave[at]
            distance = followed[tail] = best[tail]
            for arc in range(starts[tail], starts[tail + 1]):
                best[heads[arc]] = min(best[heads[arc]], np.uint32(distance + weights[arc]))
    return best[:0]


@kernel
def _find_wave(best: Array, followed: Array, limit: np.uint32, wave: Array) -> np.uint64:
    """List the waiting vertices that are nearer than `limit`, and return how many there are.

    best, followed: (vertices,). wave: (vertices + 1,).
    """
    count, size = np.uint64(0), np.uint64(len(best))
    for first in range(np.uint64(0), size, _STRETCH):
        stretch, due = range(first, min(first + _STRETCH, size)), False
        # This loop runs as SIMD, and in early and late waves most stretches hold nothing.
        for vertex in stretch:
            due |= best[vertex] < min(followed[vertex], limit)
        if due:
            for vertex in stretch:
                wave[count] = vertex
                count += np.uint64(best[vertex] < min(followed[vertex], limit))
    return count
