"""Paths other than the shortest, and the tree that joins several vertices."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from wordpath.paths.adjacency import Adjacency
from wordpath.paths.meeting import between


class Trail(NamedTuple):
    """`along` holds each vertex's distance from the first. Trails sort by length."""

    length: int
    vertices: tuple[int, ...]
    along: tuple[int, ...]


def shortest(
    graph: Adjacency, source: int, target: int, avoid: Iterable[int] = (), skip: Iterable[int] = ()
) -> Trail | None:
    """It passes none of `avoid`, and its first step is to none of `skip`."""
    closed = (np.array([*vertices], np.int64) for vertices in (avoid, skip))
    vertices, along = (tuple(a.tolist()) for a in between(graph, source, target, *closed))
    return Trail(along[-1], vertices, along) if vertices else None


def simple_paths(graph: Adjacency, source: int, target: int, avoid: set[int]) -> Iterator[Trail]:
    """Yen's method: every path that repeats no vertex, the shortest first."""
    first = shortest(graph, source, target, avoid)
    waiting = [first] if first else []
    seen = set(waiting)
    found: list[tuple[int, ...]] = []
    while waiting:
        yield (last := heapq.heappop(waiting))
        found.append(last.vertices)
        for at, fork in enumerate(last.vertices[:-1]):
            root = last.vertices[: at + 1]
            taken = {path[at + 1] for path in found if path[: at + 1] == root}
            if rest := shortest(graph, fork, target, avoid | {*root[:-1]}, taken):
                along = last.along[:at] + tuple(last.along[at] + step for step in rest.along)
                if (trail := Trail(along[-1], root[:-1] + rest.vertices, along)) not in seen:
                    seen.add(trail)
                    heapq.heappush(waiting, trail)


def disjoint_paths(graph: Adjacency, source: int, target: int, avoid: set[int]) -> Iterator[Trail]:
    """Each is the shortest that shares only its ends with those before it."""
    used, first_steps = set(avoid), set[int]()
    while trail := shortest(graph, source, target, used, first_steps):
        yield trail
        if source == target:
            return
        used |= {*trail.vertices[1:-1]}
        first_steps.add(trail.vertices[1])


def joining_tree(graph: Adjacency, terminals: Sequence[int]) -> list[tuple[int, int, int]]:
    """Edges and their weights: at most twice the least total (Kou, Markowsky and Berman, 1981).
    Terminals that no path joins are left in separate trees."""
    trails = filter(None, (shortest(graph, *pair) for pair in combinations(terminals, 2)))
    by_ends = {(t.vertices[0], t.vertices[-1], t.length): t for t in trails}
    edges = _spanning(
        (a, b, after - before)
        for trail in map(by_ends.__getitem__, _spanning(by_ends))
        for (a, before), (b, after) in pairwise(zip(trail.vertices, trail.along, strict=True))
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
