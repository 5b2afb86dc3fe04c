"""A graph as word vectors."""

import warnings
from numbers import Integral

import numpy as np

from wordpath import ArgumentError, Graph
from wordpath.internal.arrays import landmark_vectors
from wordpath.internal.support import some_of
from wordpath.vector_file import Vectors

DEFAULT_DIMENSIONS, MAX_DIMENSIONS = 300, 1000


def graph_vectors(graph: Graph, dim: int | None = None, seed: int = 0) -> Vectors:
    """Unit vectors whose cosines follow the graph's distances.

    A small graph fills only as many dimensions as it has words. A word that is cut off
    from the rest may get a vector of zeros.

    Args:
        graph: Any graph.
        dim: How many dimensions: 300 by default, and at most 1,000.
        seed: Seeds the choice of landmark words.

    Examples:
        >>> exchange.graph_vectors(wordpath_analysis.induce(vectors), dim=3).values.shape
        (4, 3)
    """
    dim = min(DEFAULT_DIMENSIONS, len(graph)) if dim is None else dim
    if not isinstance(dim, Integral) or not 1 <= dim <= MAX_DIMENSIONS:
        raise ArgumentError(f"dim must be a whole number from 1 to {MAX_DIMENSIONS:,}, not {dim}.")
    if seed < 0:
        raise ArgumentError(f"seed must be 0 or more, not {seed}.")
    values = landmark_vectors(graph, dim, seed)
    if lost := [graph.words[word] for word in np.flatnonzero(~values.any(axis=1))]:
        warnings.warn(f"Words cut off, with a vector of zeros: {some_of(lost)}.", stacklevel=2)
    return Vectors(list(graph), values)
