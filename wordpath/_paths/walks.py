"""Where short random walks from a vertex end. Every path counts, not only the shortest."""

import numpy as np

from wordpath._numeric.compiled import Array, float_kernel
from wordpath._paths.adjacency import Adjacency
from wordpath._paths.simd import fetch

# The share of the walks that end after each step. Each length is twice as likely as the last.
_ENDINGS = np.array([1, 2, 4, 8, 16], np.float32) / 31
# A vertex passes on no less than this for each of its arcs, so big graphs take no longer.
_LEAST_FLOW = np.float32(1e-6)
_AHEAD = 6


class Walks:
    """A walk takes each edge in proportion to its similarity."""

    def __init__(self, graph: Adjacency, step: float) -> None:
        self._graph, self._chances = graph, _chances(graph, step)
        self._least = _LEAST_FLOW * np.diff(graph.starts).astype(np.float32)

    def ends(self, source: int) -> Array:
        """For each vertex, the chance that a walk from `source` ends there."""
        here, ends = np.zeros((2, self._graph.vertices), np.float32)
        here[source] = 1
        for ending in _ENDINGS:
            movers = np.flatnonzero(here > self._least)
            flows, here[:] = here[movers], 0
            _step(self._graph, self._chances, movers, flows, here)
            ends += ending * here
        return ends


@float_kernel
def _chances(graph: Adjacency, step: float) -> Array:
    """Return the chance of each arc, for a walk that is at its tail: (arcs,)."""
    starts, _, weights = graph
    chances = np.empty(len(weights), np.float32)
    for vertex in range(len(starts) - 1):
        first, last = starts[vertex], starts[vertex + 1]
        if first < last:
            # Beside the shortest edge, since long ones' similarities may all round to 0.
            similarities = np.exp(-step * (weights[first:last] - weights[first:last].min()))
            chances[first:last] = similarities / similarities.sum()
    return chances


@float_kernel
def _step(graph: Adjacency, chances: Array, movers: Array, flows: Array, arrivals: Array) -> None:
    """Add to `arrivals` what flows out of the movers.

    chances: (arcs,). movers, flows: (some vertices,). arrivals: (vertices,).
    """
    starts, heads, _ = graph
    for at, tail in enumerate(movers):
        coming = starts[movers[min(at + _AHEAD, len(movers) - 1)]]
        fetch(heads, coming)
        fetch(chances, coming)
        flow = flows[at]
        for arc in range(starts[tail], starts[tail + 1]):
            arrivals[heads[arc]] += flow * chances[arc]
