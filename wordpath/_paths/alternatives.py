"""Paths other than the shortest, and the tree that joins several vertices."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from wordpath._numeric.stopping import check_stop
from wordpath._paths.adjacency import SortedAdjacency
from wordpath._paths.bidirectional import bidirectional_search

_LONG_PATH = 100


class VertexPath(NamedTuple):
    """`along` holds each vertex's distance from the first. Paths sort by length."""

    length: int
    vertices: tuple[int, ...]
    along: tuple[int, ...]


def shortest(
    graph: SortedAdjacency,
    source: int,
    target: int,
    avoid: Iterable[int] = (),
    skip: Iterable[int] = (),
) -> VertexPath | None:
    """It passes none of `avoid`, and its first step is to none of `skip`."""
    check_stop()
    closed = (np.array([*vertices], np.int64) for vertices in (avoid, skip))
    vertices, along = (
        tuple(a.tolist()) for a in bidirectional_search(graph, source, target, *closed)
    )
    return VertexPath(along[-1], vertices, along) if vertices else None


def simple_paths(
    graph: SortedAdjacency, source: int, target: int, avoid: set[int]
) -> Iterator[VertexPath]:
    """Yen's method: every path that repeats no vertex, the shortest first."""
    first = shortest(graph, source, target, avoid)
    waiting = [first] if first else []
    seen = set(waiting)
    found: list[tuple[int, ...]] = []
    while waiting:
        yield (last := heapq.heappop(waiting))
        found.append(last.vertices)
        for at in _forks(graph, last.vertices, avoid):
            fork, root = last.vertices[at], last.vertices[: at + 1]
            taken = {other[at + 1] for other in found if other[: at + 1] == root}
            if rest := shortest(graph, fork, target, avoid | {*root[:-1]}, taken):
                along = last.along[:at] + tuple(last.along[at] + step for step in rest.along)
                if (path := VertexPath(along[-1], root[:-1] + rest.vertices, along)) not in seen:
                    seen.add(path)
                    heapq.heappush(waiting, path)


def _forks(graph: SortedAdjacency, path: Sequence[int], avoid: set[int]) -> Iterable[int]:
    """The places on a path at which another path to its end could leave it.

    A search that finds nothing may cross the whole graph. So on a long path, one pass first rules
    out each place whose other edges lead only back, or nowhere.
    """
    if len(path) <= _LONG_PATH:
        return range(len(path) - 1)
    from scipy.sparse import coo_array  # Slow to import.
    from scipy.sparse.csgraph import connected_components

    size, heads = len(graph.starts) - 1, graph.heads
    tails = np.repeat(np.arange(size), np.diff(graph.starts))
    place = np.full(size, -1)
    place[list(path)] = np.arange(len(path))
    is_free = place < 0
    is_free[list(avoid)] = False
    inner = is_free[tails] & is_free[heads]
    off_path = coo_array((np.ones(inner.sum()), (tails[inner], heads[inner])), (size, size))
    component = connected_components(off_path, directed=False)[1]
    # For each vertex, the last place at which it can join the path without passing another.
    joins = np.full(size, -1)
    np.maximum.at(joins, component[tails[is_free[tails]]], place[heads[is_free[tails]]])
    joins = np.where(is_free, joins[component], place)
    leaves = (place[tails] >= 0) & (place[heads] != place[tails] + 1)
    return map(int, np.unique(place[tails[leaves & (joins[heads] > place[tails])]]))


def disjoint_paths(
    graph: SortedAdjacency, source: int, target: int, avoid: set[int]
) -> Iterator[VertexPath]:
    """Each is the shortest that shares only its ends with those before it."""
    used, first_steps = set(avoid), set[int]()
    while path := shortest(graph, source, target, used, first_steps):
        yield path
        if source == target:
            return
        used |= {*path.vertices[1:-1]}
        first_steps.add(path.vertices[1])


def joining_tree(graph: SortedAdjacency, terminals: Sequence[int]) -> list[tuple[int, int, int]]:
    """Edges and their weights: at most twice the least total (Kou, Markowsky and Berman, 1981).
    Terminals that no path joins are left in separate trees."""
    paths = filter(None, (shortest(graph, *pair) for pair in combinations(terminals, 2)))
    by_ends = {(t.vertices[0], t.vertices[-1], t.length): t for t in paths}
    edges = _spanning(
        (a, b, after - before)
        for path in map(by_ends.__getitem__, _spanning(by_ends))
        for (a, before), (b, after) in pairwise(zip(path.vertices, path.along, strict=True))
    )
    while True:
        ends, degrees = np.unique([edge[:2] for edge in edges], return_counts=True)
        if not (leaves := {*ends[degrees == 1].tolist()} - {*terminals}):
            return edges
        edges = [edge for edge in edges if leaves.isdisjoint(edge[:2])]


def _spanning(edges: Iterable[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    """Kruskal's method."""
    parents: dict[int, int] = {}

    def root(vertex: int) -> int:
        while vertex in parents:
            vertex = parents[vertex]
        return vertex

    kept = []
    for a, b, weight in sorted(edges, key=lambda edge: edge[2]):
        if root(a) != root(b):
            parents[root(a)] = root(b)
            kept.append((a, b, weight))
    return kept
