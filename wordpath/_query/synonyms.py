"""A word list's synonyms as CSV, with a row for each synonym."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wordpath._annotations import PartOfSpeech
from wordpath._formats.files import packing, reason, replacing
from wordpath._formats.spreadsheets import csv_text
from wordpath._lookup.resolving import Lookup, Place, Unknown
from wordpath._numeric.stopping import check_stop
from wordpath._query import ranking
from wordpath._query.arguments import Count, Threshold, listed
from wordpath._query.filters import Filters
from wordpath._query.links import LEAST_SHARE, links_with_forms, require_relations, share
from wordpath._query.result import Result
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph

_HEADER = ("word", "synonym", "similarity", "path", "note")


@dataclass(frozen=True)
class Synonyms(Result):
    csv: str

    def write(self, path: Path) -> None:
        try:
            with replacing(path) as raw, packing(path, raw) as file:
                file.write(self.csv.encode(errors="backslashreplace"))
        except OSError as error:
            raise ArgumentError(f"Cannot write {path}: {reason(error)}.") from error


def synonyms(
    graph: "Graph",
    words: Iterable[str],
    k: Count = 10,
    *,
    nearest: bool = False,
    distinct: bool = True,
    pos: PartOfSpeech | None = None,
    min_similarity: Threshold = None,
    unknown: Unknown = "skip",
) -> Synonyms:
    """Each word's synonyms as CSV: word, synonym, similarity, path and note.

    Args:
        words: The words to look up.
        k: How many synonyms of each word, at most.
        nearest: List the nearest words instead, among which are opposites and other words that
            are merely related. A graph without relations can give only these.
        distinct: Leave out the word's own forms and negations, and give only the nearest form of
            each other word.
        pos: Only words that are mostly this part of speech, such as "noun" or "verb".
        min_similarity: Only words with at least this similarity.
        unknown: "error", "guess", or "skip", which gives an unknown word a row that says so.
    """
    lookup, filters = Lookup(graph, unknown), Filters(distinct, pos, min_similarity)
    if not nearest:
        require_relations(graph, ", or ask for the nearest words with nearest=True or --nearest")
    given = list(dict.fromkeys(listed(words)))
    rows = [
        (str(word), *row)
        for word, place in zip(given, lookup.in_batch(given), strict=True)
        for row in _rows(lookup, place, k, filters, nearest)
    ]
    return Synonyms(csv_text([_HEADER, *rows]), **lookup.report())


def _rows(
    lookup: Lookup, place: Place | None, topn: int, filters: Filters, nearest: bool
) -> Iterator[tuple[str, float | str, str, str]]:
    """A word without synonyms still has a row, which says why."""
    if place is None:
        yield "", "", "", "not in the graph"
        return
    check_stop()
    graph, word = lookup.graph, place.positions[0]
    if nearest:
        search = partial(ranking.nearest, graph, place)
    else:
        lookup.stand_in(place)
        ways = [
            link
            for link in links_with_forms(graph, word)
            if link.relation == "synonym"
            and (not link.sense or share(graph, word, link.sense) >= LEAST_SHARE)
        ]
        search = partial(ranking.at_ends, graph, ways)
    found, note = filters.choose(graph, [place], search, topn), lookup.note(place)
    if not found:
        yield "", "", "", f"{note}, and no synonym found" if note else "no synonym found"
    start = [place.typed] if nearest and not place.is_node else []
    for each in found:
        path = " > ".join(word or "(zero node)" for word in [*start, *graph._names(each.path())])
        yield graph.contents.words[each.vertex], round(each.score, 4), path, note
