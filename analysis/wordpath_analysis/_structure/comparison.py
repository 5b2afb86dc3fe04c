"""Graphs side by side: the shape of each, and the words whose neighbourhoods differ most.

Two graphs' distances share no scale, so only who the neighbours are is compared.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from wordpath import Graph
from wordpath.internal.arrays import Array
from wordpath.internal.queries import Count, check_count
from wordpath_analysis._lexical.word_kinds import frequency_percentiles
from wordpath_analysis._memoize import memoize
from wordpath_analysis._structure.clusters import clusters
from wordpath_analysis._structure.cores import core
from wordpath_analysis._structure.four_point import Delta
from wordpath_analysis._structure.hyperbolicity import delta_of_clusters, delta_of_graph
from wordpath_analysis._structure.topology import Topology, topology

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

# A rare word's neighbours differ between any two runs, so only the commonest are compared.
COMPARED_WORDS = 5000
NEIGHBORS = 50
_EXAMPLES = 8
_BLOCK = 256


@dataclass(frozen=True)
class ChangedWord:
    """`overlap` is the share of its nearest words that both graphs agree on. The lists hold the
    nearest of the others."""

    word: str
    overlap: float
    only_in_graph: list[str]
    only_in_other: list[str]


@dataclass(frozen=True)
class Changes:
    """`changed` has the least overlap first, and among equals the commonest word."""

    shared_words: int
    compared_words: int
    neighbors: int
    mean_overlap: float | None
    changed: list[ChangedWord]


@dataclass(frozen=True)
class Shape(Topology):
    """A graph's topology, main core and δ. `clusters` counts those of 10 words or more."""

    name: str
    main_core_k: int
    main_core_size: int
    clusters: int
    delta_of_clusters: Delta
    delta_of_graph: Delta


@dataclass(frozen=True)
class Comparison(Changes):
    """`graphs` has the shape of each graph. The commonest `compared_words` of the shared words are
    compared by their nearest `neighbors`, and `changed` has the least overlap first."""

    graphs: list[Shape]


def comparison(named: Sequence[tuple[str, "Study"]], top: int) -> Comparison:
    """Of two graphs, each with its name."""
    (_, study), (_, other) = named
    changes = compare(study, other.graph, top)
    return Comparison(**vars(changes), graphs=[shape(each, name) for name, each in named])


def shape(study: "Study", name: str) -> Shape:
    main_core = core(study)
    return Shape(
        **vars(topology(study)),
        name=name,
        main_core_k=main_core.k,
        main_core_size=main_core.size,
        clusters=len(clusters(study)),
        delta_of_clusters=delta_of_clusters(study),
        delta_of_graph=delta_of_graph(study),
    )


def compare(study: "Study", other: Graph, top: Count = 20) -> Changes:
    """The shared words whose neighbours differ most from those in another graph.

    Args:
        other: The other graph.
        top: How many words.

    Examples:
        >>> one, other = (wordpath_analysis.induce(vectors, k=k) for k in (1, 2))
        >>> wordpath_analysis.Study(one).compare(other).shared_words
        4
    """
    check_count("top", top)
    changes = _changes(study, other)
    return replace(changes, changed=changes.changed[:top])


@memoize
def _changes(study: "Study", other: Graph) -> Changes:
    graph = study.graph
    shared = _commonest_shared(graph, other)
    # In a small vocabulary, fifty neighbours would be all of it.
    count = min(NEIGHBORS, max(len(shared) // 5, 1))
    found = zip(*(_neighborhoods(each, shared, count) for each in (graph, other)), strict=True)
    changed = [_change(word, *both) for word, both in zip(shared, found, strict=False)]
    mean = float(np.mean([change.overlap for change in changed])) if changed else None
    changed.sort(key=lambda change: change.overlap)
    return Changes(len(shared), len(changed), count, mean, changed)


def _commonest_shared(graph: Graph, other: Graph) -> list[str]:
    """A word is as common as it is in the graph where it is rarer."""
    ours, theirs = _commonness(graph), _commonness(other)
    return sorted(ours.keys() & theirs, key=lambda word: (-min(ours[word], theirs[word]), word))


def _commonness(graph: Graph) -> dict[str, float]:
    percentiles = frequency_percentiles(graph)
    if percentiles is None:
        return dict.fromkeys(graph.words, 100.0)
    return dict(zip(graph.words, percentiles.tolist(), strict=True))


def _neighborhoods(graph: Graph, shared: list[str], count: int) -> list[list[str]]:
    """For each compared word, the nearest shared words, nearest first."""
    columns, compared = np.array([graph.index(word) for word in shared]), shared[:COMPARED_WORDS]
    found = []
    for first in range(0, len(compared), _BLOCK):
        rows = graph.distances(compared[first : first + _BLOCK]).take(columns, axis=1)
        found += [[shared[at] for at in _nearest(row, count)] for row in rows]
    return found


def _nearest(row: Array, count: int) -> Array:
    """The word itself is the only one at distance 0."""
    last = min(count, len(row) - 1)
    within = np.flatnonzero((row <= np.partition(row, last)[last]) & np.isfinite(row))
    return within[np.argsort(row[within], kind="stable")][1 : count + 1]


def _change(word: str, ours: list[str], theirs: list[str]) -> ChangedWord:
    both, most = set(ours) & set(theirs), max(len(ours), len(theirs))
    own = ([each for each in side if each not in both][:_EXAMPLES] for side in (ours, theirs))
    return ChangedWord(word, len(both) / most if most else 1.0, *own)
