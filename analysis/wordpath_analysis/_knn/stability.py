"""Which of a word's neighbours recur from one sample of vectors to the next."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from wordpath import Graph
from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._numeric.compiled import Array
from wordpath._query.knn_arcs import knn_arcs
from wordpath._query.result import Result
from wordpath_analysis._memoize import memoize

if TYPE_CHECKING:
    from wordpath_analysis.study import Study


@dataclass(frozen=True)
class Choice:
    """A neighbour, and the share of the samples that have it."""

    word: str
    share: float


@dataclass(frozen=True)
class Stability(Result):
    """A neighbour is `stable` if every sample has it. `overlap` is the share of the word's
    neighbours in one sample that another has too, and `mean_overlap` that of all words."""

    word: str
    samples: int
    overlap: float | None
    mean_overlap: float | None
    stable: list[Choice]
    unstable: list[Choice]


def stability(study: "Study", word: str, *, unknown: Unknown = "error") -> Stability:
    """In a kNN graph, the word's neighbours that all samples have, and those that only some
    have.

    Args:
        word: A word of the graph.
        unknown: With "guess", the known word that its spelling suggests stands for a word.

    Examples:
        >>> knn = wordpath_analysis.induce([vectors, vectors], k=1)
        >>> [each.word for each in wordpath_analysis.Study(knn).stability("cat").stable]
        ['dog']
    """
    lookup = Lookup(study.graph, unknown)
    word = lookup.word(word)
    return replace(sample_overlap(study).of(word), **lookup.report())


@memoize
def sample_overlap(study: "Study") -> "SampleOverlap":
    return SampleOverlap(study.graph)


class SampleOverlap:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._arcs = graph, knn_arcs(graph)
        self.samples = int(graph.info.get("samples", 1))
        self._times = np.rint(self._arcs.shares.astype(float) * self.samples)
        self.mean = self._overlap(np.arange(len(self._times)))

    def of(self, word: str) -> Stability:
        """The most often chosen come first, and of those the nearest."""
        position, words = self._graph.index(word), self._graph.words
        own = np.flatnonzero(self._arcs.choosers == position)
        own = own[np.lexsort((self._arcs.lengths[own], -self._times[own]))]
        found = [
            Choice(words[self._arcs.chosen[arc]], float(self._times[arc] / self.samples))
            for arc in own
        ]
        return Stability(
            words[position],
            self.samples,
            self._overlap(own),
            self.mean,
            [choice for choice in found if choice.share == 1],
            [choice for choice in found if choice.share < 1],
        )

    def _overlap(self, arcs: Array) -> float | None:
        times = self._times[arcs]
        chances = times.sum() * (self.samples - 1)
        return float(times @ (times - 1) / chances) if chances else None
