"""Where short random walks from a vertex end. Every path counts, not only the shortest."""

import numpy as np

from wordpath._limits import MAX_WEIGHT
from wordpath._numeric.compiled import Array, float_kernel
from wordpath._paths.adjacency import Adjacency, SortedAdjacency
from wordpath._paths.simd import fetch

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
        self._least = _LEAST_FLOW * np.diff(graph.starts).astype(np.float32)

    def ends(self, source: int) -> Array:
        """For each vertex, the chance that a walk from `source` ends there."""
        here, ends = np.zeros((2, self._graph.vertices), np.float32)
        here[source] = 1
        for ending in _ENDINGS:
            _step(
                self._graph, self._chances, np.flatnonzero(here > self._least), here, ending, ends
            )
        return ends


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
def _step(
    graph: Adjacency, chances: Array, movers: Array, here: Array, ending: float, ends: Array
) -> None:
    """Replace `here` by what flows out of the movers, and add a share `ending` of it to `ends`.

    chances: (arcs,). movers: (some vertices,). here, ends: (vertices,).
    """
    starts, heads, _ = graph
    flows = np.empty(len(movers), np.float32)
    for at, tail in enumerate(movers):
        flows[at] = here[tail]
    here[:] = 0
    for at, tail in enumerate(movers):
        coming, flow = starts[movers[min(at + _AHEAD, len(movers) - 1)]], flows[at]
        fetch(heads, coming)
        fetch(chances, coming)
        for arc in range(starts[tail], starts[tail + 1]):
            here[heads[arc]] += flow * chances[arc]
    for vertex in range(len(ends)):
        ends[vertex] += ending * here[vertex]
