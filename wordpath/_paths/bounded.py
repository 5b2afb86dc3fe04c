"""A table of exact distances up to a limit, from searches that each go half of the way.

A path within the limit has an edge whose tail is within half of it from the source, and whose head
is within half of it from the target. So it is enough to search that far from each end. In a graph
of words, such a search settles dozens of vertices where a whole row would settle all of them.
"""

import numpy as np

from wordpath._numeric.compiled import Array, kernel
from wordpath._paths.adjacency import SortedAdjacency
from wordpath._paths.dijkstra import NONE, UNREACHED, _pop, _push


def distances_within(
    graph: SortedAdjacency, sources: Array, targets: Array, limit: int, avoid: Array = NONE
) -> Array:
    """(sources, targets) in steps, with inf above `limit`. No path passes a vertex of `avoid`,
    and none of those may be a source or a target."""
    table = _table(graph, sources.astype(np.int64), targets.astype(np.int64), limit, avoid)
    return np.where(table > limit, np.inf, table)


@kernel
def _table(
    graph: SortedAdjacency, sources: Array, targets: Array, limit: int, avoid: Array
) -> Array:
    """sources: (rows,). targets: (columns,). avoid: (any vertices,). Return (rows, columns)."""
    best = np.full(len(graph.starts) - 1, UNREACHED)
    for vertex in avoid:
        best[vertex] = -1  # Nothing improves on that.
    heap, seen = np.empty(len(graph.heads) + 1, np.uint64), np.empty(len(best), np.int64)
    half = limit // 2
    around = []
    for target in targets:
        near = seen[: _search(graph, target, half, half, best, heap, seen)].copy()
        around.append((near, best[near]))
        best[near] = UNREACHED
    table = np.full((len(sources), len(targets)), UNREACHED)
    for row, source in enumerate(sources):
        count = _search(graph, source, limit - half, limit, best, heap, seen)
        for column, (near, rests) in enumerate(around):
            for at in range(len(near)):
                table[row, column] = min(table[row, column], best[near[at]] + rests[at])
        best[seen[:count]] = UNREACHED
    return table


@kernel
def _search(
    graph: SortedAdjacency,
    source: int,
    radius: int,
    limit: int,
    best: Array,
    heap: Array,
    seen: Array,
) -> int:
    """Follow the arcs of each vertex within `radius`, and write distances up to `limit` into
    `best`. List the vertices that got one in `seen`, and return how many there are.

    best, seen: (vertices,). heap: (arcs + 1,).
    """
    starts, heads, weights = graph
    best[source], seen[0] = 0, source
    size, count = _push(heap, 0, 0, source), 1
    while size:
        distance, vertex, size = _pop(heap, size)
        if distance > best[vertex]:
            continue
        for arc in range(starts[vertex], starts[vertex + 1]):
            head, via = heads[arc], distance + weights[arc]
            if via > limit:
                break
            if via < best[head]:
                if best[head] == UNREACHED:
                    seen[count] = head
                    count += 1
                best[head] = via
                if via <= radius:
                    size = _push(heap, size, via, head)
    return count


@kernel
def surroundings(graph: SortedAdjacency, sources: Array, limit: int) -> list[tuple[Array, Array]]:
    """For each source, the vertices within `limit` steps of it, and their distances.

    sources: (any vertices,).
    """
    best = np.full(len(graph.starts) - 1, UNREACHED)
    heap, seen = np.empty(len(graph.heads) + 1, np.uint64), np.empty(len(best), np.int64)
    found = []
    for source in sources:
        near = seen[: _search(graph, source, limit, limit, best, heap, seen)].copy()
        found.append((near, best[near]))
        best[near] = UNREACHED
    return found
