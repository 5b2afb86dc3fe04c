"""Tables of distances between typed words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordpath._lookup.resolving import Lookup, Place, Unknown
from wordpath._numeric.compiled import Array
from wordpath._query.arguments import listed
from wordpath._query.result import Result

if TYPE_CHECKING:
    from wordpath.graph import Graph

Places = Sequence[Place | None]


@dataclass(frozen=True)
class DistanceArray(Result):
    distances: Array

    def plain(self) -> Array:
        return self.distances


def distances(
    graph: "Graph",
    words: Iterable[str],
    others: Iterable[str] | None = None,
    *,
    threads: int | None = None,
    unknown: Unknown = "error",
) -> DistanceArray:
    """A table of distances. This is much faster than asking for each pair.

    Args:
        words: One word for each row.
        others: One word for each column; by default the whole vocabulary.
        threads: How many to use; by default all cores.
        unknown: "error", "guess", or "skip", which fills its row or column with NaN.

    Examples:
        >>> g.distances(["cat", "dog"], ["pet", "piano", "zoo"]).shape
        (2, 3)
    """
    lookup = Lookup(graph, unknown)
    rows = [*map(lookup.place, listed(words, least=0))]
    columns = None if others is None else listed(others, least=0)
    if columns is None:
        table = between(graph, rows, None, threads)
    elif (exact := graph._vocabulary.exact_positions(columns)) is not None:
        # A long list of the graph's own words need not wait for a place to be made for each.
        table = _rows_to(graph, rows, np.array(exact, int), threads)
    else:
        table = between(graph, rows, [*map(lookup.place, columns)], threads)
    return DistanceArray(table, **lookup.report())


def between(
    graph: "Graph", rows: Places, columns: Places | None = None, threads: int | None = None
) -> Array:
    """Without `columns`, to every word. A skipped word's row or column is NaN."""
    targets = np.arange(len(graph)) if columns is None else _positions(columns)
    table = _rows_to(graph, rows, targets, threads)
    if columns is None:
        return table
    table = _nearest_of_each(table.T, columns).T
    for row, place in enumerate(rows):
        if place and not place.is_node:
            table[row, [is_same_guess(place, other) for other in columns]] = 0
    return table


def is_same_guess(a: Place, b: Place | None) -> bool:
    return b is not None and a.typed.casefold() == b.typed.casefold()


def _rows_to(graph: "Graph", rows: Places, targets: Array, threads: int | None) -> Array:
    return _nearest_of_each(graph._rows.measure(_positions(rows), targets, threads), rows)


def _positions(places: Places) -> Array:
    return np.array([at for place in places if place for at in place.positions], int)


def _nearest_of_each(table: Array, places: Places) -> Array:
    """From a row for each of `_positions(places)` to a row for each place."""
    if all(place and place.is_node for place in places):
        return table
    merged, first = np.full((len(places), table.shape[1]), np.nan), 0
    for row, place in enumerate(places):
        if place:
            last = first + len(place.positions)
            merged[row] = (table[first:last] + np.array(place.lengths)[:, None]).min(axis=0)
            first = last
    return merged
