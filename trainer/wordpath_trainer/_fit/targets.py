"""The pairs of words that the graph should bring close, and the edges that it may use for that."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import Array
from wordpath.internal.paths import arrange_arcs
from wordpath_trainer._fit.edges import pair_keys
from wordpath_trainer._runtime.parallel import shared_map

# From the two ends of many pairs to the similarity that each should have, above 0 and at most 1.
Similarity = Callable[[Array, Array], Array]

_PAIRS_AT_ONCE = 2**18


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
    keys = []
    for table in tables:
        words, places = np.nonzero(table >= 0)
        keys.append(pair_keys(len(table), words, table[words, places]))
    return united(*keys)


def united(*keys: Array) -> Array:
    """In order and each once. This takes less memory than `np.unique`."""
    every = np.concatenate(keys)
    every.sort()
    is_new = np.ones(len(every), bool)
    is_new[1:] = every[1:] > every[:-1]
    return every[is_new]


def measured(keys: Array, size: int, similarity: Similarity) -> Pairs:
    tails, heads = (keys // size).astype(np.uint32), (keys % size).astype(np.uint32)
    spans = [slice(at, at + _PAIRS_AT_ONCE) for at in range(0, len(keys), _PAIRS_AT_ONCE)]
    parts = shared_map(lambda span: similarity(tails[span], heads[span]), spans)
    return Pairs(keys, tails, heads, np.concatenate([*parts], dtype=np.float32))


def as_rows(pairs: Pairs, size: int) -> tuple[Rows, Array]:
    """Also return the pair that each entry of the rows stands for."""
    starts, others, numbers = arrange_arcs(size, pairs.tails, pairs.heads)
    return Rows(starts, others, pairs.similarities[numbers]), numbers
