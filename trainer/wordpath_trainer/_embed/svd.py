"""Counts to vectors: a randomised SVD of how much more often than by chance words meet.

The counts are read from disk a block of rows at a time, and the ranks share the blocks.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from wordpath import Progress
from wordpath.internal.arrays import Array, kernel
from wordpath_trainer import ranks
from wordpath_trainer._embed.linalg import unit_rows
from wordpath_trainer._runtime.devices import Device, open_device
from wordpath_trainer._runtime.parallel import block_map, claimed_map, shared_map
from wordpath_trainer._runtime.sparse_rows import Span, column_totals, row_totals, rows, spans

_CONTEXT_SMOOTHING = 0.75
_CONTEXT_SHARE = 0.5
# Flatter than the usual 0.5. Paths supply broad likeness unasked, so a graph gains most from
# vectors that stress the fine detail.
_SPECTRUM_POWER = 0.25
_SPARE_DIMENSIONS = 64
_POWER_ITERATIONS = 2
_DENSE_ROWS_AT_ONCE, _ENTRIES_AT_ONCE = 4096, 2**19
# A singular value under this share of the largest is rounding error.
_NOISE = 1e-5

_Measure = Callable[[Array], Array]


def factorise(
    counts: csr_array, dimensions: int, seed: int, progress: Progress, device: str
) -> Array:
    """A teacher's unit vectors, from log(1 + observed / expected), or zero for a word with no
    context."""
    left, values, right = _svd(counts, np.log1p, dimensions, seed, progress, device)
    for side in (left, right):
        side[:] = unit_rows(side * values**_SPECTRUM_POWER)
    return unit_rows(left + _CONTEXT_SHARE * right)


def factorise_rows(
    counts: csr_array, dimensions: int, seed: int, progress: Progress, device: str
) -> Array:
    """Like `factorise`, for counts whose columns are contexts of any kind."""
    left, values, _ = _svd(counts, np.log1p, dimensions, seed, progress, device, is_symmetric=False)
    return unit_rows(left * values**_SPECTRUM_POWER)


def ppmi_vectors(
    counts: csr_array, dimensions: int, seed: int, progress: Progress, device: str
) -> Array:
    """The usual PPMI-SVD of Levy et al. (2015)."""
    left, values, _ = _svd(counts, _positive_log, dimensions, seed, progress, device)
    scaled: Array = left * np.sqrt(values)
    return scaled


def _positive_log(ratios: Array) -> Array:
    return np.log(np.maximum(ratios, 1))


@dataclass(frozen=True)
class _Associations:
    """`measure` of count / (row's margin × column's margin)."""

    counts: csr_array
    measure: _Measure
    row_margins: Array
    column_margins: Array
    device: Device

    def times(self, dense: Array) -> Array:
        factor = self.device.put_factor(dense)
        return _by_rows(
            lambda span: self.device.sparse_product(self._measured(span), factor),
            spans(self.counts.indptr, _ENTRIES_AT_ONCE),
            dense.shape[1],
        )

    def transposed_times(self, dense: Array) -> Array:
        """For few columns. Every rank adds up all the blocks, so that the sum has one order."""

        def multiply(span: Span) -> Array:
            factor = self.device.put_factor(dense[slice(*span)])
            return self.device.sparse_product(self._measured(span).T.tocsr(), factor)

        return reduce(np.add, shared_map(multiply, spans(self.counts.indptr)))

    def _measured(self, span: Span) -> csr_array:
        block, margins = rows(self.counts, span), self.row_margins[slice(*span)]
        _divide(block.indptr, block.indices, block.data, margins, self.column_margins)
        block.data = self.measure(block.data).astype(np.float32, copy=False)
        return block


def _svd(
    counts: csr_array,
    measure: _Measure,
    dimensions: int,
    seed: int,
    progress: Progress,
    device_name: str,
    is_symmetric: bool = True,
) -> tuple[Array, Array, Array]:
    """Left vectors, singular values and right vectors."""
    device, shape, totals = open_device(device_name), counts.shape, row_totals(counts)
    chances = (totals if is_symmetric else column_totals(counts)) ** _CONTEXT_SMOOTHING
    chances /= chances.sum()
    matrix = _Associations(counts, measure, totals, chances, device)
    transposed_times = matrix.transposed_times
    if is_symmetric:  # The transpose then differs only in its margins.
        transposed_times = _Associations(counts, measure, chances, totals, device).times
    progress.start("Factorising", 2 * _POWER_ITERATIONS + 1)
    width = min(*shape, dimensions + _SPARE_DIMENSIONS)
    basis = np.random.default_rng(seed).standard_normal((shape[1], width), np.float32)
    for multiply in (matrix.times, transposed_times) * _POWER_ITERATIONS:
        basis = multiply(basis)
        basis = _dense_product(basis, _axes(basis, device)[0], device)
        progress.advance()
    projected = matrix.times(basis)
    to_left, values, to_right = (part[..., :dimensions] for part in _axes(projected, device))
    left = _dense_product(projected, to_left, device)
    del projected
    progress.advance()
    return left, values, _dense_product(basis, to_right, device)


def _axes(tall: Array, device: Device) -> tuple[Array, Array, Array]:
    """For the SVD U S V' of a tall matrix: V / S, which turns it into U, then S and V.

    They come from its Gram matrix, which unlike a QR decomposition is a sum over blocks of rows.
    """

    def gram(span: Span) -> Array:
        wide = device.put(tall[slice(*span)].astype(float))
        return device.get(wide.T @ wide)

    total = reduce(np.add, shared_map(gram, _in_blocks(tall)))
    # On another rank's CPU, an axis may come out with the other sign.
    squares, axes = ranks.from_leader(lambda: list(block_map(np.linalg.eigh, [total])))[0]
    values, axes = np.sqrt(squares[::-1].clip(min=0)), axes[:, ::-1]
    values[values <= _NOISE * values[0]] = 0
    scaled = np.divide(axes, values, out=np.zeros_like(axes), where=values > 0)
    return scaled.astype(np.float32), values.astype(np.float32), axes.astype(np.float32)


def _dense_product(tall: Array, small: Array, device: Device) -> Array:
    right = device.put(np.ascontiguousarray(small))
    return _by_rows(
        lambda span: device.get(device.put(tall[slice(*span)]) @ right),
        _in_blocks(tall),
        small.shape[1],
    )


def _by_rows(multiply: Callable[[Span], Array], parts: list[Span], width: int) -> Array:
    product = np.empty((parts[-1][1], width), np.float32)

    def fill(span: Span) -> slice:
        product[slice(*span)] = multiply(span)
        return slice(*span)

    ranks.exchange(claimed_map(fill, parts), product)
    return product


def _in_blocks(tall: Array) -> list[Span]:
    return [*pairwise([*range(0, len(tall), _DENSE_ROWS_AT_ONCE), len(tall)])]


@kernel
def _divide(starts: Array, indices: Array, values: Array, by_row: Array, by_column: Array) -> None:
    """starts: (rows + 1,). indices, values: (entries,), the values changed in place. by_row:
    (rows,). by_column: (columns,)."""
    for row in range(len(by_row)):
        for entry in range(starts[row], starts[row + 1]):
            values[entry] /= by_row[row] * by_column[indices[entry]]
