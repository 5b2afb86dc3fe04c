"""The pairs of words that the graph should bring close, and the edges that it may use for that."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import Array
from wordpath.internal.paths import arrange_arcs
from wordpath_trainer._fit.edges import pair_keys
from wordpath_trainer._runtime.parallel import in_parts

# From the two ends of many pairs to the similarity that each should have, above 0 and at most 1.
Similarity = Callable[[Array, Array], Array]

_WORDS_AT_ONCE = 2**11


class Wanted(NamedTuple):
    """`edge_factors` turn a pair's similarity into its edge's. `pinned` has the
    keys of pairs that must have one."""

    similarity: Similarity
    edge_factors: Similarity | None
    pinned: Array


class Pairs(NamedTuple):
    """Undirected pairs, sorted by their keys. Each array is (pairs,)."""

    keys: Array
    tails: Array
    heads: Array
    similarities: Array

    def subset(self, chosen: Array) -> "Pairs":
        return Pairs(*(array[chosen] for array in self))


class Rows(NamedTuple):
    """Pairs as seen from each of their ends. starts: (words + 1,). The rest are (2 × pairs,)."""

    starts: Array
    others: Array
    similarities: Array


def listed_keys(*tables: Array) -> Array:
    """The pairs of each word with those in its row of any table, in order and each once."""

    def listed(words: Array, *rows: Array) -> Array:
        others = np.hstack(rows)
        return united(pair_keys(size, words[:, None], others)[others >= 0])

    size = len(tables[0])
    return united(in_parts(listed, np.arange(size), *tables, rows=_WORDS_AT_ONCE))


def united(*keys: Array) -> Array:
    """In order and each once. This takes less memory than `np.unique`."""
    every = np.concatenate(keys)
    every.sort()
    is_new = np.ones(len(every), bool)
    is_new[1:] = every[1:] > every[:-1]
    return every[is_new]


def measured(keys: Array, size: int, similarity: Similarity) -> Pairs:
    tails, heads = (keys // size).astype(np.uint32), (keys % size).astype(np.uint32)
    return Pairs(keys, tails, heads, np.asarray(in_parts(similarity, tails, heads), np.float32))


def as_rows(pairs: Pairs, size: int) -> tuple[Rows, Array]:
    """Also return the pair that each entry of the rows stands for."""
    starts, others, numbers = arrange_arcs(size, pairs.tails, pairs.heads)
    return Rows(starts, others, pairs.similarities[numbers]), numbers
