"""Dijkstra searches that stop as soon as they have their answer."""

import numpy as np

from wordpath._limits import VERTEX_BITS
from wordpath._numeric.compiled import Array, light_kernel
from wordpath._paths.adjacency import SortedAdjacency

UNREACHED = 2**62
NONE, _AT_ONCE = np.zeros(0, np.int64), np.zeros(1, np.int64)
_SHIFT = np.uint64(VERTEX_BITS)
_VERTEX_MASK = np.uint64(2**VERTEX_BITS - 1)
# Reached vertices are tallied in bands of distance. The last band has no end.
_BAND, _BANDS = 512, 256


@light_kernel
def _push(heap: Array, size: int, distance: int, vertex: int) -> int:
    """heap: (room,), of which `size` are used. Return the new size."""
    key = np.uint64(distance) << _SHIFT | np.uint64(vertex)
    at = size
    while at and heap[(at - 1) >> 1] > key:
        heap[at] = heap[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap[at] = key
    return size + 1


@light_kernel
def _pop(heap: Array, size: int) -> tuple[int, int, int]:
    """Return the least distance, its vertex and the heap's new size. Ties go to lower vertices.

    heap: (room,), of which `size` are used.
    """
    top, last = heap[0], heap[size - 1]
    size -= 1
    at = 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and heap[child + 1] < heap[child]
        if heap[child] >= last:
            break
        heap[at] = heap[child]
        at = child
    heap[at] = last
    return int(np.int64(top >> _SHIFT)), int(np.int64(top & _VERTEX_MASK)), size


def nearest(graph: SortedAdjacency, source: int, count: int) -> tuple[Array, Array, Array]:
    """Settle at most `count` vertices, the source first.

    Return them in order, their distances, and a vertex-indexed array of their parents.

    These are (settled,), (settled,) and (vertices,).
    """
    return nearest_from(graph, np.array([source], np.int64), _AT_ONCE, NONE, count)


@light_kernel
def nearest_from(
    graph: SortedAdjacency, sources: Array, distances: Array, avoid: Array, count: int
) -> tuple[Array, Array, Array]:
    """As `nearest`, from several vertices that are already at some distances.

    sources, distances: (sources,). avoid: (any vertices,), which no path may reach.
    """
    starts, heads, weights = graph
    vertices = len(starts) - 1
    best = np.full(vertices, UNREACHED)
    parents = np.empty(vertices, np.int32)
    heap = np.empty(len(heads) + len(sources), np.uint64)
    settled = np.empty((2, min(count, vertices)), np.int64)
    for vertex in avoid:
        best[vertex] = -1  # Nothing improves on that.
    size, found = 0, 0
    tally, tallied, last, bound = np.zeros(_BANDS, np.int64), 0, _BANDS - 1, UNREACHED
    for at, source in enumerate(sources):
        if distances[at] < best[source]:
            best[source], parents[source] = distances[at], -1
            size = _push(heap, size, distances[at], source)
    while size and found < count:
        distance, vertex, size = _pop(heap, size)
        if distance > best[vertex]:
            continue
        settled[0, found], settled[1, found] = vertex, distance
        found += 1
        for arc in range(starts[vertex], starts[vertex + 1]):
            head, via = heads[arc], distance + int(np.int64(weights[arc]))
            if via >= bound:
                break
            if best[head] == UNREACHED:
                tally[min(via // _BAND, last)] += 1
                tallied += 1
                # A band is given up once those before it hold enough vertices.
                while tallied - tally[last] >= count:
                    tallied, bound, last = tallied - tally[last], last * _BAND, last - 1
            if via < best[head]:
                best[head], parents[head] = via, vertex
                size = _push(heap, size, via, head)
    return settled[0, :found], settled[1, :found], parents


@light_kernel
def trace(parents: Array, vertex: int) -> Array:
    """The vertices from a search's source to `vertex`.

    parents: (vertices,).
    """
    length, at = 1, vertex
    while parents[at] >= 0:
        length, at = length + 1, parents[at]
    path, at = np.empty(length, np.int64), vertex
    for place in range(length - 1, -1, -1):
        path[place], at = at, parents[at]
    return path
