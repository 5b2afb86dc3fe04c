"""Adding up what stands near each word, within a limit on memory and among the ranks.

A long text is cut into chunks that fit, and the ranks share each chunk's words. Its sums go to disk
as a run, and runs are merged. The sums are whole numbers, so no way of cutting changes them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np
from scipy.sparse import csr_array

from wordpath import Progress
from wordpath.internal.arrays import Array, kernel
from wordpath.internal.simd import LANES, lowest_lane, prefetch
from wordpath_trainer import ranks
from wordpath_trainer._runtime.parallel import block_map, shared_map
from wordpath_trainer._runtime.sparse_rows import Span, from_arrays, rows, spans, stacked
from wordpath_trainer._runtime.spool import copied
from wordpath_trainer._text.token_ids import LINE_END

# A third of the memory is for a chunk's numbers and places, and half for the blocks under way.
_BYTES_PER_TOKEN, _BYTES_PER_ENTRY = 8, 48
_BLOCKS_AHEAD = 16
_MOST_TOKENS, _MOST_ENTRIES = 2**30, 2**20
_RUNS_MERGED = 8
_PLACES_AHEAD = 6

# Given a chunk, its words' places and where each word's begin: sums, columns and starts of rows.
RowCounter = Callable[[Array, Array, Array], tuple[Array, Array, Array]]


@dataclass(frozen=True)
class Tally:
    """`count` looks at most `reach` tokens to either side, and adds to about `touched` entries of
    a row for each place."""

    count: RowCounter
    shape: tuple[int, int]
    reach: int
    touched: int
    progress: Progress
    memory: int

    def over(self, ids: Array) -> Iterator[csr_array]:
        """The whole text's sums, in blocks of rows from the first to the last."""
        memory = min(ranks.gathered(self.memory))  # All must cut alike.
        length = min(memory // 3 // _BYTES_PER_TOKEN, _MOST_TOKENS)
        entries = min(memory // 2 // _BLOCKS_AHEAD // _BYTES_PER_ENTRY + 1, _MOST_ENTRIES)
        if len(ids) <= length:
            return self._count_chunk(ids, (0, len(ids)), entries)
        runs: list[csr_array] = []
        for done, first in enumerate(range(0, len(ids), length), 1):
            chunk = first, min(first + length, len(ids))
            runs.append(stacked(self._count_chunk(ids, chunk, entries), np.int64))
            # As a counter carries, so that only runs of one size are merged.
            while done % _RUNS_MERGED == 0:
                runs[-_RUNS_MERGED:] = [stacked(_merged(runs[-_RUNS_MERGED:], entries), np.int64)]
                done //= _RUNS_MERGED
        return _merged(runs, entries)

    def _count_chunk(self, ids: Array, chunk: Span, entries: int) -> Iterator[csr_array]:
        margin = min(self.reach, chunk[0])
        text = copied(ids, chunk[0] - margin, chunk[1] + self.reach)
        places, firsts = _group_places(text, margin, margin + chunk[1] - chunk[0], self.shape[0])

        def count(span: Span) -> tuple[csr_array, int]:
            bounds = firsts[span[0] : span[1] + 1]
            block = from_arrays(*self.count(text, places, bounds), self.shape[1])
            return block, int(bounds[-1] - bounds[0])

        parts = spans(firsts, max(entries // self.touched, 1))
        for block, tokens in shared_map(count, parts, _BLOCKS_AHEAD):
            yield block
            self.progress.advance(tokens)


def _merged(runs: list[csr_array], entries: int) -> Iterator[csr_array]:
    def merge(span: Span) -> csr_array:
        return reduce(add, (rows(run, span) for run in runs))

    starts = reduce(add, (run.indptr.astype(np.int64) for run in runs))
    return block_map(merge, spans(starts, entries), _BLOCKS_AHEAD)


@kernel
def new_row(width: int) -> tuple[Array, Array]:
    """Sums, and a bit for each that is not zero. Scanning a whole row would cost words × words.

    Return (width,) and (width / 64 + 1,).
    """
    return np.zeros(width, np.int64), np.zeros(width // 64 + 1, np.uint64)


@kernel
def fetch_context(text: Array, places: Array, number: int) -> None:
    """Start bringing the text around a later place into the cache. text, places: (tokens,)."""
    prefetch(text, places[min(number + _PLACES_AHEAD, len(places) - 1)] // LANES)


@kernel
def add_to(row: Array, marks: Array, column: int, amount: int) -> None:
    """row: (width,). marks: (width / 64 + 1,). Both are changed in place."""
    at = np.uint64(column)
    row[at] += amount
    marks[at >> np.uint64(6)] |= np.uint64(1) << (at & np.uint64(63))


@kernel
def drain(row: Array, marks: Array, sums: Array, columns: Array, filled: int) -> int:
    """Move the row's entries to `sums` and `columns` from `filled` on. Return where they end.

    row, marks: as `new_row` makes them. sums, columns: (room,).
    """
    for group in range(len(marks)):
        mask, marks[group] = marks[group], 0
        while mask:
            column = 64 * group + np.int64(lowest_lane(mask))
            sums[filled], columns[filled] = row[column], column
            row[column], mask = 0, mask & (mask - np.uint64(1))
            filled += 1
    return filled


@kernel
def _group_places(text: Array, start: int, stop: int, size: int) -> tuple[Array, Array]:
    """`places[firsts[w]:firsts[w + 1]]` are the positions of word w in `text[start:stop]`.

    text: (tokens,). Return places (tokens,) and firsts (size + 1,).
    """
    firsts = np.zeros(size + 1, np.int64)
    for word in text[start:stop]:
        if word != LINE_END:
            firsts[word + 1] += 1
    firsts = np.cumsum(firsts)
    places, cursor = np.empty(firsts[-1], np.int32), firsts.copy()
    for place in range(start, stop):
        if text[place] != LINE_END:
            places[cursor[text[place]]] = place
            cursor[text[place]] += 1
    return places, firsts
