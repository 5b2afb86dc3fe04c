"""Many queries at once, for the service and the command. One unknown word spoils no batch."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordpath._annotations import PartOfSpeech
from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._query.arguments import Count, Threshold
from wordpath._query.distances import between
from wordpath._query.filters import Filters
from wordpath._query.neighbors import Neighbor, neighbors_of
from wordpath._query.paths import path_between
from wordpath._query.result import Report, Result, Unbounded
from wordpath._query.similarity import Similarity, rated
from wordpath._relations import Relation

if TYPE_CHECKING:
    from wordpath.graph import Graph


@dataclass(frozen=True)
class _Pair:
    a: str
    b: str


@dataclass(frozen=True)
class PairSimilarity(Similarity, _Pair):
    """The two words as they were typed, and their similarity."""


@dataclass(frozen=True)
class Similarities(Result):
    """A pair is null if it has a word that is listed in `unknown`."""

    pairs: list[PairSimilarity | None]
    unknown: list[str]


@dataclass(frozen=True)
class WordNeighbors:
    word: str
    neighbors: list[Neighbor]


@dataclass(frozen=True)
class ManyNeighbors(Result):
    """A word is null if it is listed in `unknown`."""

    words: list[WordNeighbors | None]
    unknown: list[str]


@dataclass(frozen=True)
class DistanceTable(Result):
    """A distance is null where there is no path, or a word is listed in `unknown`."""

    distances: list[list[Unbounded]]
    unknown: list[str]


def similarities(
    graph: "Graph", pairs: Iterable[Sequence[str]], *, unknown: Unknown = "skip"
) -> Similarities:
    """The similarity and path of each pair.

    Args:
        pairs: Two words each.
        unknown: Leave an unknown word out, guess it from its spelling, or refuse the batch.
    """
    lookup, rows = Lookup(graph, unknown), list[PairSimilarity | None]()
    for a, b in pairs:
        first, last = lookup.in_batch([a, b])
        found = first and last and rated(graph, path_between(graph, first, last))
        rows.append(PairSimilarity(a, b, **vars(found)) if found else None)
    return Similarities(rows, lookup.skipped, **_changes(lookup))


def many_neighbors(
    graph: "Graph",
    words: Iterable[str],
    k: Count = 10,
    *,
    relation: Relation | None = None,
    distinct: bool = False,
    pos: PartOfSpeech | None = None,
    min_similarity: Threshold = None,
    unknown: Unknown = "skip",
) -> ManyNeighbors:
    """Each word's nearest words, with the path to each.

    Args:
        words: The words to measure from.
        k: How many words for each, at most.
        relation: Only words that an edge of this kind leads to, such as "synonym" or "has_kind".
        distinct: Leave out the word's own forms and negations, and give only the nearest form of
            each other word.
        pos: Only words that are mostly this part of speech, such as "noun" or "verb".
        min_similarity: Only words with at least this similarity.
        unknown: Leave an unknown word out, guess it from its spelling, or refuse the batch.
    """
    lookup, filters = Lookup(graph, unknown), Filters(distinct, pos, min_similarity)
    rows = [
        WordNeighbors(at.typed, neighbors_of(lookup, at, k, filters, relation)) if at else None
        for at in lookup.in_batch(words)
    ]
    return ManyNeighbors(rows, lookup.skipped, **_changes(lookup))


def distance_table(
    graph: "Graph", words: Iterable[str], others: Iterable[str] = (), *, unknown: Unknown = "skip"
) -> DistanceTable:
    """The distance from each of some words to each of some others.

    Args:
        words: One word for each row.
        others: One word for each column; by default the same words.
        unknown: Leave an unknown word out, guess it from its spelling, or refuse the batch.
    """
    lookup = Lookup(graph, unknown)
    rows = lookup.in_batch(words)
    table = between(graph, rows, lookup.in_batch(others) or rows)
    return DistanceTable(table.tolist(), lookup.skipped, **_changes(lookup))


def _changes(lookup: Lookup) -> Report:
    """A batch lists its skipped words as `unknown`."""
    return lookup.report() | {"skipped": []}
