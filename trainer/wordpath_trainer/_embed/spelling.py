"""Words that share spelling and meaning pool their evidence, which helps rare forms most."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array
from wordpath_trainer._embed.linalg import row_products, unit_rows

_PIECE_LENGTHS = range(4, 9)
# A piece in more words than this, such as "ing>", says little about meaning.
_MAX_WORDS_WITH_PIECE = 50
# Below this cosine, a likeness in spelling is taken for chance.
_LEAST_COSINE = 0.1
_MOST_BORROWED = 1.5
_COUNT_THAT_BORROWS_HALF = 1000


def blend_by_spelling(vectors: Array, words: Sequence[str], counts: Array) -> Array:
    """Move each unit vector towards those of its relatives: "swim" towards "swims", "swimmer"."""
    kinship = _shared_pieces(words).tocoo()
    cosines = row_products(vectors, kinship.row, kinship.col)
    kinship.data *= np.maximum(cosines - _LEAST_COSINE, 0) * (kinship.row != kinship.col)
    share = _MOST_BORROWED / (1 + counts / _COUNT_THAT_BORROWS_HALF)
    share /= kinship.sum(axis=1) + 0.1
    return unit_rows(vectors + share.astype(np.float32)[:, None] * (kinship.tocsr() @ vectors))


def _shared_pieces(words: Sequence[str]) -> csr_array:
    """For each two words, their common pieces, each divided by how many others have it."""
    numbers: dict[str, int] = {}
    holders, pieces = [], []
    for position, word in enumerate(words):
        # A number's digits are no guide to what it stands for.
        marked = "" if word[0].isdigit() else f"<{word}>"
        found = (marked[at : at + n] for n in _PIECE_LENGTHS for at in range(len(marked) - n + 1))
        for piece in dict.fromkeys(found):
            holders.append(position)
            pieces.append(numbers.setdefault(piece, len(numbers)))
    shape = len(words), len(numbers)
    has = csr_array((np.ones(len(pieces), np.float32), (holders, pieces)), shape=shape)
    spread = has.sum(axis=0)
    useful = np.flatnonzero((spread > 1) & (spread <= _MAX_WORDS_WITH_PIECE))
    has = has[:, useful]
    return (has * (1 / (spread[useful] - 1))).tocsr() @ has.T
