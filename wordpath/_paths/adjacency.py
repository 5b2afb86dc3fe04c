"""Undirected edges as compressed sparse rows: two arcs for each edge."""

from typing import NamedTuple

import numpy as np

from wordpath._limits import VERTEX_BITS
from wordpath._numeric.compiled import Array, kernel

# How many vertices ahead a search asks for the arcs that it will need.
AHEAD = np.uint64(4)
_WEIGHT_BITS = 16


class Adjacency(NamedTuple):
    """Vertex v's arcs are `starts[v]:starts[v + 1]`. Indices are unsigned, so kernels skip the
    check for negative ones."""

    starts: Array
    heads: Array
    weights: Array

    @property
    def vertices(self) -> int:
        return len(self.starts) - 1


def build_adjacency(vertices: int, tails: Array, heads: Array, weights: Array) -> Adjacency:
    starts, arc_heads, arc_edges = arrange_arcs(
        vertices, tails.astype(np.uint32), heads.astype(np.uint32)
    )
    return Adjacency(starts, arc_heads, weights.astype(np.uint16)[arc_edges])


def sorted_adjacency(vertices: int, tails: Array, heads: Array, weights: Array) -> Adjacency:
    """What `build_adjacency` gives for edges that are sorted as a graph's are, but without numba.
    Each vertex's arcs are then in the order of their heads."""
    # Two vertices and a weight fill 64 bits. Work is done in place, since fresh memory is slow.
    both = np.empty((2, len(tails)), np.uint64)
    for row, (first, second) in zip(both, ((tails, heads), (heads, tails)), strict=True):
        row[:] = first
        for bits, values in ((VERTEX_BITS, second), (_WEIGHT_BITS, weights)):
            row <<= bits
            np.bitwise_or(row, values, out=row, dtype=np.uint64, casting="unsafe")
    arcs = both.ravel()
    arcs.sort()
    firsts = np.arange(vertices + 1, dtype=np.uint64) << VERTEX_BITS + _WEIGHT_BITS
    starts, arc_weights = np.searchsorted(arcs, firsts).astype(np.uint32), arcs.astype(np.uint16)
    arcs >>= _WEIGHT_BITS
    arcs &= 2**VERTEX_BITS - 1
    return Adjacency(starts, arcs.astype(np.uint32), arc_weights)


@kernel
def arrange_arcs(vertices: int, tails: Array, heads: Array) -> tuple[Array, Array, Array]:
    """Return each vertex's first arc, each arc's head, and the edge that each arc belongs to.

    tails, heads: (edges,). The results are (vertices + 1,), (2 × edges,) and (2 × edges,).
    """
    starts = np.zeros(vertices + 1, np.uint32)
    for edge in range(len(tails)):
        starts[tails[edge] + 1] += 1
        starts[heads[edge] + 1] += 1
    for vertex in range(vertices):
        starts[vertex + 1] += starts[vertex]
    cursor = starts.copy()
    arc_heads = np.empty(2 * len(tails), np.uint32)
    arc_edges = np.empty(2 * len(tails), np.uint32)
    for edge in range(len(tails)):
        for tail, head in ((tails[edge], heads[edge]), (heads[edge], tails[edge])):
            arc_heads[cursor[tail]] = head
            arc_edges[cursor[tail]] = edge
            cursor[tail] += 1
    return starts, arc_heads, arc_edges
