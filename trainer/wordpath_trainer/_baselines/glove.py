"""GloVe in Euclidean space (Pennington et al. 2014) and in the Poincaré ball (Tifrea et al. 2019).

The counts are cut into a grid of blocks. Threads work on blocks that share no row and no column,
so any number of them gives the same vectors, and a block's words fit in the cache.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordpath import Progress
from wordpath.errors import TrainingError
from wordpath.internal.arrays import Array, along_geodesic, float_kernel, kernel
from wordpath_trainer._counts.cooccurrence import glove_weight
from wordpath_trainer._runtime.parallel import block_map
from wordpath_trainer.settings import VectorSettings

_WORDS_IN_BLOCK = 800
_MIN_BLOCKS, _MAX_BLOCKS = 16, 256
_EPOCHS = 15
_RATES = {None: 0.05, "d2": 0.2, "cosh2": 0.2}
# Points stay this far inside the ball, where single precision still tells them apart.
_LARGEST_SQUARED_NORM = np.float32(1 - 1e-4)
_ONE, _TWO = np.float32(1), np.float32(2)


class _Side(NamedTuple):
    """The words or the contexts of one block, with AdaGrad's sums of squared gradients.
    `extras[i]` is the bias, its sum, and for Poincaré the vector's one sum."""

    vectors: Array
    squares: Array
    extras: Array


