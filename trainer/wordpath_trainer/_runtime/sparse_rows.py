"""Sparse matrices on disk, written and read a block of rows at a time."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array
from wordpath_trainer._runtime.spool import Spool, copied

Span = tuple[int, int]
# Sums are taken block by block, so this must not vary with the memory or the threads.
_ENTRIES = 2**21


def from_arrays(values: Array, columns: Array, starts: Array, width: int) -> csr_array:
    """SciPy's constructor would read the columns into memory, to give them the type of `starts`."""
    matrix = csr_array((len(starts) - 1, width), dtype=values.dtype)
    matrix.data, matrix.indices = values, columns
    matrix.indptr = starts.astype(np.int32 if starts[-1] < 2**31 else np.int64)
    return matrix


def stacked(parts: Iterable[csr_array], dtype: type) -> csr_array:
    """The parts' rows, one part below the other."""
    values, columns, starts = Spool(dtype), Spool(np.int32), [np.zeros(1, np.int64)]
    for part in parts:
        starts.append(part.indptr[1:].astype(np.int64) + len(values))
        values.append(part.data)
        columns.append(part.indices)
    return from_arrays(values.array(), columns.array(), np.concatenate(starts), part.shape[1])


def spans(starts: Array, entries: int = _ENTRIES) -> list[Span]:
    """Runs of rows with about this many entries each."""
    cuts = np.searchsorted(starts, np.arange(entries, starts[-1], entries))
    return list(pairwise(np.unique([0, *cuts, len(starts) - 1]).tolist()))


def rows(matrix: csr_array, span: Span) -> csr_array:
    """A copy in memory."""
    starts = matrix.indptr[span[0] : span[1] + 1]
    entries = (copied(array, starts[0], starts[-1]) for array in (matrix.data, matrix.indices))
    return from_arrays(next(entries), next(entries), starts - starts[0], matrix.shape[1])


def blocks(matrix: csr_array) -> Iterator[tuple[int, csr_array]]:
    """All its rows, each block with the number of its first."""
    return ((span[0], rows(matrix, span)) for span in spans(matrix.indptr))


def row_totals(matrix: csr_array) -> Array:
    return np.concatenate([block @ np.ones(matrix.shape[1]) for _, block in blocks(matrix)])


def column_totals(matrix: csr_array) -> Array:
    totals = np.zeros(matrix.shape[1])
    for _, block in blocks(matrix):
        totals += np.ones(block.shape[0]) @ block
    return totals
