"""The queries for analogies. `analogy.py` scores their answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._numeric.compiled import Array
from wordpath._query.analogy import AnalogyMethod
from wordpath._query.arguments import Count, Default, OtherName, either_count
from wordpath._query.hints import Hints
from wordpath._query.ranking import Answers, best, scored
from wordpath._query.result import Result
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph


Doubt = Literal["narrow", "repeats"]
# The least lead over the runner-up that leaves no doubt. docs/measurements.md shows how it fares.
_CLEAR_LEAD = 0.4


class AnalogyAnswers(list[tuple[str, float]]):
    """A list of `(word, score)`, the best first.

    Attributes:
        doubt: Why the first word is only a guess: `narrow` if it barely beats the next, `repeats`
            if it is a mere form of a given word, or else None.
    """

    doubt: Doubt | None = None

    def __repr__(self) -> str:
        return super().__repr__() + (f"  # doubt: {self.doubt}" if self.doubt else "")


@dataclass(frozen=True)
class Analogy(Answers):
    """Words with their scores, the best first.

    Attributes:
        doubt: Why the first word is only a guess: `narrow` if it barely beats the next, `repeats`
            if it is a mere form of a given word, or else null.
    """

    doubt: Doubt | None

    def plain(self) -> AnalogyAnswers:
        pairs = AnalogyAnswers(super().plain())
        pairs.doubt = self.doubt
        return pairs


@dataclass(frozen=True)
class Analogies(Result):
    questions: list[Analogy]

    def plain(self) -> list[AnalogyAnswers]:
        return [answers.plain() for answers in self.questions]


def analogy(
    graph: "Graph",
    a: str,
    b: str,
    c: str,
    topn: Count = Default(5),
    *,
    k: OtherName = None,
    method: AnalogyMethod = "quick",
    unknown: Unknown = "error",
) -> Analogy:
    """a is to b as c is to what? The best words other than those three, with their scores.

    The result's `doubt` says when the first word is only a guess.

    Args:
        a: This word…
        b: …is to this one…
        c: …as this one is to the answer.
        topn: How many answers, at most.
        k: Another name for `topn`.
        method: `distance` uses only the edges' lengths, and `quick` adds spelling and relations.
            `correlation`, in Python only, is GraphGlove's method, and measures every pair of words.
        unknown: "error", "guess", or "skip", which gives no answers.

    Examples:
        >>> g.analogy("man", "king", "woman")[0][0]
        'queen'
    """
    found = analogies(graph, [(a, b, c)], topn, k=k, method=method, unknown=unknown)
    return replace(found.questions[0], **found.report())


def analogies(
    graph: "Graph",
    questions: Iterable[Sequence[str]],
    topn: Count = Default(5),
    *,
    k: OtherName = None,
    method: AnalogyMethod = "quick",
    unknown: Unknown = "error",
) -> Analogies:
    """`analogy` for many questions at once, which share their searches.

    Args:
        questions: An `(a, b, c)` for each.
        topn: How many answers to each, at most.
        k: Another name for `topn`.
        method: As for `analogy`.
        unknown: "error", "guess", or "skip", which gives that question no answers.

    Examples:
        >>> questions = [("man", "king", "woman"), ("big", "bigger", "small")]
        >>> [answers[0][0] for answers in g.analogies(questions)]
        ['queen', 'smaller']
    """
    topn, lookup, given = either_count(topn, k), Lookup(graph, unknown), []
    for question in questions:
        if isinstance(question, str) or len(question) != 3:
            raise ArgumentError(f"A question is three words, not {question!r}.")
        given.append([graph.index(lookup.stand_in(place)) for place in lookup.places(question)])
    whole = np.array([each for each in given if len(each) == 3])
    rows = graph.analogist.scores(whole, method)
    found = [
        _judged(graph, each, next(rows), topn) if len(each) == 3 else Analogy([], None)
        for each in given
    ]
    return Analogies(found, **lookup.report())


def _judged(graph: "Graph", given: list[int], scores: Array, topn: int) -> Analogy:
    found = best(scores, None, max(topn, 2))
    doubt: Doubt | None = None
    if found and Hints(graph).repeats(found[0].vertex, *given):
        doubt = "repeats"
    elif len(found) > 1 and found[0].score - found[1].score < _CLEAR_LEAD:
        doubt = "narrow"
    return Analogy(scored(graph, found[:topn]), doubt)
