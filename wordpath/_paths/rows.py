"""Exact distances from many sources, on all cores, for any graph."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from wordpath._numeric.compiled import Array, kernel
from wordpath._numeric.stopping import check_stop
from wordpath._numeric.threads import available_cores
from wordpath._paths import delta_stepping
from wordpath._paths.adjacency import build_adjacency, wave_width
from wordpath._paths.bellman_ford import overflowed, plan_visits, sweep
from wordpath._paths.dijkstra import nearest
from wordpath._paths.forest import locality_order
from wordpath._paths.simd import LANES, new_table, prefetch

# A sweep is sure to advance only one edge, so on very deep graphs Dijkstra is the faster.
_MAX_SWEEPS = 128
# So many searches are quicker than one batch of sweeps.
_FEW_SOURCES = 5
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
        self._step, self._width = step, wave_width(weights)

    def measure(self, sources: Array, targets: Array, threads: int | None = None) -> Array:
        """A sources x targets array of distances, with inf where there is no path."""
        sources, targets = self._numbers[sources], self._numbers[targets]
        rows = np.empty((len(sources), len(targets)))

        def fill(batch: slice) -> None:
            if (table := self._swept(sources[batch])) is not None:
                _transpose(table, targets, self._step, rows[batch])
                return
            for row, source in zip(rows[batch], sources[batch], strict=True):
                row[:] = self._searched(source).take(targets)

        _in_batches(fill, len(sources), threads)
        return rows

    def totals(self, sources: Array | None = None) -> Array:
        """For each source, by default each vertex, the sum of its distances to all it reaches."""
        numbers = self._numbers if sources is None else self._numbers[sources]
        # Sources that are near each other settle in the same sweeps.
        order, totals = np.argsort(numbers), np.empty(len(numbers))

        def add_up(batch: slice) -> None:
            chosen = numbers[order[batch]]
            if (table := self._swept(chosen)) is not None:
                totals[order[batch]] = _lane_totals(table)[: len(chosen)] * self._step
            else:
                rows = map(self._searched, chosen)
                totals[order[batch]] = [row.sum(where=np.isfinite(row)) for row in rows]

        _in_batches(add_up, len(numbers), None)
        return totals

    def _searched(self, source: int) -> Array:
        if len(steps := delta_stepping.all_distances(self._graph, source, self._width)):
            return np.where(steps == delta_stepping.UNREACHED, np.inf, steps * self._step)
        reached, steps, _ = nearest(self._graph, source, self._graph.vertices)
        distances = np.full(self._graph.vertices, np.inf)
        distances[reached] = steps * self._step
        return distances

    def _swept(self, sources: Array) -> Array | None:
        """The table of exact distances, or None where Dijkstra has to find them."""
        if len(sources) <= _FEW_SOURCES:
            return None
        # Take the narrowest lanes that suffice.
        for dtype in (np.uint16, np.uint32):
            table = new_table(self._graph.vertices, dtype)
            if not sweep(self._visits, sources, table, _MAX_SWEEPS):
                break
            if not overflowed(self._graph, table):
                return table
        return None


def _in_batches(work: Callable[[slice], None], sources: int, threads: int | None) -> None:
    batches = [slice(first, first + LANES) for first in range(0, sources, LANES)]
    if len(batches) == 1:
        work(batches[0])
    else:
        with ThreadPoolExecutor(threads or available_cores()) as pool:
            # Leaving this loop early cancels the batches that have not begun.
            for _ in pool.map(work, batches):
                check_stop()


@kernel
def _lane_totals(table: Array) -> Array:
    """table: (vertices, 64). Return each lane's sum over the vertices that it reaches: (64,)."""
    cap, totals = np.iinfo(table.dtype).max, np.zeros(LANES, np.int64)
    for vertex in range(len(table)):
        for lane in range(LANES):
            totals[lane] += np.int64(table[vertex, lane]) * (table[vertex, lane] != cap)
    return totals


@kernel
def _transpose(table: Array, targets: Array, step: float, rows: Array) -> None:
    """table: (vertices, 64). targets: (columns,). rows: (up to 64, columns), filled with
    lengths."""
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
