"""How many of each word's nearest neighbours among vectors a graph keeps."""

from typing import NamedTuple

import numpy as np

from wordpath import Graph
from wordpath.vector_file import Vectors
from wordpath_analysis._knn.spaces import Space

_NEAREST, _MEASURED_WORDS = 10, 5000


class Kept(NamedTuple):
    share: float
    k: int
    words: int


def neighbors_kept(vectors: Vectors, graph: Graph) -> Kept:
    """The mean share of a word's k nearest by cosine that are among its k nearest in the graph,
    over a fixed random sample of the words that have a vector."""
    space = Space(vectors.values, "cosine")
    k = min(_NEAREST, len(space) - 1)
    words = np.array(vectors.words, object)[space.rows]
    sample = np.random.default_rng(0).permutation(len(space))[:_MEASURED_WORDS]
    kept = sum(
        len({*theirs} & {near for near, score in graph.wv.most_similar(word, topn=k) if score})
        for word, theirs in zip(words[sample], words[space.nearest(k, sample)[0]], strict=True)
    )
    return Kept(kept / (k * len(sample)), k, len(sample))
