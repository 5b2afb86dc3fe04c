"""A word's nearest words, with the path to each."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from wordpath._annotations import PartOfSpeech
from wordpath._lookup.resolving import Lookup, Place, Unknown
from wordpath._numeric.stopping import check_stop
from wordpath._paths import dijkstra
from wordpath._query.arguments import Count, Default, OtherName, Threshold, either_count
from wordpath._query.filters import Filters
from wordpath._query.ranking import nearest
from wordpath._query.result import Result

if TYPE_CHECKING:
    from wordpath.graph import Graph


@dataclass(frozen=True)
class Neighbor:
    """One of a word's nearest words.

    Attributes:
        word: The neighbour.
        similarity: exp(−distance).
        distance: The length of `path`.
        path: The words from the one asked about to this one.
    """

    word: str
    similarity: float
    distance: float
    path: list[str | None]


@dataclass(frozen=True)
class Neighbors(Result):
    """The nearest first."""

    neighbors: list[Neighbor]

    def plain(self) -> list[Neighbor]:
        return self.neighbors


def neighbors(
    graph: "Graph",
    word: str,
    topn: Count = Default(10),
    *,
    k: OtherName = None,
    distinct: bool = False,
    pos: PartOfSpeech | None = None,
    min_similarity: Threshold = None,
    unknown: Unknown = "error",
) -> Neighbors:
    """The nearest words, each with its distance and the path to it.

    Args:
        word: The word to measure from.
        topn: How many words, at most.
        k: Another name for `topn`.
        distinct: Leave out the word's own forms and negations, and give only the nearest form of
            each other word.
        pos: Only words that are mostly this part of speech, such as "noun" or "verb".
        min_similarity: Only words with at least this similarity.
        unknown: "error", "guess", or "skip", which gives no words.

    Examples:
        >>> g.neighbors("violin")[0].path
        ['violin', 'violins']
    """
    topn, lookup = either_count(topn, k), Lookup(graph, unknown)
    filters, place = Filters(distinct, pos, min_similarity), lookup.place(word)
    return Neighbors(neighbors_of(graph, place, topn, filters) if place else [], **lookup.report())


def neighbors_of(graph: "Graph", place: Place, topn: int, filters: Filters) -> list[Neighbor]:
    check_stop()
    start = [] if place.is_node else [place.typed]
    found = filters.choose(graph, [place], partial(nearest, graph, place), topn)
    return [
        Neighbor(
            graph.contents.words[vertex],
            similarity,
            distance,
            [*start, *graph._names(dijkstra.trace(parents, vertex).tolist())],
        )
        for vertex, similarity, distance, parents in found
    ]
