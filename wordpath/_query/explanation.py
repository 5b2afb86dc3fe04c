"""A path with all that tells whether to believe it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from wordpath._lookup.resolving import Unknown
from wordpath._notebook import drawings, frames
from wordpath._query import evidence, paths
from wordpath._query.percentile import CHANCE_PERCENTILE
from wordpath._query.result import Result, Unbounded
from wordpath._query.senses import changes_sense

if TYPE_CHECKING:
    from pandas import DataFrame

    from wordpath.graph import Graph


@dataclass(frozen=True)
class Step:
    """An edge of a path, and why it is there.

    Attributes:
        a: The word that it leaves, or None for the zero node.
        b: The word that it comes to.
        length: Shorter means more alike.
        evidence: The words that stand beside both in the training text.
        source: "text", "encoder", "guess" for a guessed word's edge, or None if it is not known.
        changes_sense: The path came to `a` in one sense, and this edge leaves it in another.
    """

    a: str | None
    b: str | None
    length: float
    evidence: list[str]
    source: str | None
    changes_sense: bool


@dataclass(frozen=True)
class Explanation(Result):
    """Why two words are as close as they are, and how far to trust the reason.

    Attributes:
        similarity: exp(−distance), or 0 where there is no path.
        distance: The path's length, or `inf`.
        path: The words in order, with None for the zero node. None where there is no path.
        percentile: The percentage of random pairs of common words that are farther apart.
        no_closer_than_chance: The percentile is under 95, so the path explains nothing.
        edges: Each edge of the path, with its evidence.
        sense_changes: The words at which the path changes sense.
    """

    similarity: Unbounded
    distance: Unbounded
    path: list[str | None] | None
    percentile: Unbounded
    no_closer_than_chance: bool
    edges: list[Step]
    sense_changes: list[str]

    def to_frame(self) -> "DataFrame":
        """A pandas data frame with a row for each edge.

        Examples:
            >>> list(g.explain("tiger", "zoo").to_frame())
            ['a', 'b', 'length', 'evidence', 'source', 'changes_sense']
        """
        return frames.of_rows(Step, self.edges)

    def _repr_html_(self) -> str:
        return drawings.explanation_html(self)


def explain(
    graph: "Graph", a: str, b: str, *, avoid: Iterable[str] = (), unknown: Unknown = "error"
) -> Explanation:
    """The shortest path, whether it beats chance, each edge's evidence, and changes of sense.

    Args:
        a: The first word.
        b: The last word.
        avoid: Words that the path must not pass.
        unknown: "error", "guess", or "skip", which gives no path for an unknown end.

    Examples:
        >>> g.explain("tiger", "algebra").no_closer_than_chance
        True
    """
    found = paths.shortest_path(graph, a, b, avoid=avoid, unknown=unknown)
    words, percentile = found.path or [], graph.chance.percentile(found.distance)
    turns = _sense_changes(graph, words)
    edges = [
        Step(tail, head, length, *_reasons(graph, tail, head), tail in turns)
        for (tail, head), length in zip(pairwise(words), found.steps or [], strict=True)
    ]
    is_chance = percentile < CHANCE_PERCENTILE
    return Explanation(
        found.similarity,
        found.distance,
        found.path,
        percentile,
        is_chance,
        edges,
        turns,
        **found.report(),
    )


def _reasons(graph: "Graph", a: str | None, b: str | None) -> tuple[list[str], str | None]:
    """An edge's evidence and its source."""
    if a is None or b is None:
        return [], None
    if a not in graph or b not in graph:
        return [], "guess"
    if graph.contexts is None:
        return [], None
    return evidence.of_edge(graph, a, b)


def _sense_changes(graph: "Graph", path: Sequence[str | None]) -> list[str]:
    """Forms of one word in a row, such as "mice" and "mouse", count as one stop on the path."""
    stops: list[list[str]] = []
    for word in path:
        if word is None or word not in graph:
            stops.append([])
        elif stops and stops[-1] and graph._forms.are_forms(stops[-1][-1], word):
            stops[-1].append(word)
        else:
            stops.append([word])
    return [
        stop[-1]
        for before, stop, after in zip(stops, stops[1:], stops[2:], strict=False)
        if before and stop and after and changes_sense(graph, before[-1], stop, after[0])
    ]
