"""Which word of one text met which word of another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, overload

from wordpath._notebook import drawings, frames
from wordpath._numeric.compiled import Array
from wordpath._query.arguments import Text
from wordpath._query.result import Result
from wordpath._texts.matching import score, similarities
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
    """

    first: str | None
    second: str | None
    similarity: float
    weight: float
    path: list[str | None] | None


@dataclass(frozen=True)
class Alignment(Result, Sequence[Match]):
    """Which word of one text met which word of another. It is also a sequence of its matches.

    Attributes:
        similarity: The texts' similarity, which is the sum of each match's weight × similarity.
        matches: In the order of the first text, and then the second's words that met none.
        first: The words and phrases of the first text, each once.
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
            ['first', 'second', 'similarity', 'weight', 'path']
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
    table = similarities(graph, ours, theirs)
    # Two words that choose each other make one match, with the weight of both.
    weights: dict[tuple[int | None, int | None], float] = {}
    for row, term in enumerate(ours):
        weights[row, _best(table[row])] = term.weight
    for column, term in enumerate(theirs):
        pair: tuple[int | None, int | None] = _best(table[:, column]), column
        weights[pair] = weights.get(pair, 0) + term.weight
    total, matches = sum(weights.values()), []
    for pair in sorted(weights, key=lambda pair: len(ours) if pair[0] is None else pair[0]):
        a = None if pair[0] is None else ours[pair[0]]
        b = None if pair[1] is None else theirs[pair[1]]
        similarity, path = (float(table[pair]), _path(graph, a, b)) if a and b else (0.0, None)
        words = a.word if a else None, b.word if b else None
        matches.append(Match(*words, similarity, weights[pair] / total, path))
    columns = [term.word for term in ours], [term.word for term in theirs]
    return Alignment(
        score(table, ours, theirs), matches, *columns, reader.kept, **reader.lookup.report()
    )


def _best(similarities: Array) -> int | None:
    return int(similarities.argmax()) if similarities.any() else None


def _path(graph: "Graph", a: Term, b: Term) -> list[str | None] | None:
    if a.position is None or b.position is None:
        return None
    return graph.path(graph.contents.words[a.position], graph.contents.words[b.position])
