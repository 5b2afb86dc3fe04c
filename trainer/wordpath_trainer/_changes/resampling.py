"""A permutation test for each word: do its contexts differ more between the two texts than between
random sets of their parts?

Whole parts are shuffled, because the uses of a word in one document are no independent samples.
"""

import numpy as np

from wordpath.internal.arrays import Array

_SHUFFLES = 400
# The share of the reported words that may be chance.
_FALSE_SHARE = 0.05


def beyond_chance(uses: Array, is_first: Array, seed: int) -> Array:
    """For each word, its gap less the shuffles' mean gap, or 0 if chance could explain it.

    uses: (words, parts, dimensions), unit vectors, or zeros where a part lacks the word.
    is_first: (parts,), which says whose each part is.
    """
    random = np.random.default_rng(seed)
    sides = np.array([is_first, *(random.permutation(is_first) for _ in range(_SHUFFLES))])
    gaps = np.array([_gaps(each, sides) for each in uses])
    excess = gaps[:, 0] - gaps[:, 1:].mean(axis=1)
    # The cube root of a sum of squares is nearly normal, so one threshold suits all words.
    roots = np.cbrt(gaps)
    roots -= roots[:, 1:].mean(axis=1, keepdims=True)
    scores = roots / np.maximum(roots[:, 1:].std(axis=1, keepdims=True), 1e-3)
    return np.where(scores[:, 0] >= _threshold(scores[:, 0], scores[:, 1:]), excess.clip(min=0), 0)


def _gaps(uses: Array, sides: Array) -> Array:
    """For each way to part them, the squared distance between the two sides' mean uses."""
    is_present = uses.any(axis=1)
    vectors, first = uses[is_present].astype(np.float32), sides[:, is_present]
    ours, theirs = (side / side.sum(axis=1, keepdims=True).clip(1) for side in (first, ~first))
    differences = (ours - theirs).astype(np.float32) @ vectors
    gaps: Array = np.square(differences).sum(axis=1)
    return gaps


def _threshold(scores: Array, shuffled: Array) -> float:
    """The lowest score that a shuffle's words reach seldom enough, beside the texts' own."""
    falling, null = np.sort(scores)[::-1], np.sort(shuffled, axis=None)
    expected = (len(null) - null.searchsorted(falling)) / shuffled.shape[1]
    passing = falling[expected <= _FALSE_SHARE * np.arange(1, len(falling) + 1)]
    return float(passing.min(initial=np.inf))
