"""What gensim's queries over sets of words mean in a graph. docs/queries.md defines each."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordpath._lookup.resolving import Lookup, Place, Unknown
from wordpath._numeric.compiled import Array
from wordpath._query.arguments import listed
from wordpath._query.distances import between
from wordpath._query.result import Result, Unbounded

if TYPE_CHECKING:
    from wordpath.graph import Graph


@dataclass(frozen=True)
class ChosenWord(Result):
    """One of the given words, as it was typed."""

    word: str

    def plain(self) -> str:
        return self.word


@dataclass(frozen=True)
class SetSimilarity(Result):
    """The similarity is NaN, or null, if all the words of a set were skipped."""

    similarity: Unbounded

    def plain(self) -> float:
        return self.similarity


def most_similar_to_given(
    graph: "Graph", word: str, words: Iterable[str], *, unknown: Unknown = "error"
) -> ChosenWord:
    """The nearest of some candidates, and of equals the first.

    Args:
        word: The word to measure from.
        words: The candidates.
        unknown: "error", "guess", or "skip", which leaves out unknown candidates.

    Examples:
        >>> g.most_similar_to_given("cat", ["piano", "dog"])
        'dog'
    """
    lookup = Lookup(graph, unknown)
    given = _some_places(lookup, words)
    nearest = given[int(between(graph, [lookup.require(word)], given).argmin())]
    return ChosenWord(nearest.typed, **lookup.report())


def doesnt_match(graph: "Graph", words: Iterable[str], *, unknown: Unknown = "error") -> ChosenWord:
    """The word with the greatest total distance to the others.

    Args:
        words: The words to choose from.
        unknown: "error", "guess", or "skip", which leaves an unknown word out.

    Examples:
        >>> g.doesnt_match(["cat", "dog", "piano"])
        'piano'
    """
    lookup = Lookup(graph, unknown)
    given = _some_places(lookup, words)
    return ChosenWord(given[odd_one_out(between(graph, given, given))].typed, **lookup.report())


def n_similarity(
    graph: "Graph", first: Iterable[str], second: Iterable[str], *, unknown: Unknown = "error"
) -> SetSimilarity:
    """The similarity of two sets: 1 for equal sets, and `similarity` for two single words.

    Args:
        first: One set of words.
        second: Another set.
        unknown: "error", "guess", or "skip", which leaves an unknown word out.

    Examples:
        >>> round(g.n_similarity(["sushi", "shop"], ["japanese", "restaurant"]), 2)
        0.3
    """
    lookup = Lookup(graph, unknown)
    ours, theirs = lookup.places(first), lookup.places(second)
    if not (ours and theirs):
        return SetSimilarity(math.nan, **lookup.report())
    # The cosine of two means, with similarity in place of the dot product.
    table, split = np.exp(-between(graph, ours + theirs, ours + theirs)), len(ours)
    within = table[:split, :split].mean() * table[split:, split:].mean()
    cosine = float(table[:split, split:].mean()) / math.sqrt(within)
    # Similarity in a graph is not quite a dot product, so the ratio can pass 1.
    return SetSimilarity(min(cosine, 1.0), **lookup.report())


def odd_one_out(distances: Array) -> int:
    """The row that reaches the fewest others, and of those the one farthest from them."""
    lost = np.isinf(distances)
    return int(np.lexsort((-np.where(lost, 0, distances).sum(axis=1), -lost.sum(axis=1)))[0])


def _some_places(lookup: Lookup, words: Iterable[str]) -> list[Place]:
    """Where every word is skipped there is nothing to choose from, and the first is refused."""
    given = listed(words)
    return lookup.places(given) or [lookup.require(given[0])]
