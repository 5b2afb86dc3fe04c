"""The edges that training starts from: each word's nearest neighbours among the vectors."""

from typing import NamedTuple

import numpy as np
import torch

from wordpath.compiled import Array
from wordpath_trainer.edges import pair_keys
from wordpath_trainer.progress import Progress

_COSINES_AT_ONCE = 2**24
# How much later a word's n-th commoner neighbour is taken than its n-th nearest.
_COMMONER_DELAY = 1.6
_LEAST_CHOICE = 32


class Neighbours(NamedTuple):
    """Words x count arrays, nearest first, with -1 where a word's component has no more."""

    nearest: Array
    cosines: Array
    commoner: Array

    def renumbered(self, order: Array) -> "Neighbours":
        """The same, where word `order[v]` has become v."""
        numbers = np.append(np.argsort(order), -1).astype(np.int32)
        nearest, cosines, commoner = (array[order] for array in self)
        return Neighbours(numbers[nearest], cosines, numbers[commoner])


def find_neighbours(
    vectors: Array, components: Array, count: int, progress: Progress
) -> Neighbours:
    """Exact neighbours within each word's component. Words must be ordered commonest first."""
    size = len(vectors)
    count = min(count, size - 1)
    progress.start("Finding neighbours", size)
    table, labels = torch.from_numpy(vectors), torch.from_numpy(components)
    found = Neighbours(*(np.empty((size, count), dtype) for dtype in ("i4", "f4", "i4")))
    block = max(1, _COSINES_AT_ONCE // size)
    for first in range(0, size, block):
        rows = slice(first, min(first + block, size))
        cosines = table[rows] @ table.T
        cosines.diagonal(first).fill_(-torch.inf)
        if components.any():
            cosines.masked_fill_(labels[rows, None] != labels, -torch.inf)
        found.nearest[rows], found.cosines[rows] = _top(cosines, count)
        earlier = cosines[:, : max(rows.stop, count)]
        rarer = torch.ones_like(earlier[:, first:], dtype=torch.bool).triu()
        earlier[:, first:].masked_fill_(rarer, -torch.inf)
        found.commoner[rows], _ = _top(earlier, count)
        progress.advance(len(cosines))
    return found


def _top(cosines: torch.Tensor, count: int) -> tuple[Array, Array]:
    values, words = cosines.topk(count)
    exists = values.isfinite()
    return words.where(exists, -1).numpy(), values.where(exists, 0).numpy()


def choose_edges(neighbours: Neighbours, shares: Array, budget: int) -> tuple[Array, Array]:
    """The first `budget` edges, with words taking neighbours in proportion to their shares.

    Each word's nearest commoner word comes first. Those edges are a tree over each component.
    """
    size, count = neighbours.nearest.shape
    count = min(count, max(_LEAST_CHOICE, 2 * budget // size + 1))
    turns = np.arange(1, count + 1) / shares[:, None]
    commoner_turns = _COMMONER_DELAY * turns
    commoner_turns[:, :2] = (-2, -1)[:count]
    heads = np.hstack([neighbours.nearest[:, :count], neighbours.commoner[:, :count]]).ravel()
    order = np.argsort(np.hstack([turns, commoner_turns]).ravel(), kind="stable")
    order = order[heads[order] >= 0]
    tails, heads = order // (2 * count), heads[order]
    _, firsts = np.unique(pair_keys(size, tails, heads), return_index=True)
    chosen = np.sort(firsts)[:budget]
    return tails[chosen], heads[chosen]


def random_edges(shares: Array, components: Array, count: int, seed: int) -> tuple[Array, Array]:
    """Up to `count` edges from each word, to words of its component drawn by their shares."""
    tails = np.repeat(np.arange(len(shares)), count)
    heads = np.random.default_rng(seed).choice(len(shares), len(tails), p=shares / shares.sum())
    allowed = (tails != heads) & (components[tails] == components[heads])
    return tails[allowed], heads[allowed]
