"""A word's nearest words, with the path to each."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordpath._annotations import PartOfSpeech
from wordpath._lookup.resolving import Lookup, Place, Unknown
from wordpath._numeric.stopping import check_stop
from wordpath._query.arguments import Count, Default, OtherName, Threshold, either_count
from wordpath._query.filters import Filters
from wordpath._query.result import Result
from wordpath._query.searches import search_from, word_and_sense
from wordpath._query.senses import Sense
from wordpath._relations import Relation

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
    word: str | Sense,
    topn: Count = Default(10),
    *,
    k: OtherName = None,
    relation: Relation | None = None,
    sense: int | Sense | None = None,
    distinct: bool = False,
    pos: PartOfSpeech | None = None,
    min_similarity: Threshold = None,
    unknown: Unknown = "error",
) -> Neighbors:
    """The nearest words, each with its distance and the path to it.

    The list leaves out the word's plural and its possessive, and has each other word only once.

    Args:
        word: The word to measure from, or in Python a `Sense`.
        topn: How many words, at most.
        k: Another name for `topn`.
        relation: Only words that an edge of this kind leads to, such as "synonym" or "has_kind".
            The main sense comes first, and within a sense the familiar words.
        sense: Leave the word only by the edges of this sense: a position among its `senses`, from
            0, or in Python a `Sense`.
        distinct: Leave out the word's own forms and negations, and give only the nearest form of
            each other word.
        pos: Only words that are mostly this part of speech, such as "noun" or "verb".
        min_similarity: Only words with at least this similarity.
        unknown: "error", "guess", or "skip", which gives no words.

    Examples:
        >>> nearest = g.neighbors("violin")[0]
        >>> nearest.path == ["violin", nearest.word]
        True
    """
    topn, lookup = either_count(topn, k), Lookup(graph, unknown)
    word, sense = word_and_sense(word, sense)
    filters, place = Filters(distinct, pos, min_similarity), lookup.place(word)
    found = neighbors_of(lookup, place, topn, filters, relation, sense) if place else []
    return Neighbors(found, **lookup.report())


def neighbors_of(
    lookup: Lookup,
    place: Place,
    topn: int,
    filters: Filters,
    relation: Relation | None = None,
    sense: int | Sense | None = None,
) -> list[Neighbor]:
    check_stop()
    graph, search = lookup.graph, search_from(lookup, place, relation, sense)
    is_joined = not place.is_node and relation is None and sense is None
    start = [place.typed] if is_joined else []
    return [
        Neighbor(
            graph.contents.words[each.vertex],
            each.score,
            each.distance,
            [*start, *graph._names(each.path())],
        )
        for each in filters.choose(graph, [place], search, topn, relation == "form")
    ]
