"""The queries for analogies. `analogy.py` scores their answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._numeric.compiled import Array
from wordpath._query.analogy import AnalogyMethod
from wordpath._query.arguments import Count, Default, OtherName, either_count
from wordpath._query.ranking import Answers, best, scored
from wordpath._query.result import Result
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph

# More analogies than this are quicker if they share their searches.
_FEW_QUESTIONS = 8


@dataclass(frozen=True)
class Analogies(Result):
    questions: list[Answers]

    def plain(self) -> list[list[tuple[str, float]]]:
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
) -> Answers:
    """a is to b as c is to what? The best words other than those three, with their scores.

    Args:
        a: This word…
        b: …is to this one…
        c: …as this one is to the answer.
        topn: How many answers, at most.
        k: Another name for `topn`.
        method: `quick` uses distances and spelling, and `distance` leaves spelling out.
            `correlation`, in Python only, is GraphGlove's method, and measures every pair of words.
        unknown: "error", "guess", or "skip", which gives no answers.

    Examples:
        >>> g.analogy("man", "king", "woman")[0][0]
        'queen'
    """
    found = analogies(graph, [(a, b, c)], topn, k=k, method=method, unknown=unknown)
    return Answers(found.questions[0].answers, **found.report())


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
    if 0 < len(whole) <= _FEW_QUESTIONS:
        rows: Iterator[Array] = (graph.analogist.leading_scores(q, method, topn) for q in whole)
    else:
        rows = graph.analogist.scores(whole, method)
    found = [best(next(rows), None, topn) if len(each) == 3 else [] for each in given]
    return Analogies([Answers(scored(graph, each)) for each in found], **lookup.report())
