"""A graph without its zero node, in the forms that SciPy and our kernels take."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array, triu
from scipy.sparse.csgraph import connected_components

from wordpath import Graph
from wordpath.internal.arrays import Array
from wordpath.internal.simd import DistanceRows
from wordpath_analysis._memoize import memoize

if TYPE_CHECKING:
    from wordpath_analysis.study import Study


@memoize
def weights_of(study: "Study") -> csr_array:
    return weight_matrix(study.graph)


def weight_matrix(graph: Graph) -> csr_array:
    """The symmetric matrix of fixed-point weights."""
    contents = graph.contents
    kept = contents.heads < len(graph)
    tails, heads, weights = contents.tails[kept], contents.heads[kept], contents.weights[kept]
    ends = np.concatenate([tails, heads]), np.concatenate([heads, tails])
    return csr_array((np.tile(weights, 2), ends), shape=(len(graph), len(graph)))


def strength_matrix(weights: csr_array, step: float) -> csr_array:
    """Each edge's similarity exp(-length), up to a common factor that keeps it from underflow."""
    lengths = weights.data * step
    strengths = np.exp(lengths.min(initial=np.inf) - lengths)
    return csr_array((strengths, weights.indices, weights.indptr), shape=weights.shape)


def strongest(strengths: csr_array, count: int) -> csr_array:
    """Only the `count` largest entries of each row."""
    arcs = strengths.tocoo()
    order = np.lexsort((-arcs.data, arcs.row))
    kept = order[np.arange(arcs.nnz) - strengths.indptr[arcs.row] < count]
    return csr_array((arcs.data[kept], (arcs.row[kept], arcs.col[kept])), shape=arcs.shape)


def distance_rows(weights: csr_array, step: float) -> DistanceRows:
    edges = triu(weights)
    return DistanceRows(weights.shape[0], edges.row, edges.col, edges.data, step)


def names(graph: Graph, positions: Iterable[int]) -> list[str]:
    return [graph.contents.words[position] for position in positions]


def components(weights: csr_array) -> Array:
    """A component number for each word; component 0 is the largest."""
    _, pieces = connected_components(weights)
    numbers: Array = np.argsort(np.argsort(-np.bincount(pieces), kind="stable"))[pieces]
    return numbers
