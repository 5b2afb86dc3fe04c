"""The lengths of edges that were chosen by coverage.

An edge starts at −log of its words' similarity. But the shortest path is the best of many, and a
word with many edges has more to choose from, so it would be too near to everything. Two tolls at
each end of an edge make up for that.
"""

import numpy as np

from wordpath.internal.arrays import DEFAULT_STEP, Array, quantize
from wordpath.internal.simd import DistanceRows
from wordpath_trainer._fit.targets import Pairs
from wordpath_trainer._fit.tuning import Tuning

# Every edge pays this, which keeps paths short enough to read.
_EDGE_TOLL = 0.1
_CLOSENESS_TOLL = 0.1
_LANDMARKS = 128
# Words below the commonest so many pay by the log of their importance, up to a limit.
_COMMON_WORDS, _RARITY_TOLL, _MOST_FOR_RARITY = 15_000, 0.3, 0.45
# A phrase pays all of that, and a single word this share. More would blur how rare words compare.
_SINGLE_WORD_SHARE = 0.6
# However low its tolls, an edge keeps this share of its length.
_LEAST_SHARE = 0.35


def edge_lengths(edges: Pairs, importance: Array, tuning: Tuning) -> Array:
    size, tails, heads = len(importance), edges.tails, edges.heads
    logs = -np.log(edges.similarities, dtype=float)
    plain = _EDGE_TOLL + logs * (1 + tuning.stretch * logs)
    # Tolls are stretched as much as their edges are.
    slopes = 1 + 2 * tuning.stretch * logs

    def with_tolls(tolls: Array) -> Array:
        tolls = tuning.toll_share * (tolls - np.average(tolls, weights=importance))
        lengths: Array = np.maximum(
            plain + slopes * tolls[tails] + slopes * tolls[heads], _LEAST_SHARE * plain
        )
        return lengths

    degrees = np.bincount(np.append(tails, heads), minlength=size)
    by_degree = tuning.degree_toll * np.log(np.maximum(degrees, 1))
    remoteness = _mean_distances(edges, with_tolls(by_degree), importance)
    lengths = with_tolls(by_degree - _CLOSENESS_TOLL * remoteness)
    return np.maximum(np.rint(lengths / DEFAULT_STEP), 1) * DEFAULT_STEP


def rarity_tolls(edges: Pairs, importance: Array, is_phrase: Array) -> Array:
    """What to add to each edge. An encoder puts a rare word right beside the common word that it
    resembles, where it would crowd out the neighbours that people know."""
    usual = np.sort(importance)[::-1][:_COMMON_WORDS][-1]
    tolls = np.clip(_RARITY_TOLL * np.log(usual / importance), 0, _MOST_FOR_RARITY)
    tolls *= np.where(is_phrase, 1, _SINGLE_WORD_SHARE)
    both: Array = np.rint((tolls[edges.tails] + tolls[edges.heads]) / DEFAULT_STEP) * DEFAULT_STEP
    return both


def _mean_distances(edges: Pairs, lengths: Array, importance: Array) -> Array:
    """Each word's to some landmark words. A word that reaches few of them counts as average."""
    size = len(importance)
    shares = np.cumsum(importance) / importance.sum()
    landmarks = np.searchsorted(shares, (np.arange(_LANDMARKS) + 0.5) / _LANDMARKS)
    rows = DistanceRows(size, edges.tails, edges.heads, *quantize(lengths))
    table = rows.measure(landmarks, np.arange(size), threads=1)
    reached = np.isfinite(table)
    means = np.sum(table, axis=0, where=reached) / np.maximum(reached.sum(axis=0), 1)
    is_measured = reached.mean(axis=0) > 0.5
    if not is_measured.any():
        return np.zeros(size)
    usual = np.average(means[is_measured], weights=importance[is_measured])
    return np.asarray(np.where(is_measured, np.clip(means, usual - 1.5, usual + 1.5), usual))
