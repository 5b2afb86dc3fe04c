"""Graphs made from vectors without training: GraphGlove's KNN and THR graphs (section 5)."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, get_args

import numpy as np

import wordpath
from wordpath import ArgumentError, Graph
from wordpath.internal.arrays import BACKWARD, FORWARD, ORDERED_INFO, Array
from wordpath.internal.queries import check_count
from wordpath.tokens import TokenRule
from wordpath.vector_file import Vectors, as_vectors
from wordpath_analysis._knn.spaces import Space, SpaceName

Method = Literal["knn", "threshold"]

# Who chose, and whom.
_Arcs = tuple[Array, Array]

DEFAULT_K = 10
MAX_INDUCED_EDGES = 20_000_000


def induce(
    vectors: Vectors | Sequence[Vectors] | Any,
    method: Method = "knn",
    *,
    geometry: SpaceName = "cosine",
    k: int | None = None,
    params: float | None = None,
    threshold: float | None = None,
) -> Graph:
    """Make a graph from vectors without training.

    Give at most one of `k`, `params` and `threshold`.

    Args:
        vectors: One set of vectors in any form that `wordpath.distil` takes, or a list of
            several samples, which give the union of their graphs.
        method: `knn` joins each word to its nearest words, and `threshold` the nearest pairs
            of all.
        geometry: `cosine`, `euclidean` or `poincare`.
        k: How many neighbours each word chooses; 10 by default.
        params: The graph's size in parameters a word.
        threshold: For the method `threshold`, the longest edge.

    Examples:
        >>> wordpath_analysis.induce(vectors, k=1)
        <wordpath.Graph: 4 words, 2 edges>
    """
    check_choices(method, k, params, threshold)
    samples = [as_vectors(sample) for sample in _samples(vectors)]
    if not samples:
        raise ArgumentError("There are no vectors to make a graph from.")
    if params is None and threshold is None:
        k = k or DEFAULT_K
    numbers = {w: n for n, w in enumerate(dict.fromkeys(w for s in samples for w in s.words))}
    tails, heads, lengths, placed = [], [], [], np.zeros(len(numbers), bool)
    for sample in samples:
        space = Space(sample.values, geometry)
        positions = np.array([numbers[word] for word in sample.words], int)[space.rows]
        choosers, chosen = _choose(space, len(sample.words), method, k, params, threshold)
        tails.append(positions[choosers])
        heads.append(positions[chosen])
        lengths.append(space.distances(choosers, chosen))
        placed[positions] = True
    words = list(numbers)
    info = {
        "wordpath": wordpath.__version__,
        "method": method,
        "geometry": geometry,
        # JSON takes none of NumPy's numbers.
        "k": np.asarray(k).item(),
        "threshold": np.asarray(threshold).item(),
        "samples": len(samples),
        "zero_vectors": [words[position] for position in np.flatnonzero(~placed)],
        ORDERED_INFO: True,
    }
    ends = np.concatenate(tails), np.concatenate(heads)
    return _merged(words, *ends, np.concatenate(lengths), method == "knn", info)


def _samples(given: Any) -> list[Any]:
    is_one = isinstance(given, Vectors | str | Mapping) or not isinstance(given, Iterable)
    if is_one or hasattr(given, "to_numpy") or hasattr(given, "index_to_key"):
        return [given]
    items = list(given)
    # The second of two samples has words of its own, and that of (words, array) has none.
    is_pair = len(items) == 2 and (isinstance(items[1], list) or hasattr(items[1], "dtype"))
    return [items] if is_pair else items


def check_choices(
    method: str, k: int | None, params: float | None, threshold: float | None
) -> None:
    if method not in get_args(Method):
        raise ArgumentError(f"method must be knn or threshold, not {method!r}.")
    if sum(choice is not None for choice in (k, params, threshold)) > 1:
        raise ArgumentError("Set the density in one way: k, params, threshold or a graph to match.")
    if k is not None:
        check_count("k", k)
    if params is not None and not 1 <= params < math.inf:
        raise ArgumentError(f"params must be a number of at least 1, not {params:g}.")
    if threshold is not None and method != "threshold":
        raise ArgumentError("A threshold is for the method threshold.")
    if threshold is not None and not 0 <= threshold < math.inf:
        raise ArgumentError(f"threshold is a distance, so 0 or more, not {threshold:g}.")


def _choose(
    space: Space,
    words: int,
    method: Method,
    k: int | None,
    params: float | None,
    threshold: float | None,
) -> _Arcs:
    if threshold is not None:
        tails, heads = space.nearest_pairs(MAX_INDUCED_EDGES + 1, threshold)
        _check_size(len(tails))
        return tails, heads
    if params is None:
        arcs = _by_rank(space, k or DEFAULT_K)
        return arcs if method == "knn" else space.nearest_pairs(len(_openings(*arcs)))
    edges = min(math.floor((params - 1) * words / 2 + 1e-6), math.comb(len(space), 2))
    _check_size(edges)
    if method == "threshold":
        return space.nearest_pairs(edges)
    # Two arcs may be one edge, so this many neighbours are enough whatever the vectors.
    tails, heads = _by_rank(space, math.ceil(2 * edges / max(len(space), 1)))
    end = np.append(_openings(tails, heads), len(tails))[edges]
    return tails[:end], heads[:end]


def _by_rank(space: Space, k: int) -> _Arcs:
    """Everyone's nearest, then everyone's second nearest; within a rank, the shortest first."""
    k = max(min(k, len(space) - 1), 0)
    _check_size(k * len(space) // 2)
    nearest, gaps = space.nearest(k)
    tails = np.argsort(gaps, axis=0, kind="stable")
    return tails.T.ravel(), np.take_along_axis(nearest, tails, axis=0).T.ravel()


def _openings(tails: Array, heads: Array) -> Array:
    """The places of the arcs that make a new edge."""
    low, high = np.minimum(tails, heads), np.maximum(tails, heads)
    return np.sort(np.unique(low.astype(np.int64) << 32 | high, return_index=True)[1])


def _check_size(edges: int) -> None:
    if edges > MAX_INDUCED_EDGES:
        raise ArgumentError(f"That is over {MAX_INDUCED_EDGES:,} edges. Ask for a sparser graph.")


def _merged(
    words: list[str], tails: Array, heads: Array, lengths: Array, directed: bool, info: Any
) -> Graph:
    """An edge that was chosen several times has its mean length."""
    keys = np.minimum(tails, heads) * len(words) + np.maximum(tails, heads)
    keys, edge_of, times = np.unique(keys, return_inverse=True, return_counts=True)
    choosers = {FORWARD: tails < heads, BACKWARD: tails > heads}
    shares = {
        name: (np.bincount(edge_of, chose, len(keys)) / info["samples"]).astype(np.float32)
        for name, chose in choosers.items()
    }
    return Graph.from_edges(
        words,
        *np.divmod(keys, len(words)),
        np.bincount(edge_of, lengths, len(keys)) / times,
        edge_arrays=shares if directed else None,
        rule=TokenRule.of_words(words),
        info=info,
    )
