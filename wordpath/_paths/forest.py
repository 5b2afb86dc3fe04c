"""Spanning forests, and the numbering of vertices that they give."""

import numpy as np

from wordpath._numeric.compiled import Array, kernel


def spanning_forest(vertices: int, tails: Array, heads: Array, order: Array) -> tuple[Array, Array]:
    """Kruskal's algorithm, trying edges in `order`.

    Return which edges are in the forest, and a tour of all vertices that walks around each tree.
    """
    in_forest, tour = np.zeros(len(tails), bool), np.empty(vertices, np.int64)
    _join_trees(tails, heads, order, np.arange(vertices), np.arange(vertices), in_forest, tour)
    return in_forest, tour


@kernel
def _join_trees(
    tails: Array,
    heads: Array,
    order: Array,
    leaders: Array,
    following: Array,
    in_forest: Array,
    tour: Array,
) -> None:
    """tails, heads, order, in_forest: (edges,). The others are (vertices,)."""
    for edge in order:
        tail, head = tails[edge], heads[edge]
        a, b = _leader(leaders, np.int64(tail)), _leader(leaders, np.int64(head))
        if a != b:
            leaders[max(a, b)] = min(a, b)
            in_forest[edge] = True
            # Each tree is a ring, and this swap splices two rings into one at the new edge.
            following[tail], following[head] = following[head], following[tail]
    filled = 0
    for root in range(len(tour)):
        at = root
        while leaders[root] == root:
            tour[filled], at = at, following[at]
            filled += 1
            if at == root:
                break


@kernel
def components(vertices: int, tails: Array, heads: Array) -> Array:
    """For each vertex, the first vertex that a path joins it to.

    tails, heads: (edges,). Return (vertices,).
    """
    leaders = np.arange(vertices)
    for edge in range(len(tails)):
        a, b = _leader(leaders, np.int64(tails[edge])), _leader(leaders, np.int64(heads[edge]))
        leaders[max(a, b)] = min(a, b)
    for vertex in range(vertices):
        leaders[vertex] = leaders[leaders[vertex]]
    return leaders


@kernel
def _leader(leaders: Array, vertex: np.int64) -> np.int64:
    """leaders: (vertices,), whose paths are halved in place."""
    while leaders[vertex] != vertex:
        leaders[vertex] = leaders[leaders[vertex]]
        vertex = leaders[vertex]
    return vertex


def locality_order(vertices: int, tails: Array, heads: Array, lengths: Array) -> Array:
    """The vertices, with near ones together.

    A sweep spends its time fetching neighbours' rows; in this order most are already in the cache.
    """
    order = np.argsort(lengths, kind="stable")
    return spanning_forest(vertices, tails.astype(np.uint32), heads.astype(np.uint32), order)[1]
