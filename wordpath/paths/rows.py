"""Exact distances from many sources, on all cores, for any graph."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from wordpath.compiled import Array, kernel
from wordpath.paths.adjacency import build_adjacency
from wordpath.paths.dijkstra import nearest
from wordpath.paths.forest import locality_order
from wordpath.paths.lanes import overflowed, plan_visits, sweep
from wordpath.paths.simd import LANES, new_table, prefetch
from wordpath.threads import available_cores

# A sweep is sure to advance only one edge, so on very deep graphs Dijkstra is the faster.
_MAX_SWEEPS = 128
_TILE = 128
_PREFETCH_ROWS = 8


class DistanceRows:
    """Keeps its own copy of a graph, numbered so that sweeps run fast."""

    def __init__(
        self, vertices: int, tails: Array, heads: Array, weights: Array, step: float
    ) -> None:
        self._numbers = np.argsort(locality_order(vertices, tails, heads, weights))
        self._graph = build_adjacency(vertices, self._numbers[tails], self._numbers[heads], weights)
        self._visits = plan_visits(self._graph)
        self._step = step

    def measure(self, sources: Array, targets: Array, threads: int | None = None) -> Array:
        """A sources x targets array of distances, with inf where there is no path."""
        sources, targets = self._numbers[sources], self._numbers[targets]
        rows = np.empty((len(sources), len(targets)))

        def fill(first: int) -> None:
            self._fill(sources[first : first + LANES], targets, rows[first : first + LANES])

        batches = range(0, len(sources), LANES)
        if len(batches) == 1:
            fill(0)
        else:
            with ThreadPoolExecutor(threads or available_cores()) as pool:
                list(pool.map(fill, batches))
        return rows

    def _fill(self, sources: Array, targets: Array, rows: Array) -> None:
        graph = self._graph
        # One search is quicker than one sweep. Otherwise take the narrowest lanes that suffice.
        for dtype in (np.uint16, np.uint32) if len(sources) > 1 else ():
            table = new_table(graph.vertices, dtype)
            if not sweep(self._visits, sources, table, _MAX_SWEEPS):
                break
            if not overflowed(graph, table):
                _transpose(table, targets, self._step, rows)
                return
        for row, source in zip(rows, sources, strict=True):
            reached, steps, _ = nearest(graph, source, graph.vertices)
            distances = np.full(graph.vertices, np.inf)
            distances[reached] = steps * self._step
            row[:] = distances[targets]


@kernel
def _transpose(table: Array, targets: Array, step: float, rows: Array) -> None:
    cap = np.iinfo(table.dtype).max
    tile = np.empty((LANES, _TILE), table.dtype)
    for first in range(0, len(targets), _TILE):
        for at, target in enumerate(targets[first : first + _TILE]):
            prefetch(table, targets[min(first + at + _PREFETCH_ROWS, len(targets) - 1)])
            for lane in range(LANES):
                tile[lane, at] = table[target, lane]
        for lane in range(len(rows)):
            row = rows[lane, first : first + _TILE]
            for at in range(len(row)):
                row[at] = np.inf if tile[lane, at] == cap else tile[lane, at] * step
