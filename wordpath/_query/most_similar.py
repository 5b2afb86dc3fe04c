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
from wordpath._query.ranking import Answers, Found, best, nearest, scored

if TYPE_CHECKING:
    from wordpath.graph import Graph


def most_similar(
    graph: "Graph",
    word: Weighted | None = None,
    topn: Count = Default(10),
    *,
    k: OtherName = None,
    positive: Weighted | None = None,
    negative: Weighted | None = None,
    among: Iterable[str] | None = None,
    distinct: bool = False,
    pos: PartOfSpeech | None = None,
    min_similarity: Threshold = None,
    unknown: Unknown = "error",
) -> Answers:
    """The nearest words, each with its similarity, or with a score if several are given.

    Args:
        word: A word, several words, or `(word, weight)` pairs.
        topn: How many words, at most.
        k: Another name for `topn`.
        positive: Words to be near.
        negative: Words to be far from.
        among: Only these words may answer.
        distinct: Leave out the given words' own forms and negations, and give only the nearest
            form of each other word.
        pos: Only words that are mostly this part of speech, such as "noun" or "verb".
        min_similarity: Only words with at least this similarity, or score.
        unknown: "error", "guess", or "skip", which leaves an unknown word out.

    Examples:
        >>> [word for word, similarity in g.most_similar("violin", topn=3)]
        ['violins', 'violinist', 'cello']
        >>> g.most_similar(positive=["king", "woman"], negative=["man"])[0][0]
        'queen'
    """
    topn, lookup = either_count(topn, k), Lookup(graph, unknown)
    filters = Filters(distinct, pos, min_similarity)
    given = weighted(word, 1) + weighted(positive, 1) + weighted(negative, -1)
    listed([each for each, _ in given])
    placed = [(place, weight) for each, weight in given if (place := lookup.place(each))]
    allowed = None if among is None else lookup.positions(among)
    if not placed:
        return Answers([], **lookup.report())
    places = [place for place, _ in placed]
    if len(placed) > 1 or placed[0][1] <= 0:
        search = partial(best, _blend(graph, placed), allowed)
    elif allowed is None:
        search = partial(nearest, graph, places[0])
    else:
        search = partial(_nearest_among, between(graph, places)[0], allowed)
    return Answers(scored(graph, filters.choose(graph, places, search, topn)), **lookup.report())


def _blend(graph: "Graph", placed: list[tuple[Place, float]]) -> Array:
    """Every word's score. The words that a guess stands on share its weight."""
    positions = [at for place, _ in placed for at in place.positions]
    weights = [weight / len(place.positions) for place, weight in placed for _ in place.positions]
    return graph.analogist.blend(np.array(positions), np.array(weights, float))


def _nearest_among(row: Array, among: list[int], topn: int) -> list[Found]:
    found = best(np.where(row > 0, -row, -np.inf), among, topn)
    return [Found(each.vertex, math.exp(each.score)) for each in found]
