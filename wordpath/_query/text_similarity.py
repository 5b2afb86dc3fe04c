"""How alike texts are."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordpath._query.arguments import OtherName, Text, either_count
from wordpath._query.result import Result
from wordpath._texts import scoring
from wordpath._texts.terms import Reader, UnknownInText
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph


@dataclass(frozen=True)
class TextSimilarity(Result):
    """From 0 to 1. The words in `unknown` were compared by their spelling alone."""

    similarity: float
    unknown: list[str]

    def plain(self) -> float:
        return self.similarity


@dataclass(frozen=True)
class TextSimilarities(Result):
    """One for each pair. The words in `unknown` were compared by their spelling alone."""

    similarities: list[float]
    unknown: list[str]


@dataclass(frozen=True)
class RankedText:
    """One of several texts that were compared with a query.

    Attributes:
        index: Its position among the texts that were given.
        text: The text.
        similarity: Its `text_similarity` to the query.
    """

    index: int
    text: str
    similarity: float


@dataclass(frozen=True)
class RankedTexts(Result):
    """The most similar first. The words in `unknown` were compared by their spelling alone."""

    texts: list[RankedText]
    unknown: list[str]

    def plain(self) -> list[RankedText]:
        return self.texts


def text_similarity(
    graph: "Graph", first: Text, second: Text, *, unknown: UnknownInText = "keep"
) -> TextSimilarity:
    """How alike two texts are: 1 if they are the same, and 0 if no words are near.

    Args:
        first: A sentence or a document.
        second: Another one.
        unknown: "keep" compares an unknown word by its spelling, "guess" first tries to place
            it in the graph, "skip" leaves it out, and "error" refuses it.

    Examples:
        >>> text = "the doctor is in the hospital"
        >>> near = g.text_similarity(text, "physician at a clinic")
        >>> near > g.text_similarity(text, "the banana is in the volcano")
        True
    """
    reader = Reader(graph, unknown)
    similarity = scoring.text_similarity(reader, first, second)
    return TextSimilarity(similarity, reader.kept, **reader.lookup.report())


def text_similarities(
    graph: "Graph", pairs: Iterable[Sequence[Text]], *, unknown: UnknownInText = "keep"
) -> TextSimilarities:
    """The similarity of each pair of texts.

    Args:
        pairs: Two texts each.
        unknown: "keep" compares an unknown word by its spelling, "guess" first tries to place
            it in the graph, "skip" leaves it out, and "error" refuses it.
    """
    reader = Reader(graph, unknown)
    found = [scoring.text_similarity(reader, first, second) for first, second in pairs]
    return TextSimilarities(found, reader.kept, **reader.lookup.report())


def rank_texts(
    graph: "Graph",
    query: Text,
    texts: Iterable[Text],
    topn: int | None = None,
    *,
    k: OtherName = None,
    unknown: UnknownInText = "keep",
) -> RankedTexts:
    """Texts by their `text_similarity` to a query, the most similar first. They share searches.

    Args:
        query: The text to compare the others with.
        texts: The texts to rank.
        topn: How many, at most; by default all.
        k: Another name for `topn`.
        unknown: "keep" compares an unknown word by its spelling, "guess" first tries to place
            it in the graph, "skip" leaves it out, and "error" refuses it.

    Examples:
        >>> g.rank_texts("a doctor", ["a volcano", "a physician"])[0].text
        'a physician'
    """
    topn, reader = either_count(topn, k), Reader(graph, unknown)
    if isinstance(texts, str) or getattr(texts, "ndim", 1) != 1:
        raise ArgumentError("Give a list of texts, or one column of a data frame.")
    given = list(texts)
    scores = scoring.similarities_to(reader, query, given)
    order = sorted(range(len(given)), key=lambda at: -scores[at])
    ranked = [RankedText(at, given[at], scores[at]) for at in order[:topn]]
    return RankedTexts(ranked, reader.kept, **reader.lookup.report())
