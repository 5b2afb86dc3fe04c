"""A graph's terms and the proposals for them, with the verdicts of a review."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from wordpath._lookup.resolving import Lookup
from wordpath._numeric.stopping import check_stop
from wordpath._query.arguments import Count, check_count, listed
from wordpath._query.result import Result
from wordpath._thesaurus import files
from wordpath._thesaurus.proposals import Proposal, Proposer
from wordpath._thesaurus.review import read_review, verdicts_for
from wordpath._thesaurus.terms import ranked_terms

if TYPE_CHECKING:
    from wordpath.graph import Graph

# The text has a term so many times as often as general English does, or more.
_LEAST_EXCESS = 1.1
_ORDER = ("synonym", "kind_of", "related")


@dataclass(frozen=True)
class Thesaurus(Result):
    """Terms, and proposals for them.

    Attributes:
        terms: Those most particular to the graph's text come first.
        proposals: Synonyms, broader terms and related terms, each in the order of their terms, and
            last the rows that have a verdict.
    """

    terms: list[str]
    proposals: list[Proposal]

    def write(self, path: str | os.PathLike[str]) -> int:
        """Write a table for review, Solr synonyms or SKOS, and return how many pairs it has.

        Args:
            path: A `.csv`, `.txt` or `.ttl` file. A table is not replaced if that would lose
                a verdict.

        Examples:
            >>> pairs = g.thesaurus(["sofa"]).write("sofa.csv")
        """
        return files.write(self.terms, self.proposals, Path(path))


def thesaurus(
    graph: "Graph",
    words: Iterable[str] | None = None,
    top: Count = 500,
    *,
    review: str | os.PathLike[str] | None = None,
) -> Thesaurus:
    """The graph's terms, with proposed synonyms, broader terms and related terms.

    Args:
        words: The terms. By default they are the words that are most particular to the graph's
            text, against general English.
        top: How many of those to take. Abbreviations and spellings are proposed for the rest too.
        review: A table of verdicts, with the columns word, other, relation and verdict.

    Examples:
        >>> g.thesaurus(["sofa"]).terms
        ['sofa']
    """
    check_count("top", top)
    verdicts = verdicts_for(graph, () if review is None else read_review(review))
    lookup, proposer, names = Lookup(graph, "skip"), Proposer(graph, _english()), graph.words
    ranked = ranked_terms(graph, _english())
    found = [*proposer.abbreviations(), *proposer.spellings([*ranked])]
    if words is None:
        terms = [term for term, times in ranked.items() if times >= _LEAST_EXCESS][:top]
        order = [names[term] for term in ranked]
    else:
        terms = lookup.positions(given := listed(words))
        order = [*(names[term] for term in terms), *map(graph.contents.rule.normalize, given)]
        wanted = {*map(proposer.singular, order)}
        found = [each for each in found if each.word in wanted or each.other in wanted]
    for term in terms:
        check_stop()
        found += proposer.of_edges(term)

    def pair(word: str, other: str) -> frozenset[str]:
        return frozenset(map(proposer.singular, (word, other)))

    places = {word: place for place, word in reversed([*enumerate(order)])}
    found.sort(key=lambda each: (_ORDER.index(each.relation), places.get(each.word, len(order))))
    # Of the reasons for one pair, the surest counts, and of those the first.
    best = {pair(e.word, e.other): e for e in sorted(found, key=lambda e: -e.confidence)[::-1]}
    rows = {key: each for each in found if best[key := pair(each.word, each.other)] is each}
    _add_quotes(graph, rows, proposer.edges)
    blank = Proposal("", "", "related", "", 0, "review")
    judged = [replace(rows.get(pair(*each[:2]), blank), **each._asdict()) for each in verdicts]
    closed = {pair(*each[:2]) for each in verdicts}
    proposals = [row for key, row in rows.items() if key not in closed]
    return Thesaurus([names[term] for term in terms], proposals + judged, **lookup.report())


def _add_quotes(
    graph: "Graph", rows: dict[frozenset[str], Proposal], edges: dict[frozenset[str], int]
) -> None:
    unquoted = [pair for pair, row in rows.items() if pair in edges and not row.quote]
    for pair in sorted(unquoted, key=lambda pair: graph.reasons.labels.quotes[edges[pair]]):
        if quote := graph.reasons.quote(edges[pair]):
            rows[pair] = replace(rows[pair], quote=quote.text, source=quote.source)


@cache
def _english() -> "Graph":
    from wordpath._loading import load  # It imports the graph, which imports this.

    return load()
