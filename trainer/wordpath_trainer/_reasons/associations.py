"""Words that go together without being alike, as "rain" and "umbrella" do.

A teacher's nearest words are of one kind, and a dictionary makes them more so. But the way from
"rain" to "umbrella" should be one edge with a sentence to show for it.
"""

import numpy as np
from scipy.sparse import coo_array, csr_array, vstack

from wordpath.internal.arrays import Array
from wordpath_trainer._counts.cooccurrence import count_cooccurrences
from wordpath_trainer._embed.linalg import row_products
from wordpath_trainer._reasons.ties import Ties
from wordpath_trainer._runtime.sparse_rows import blocks
from wordpath_trainer._stages import Stages

_WINDOW = 8
# A word that makes up more of the text than this is passed over.
_TOO_COMMON = 1e-3
# Each of so many common words asks for edges to so many commoner ones, by strength. Each of the
# commonest asks for so many more, by how often they meet.
_WORDS, _EDGES, _COMMONEST, _COLLOCATIONS = 40_000, 8, 20_000, 7
# What chance may add to a count, in which a pair k words apart counts 1/k.
_NOISE = 0.5
_LEAST_PMI, _LEAST_COSINE = 1.0, 0.12
# A pair's strength is its cosine and so much for each unit of PMI, up to a limit.
_PMI_WEIGHT, _MOST_PMI = 0.04, 5
_SIMILARITY = 0.7


def associations(stages: Stages, bases: Array, vectors: Array) -> Ties:
    """Between base forms, which stand for all their forms."""
    corpus, size = stages.corpus, min(len(bases), _WORDS)
    is_counted = (bases < size) & (corpus.counts < _TOO_COMMON * corpus.counts.sum())
    words = np.flatnonzero(is_counted)
    pooling = csr_array(
        (np.ones(len(words), np.float32), (words, bases[words])), (len(bases), size)
    )
    presence = np.where(is_counted, 1, 1e-3)
    counts = count_cooccurrences(corpus, _WINDOW, stages.progress, stages.memory, presence)
    pooled = pooling.T @ vstack([block @ pooling for _, block in blocks(counts)])
    totals, pairs = pooled.sum(axis=1, dtype=float), coo_array(pooled)
    met = np.flatnonzero((pairs.data > _NOISE) & (pairs.row > pairs.col))
    tails, heads = pairs.row[met], pairs.col[met]
    times = pairs.data[met] - _NOISE
    pmi = np.log(times * totals.sum() / (totals[tails] * totals[heads]))
    tails, heads, times, pmi = (array[pmi >= _LEAST_PMI] for array in (tails, heads, times, pmi))
    cosines = row_products(vectors, tails, heads)
    strengths = np.minimum(cosines + _PMI_WEIGHT * np.minimum(pmi, _MOST_PMI), 1)
    is_open = cosines >= _LEAST_COSINE
    strongest = _best(tails, strengths, is_open, _EDGES)
    is_open[strongest] = False
    commonest = _best(
        tails, cosines * pmi * np.log1p(times), is_open & (tails < _COMMONEST), _COLLOCATIONS
    )
    chosen = np.append(strongest, commonest)
    return Ties.of(tails[chosen], heads[chosen], "related", None, _SIMILARITY * strengths[chosen])


def _best(words: Array, scores: Array, is_open: Array, count: int) -> Array:
    """The positions of each word's best."""
    order = np.lexsort((-scores, words))
    order = order[is_open[order]]
    places = np.arange(len(order)) - np.searchsorted(words[order], words[order])
    best: Array = order[places < count]
    return best
