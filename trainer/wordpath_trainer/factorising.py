"""Counts to vectors: a randomised SVD of how much more often than by chance words meet."""

import warnings
from collections.abc import Callable

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn.functional import normalize

from wordpath.compiled import Array, kernel
from wordpath_trainer.progress import Progress

_CONTEXT_SMOOTHING = 0.75
_CONTEXT_SHARE = 0.5
# Flatter than the usual 0.5. Paths supply broad likeness unasked, so a graph gains most from
# vectors that stress the fine detail.
_SPECTRUM_POWER = 0.25
_SPARE_DIMENSIONS = 64
_POWER_ITERATIONS = 2
# A sparse product is twice as fast when the dense side's rows stay in the cache.
_COLUMNS_AT_ONCE = 64

_Measure = Callable[[torch.Tensor], torch.Tensor]
# Left vectors, singular values and right vectors.
_Factors = tuple[torch.Tensor, torch.Tensor, torch.Tensor]


def factorise(counts: csr_array, dimensions: int, seed: int, progress: Progress) -> Array:
    """A teacher's unit vectors, from log(1 + observed / expected), or zero for a word with no
    context. The counts' values are overwritten."""
    has_context = torch.from_numpy(np.diff(counts.indptr) > 0)
    left, values, right = _svd(counts, torch.Tensor.log1p_, dimensions, seed, progress)
    scale = values**_SPECTRUM_POWER
    vectors = normalize(normalize(left * scale) + _CONTEXT_SHARE * normalize(right * scale))
    vectors[~has_context] = 0
    return vectors.contiguous().numpy()


def factorise_rows(counts: csr_array, dimensions: int, seed: int, progress: Progress) -> Array:
    """Like `factorise`, for counts whose columns are contexts of any kind."""
    totals, contexts = counts.sum(axis=1, dtype=float), _smoothed(counts.sum(axis=0, dtype=float))
    flipped = counts.T.tocsr()
    matrix = _associations(counts, torch.Tensor.log1p_, counts.data, totals, contexts)
    transpose = _associations(flipped, torch.Tensor.log1p_, flipped.data, contexts, totals)
    left, values, _ = _randomised_svd(matrix, transpose, dimensions, seed, progress)
    vectors = normalize(left * values**_SPECTRUM_POWER)
    vectors[torch.from_numpy(totals == 0)] = 0
    return vectors.contiguous().numpy()


def ppmi_vectors(counts: csr_array, dimensions: int, seed: int, progress: Progress) -> Array:
    """The usual PPMI-SVD of Levy et al. (2015). The counts' values are overwritten."""
    left, values, _ = _svd(counts, lambda x: x.log_().relu_(), dimensions, seed, progress)
    return (left * values.sqrt()).contiguous().numpy()


def _svd(
    counts: csr_array, measure: _Measure, dimensions: int, seed: int, progress: Progress
) -> _Factors:
    """Of `measure` of observed / expected."""
    totals = counts.sum(axis=1).astype(np.float64)
    contexts = _smoothed(totals)
    # The counts are symmetric, so the matrix and its transpose share their index arrays.
    matrix = _associations(counts, measure, counts.data.copy(), totals, contexts)
    transpose = _associations(counts, measure, counts.data, contexts, totals)
    return _randomised_svd(matrix, transpose, dimensions, seed, progress)


def _smoothed(totals: Array) -> Array:
    shares: Array = totals**_CONTEXT_SMOOTHING / np.sum(totals**_CONTEXT_SMOOTHING)
    return shares


def _randomised_svd(
    matrix: torch.Tensor, transpose: torch.Tensor, dimensions: int, seed: int, progress: Progress
) -> _Factors:
    progress.start("Factorising", 2 * _POWER_ITERATIONS + 1)

    def multiply(sparse: torch.Tensor, dense: torch.Tensor) -> torch.Tensor:
        parts = [sparse @ part.contiguous() for part in torch.split(dense, _COLUMNS_AT_ONCE, 1)]
        progress.advance()
        return torch.cat(parts, dim=1)

    generator = torch.Generator().manual_seed(seed)
    width = min(*matrix.shape, dimensions + _SPARE_DIMENSIONS)
    basis = torch.randn(matrix.shape[1], width, generator=generator)
    for _ in range(_POWER_ITERATIONS):
        basis = torch.linalg.qr(multiply(matrix, basis)).Q
        basis = torch.linalg.qr(multiply(transpose, basis)).Q
    projected = multiply(matrix, basis)
    del matrix
    left, values, right = torch.linalg.svd(projected, full_matrices=False)
    del projected
    return left[:, :dimensions], values[:dimensions], basis @ right[:dimensions].T


def _associations(
    counts: csr_array, measure: _Measure, values: Array, rows: Array, columns: Array
) -> torch.Tensor:
    _divide_by_expected(counts.indptr, counts.indices, values, rows, columns)
    arrays = map(torch.from_numpy, (counts.indptr, counts.indices, values))
    starts, indices, ratios = arrays
    with warnings.catch_warnings(action="ignore"):  # torch calls its sparse rows a beta.
        return torch.sparse_csr_tensor(
            starts, indices, measure(ratios), counts.shape, check_invariants=False
        )


@kernel
def _divide_by_expected(
    starts: Array, indices: Array, values: Array, rows: Array, columns: Array
) -> None:
    for row in range(len(rows)):
        for entry in range(starts[row], starts[row + 1]):
            values[entry] /= rows[row] * columns[indices[entry]]
