"""How far some words, the clusters or the whole graph are from a tree."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from wordpath import ArgumentError
from wordpath.internal.queries import Lookup, Unknown
from wordpath_analysis._memoize import memoize
from wordpath_analysis._structure.clusters import Cluster, cluster_of, clusters
from wordpath_analysis._structure.four_point import Delta, averaged, delta_among, delta_of_metric
from wordpath_analysis._structure.word_graph import components, names, weights_of

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

MAX_DELTA_WORDS = 200
_EXAMPLES = 10


@dataclass(frozen=True, kw_only=True)
class ClusterSummary(Delta):
    """A cluster's δ, with its number, its size and its first ten words."""

    cluster: int
    size: int
    examples: list[str]


@dataclass(frozen=True)
class Hyperbolicity(Delta):
    """δ, and what it was measured on: the `words` that were given, the `words` and number of one
    `cluster`, or all `clusters` of 10 words or more."""

    words: list[str] | None = None
    cluster: int | None = None
    clusters: list[ClusterSummary] | None = None


def hyperbolicity(
    study: "Study",
    *,
    word: str | None = None,
    words: Iterable[str] | None = None,
    scope: Literal["clusters", "graph"] | None = None,
    unknown: Unknown = "error",
) -> Hyperbolicity:
    """Gromov's four-point δ, which is 0 for a tree. By default, of all Chinese Whispers clusters:
    the means of their mean and normalised δ, and the largest δ in any.

    Args:
        word: Measure this word's cluster.
        words: Measure these, four or more, through the whole graph.
        scope: All clusters, or the graph's largest component as one.
        unknown: "error", "guess", or "skip", which leaves out an unknown one of `words`.
    """
    choices = {"word": word, "words": words, "scope": scope}
    if len(given := [name for name, choice in choices.items() if choice is not None]) > 1:
        raise ArgumentError(f"Give only one of {' and '.join(given)}.")
    if word is not None:
        cluster = cluster_of(study, word, unknown=unknown)
        found = replace(cluster.delta, **cluster.report())
        return Hyperbolicity(**vars(found), words=cluster.words, cluster=cluster.number)
    if words is not None:
        words = list(words)
        found = delta(study, words, unknown=unknown)
        return Hyperbolicity(**vars(found), words=[w for w in words if w not in found.skipped])
    if scope == "graph":
        return Hyperbolicity(**vars(delta_of_graph(study)))
    summaries = [_summary(cluster) for cluster in clusters(study)]
    return Hyperbolicity(**vars(delta_of_clusters(study)), clusters=summaries)


def delta(study: "Study", words: Iterable[str], *, unknown: Unknown = "error") -> Delta:
    """Gromov's δ of some words, measured through the whole graph. It is 0 in a tree.

    Args:
        words: From 4 to 200 different words.
        unknown: "error", "guess", or "skip", which leaves an unknown word out.

    Examples:
        >>> study.delta(["north", "east", "south", "west"]).exact
        True
    """
    graph, lookup = study.graph, Lookup(study.graph, unknown)
    chosen = sorted({graph.index(word) for word in lookup.words(words)})
    if not 4 <= len(chosen) <= MAX_DELTA_WORDS:
        raise ArgumentError(f"δ takes 4 to {MAX_DELTA_WORDS} different words, not {len(chosen)}.")
    distances = graph.distances(names(graph, chosen))[:, chosen]
    return replace(delta_of_metric(distances, study.seed, len(chosen)), **lookup.report())


def delta_of_clusters(study: "Study") -> Delta:
    """The means of the clusters' mean and normalised δ, and the largest δ in any.

    Examples:
        >>> round(study.delta_of_clusters().normalized_delta, 2)
        0.06
    """
    return averaged([cluster.delta for cluster in clusters(study)])


@memoize
def delta_of_graph(study: "Study") -> Delta:
    """δ of the whole graph, or of its largest component if it is in pieces.

    Examples:
        >>> round(study.delta_of_graph().normalized_delta, 2)
        0.07
    """
    return delta_among(study, np.flatnonzero(components(weights_of(study)) == 0))


def _summary(cluster: Cluster) -> ClusterSummary:
    size, examples = len(cluster.words), cluster.words[:_EXAMPLES]
    return ClusterSummary(
        **vars(cluster.delta), cluster=cluster.number, size=size, examples=examples
    )
