"""A sparse matrix times a dense one, on the CPU.

The time goes on fetching rows of the dense side. So that side is cut into slabs of 64 columns,
whose sums stay in registers, and a slab is used a band of rows at a time, which stays in the cache.
"""

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array, kernel
from wordpath.internal.simd import LANES, load, multiply_add, new_table, spread, store

_BAND = 4096


def in_slabs(dense: Array) -> Array:
    """(slabs, rows, 64), with zeros after the last column."""
    firsts = range(0, dense.shape[1], LANES)
    slabs = new_table(len(firsts) * len(dense), np.float32).reshape(len(firsts), -1, LANES)
    slabs[-1] = 0
    for slab, first in zip(slabs, firsts, strict=True):
        part = dense[:, first : first + LANES]
        slab[:, : part.shape[1]] = part
    return slabs


def sparse_product(block: csr_array, slabs: Array, width: int) -> Array:
    """Each of the block's rows must have its columns in order."""
    product = np.empty((block.shape[0], width), np.float32)
    runs = _runs(block.indptr.astype(np.int64), block.indices, block.data, block.shape[1])
    sums = new_table(block.shape[0], np.float32)
    for slab, first in zip(slabs, range(0, width, LANES), strict=True):
        _multiply(*runs, slab, sums)
        product[:, first : first + LANES] = sums[:, : width - first]
    return product


@kernel
def _runs(
    starts: Array, columns: Array, values: Array, width: int
) -> tuple[Array, Array, Array, Array]:
    """The entries band by band. A run is the entries of one row in one band.

    starts: (rows + 1,). columns, values: (entries,). Return each run's row and end, both (runs,),
    and the columns and values in their new order.
    """
    rows, cursors = len(starts) - 1, starts.copy()
    room = min(len(columns), rows * (width // _BAND + 1))
    run_rows, ends = np.empty(room, np.uint32), np.empty(room, np.uint32)
    new_columns, new_values = np.empty(len(columns), np.uint32), np.empty(len(columns), np.float32)
    runs = filled = 0
    for limit in range(_BAND, width + _BAND, _BAND):
        for row in range(rows):
            at = cursors[row]
            while at < starts[row + 1] and columns[at] < limit:
                new_columns[filled], new_values[filled] = columns[at], values[at]
                at, filled = at + 1, filled + 1
            if at > cursors[row]:
                run_rows[runs], ends[runs], cursors[row] = row, filled, at
                runs += 1
    return run_rows[:runs], ends[:runs], new_columns, new_values


@kernel
def _multiply(
    rows: Array, ends: Array, columns: Array, values: Array, slab: Array, sums: Array
) -> None:
    """The first four are from `_runs`. slab: (columns, 64). sums: (rows, 64), overwritten."""
    sums[:] = 0
    first = np.uint32(0)
    for run, row in enumerate(rows):
        total = load(sums, row)
        for at in range(first, ends[run]):
            total = multiply_add(spread(slab, values[at]), load(slab, columns[at]), total)
        store(sums, row, total)
        first = ends[run]
