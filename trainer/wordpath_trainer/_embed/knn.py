"""Each word's exact nearest neighbours by cosine, among all words and among the commoner ones.

Each pair's cosine is computed once. Threads and ranks share the tiles.
"""

from itertools import chain, combinations_with_replacement
from threading import Lock
from typing import NamedTuple

import numpy as np

from wordpath import Progress
from wordpath.internal.arrays import (
    NOBODY,
    Array,
    Nearest,
    in_order,
    offer_to_columns,
    offer_to_rows,
)
from wordpath_trainer import ranks
from wordpath_trainer._runtime.devices import open_device
from wordpath_trainer._runtime.parallel import block_map, shared_map

_TILE = 1536


class NeighborTable(NamedTuple):
    """Words x count arrays, nearest first, with -1 where a word's component has no more."""

    nearest: Array
    cosines: Array
    commoner: Array

    @classmethod
    def empty(cls, words: int, count: int) -> "NeighborTable":
        nobody = np.full((words, count), NOBODY, np.int32)
        return cls(nobody, np.zeros((words, count), np.float32), nobody.copy())

    @classmethod
    def of(cls, commoner: list[Nearest], rarer: list[Nearest]) -> "NeighborTable":
        """From what was found among commoner and among rarer words."""
        count = commoner[0].k
        gaps, nearest = in_order(commoner + rarer, count)
        return cls(nearest, np.where(nearest == NOBODY, 0, -gaps), in_order(commoner, count).found)

    def fill(self, rows: slice | Array, part: "NeighborTable") -> None:
        for ours, theirs in zip(self, part, strict=True):
            ours[rows] = theirs

    def renumbered(self, order: Array) -> "NeighborTable":
        """The same, where word `order[v]` has become v."""
        numbers = np.append(np.argsort(order), -1).astype(np.int32)
        nearest, cosines, commoner = (array[order] for array in self)
        return NeighborTable(numbers[nearest], cosines, numbers[commoner])


def find_neighbors(
    vectors: Array, components: Array, count: int, progress: Progress, device: str = "cpu"
) -> NeighborTable:
    """Within each word's component. Words must be ordered commonest first."""
    size = len(vectors)
    count, firsts = min(count, size - 1), range(0, size, _TILE)
    opened = open_device(device)
    table = opened.put(vectors)
    commoner, rarer = (Nearest.empty(size, count, np.float32) for _ in range(2))
    row_locks, column_locks = ({first: Lock() for first in firsts} for _ in range(2))
    tiles = [*combinations_with_replacement(firsts, 2)]

    def compare(number: int) -> int:
        left, top = tiles[number]
        rows, columns = slice(top, top + _TILE), slice(left, left + _TILE)
        gaps = opened.get(-table[rows] @ table[columns].T)
        if top == left:
            gaps[~np.tri(len(gaps), k=-1, dtype=bool)] = np.inf
        if np.ptp(np.append(components[rows], components[columns])):
            gaps[components[rows, None] != components[columns]] = np.inf
        with row_locks[top]:
            offer_to_rows(gaps, left, commoner.rows(rows))
        with column_locks[left]:
            offer_to_columns(gaps, top, rarer.rows(columns))
        return number + 1

    progress.start("Finding neighbours", len(tiles))
    done = 0
    for reached in chain(block_map(compare, ranks.claimed(len(tiles))), [len(tiles)]):
        progress.advance(reached - done)
        done = reached

    def at_its_rank(band: int) -> list[list[Nearest]]:
        rows, rank = slice(firsts[band], firsts[band] + _TILE), band % ranks.count()
        return [ranks.gathered_at(rank, side.rows(rows)) for side in (commoner, rarer)]

    found, sides = NeighborTable.empty(size, count), map(at_its_rank, range(len(firsts)))
    for first, part in zip(firsts, shared_map(lambda s: NeighborTable.of(*s), sides), strict=True):
        found.fill(slice(first, first + _TILE), part)
    return found
