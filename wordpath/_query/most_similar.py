"""The words that are nearest to some words, and farthest from others."""

import math
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wordpath._annotations import PartOfSpeech
from wordpath._lookup.resolving import Lookup, Place, Unknown
from wordpath._numeric.compiled import Array
from wordpath._query.arguments import (
    Count,
    Default,
    OtherName,
    Threshold,
    Weighted,
    either_count,
    listed,
    weighted,
)
from wordpath._query.distances import between
from wordpath._query.filters import Filters
from wordpath._query.ranking import Answers, Found, best, scored
from wordpath._query.searches import Search, search_from, word_and_sense
from wordpath._query.senses import Sense
from wordpath._relations import Relation
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph


def most_similar(
    graph: "Graph",
    word: Weighted | Sense | None = None,
    topn: Count = Default(10),
    *,
    k: OtherName = None,
    positive: Weighted | None = None,
    negative: Weighted | None = None,
    among: Iterable[str] | None = None,
    relation: Relation | None = None,
    sense: int | Sense | None = None,
    distinct: bool = False,
    pos: PartOfSpeech | None = None,
    min_similarity: Threshold = None,
    unknown: Unknown = "error",
) -> Answers:
    """The nearest words, each with its similarity, or with a score if several are given.

    One word's list leaves out its plural and its possessive, and has each other word only once.

    Args:
        word: A word, a `Sense`, several words, or `(word, weight)` pairs.
        topn: How many words, at most.
        k: Another name for `topn`.
        positive: Words to be near.
        negative: Words to be far from.
        among: Only these words may answer.
        relation: Only words that an edge of this kind leads to, such as "synonym" or "has_kind".
            The main sense comes first, and within a sense the familiar words.
        sense: Leave the word only by the edges of this sense: a position among its `senses`, from
            0, or in Python a `Sense`.
        distinct: Leave out the given words' own forms and negations, and give only the nearest
            form of each other word.
        pos: Only words that are mostly this part of speech, such as "noun" or "verb".
        min_similarity: Only words with at least this similarity, or score.
        unknown: "error", "guess", or "skip", which leaves an unknown word out.

    Examples:
        >>> "cello" in [word for word, similarity in g.most_similar("violin")]
        True
        >>> g.most_similar(positive=["king", "woman"], negative=["man"])[0][0]
        'queen'
    """
    topn, lookup = either_count(topn, k), Lookup(graph, unknown)
    filters = Filters(distinct, pos, min_similarity)
    if isinstance(word, Sense):
        word, sense = word_and_sense(word, sense)
    given = weighted(word, 1) + weighted(positive, 1) + weighted(negative, -1)
    listed([each for each, _ in given])
    is_narrowed = relation is not None or sense is not None
    if is_narrowed and (len(given) > 1 or given[0][1] <= 0):
        raise ArgumentError("relation and sense are for one word, and for no negative one.")
    placed = [(place, weight) for each, weight in given if (place := lookup.place(each))]
    allowed = None if among is None else lookup.positions(among)
    if not placed:
        return Answers([], **lookup.report())
    places = [place for place, _ in placed]
    is_blend = len(placed) > 1 or placed[0][1] <= 0
    search: Search
    if is_blend:
        search = partial(best, _blend(graph, placed), allowed)
    elif allowed is None:
        search = search_from(lookup, places[0], relation, sense)
    elif is_narrowed:
        every = search_from(lookup, places[0], relation, sense)(len(graph))
        search = partial(_only, every, set(allowed))
    else:
        search = partial(_nearest_among, between(graph, places)[0], allowed)
    keep_plurals = is_blend or allowed is not None or relation == "form"
    found = filters.choose(graph, places, search, topn, keep_plurals)
    return Answers(scored(graph, found), **lookup.report())


def _blend(graph: "Graph", placed: list[tuple[Place, float]]) -> Array:
    """Every word's score. The words that a guess stands on share its weight."""
    positions = [at for place, _ in placed for at in place.positions]
    weights = [weight / len(place.positions) for place, weight in placed for _ in place.positions]
    return graph.analogist.blend(np.array(positions), np.array(weights, float))


def _only(found: list[Found], among: set[int], topn: int) -> list[Found]:
    return [each for each in found if each.vertex in among][:topn]


def _nearest_among(row: Array, among: list[int], topn: int) -> list[Found]:
    found = best(np.where(row > 0, -row, -np.inf), among, topn)
    return [Found(each.vertex, math.exp(each.score)) for each in found]
