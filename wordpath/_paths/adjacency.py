"""Undirected edges as compressed sparse rows: two arcs for each edge."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordpath._limits import MAX_WEIGHT, VERTEX_BITS
from wordpath._numeric.compiled import Array, kernel
from wordpath._paths.forest import locality_order

# More than any distance.
FAR = 2**60
# The search for a pair reads so many with one SIMD instruction.
ARCS_AT_ONCE = 16
_WEIGHT_BITS = 16
# So many of each vertex's shortest arcs are enough to say which are near it.
_ARCS_FOR_ORDER = 4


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
    """Each vertex's shortest arcs come first, so a search can leave it at one that is too long."""

    @cached_property
    def local(self) -> tuple["SortedAdjacency", Array]:
        """A copy in which near vertices have near numbers, and so share the cache, and each
        vertex's number there. It needs numba."""
        tails, nth = np.nonzero(np.diff(self.starts)[:, None] > np.arange(_ARCS_FOR_ORDER))
        arcs = self.starts[tails] + nth
        order = locality_order(self.vertices, tails, self.heads[arcs], self.weights[arcs])
        copy, numbers = SortedAdjacency(*map(np.zeros_like, self)), np.argsort(order)
        _renumber(self, order, numbers, copy)
        return copy, numbers

    @cached_property
    def narrow(self) -> "PackedArcs":
        return PackedArcs(self, is_wide=False)

    @cached_property
    def wide(self) -> "PackedArcs":
        return PackedArcs(self, is_wide=True)


class PackedArcs:
    """Each arc as one number: its weight in `unit`s, above `bits` bits for its head.

    A weight that does not fit is cut to the farthest distance, at which a search gives up.
    """

    def __init__(self, graph: SortedAdjacency, is_wide: bool) -> None:
        bits, used = graph.vertices.bit_length(), int(np.bitwise_or.reduce(graph.weights))
        self.unit = used & -used or 1  # The greatest power of two that divides all weights.
        farthest = FAR if is_wide else min(2 ** (32 - bits) - 1, MAX_WEIGHT)
        # A search reads on past a vertex's last arc.
        weights = np.pad(graph.weights // self.unit, (0, ARCS_AT_ONCE))
        weights.clip(max=min(farthest, MAX_WEIGHT), out=weights)
        arcs = np.left_shift(weights, bits, dtype=np.uint64 if is_wide else np.uint32)
        arcs[:-ARCS_AT_ONCE] |= graph.heads
        width = wave_width(weights[:-ARCS_AT_ONCE])
        self.searched = graph.starts, arcs, weights[graph.starts[:-1]], bits, width
        # Filling a table of distances for each search would cost a tenth of its time.
        self.spare_tables: list[Array] = []
        self._blank = (2, graph.vertices), farthest, np.uint64 if is_wide else np.uint16

    def take_table(self) -> Array:
        """For one thread alone: each side's distance to each vertex, all the farthest."""
        try:
            return self.spare_tables.pop()
        except IndexError:
            return np.full(*self._blank)


def sorted_adjacency(vertices: int, tails: Array, heads: Array, weights: Array) -> SortedAdjacency:
    """Arcs of one weight are in the order of their heads. It needs no numba."""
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
def _renumber(graph: Adjacency, order: Array, numbers: Array, copy: Adjacency) -> None:
    """Fill `copy`. order: (vertices,), the old numbers. numbers: (vertices,), the new ones."""
    (starts, heads, weights), (new_starts, new_heads, new_weights) = graph, copy
    at = np.uint64(0)
    for number, vertex in enumerate(order):
        for arc in range(starts[vertex], starts[vertex + 1]):
            new_heads[at], new_weights[at] = numbers[heads[arc]], weights[arc]
            at += np.uint64(1)
        new_starts[number + 1] = at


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
