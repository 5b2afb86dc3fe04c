"""What may be a term's synonym, its broader term or related to it, and why."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordpath._contents import ABBREVIATIONS_INFO
from wordpath._lookup import english
from wordpath._query.links import LEAST_SHARE, Link, links, share
from wordpath._relations import Relation
from wordpath._thesaurus.terms import can_be_term, own_counts

if TYPE_CHECKING:
    from wordpath.graph import Graph

# A synonym of this confidence needs no review.
SAFE = 0.9
# A term gets so many related ones, each of which has this share of its count or more.
_RELATED_TERMS, _LEAST_COUNT = 2, 0.05
# An abbreviation may be a word too, if general English has it so early: "it", "arm", "map".
_EVERYDAY_WORDS = 20_000


@dataclass(frozen=True)
class Proposal:
    """A row of the table for review.

    Attributes:
        word: The term.
        other: What is proposed for it.
        relation: It reads from `word` to `other`, so with "kind_of" `other` is the broader term.
        verdict: "accept", "reject", or "" if it has not been reviewed.
        confidence: From 0 to 1, by the kind of reason. It is a grade, and no probability.
        reason: Why it is proposed.
        quote: A sentence with both words, if the graph has one.
        source: Where the quote stands.
    """

    word: str
    other: str
    relation: Relation
    verdict: str
    confidence: float
    reason: str
    quote: str = ""
    source: str = ""


class Proposer:
    def __init__(self, graph: "Graph", general: "Graph") -> None:
        self._graph, self._general, self._words = graph, general, graph.contents.words
        self._in_general = {word: at for at, word in enumerate(general.contents.words)}
        self._at = {word: at for at, word in enumerate(self._words)}
        # The number of the edge whose quote suits a pair. Quotes are best unpacked together.
        self.edges: dict[frozenset[str], int] = {}

    def abbreviations(self) -> Iterator[Proposal]:
        # Of "real-time clock" and "real time clocks", the commoner stands for both.
        meanings = defaultdict[str, dict[str, list[str]]](dict)
        for short, long, _, *quote in self._graph.contents.info.get(ABBREVIATIONS_INFO, ()):
            meanings[short].setdefault(re.sub(r"s?\b[- ]?", "", long), [long, *quote])
        for short, longs in meanings.items():
            is_word = self._in_general.get(short.lower(), _EVERYDAY_WORDS) < _EVERYDAY_WORDS
            is_sure = len(short) > 2 and len(longs) == 1 and not is_word
            reason = "abbreviation" if is_sure else "abbreviation that may have other meanings"
            for long, *quote in longs.values() if can_be_term(short) else ():
                yield Proposal(short, long, "synonym", "", SAFE if is_sure else 0.7, reason, *quote)

    def spellings(self, terms: list[int]) -> Iterator[Proposal]:
        """Such as "filesystem" and "file system", or "behavior" and "behaviour". A search engine
        reads a hyphen as a space, so "file-system" adds nothing."""
        firsts: dict[str, int] = {}
        spaced = {self._words[term].replace("-", " "): term for term in reversed(terms)}
        for term in filter({*spaced.values()}.__contains__, terms):
            plain = re.sub(r"(?<=[^\W\d])[- ](?=\w)", "", self._words[term])
            if self._graph._forms.is_english:
                plain = next(filter(self._at.get, english.american_spellings(plain)), plain)
            if (first := firsts.setdefault(plain, term)) != term:
                # Spelling alone would join "resign" and "re-sign".
                is_sure = bool(links(self._graph, first, [term]))
                reason = "spelling" if is_sure else "spelling, but used differently"
                pair = self._words[first], self._words[term]
                yield Proposal(*pair, "synonym", "", SAFE if is_sure else 0.7, reason)

    def of_edges(self, term: int) -> Iterator[Proposal]:
        graph, word, related = self._graph, self._words[term], 0
        usual, counts = self._usual_relations(word), own_counts(graph)
        least = _LEAST_COUNT * counts[term]
        for link in sorted(links(graph, term), key=lambda link: link.steps):
            if link.other == len(graph) or not _is_common(graph, link):
                continue
            if counts[term] and not counts[link.other]:  # A base's word, which the text lacks.
                continue
            other = self.singular(self._words[link.other])
            is_kin = graph._forms.are_forms(word, other) or graph._forms.negates(word, other)
            if is_kin or "opposite" in (link.relation, usual.get(other)) or not can_be_term(other):
                continue
            self.edges.setdefault(frozenset((word, other)), link.edge)
            if link.relation in ("synonym", "kind_of"):
                yield Proposal(word, other, link.relation, "", 0.6, f"named by the {link.named_by}")
            elif usual.get(other) in ("synonym", "kind_of"):
                yield Proposal(word, other, usual[other], "", 0.5, "near, and so named in English")
            elif word.endswith(f" {other}"):
                yield Proposal(word, other, "kind_of", "", 0.5, "near, and the term's last word")
            elif counts[link.other] >= least and (related := related + 1) <= _RELATED_TERMS:
                yield Proposal(word, other, "related", "", 0.3, "near")

    def singular(self, word: str) -> str:
        at = self._at.get(word)
        return word if at is None else self._words[self._graph.reasons.singulars[at]]

    def _usual_relations(self, word: str) -> dict[str, Relation]:
        general, at = self._general, self._in_general.get(word)
        if at is None or not self._graph._forms.is_english:
            return {}
        return {
            general.contents.words[link.other]: link.relation
            for link in links(general, at)
            # Being near bears out a synonym in a rarer sense, but not so vague a thing as its kind.
            if link.relation in ("synonym", "opposite")
            or (link.relation == "kind_of" and not link.sense)
        }


def _is_common(graph: "Graph", link: Link) -> bool:
    return not link.sense or share(graph, link.path[0], link.sense) >= LEAST_SHARE
