"""Paths as the service and the command give them: each with whether it beats chance.

`Graph.shortest_path` leaves that out, because a small graph must first measure its random pairs.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordpath._lookup.resolving import Unknown
from wordpath._query.arguments import Count
from wordpath._query.explanation import Explanation, explained
from wordpath._query.paths import WordPath, shortest_path, shortest_paths
from wordpath._query.percentile import CHANCE_PERCENTILE
from wordpath._query.result import Result, Unbounded

if TYPE_CHECKING:
    from wordpath.graph import Graph


@dataclass(frozen=True)
class Similarity(WordPath):
    """A path, and whether to believe it. Every field is null if a word was skipped.

    Attributes:
        percentile: The percentage of random pairs of common words that are farther apart.
        no_closer_than_chance: The percentile is under 95, so the path explains nothing.
    """

    percentile: Unbounded
    no_closer_than_chance: bool | None


@dataclass(frozen=True)
class ExplainedPath(Explanation):
    """`steps` has the length of each edge."""

    steps: list[float] | None


@dataclass(frozen=True)
class Paths(Result):
    """The shortest first. There are none if no path joins the words."""

    paths: list[ExplainedPath]


def similarity(graph: "Graph", a: str, b: str, *, unknown: Unknown = "error") -> Similarity:
    """How close two words are, and the path that is the reason.

    Args:
        a: One word.
        b: Another word.
        unknown: Refuse an unknown word, leave it out, or guess it from its spelling.
    """
    return rated(graph, shortest_path(graph, a, b, unknown=unknown))


def paths(
    graph: "Graph",
    a: str,
    b: str,
    k: Count = 3,
    *,
    avoid: Iterable[str] = (),
    disjoint: bool = False,
    unknown: Unknown = "error",
) -> Paths:
    """Several paths between two words, the shortest first.

    Args:
        a: The first word.
        b: The last word.
        k: How many paths, at most.
        avoid: Words that no path may pass, in any of their forms.
        disjoint: Paths share only their ends.
        unknown: Refuse an unknown word, leave it out, or guess it from its spelling.
    """
    found = shortest_paths(graph, a, b, k, avoid=avoid, disjoint=disjoint, unknown=unknown)
    each = [ExplainedPath(**vars(explained(graph, p)), steps=p.steps) for p in found.paths]
    return Paths(each, **found.report())


def rated(graph: "Graph", path: WordPath) -> Similarity:
    percentile = graph.chance.percentile(path.distance)
    is_chance = None if math.isnan(percentile) else percentile < CHANCE_PERCENTILE
    return Similarity(**vars(path), percentile=percentile, no_closer_than_chance=is_chance)
