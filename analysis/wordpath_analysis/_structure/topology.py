"""A graph's shape in figures that need no words, so that two languages can stand side by side."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array, kernel
from wordpath_analysis._memoize import memoize
from wordpath_analysis._structure.word_graph import components, distance_rows, weights_of

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

_SOURCES = 256


@dataclass(frozen=True)
class Topology:
    """`mean_distance` and `mean_hops` are from up to 256 words of the largest component to all
    the rest of it. A figure is None where the graph is too small or too regular to have it."""

    words: int
    edges: int
    mean_degree: float
    median_degree: float
    max_degree: int
    components: int
    largest_component: int
    transitivity: float | None
    assortativity: float | None
    mean_distance: float | None
    mean_hops: float | None


@memoize
def topology(study: "Study") -> Topology:
    """The graph's shape in figures: degrees, components, transitivity and path lengths.

    Examples:
        >>> study.topology().components
        1
    """
    weights = weights_of(study)
    degrees, numbers = np.diff(weights.indptr).astype(np.int64), components(weights)
    largest = np.flatnonzero(numbers == 0)
    sources = np.random.default_rng(study.seed).permutation(largest)[:_SOURCES]
    pairs = len(sources) * (len(largest) - 1)

    def mean_length(lengths: csr_array, step: float) -> float | None:
        totals = distance_rows(lengths, step).totals(sources)
        return float(totals.sum() / pairs) if pairs else None

    corners = int(degrees @ (degrees - 1))
    ends = np.repeat(degrees, degrees), degrees[weights.indices]
    return Topology(
        words=len(degrees),
        edges=weights.nnz // 2,
        mean_degree=float(degrees.mean()),
        median_degree=float(np.median(degrees)),
        max_degree=int(degrees.max()),
        components=int(numbers.max()) + 1,
        largest_component=len(largest),
        transitivity=6 * _triangles(weights.indptr, weights.indices) / corners if corners else None,
        assortativity=float(np.corrcoef(*ends)[0, 1]) if corners and np.ptp(ends[0]) else None,
        mean_distance=mean_length(weights, study.graph.contents.step),
        mean_hops=mean_length(weights.sign(), 1.0),
    )


@kernel
def _triangles(starts: Array, heads: Array) -> int:
    """Each edge is checked from its end of higher degree, so a hub's arcs are read once.

    starts: (words + 1,). heads: (arcs,).
    """
    neighbor_of, count = np.full(len(starts) - 1, -1), 0
    for word in range(len(starts) - 1):
        neighbors = heads[starts[word] : starts[word + 1]]
        neighbor_of[neighbors] = word
        for other in neighbors:
            further = heads[starts[other] : starts[other + 1]]
            if (len(further), other) < (len(neighbors), word):
                for third in further:
                    count += neighbor_of[third] == word
    return count // 3
