"""Which word of one text met which word of another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, overload

from wordpath._notebook import drawings, frames
from wordpath._query.arguments import Text
from wordpath._query.result import Result
from wordpath._texts.matching import similarities
from wordpath._texts.scoring import Link, links, score
from wordpath._texts.terms import Reader, Term, UnknownInText

if TYPE_CHECKING:
    from pandas import DataFrame

    from wordpath.graph import Graph


@dataclass(frozen=True)
class Match:
    """Two words that met when two texts were aligned, or a word that met none.

    Attributes:
        first: The word of the first text, or None.
        second: The word of the second text, or None.
        similarity: How well they match, from 0 to 1. It is not `Graph.similarity`.
        weight: How much the match counts. An alignment's weights add up to 1.
        path: The shortest path between them. None if they met by their spelling, or did not meet.
        denies: For a negation such as "not": the words that it denies and the other text affirms.
            It then has no partner, and much of the weight.
    """

    first: str | None
    second: str | None
    similarity: float
    weight: float
    path: list[str | None] | None
    denies: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Alignment(Result, Sequence[Match]):
    """Which word of one text met which word of another. It is also a sequence of its matches.

    Attributes:
        similarity: The texts' similarity, which is the sum of each match's weight × similarity.
        matches: In the order of the first text, and then the second's words that met none.
        first: The words and phrases of the first text that are in `matches`, each once.
        second: Those of the second text.
        unknown: The words that the graph lacks, and that were compared by their spelling.
    """

    similarity: float
    matches: list[Match]
    first: list[str]
    second: list[str]
    unknown: list[str]

    def to_frame(self) -> "DataFrame":
        """A pandas data frame with a row for each match.

        Examples:
            >>> list(g.align("a doctor", "a physician").to_frame())
            ['first', 'second', 'similarity', 'weight', 'path', 'denies']
        """
        return frames.of_rows(Match, self.matches)

    @overload
    def __getitem__(self, at: int) -> Match: ...
    @overload
    def __getitem__(self, at: slice) -> list[Match]: ...
    def __getitem__(self, at: int | slice) -> Match | list[Match]:
        return self.matches[at]

    def __len__(self) -> int:
        return len(self.matches)

    def _repr_html_(self) -> str:
        return drawings.alignment_html(self)


def align(
    graph: "Graph", first: Text, second: Text, *, unknown: UnknownInText = "keep"
) -> Alignment:
    """The reason for `text_similarity`: which word met which, by what path, with what weight.

    Args:
        first: A sentence or a document.
        second: Another one.
        unknown: "keep" compares an unknown word by its spelling, "guess" first tries to place
            it in the graph, "skip" leaves it out, and "error" refuses it.

    Examples:
        >>> [(match.first, match.second) for match in g.align("sick doctor", "ill physician")]
        [('sick', 'ill'), ('doctor', 'physician')]
    """
    reader = Reader(graph, unknown)
    ours, theirs = reader.read(first), reader.read(second)
    forth, back = links(similarities(graph, ours.terms, theirs.terms), ours, theirs)
    # Two words that choose each other make one match, with the weight of both.
    pairs: dict[tuple[int | None, int | None], list[Link]] = {}
    for link in forth:
        pairs.setdefault((link.term, link.partner), []).append(link)
    for link in back:
        pairs.setdefault((link.partner, link.term), []).append(link)
    rows, columns = _in_order(forth, back), _in_order(back, forth)
    total, matches = sum(link.weight for link in forth + back), []
    for row, column in sorted(
        pairs, key=lambda pair: len(rows) if pair[0] is None else rows[pair[0]]
    ):
        a = None if row is None else ours.terms[row]
        b = None if column is None else theirs.terms[column]
        words, met = (a.word if a else None, b.word if b else None), pairs[row, column]
        own = ours.terms if a else theirs.terms
        denies = dict.fromkeys(own[link.denies].word for link in met if link.denies is not None)
        weight, path = sum(link.weight for link in met) / total, _path(graph, a, b)
        matches.append(Match(*words, float(met[0].similarity), weight, path, [*denies]))
    used = [ours.terms[at].word for at in rows], [theirs.terms[at].word for at in columns]
    return Alignment(score(forth, back), matches, *used, reader.kept, **reader.lookup.report())


def _in_order(own: list[Link], others: list[Link]) -> dict[int, int]:
    """The place of each term. A word of a phrase that only the other text chose comes last."""
    terms = [link.term for link in own] + [e.partner for e in others if e.partner is not None]
    return {term: at for at, term in enumerate(dict.fromkeys(terms))}


def _path(graph: "Graph", a: Term | None, b: Term | None) -> list[str | None] | None:
    if not (a and b) or a.position is None or b.position is None:
        return None
    if a.key == b.key and a.position != b.position:  # Such as "2" and "two".
        return None
    return graph.path(graph.contents.words[a.position], graph.contents.words[b.position])
