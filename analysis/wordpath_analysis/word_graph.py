"""A graph without its zero node, in the forms that igraph and SciPy take."""

import igraph
import numpy as np
from scipy.sparse import csr_array

from wordpath import Graph
from wordpath.compiled import Array


def word_edges(graph: Graph) -> tuple[Array, Array, Array]:
    """Tails, heads and fixed-point weights of the edges that join two words."""
    contents = graph.contents
    between_words = contents.heads < len(graph)
    return (
        contents.tails[between_words],
        contents.heads[between_words],
        contents.weights[between_words],
    )


def weight_matrix(graph: Graph) -> csr_array:
    """The symmetric matrix of fixed-point weights."""
    tails, heads, weights = word_edges(graph)
    ends = np.concatenate([tails, heads]), np.concatenate([heads, tails])
    return csr_array((np.tile(weights, 2), ends), shape=(len(graph), len(graph)))


def strength_matrix(weights: csr_array, step: float) -> csr_array:
    """Each edge's similarity exp(-length), up to a common factor that keeps it from underflow."""
    lengths = weights.data * step
    strengths = np.exp(lengths.min(initial=np.inf) - lengths)
    return csr_array((strengths, weights.indices, weights.indptr), shape=weights.shape)


def to_igraph(graph: Graph) -> igraph.Graph:
    tails, heads, _ = word_edges(graph)
    return igraph.Graph(n=len(graph), edges=zip(tails.tolist(), heads.tolist(), strict=True))
