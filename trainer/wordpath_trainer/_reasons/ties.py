"""Pairs of words that a dictionary, the text or spelling ties together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordpath.internal.arrays import Array
from wordpath.internal.reasons import NAMERS, RELATIONS, Namer, Relation, inverted
from wordpath_trainer._fit.edges import pair_keys

# For a tie that does not say which senses it joins.
ANY_SENSE = -1
_MOST_WORDS = 2**32


class Ties(NamedTuple):
    """Each array is (pairs,). A relation reads from tail to head. A tie with a `least` similarity
    above 0 asks for an edge that is at least so strong. The others only name an edge."""

    tails: Array
    heads: Array
    relations: Array
    namers: Array
    tail_senses: Array
    head_senses: Array
    least: Array

    @classmethod
    def of(
        cls,
        tails: ArrayLike,
        heads: ArrayLike,
        relations: Relation | Array,
        namer: Namer | None,
        least: ArrayLike = 0,
        senses: tuple[ArrayLike, ArrayLike] = (ANY_SENSE, ANY_SENSE),
    ) -> "Ties":
        codes = RELATIONS.index(relations) if isinstance(relations, str) else relations
        columns = np.broadcast_arrays(tails, heads, codes, NAMERS.index(namer), *senses, least)
        return cls(*map(np.ndarray.astype, columns, ("i4", "i4", "u1", "u1", "i1", "i1", "f4")))

    @classmethod
    def joined(cls, parts: Sequence["Ties"]) -> "Ties":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def subset(self, chosen: Array | slice) -> "Ties":
        return Ties(*(array[chosen] for array in self))

    def turned(self, is_turned: Array) -> "Ties":
        """The same ties, where those read from their other end."""
        tails, heads, relations, namers, tail_senses, head_senses, least = self
        back = heads, tails, inverted(relations), namers, head_senses, tail_senses, least
        return Ties(*(np.where(is_turned, b, a) for a, b in zip(self, back, strict=True)))


class PairIndex:
    """Finds undirected pairs among some. Of a pair that is given twice, it finds the first."""

    def __init__(self, tails: Array, heads: Array) -> None:
        self._keys, firsts = np.unique(pair_keys(_MOST_WORDS, tails, heads), return_index=True)
        self._firsts = np.append(firsts, -1)

    def find(self, tails: Array, heads: Array) -> Array:
        """Each pair's position, or -1."""
        keys = pair_keys(_MOST_WORDS, tails, heads)
        places = np.searchsorted(self._keys, keys)
        if len(self._keys):
            places[self._keys.take(places, mode="clip") != keys] = -1
        found: Array = self._firsts[places]
        return found
