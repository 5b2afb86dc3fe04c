"""Which words are central, and what kind of words those are."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import eigsh
from scipy.stats import rankdata

from wordpath import Graph
from wordpath.compiled import Array
from wordpath_analysis.labels import PARTS_OF_SPEECH, POS_ARRAY

Measure = Literal["degree", "eigenvector"]


@dataclass(frozen=True)
class CentralWords:
    """`pos_share` is None without annotations, `mean_frequency_percentile` without counts."""

    words: list[tuple[str, float]]
    pos_share: dict[str, float] | None
    mean_frequency_percentile: float | None


def eigenvector_centrality(strengths: csr_array) -> Array:
    """The leading eigenvector of the strengths, scaled so that its largest entry is 1."""
    size = strengths.shape[0]
    if not strengths.nnz:
        return np.zeros(size)
    # A positive start makes the answer repeatable, and non-negative where components tie.
    leading: Array = np.abs(eigsh(strengths, k=1, which="LA", v0=np.ones(size))[1][:, 0])
    leading /= leading.max()
    return leading.round(12)


def central_words(graph: Graph, scores: Array, top: int) -> CentralWords:
    chosen = np.argsort(-scores, kind="stable")[:top]
    words = [(graph.words[word], float(scores[word])) for word in chosen]
    return CentralWords(words, _pos_share(graph, chosen), _frequency_percentile(graph, chosen))


def _pos_share(graph: Graph, chosen: Array) -> dict[str, float] | None:
    codes = graph.contents.word_arrays.get(POS_ARRAY)
    if codes is None:
        return None
    shares = {
        name: float(np.mean(codes[chosen] == code)) for code, name in enumerate(PARTS_OF_SPEECH)
    }
    return {name: share for name, share in shares.items() if share}


def _frequency_percentile(graph: Graph, chosen: Array) -> float | None:
    counts = graph.contents.counts
    return float(100 * rankdata(counts)[chosen].mean() / len(counts)) if counts.any() else None
