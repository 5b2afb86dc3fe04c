"""A word with two senses must be no short cut between them, as "bank" is from "river" to "loan"."""

import numpy as np

from wordpath.internal.arrays import Array
from wordpath.internal.reasons import Labels
from wordpath_trainer._dictionary.senses import Senses
from wordpath_trainer._embed.linalg import row_products

# Between these cosines with the word's first sense, another goes from unrelated to related.
_RELATED = (0.28, 0.42)
# At these shares of its word's use, an unrelated sense's edges are at least so long, in units of
# the distance of chance. So each is closer than chance, and few ways on through the word are.
_SHARES, _LEAST_LENGTHS = (0.25, 0.5), (0.68, 0.6)
# So much of its own length is added, which keeps a sense's edges in their order.
_KEPT = 0.12


def without_bridges(
    tails: Array, heads: Array, lengths: Array, labels: Labels, senses: Senses, chance: float
) -> Array:
    """The new lengths. A verb's senses shade into each other, so only things are held apart."""
    starts, vectors, shares, _, _ = senses.table
    cosines = row_products(vectors, np.repeat(starts[:-1], np.diff(starts)), np.arange(len(shares)))
    least = np.interp(cosines, _RELATED, (1, 0)) * np.interp(shares, _SHARES, _LEAST_LENGTHS)
    least *= chance * senses.is_thing
    found = lengths.copy()
    for words, own in ((tails, labels.tail_senses), (heads, labels.head_senses)):
        later = np.flatnonzero(own)
        floors = least[starts[words[later]] + own[later]] + _KEPT * lengths[later]
        found[later] = np.maximum(found[later], floors)
    return found