def glove(counts: csr_array, settings: VectorSettings, progress: Progress) -> Array:
    """Each word's vector is joined with its context vector: by their sum, or by their midpoint in
    the ball."""
    link = settings.link or ("cosh2" if settings.method == "poincare" else None)
    dim, epochs, rate = settings.dim, settings.epochs or _EPOCHS, settings.lr or _RATES[link]
    size, random = counts.shape[0], np.random.default_rng(settings.seed)
    blocks = int(np.clip(size // _WORDS_IN_BLOCK, _MIN_BLOCKS, _MAX_BLOCKS))
    progress.start("Training GloVe", epochs * blocks)
    starts, entries = _into_blocks(counts.indptr, counts.indices, counts.data, blocks, random)
    # Word w is row w // blocks of block w % blocks, so that all blocks have as many common words.
    shape = 2, blocks, math.ceil(size / blocks)
    vectors = (random.random((*shape, dim), np.float32) - 0.5) / dim
    squares, extras = np.ones_like(vectors), np.ones((*shape, 3), np.float32)
    extras[..., 0] = 0
    if link:
        extras[..., 2] = 1e-8
    train_block: Callable[..., float] = _poincare_block if link else _euclidean_block

    def run(shift: int, row: int) -> float:
        column = (row - shift) % blocks
        first, last = starts[row * blocks + column :][:2]
        sides = (_Side(vectors[at], squares[at], extras[at]) for at in ((0, row), (1, column)))
        places, values = entries[0][first:last], entries[1][first:last]
        return train_block(places, values, *sides, np.float32(rate), link == "cosh2")

    for epoch in range(1, epochs + 1):
        for shift in random.permutation(blocks):
            loss = sum(block_map(partial(run, shift), range(blocks), ahead=blocks))
            if not math.isfinite(loss):
                raise TrainingError(f"Training diverged in pass {epoch}. Lower --lr from {rate:g}.")
            progress.advance(loss=loss * blocks / counts.nnz)
    words, contexts = vectors.transpose(0, 2, 1, 3).reshape(2, -1, dim)[:, :size]
    joined: Array = along_geodesic(words, contexts, 0.5) if link else words + contexts
    return joined.astype(np.float32)


@kernel
def _into_blocks(
    row_starts: Array, columns: Array, counts: Array, blocks: int, random: np.random.Generator
) -> tuple[Array, tuple[Array, Array]]:
    """Each block's first entry, and the entries' places within their block and counts, shuffled.

    row_starts: (words + 1,). columns, counts: (entries,). Return (blocks² + 1,), and
    (entries, 2) with (entries,).
    """
    size = len(row_starts) - 1
    block_of, place_of = np.arange(size) % blocks, (np.arange(size) // blocks).astype(np.uint16)
    starts = np.zeros(blocks * blocks + 1, np.int64)
    for row in range(size):
        for column in columns[row_starts[row] : row_starts[row + 1]]:
            starts[block_of[row] * blocks + block_of[column] + 1] += 1
    starts = np.cumsum(starts)
    cursor = starts.copy()
    places, values = np.empty((len(counts), 2), np.uint16), np.empty(len(counts), np.float32)
    for row in range(size):
        for entry in range(row_starts[row], row_starts[row + 1]):
            block = block_of[row] * blocks + block_of[columns[entry]]
            at = cursor[block]
            places[at, 0], places[at, 1] = place_of[row], place_of[columns[entry]]
            values[at], cursor[block] = counts[entry], at + 1
    both = places.view(np.uint32).ravel()
    for block in range(blocks * blocks):
        for at in range(starts[block], starts[block + 1]):
            other = starts[block] + int(random.random() * (at - starts[block] + 1))
            both[at], both[other] = both[other], both[at]
            values[at], values[other] = values[other], values[at]
    return starts, (places, values)


@float_kernel
def _euclidean_block(
    places: Array, counts: Array, words: _Side, contexts: _Side, rate: np.float32, _: bool
) -> float:
    """places: (entries, 2). counts: (entries,). A side's vectors are (words in a block,
    dimensions), updated in place."""
    (u, u_squares, u_extras), (v, v_squares, v_extras) = words, contexts
    loss = 0.0
    for entry, count in enumerate(counts):
        i, j = places[entry, 0], places[entry, 1]
        error = u_extras[i, 0] + v_extras[j, 0] - np.log(count)
        for k in range(u.shape[1]):
            error += u[i, k] * v[j, k]
        slope = glove_weight(count) * error
        loss += slope * error
        # As in the authors' code, the sums are of the gradients times the rate.
        scaled = rate * slope
        for k in range(u.shape[1]):
            for_u, for_v = scaled * v[j, k], scaled * u[i, k]
            u[i, k] -= for_u / np.sqrt(u_squares[i, k])
            v[j, k] -= for_v / np.sqrt(v_squares[j, k])
            u_squares[i, k] += for_u * for_u
            v_squares[j, k] += for_v * for_v
        u_extras[i, 0] -= slope / np.sqrt(u_extras[i, 1])
        v_extras[j, 0] -= slope / np.sqrt(v_extras[j, 1])
        u_extras[i, 1] += slope * slope
        v_extras[j, 1] += slope * slope
    return loss


@float_kernel
def _poincare_block(
    places: Array, counts: Array, words: _Side, contexts: _Side, rate: np.float32, cosh: bool
) -> float:
    """Riemannian AdaGrad, with one sum for each vector and a straight step along the gradient.

    The arrays are as for `_euclidean_block`.
    """
    (u, _, u_extras), (v, _, v_extras) = words, contexts
    loss = 0.0
    for entry, count in enumerate(counts):
        i, j = places[entry, 0], places[entry, 1]
        uu = vv = gap = np.float32(0)
        for k in range(u.shape[1]):
            uu, vv = uu + u[i, k] * u[i, k], vv + v[j, k] * v[j, k]
            gap += (u[i, k] - v[j, k]) * (u[i, k] - v[j, k])
        u_room, v_room = _ONE - uu, _ONE - vv
        excess = _TWO * gap / (u_room * v_room) + np.float32(1e-7)  # cosh d - 1
        if cosh:
            score, by_cosh = (_ONE + excess) * (_ONE + excess), _TWO * (_ONE + excess)
        else:
            sinh = np.sqrt(excess * (excess + _TWO))
            distance = np.log(_ONE + excess + sinh)
            score, by_cosh = distance * distance, _TWO * distance / sinh
        error = u_extras[i, 0] + v_extras[j, 0] - score - np.log(count)
        slope = glove_weight(count) * error
        loss += slope * error
        # The gradient by u is pull x ((1 + gap / u_room) u - v), and likewise for v.
        pull = -slope * by_cosh * _TWO * _TWO / (u_room * v_room)
        u_keep, u_take, u_extras[i, 2] = _ball_step(uu, vv, gap, pull, u_extras[i, 2], rate)
        v_keep, v_take, v_extras[j, 2] = _ball_step(vv, uu, gap, pull, v_extras[j, 2], rate)
        for k in range(u.shape[1]):
            u[i, k], v[j, k] = (
                u_keep * u[i, k] + u_take * v[j, k],
                v_keep * v[j, k] + v_take * u[i, k],
            )
        u_extras[i, 0] -= slope / np.sqrt(u_extras[i, 1])
        v_extras[j, 0] -= slope / np.sqrt(v_extras[j, 1])
        u_extras[i, 1] += slope * slope
        v_extras[j, 1] += slope * slope
    return loss


@float_kernel
def _ball_step(
    own: np.float32,
    other: np.float32,
    gap: np.float32,
    pull: np.float32,
    squares: np.float32,
    rate: np.float32,
) -> tuple[np.float32, np.float32, np.float32]:
    """From the squared norms of a point and its partner and their squared distance: the shares of
    the two that make the new point, and the new sum of squared gradients."""
    room = _ONE - own
    stretch, metric = gap / room, room * room / (_TWO * _TWO)
    squared_norm = gap + stretch * (stretch * own + own - other + gap)
    squares += metric * pull * pull * abs(squared_norm)
    take = rate * metric * pull / np.sqrt(squares)
    keep = _ONE - take * (_ONE + stretch)
    reached = keep * keep * own + keep * take * (own + other - gap) + take * take * other
    if reached > _LARGEST_SQUARED_NORM:
        shrink = np.sqrt(_LARGEST_SQUARED_NORM / reached)
        return keep * shrink, take * shrink, squares
    return keep, take, squares
