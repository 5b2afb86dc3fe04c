"""Where short random walks from a vertex end. Every path counts, not only the shortest."""

import numpy as np

from wordpath._limits import MAX_WEIGHT
from wordpath._numeric.compiled import Array, float_kernel
from wordpath._paths import simd
from wordpath._paths.adjacency import Adjacency, SortedAdjacency

# The share of the walks that end after each step. Each length is twice as likely as the last.
_ENDINGS = np.array([1, 2, 4, 8, 16], np.float32) / 31
# A vertex passes on no less than this for each of its arcs, so big graphs take no longer.
_LEAST_FLOW = np.float32(1e-6)
_AHEAD = 8


class Walks:
    """A walk takes each edge in proportion to its similarity."""

    def __init__(self, graph: SortedAdjacency, step: float) -> None:
        similarities = np.exp(-step * np.arange(MAX_WEIGHT + 1))
        self._graph, self._chances = graph, _chances(graph, similarities)
        degrees = np.pad(np.diff(graph.starts), (0, -graph.vertices % simd.LANES))
        self._least = _LEAST_FLOW * degrees.astype(np.float32).reshape(-1, simd.LANES)

    def ends(self, source: int) -> Array:
        """For each vertex, the chance that a walk from `source` ends there."""
        here, ends = np.zeros((2, *self._least.shape), np.float32)
        movers, flows = np.array([source], np.uint32), np.ones(1, np.float32)
        for ending in _ENDINGS[:-1]:
            _step(self._graph, self._chances, movers, flows, here.ravel())
            movers, flows = _collect(here, self._least, ending, ends)
        _step(self._graph, self._chances, movers, flows * _ENDINGS[-1], ends.ravel())
        found: Array = ends.ravel()[: self._graph.vertices]
        return found


@float_kernel
def _chances(graph: Adjacency, similarities: Array) -> Array:
    """similarities: (weights,). Return each arc's chance, for a walk at its tail: (arcs,)."""
    starts, _, weights = graph
    chances = np.empty(len(weights), np.float32)
    for vertex in range(len(starts) - 1):
        arcs, total = range(starts[vertex], starts[vertex + 1]), 0.0
        for arc in arcs:
            # Beside the shortest edge, since long ones' similarities may all round to 0.
            chances[arc] = similarities[weights[arc] - weights[starts[vertex]]]
            total += chances[arc]
        for arc in arcs:
            chances[arc] /= total
    return chances


@float_kernel
def _step(graph: Adjacency, chances: Array, movers: Array, flows: Array, here: Array) -> None:
    """Add to `here` what flows out of the movers.

    chances: (arcs,). movers, flows: (some vertices,). here: (vertices and padding,).
    """
    starts, heads, _ = graph
    for at, tail in enumerate(movers):
        coming, flow = starts[movers[min(at + _AHEAD, len(movers) - 1)]], flows[at]
        simd.fetch(heads, coming)
        simd.fetch(chances, coming)
        for arc in range(starts[tail], starts[tail + 1]):
            here[heads[arc]] += flow * chances[arc]


@float_kernel
def _collect(here: Array, least: Array, ending: float, ends: Array) -> tuple[Array, Array]:
    """In one pass, add a share `ending` of `here` to `ends`, and empty it. Return the vertices that
    had more than their `least`, and what they had.

    here, least, ends: (vertices / 64, 64).
    """
    movers, flows, count = np.empty(here.size, np.uint32), np.empty(here.size, np.float32), 0
    for row in range(len(here)):
        arrived, nothing = simd.load(here, row), simd.spread(here, 0)
        if not simd.greater_lanes(arrived, nothing):
            continue
        moving = simd.greater_lanes(arrived, simd.load(least, row))
        while moving:
            lane, moving = simd.lowest_lane(moving), moving & moving - np.uint64(1)
            movers[count], flows[count] = row * simd.LANES + np.int64(lane), here[row, lane]
            count += 1
        ended = simd.multiply_add(simd.spread(here, ending), arrived, simd.load(ends, row))
        simd.store(ends, row, ended)
        simd.store(here, row, nothing)
    return movers[:count], flows[:count]
