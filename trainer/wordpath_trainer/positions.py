"""Counts that keep word order. Words with the same words just before and after them are alike in
kind, where a wider window finds only that they share a topic."""

import numpy as np
from scipy.sparse import csr_array, hstack

from wordpath.compiled import Array
from wordpath_trainer.corpus import LINE_END, Corpus

# For each distance, how many of the commonest words count as contexts there.
_CONTEXTS = {1: 6000, 2: 3000}
_TOKENS_AT_ONCE = 2**23


def count_positions(corpus: Corpus) -> csr_array:
    """A row for each word, and a column for each common word at each place near it."""
    parts = []
    for gap, contexts in _CONTEXTS.items():
        following = _count_following(corpus.ids, len(corpus.words), gap)
        parts += [following[:, :contexts], following[:contexts].T.tocsr()]
    return hstack(parts, format="csr")


def _count_following(ids: Array, size: int, gap: int) -> csr_array:
    total = csr_array((size, size), dtype=np.float32)
    for start in range(0, len(ids) - gap, _TOKENS_AT_ONCE):
        part = ids[start : start + _TOKENS_AT_ONCE + gap]
        spans = [part[at : len(part) - gap + at] for at in range(gap + 1)]
        in_one_line = np.all([span != LINE_END for span in spans], axis=0)
        pairs = spans[0][in_one_line], spans[-1][in_one_line]
        total += csr_array((np.ones(len(pairs[0]), np.float32), pairs), shape=(size, size))
    return total
