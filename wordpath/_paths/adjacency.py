"""Undirected edges as compressed sparse rows: two arcs for each edge."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordpath._limits import MAX_WEIGHT, VERTEX_BITS
from wordpath._numeric.compiled import Array, kernel

# More than any distance.
FAR = 2**60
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


class SortedAdjacency(Adjacency):
    """Each vertex's arcs are in the order of their weights, and then of their heads. So a search
    can leave a vertex at the first arc that is too long."""

    @cached_property
    def narrow(self) -> "PackedArcs":
        return PackedArcs(self, is_wide=False)

    @cached_property
    def wide(self) -> "PackedArcs":
        return PackedArcs(self, is_wide=True)


class PackedArcs:
    """Each arc as one number: its weight in `unit`s, above `bits` bits for its head.

    Distances fit below `farthest`. A weight that does not is cut to that.
    """

    def __init__(self, graph: SortedAdjacency, is_wide: bool) -> None:
        self.bits, used = graph.vertices.bit_length(), int(np.bitwise_or.reduce(graph.weights))
        self.unit = used & -used or 1  # The greatest power of two that divides all weights.
        self.farthest = FAR if is_wide else min(2 ** (32 - self.bits) - 1, MAX_WEIGHT)
        # A search may look at the arc after a vertex's last.
        weights = np.append(graph.weights // self.unit, np.uint16(0))
        weights.clip(max=min(self.farthest, MAX_WEIGHT), out=weights)
        self.arcs = np.left_shift(weights, self.bits, dtype=np.uint64 if is_wide else np.uint32)
        self.arcs[:-1] |= graph.heads
        self.least_weights, self.width = weights[graph.starts[:-1]], wave_width(weights)
        # Filling a table of distances for each search would cost a tenth of its time.
        self.spare_tables: list[Array] = []

    def take_table(self) -> Array:
        """For one thread alone: each side's distance to each vertex, all `farthest`."""
        try:
            return self.spare_tables.pop()
        except IndexError:
            dtype = np.uint64 if self.farthest == FAR else np.uint16
            return np.full((2, len(self.least_weights)), self.farthest, dtype)


def build_adjacency(vertices: int, tails: Array, heads: Array, weights: Array) -> Adjacency:
    starts, arc_heads, arc_edges = arrange_arcs(
        vertices, tails.astype(np.uint32), heads.astype(np.uint32)
    )
    return Adjacency(starts, arc_heads, weights.astype(np.uint16)[arc_edges])


def sorted_adjacency(vertices: int, tails: Array, heads: Array, weights: Array) -> SortedAdjacency:
    """It needs no numba."""
    # Two vertices and a weight fill 64 bits. Work is done in place, since fresh memory is slow.
    both = np.empty((2, len(tails)), np.uint64)
    for row, (first, second) in zip(both, ((tails, heads), (heads, tails)), strict=True):
        row[:] = first
        for bits, values in ((_WEIGHT_BITS, weights), (VERTEX_BITS, second)):
            row <<= bits
            np.bitwise_or(row, values, out=row, dtype=np.uint64, casting="unsafe")
    arcs = both.ravel()
    arcs.sort()
    firsts = np.arange(vertices + 1, dtype=np.uint64) << VERTEX_BITS + _WEIGHT_BITS
    starts, arc_heads = np.searchsorted(arcs, firsts).astype(np.uint32), arcs.astype(np.uint32)
    arc_heads &= 2**VERTEX_BITS - 1
    arcs >>= VERTEX_BITS
    return SortedAdjacency(starts, arc_heads, arcs.astype(np.uint16))


def wave_width(weights: Array) -> int:
    """For searches that go in waves. Most edges are longer, so few vertices are visited twice."""
    sample = np.sort(weights[:: len(weights) // 1000 + 1])
    return int(sample[len(sample) // 2]) // 2 + 1 if len(sample) else 1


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
