"""Exact distances from many sources, on all cores, for any graph."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from wordpath._numeric.compiled import Array, kernel
from wordpath._numeric.stopping import check_stop
from wordpath._numeric.threads import available_cores
from wordpath._paths import delta_stepping
from wordpath._paths.adjacency import sorted_adjacency, wave_width
from wordpath._paths.bellman_ford import overflowed, plan_visits, sweep
from wordpath._paths.dijkstra import nearest
from wordpath._paths.simd import LANES, load, new_table, prefetch, store

# A sweep is sure to advance only one edge, so on very deep graphs Dijkstra is the faster.
_MAX_SWEEPS = 128
# So many searches are quicker than one batch of sweeps.
_FEW_SOURCES = 5
_TILE = 256
_PREFETCH_ROWS = 16
_NO_PATH = np.uint64(2**64 - 1)
_Found = TypeVar("_Found")


class DistanceRows:
    """Keeps its own copy of a graph, in which `numbers` has each vertex's number. They are chosen
    so that sweeps run fast."""

    def __init__(
        self, vertices: int, tails: Array, heads: Array, weights: Array, step: float
    ) -> None:
        self.graph, self.numbers = sorted_adjacency(vertices, tails, heads, weights).local
        self._visits = plan_visits(self.graph)
        self._step, self._width = step, wave_width(weights)

    def measure(self, sources: Array, targets: Array, threads: int | None = None) -> Array:
        """A sources x targets array of distances, with inf where there is no path."""
        rows, targets = np.empty((len(sources), len(targets))), self.numbers[targets]

        def fill(batch: slice, table: Array) -> None:
            transpose(table, targets, self._step, rows[batch])

        if len(sources) > _FEW_SOURCES:
            list(self.in_batches(fill, sources, threads))
        else:
            for row, source in zip(rows, self.numbers[sources], strict=True):
                steps = self._searched(source).take(targets)
                row[:] = np.where(steps == np.iinfo(steps.dtype).max, np.inf, steps * self._step)
        return rows

    def totals(self, sources: Array) -> Array:
        """For each vertex, the sum of its distances from those of the sources that reach it."""
        # Sources that are near each other settle in the same sweeps.
        sources = sources[np.argsort(self.numbers[sources])]
        parts = self.in_batches(lambda _, table: _row_totals(table), sources)
        totals: Array = sum(parts, np.zeros(self.graph.vertices))[self.numbers] * self._step
        return totals

    def evenly_spaced(self, count: int, seed: int) -> Array:
        """So many vertices, or all. Near ones have near numbers, so every subject has its share."""
        order: Array = np.argsort(self.numbers)
        if len(order) <= count:
            return order
        places = (np.arange(count) + np.random.default_rng(seed).random()) * len(order) / count
        return order.take(places.astype(int))

    def in_batches(
        self, work: Callable[[slice, Array], _Found], sources: Array, threads: int | None = None
    ) -> Iterator[_Found]:
        """In order, what `work` makes of each 64 sources and their table. That has a row for each
        of `numbers`, in steps, with the largest value of its type where there is no path."""

        def with_table(batch: slice) -> _Found:
            return work(batch, self._table(self.numbers[sources[batch]]))

        batches = [slice(first, first + LANES) for first in range(0, len(sources), LANES)]
        if len(batches) == 1:
            yield with_table(batches[0])
            return
        with ThreadPoolExecutor(threads or available_cores()) as pool:
            # Leaving this loop early cancels the batches that have not begun.
            for found in pool.map(with_table, batches):
                check_stop()
                yield found

    def _table(self, sources: Array) -> Array:
        # Take the narrowest lanes that suffice.
        for dtype in (np.uint16, np.uint32):
            table = new_table(self.graph.vertices, dtype)
            if not sweep(self._visits, sources, table, _MAX_SWEEPS):
                break
            if not overflowed(self.graph, table):
                return table
        table = np.full((self.graph.vertices, LANES), _NO_PATH)
        for lane, source in enumerate(sources):
            steps = self._searched(source)
            np.copyto(table[:, lane], steps, where=steps < np.iinfo(steps.dtype).max)
        return table

    def _searched(self, source: int) -> Array:
        """As one lane of a table."""
        if len(steps := delta_stepping.all_distances(self.graph, source, self._width)):
            return steps
        reached, along, _ = nearest(self.graph, source, self.graph.vertices)
        steps = np.full(self.graph.vertices, _NO_PATH)
        steps[reached] = along
        return steps


@kernel
def _row_totals(table: Array) -> Array:
    """table: (vertices, 64). Return each row's sum over the lanes that reach it: (vertices,)."""
    cap, totals = np.iinfo(table.dtype).max, np.empty(len(table), np.int64)
    for vertex in range(len(table)):
        total = 0
        for lane in range(LANES):
            total += np.int64(table[vertex, lane]) * (table[vertex, lane] != cap)
        totals[vertex] = total
    return totals


@kernel
def transpose(table: Array, targets: Array, step: float, rows: Array) -> None:
    """table: (vertices, 64). targets: (columns,). rows: (up to 64, columns), filled with
    lengths."""
    cap = np.iinfo(table.dtype).max
    tile, line = np.empty((_TILE, LANES), table.dtype), np.empty(_TILE, table.dtype)
    for first in range(0, len(targets), _TILE):
        size = min(_TILE, len(targets) - first)
        for at in range(size):
            prefetch(table, targets[min(first + at + _PREFETCH_ROWS, len(targets) - 1)])
            store(tile, at, load(table, targets[first + at]))
        for lane in range(len(rows)):
            row = rows[lane, first : first + size]
            # Apart from this copy, the loop below runs as SIMD.
            for at in range(size):
                line[at] = tile[at, lane]
            for at in range(size):
                row[at] = np.inf if line[at] == cap else line[at] * step
