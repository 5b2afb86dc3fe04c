"""Which of a word's neighbours recur from one sample of vectors to the next."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordpath import Result
from wordpath.internal.arrays import Array, KnnArcs, knn_arcs
from wordpath.internal.queries import Lookup, Unknown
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
    graph, lookup = study.graph, Lookup(study.graph, unknown)
    word, samples = lookup.word(word), int(graph.info.get("samples", 1))
    arcs, times, mean_overlap = _choices(study, samples)
    own = np.flatnonzero(arcs.choosers == graph.index(word))
    # The most often chosen come first, and of those the nearest.
    own = own[np.lexsort((arcs.lengths[own], -times[own]))]
    found = [Choice(graph.words[arcs.chosen[arc]], float(times[arc] / samples)) for arc in own]
    stable = [choice for choice in found if choice.share == 1]
    overlap, unstable = _overlap(times[own], samples), found[len(stable) :]
    return Stability(word, samples, overlap, mean_overlap, stable, unstable, **lookup.report())


@memoize
def _choices(study: "Study", samples: int) -> tuple[KnnArcs, Array, float | None]:
    """The arcs, how many samples have each, and the overlap of all words."""
    arcs = knn_arcs(study.graph)
    times = np.rint(arcs.shares.astype(float) * samples)
    return arcs, times, _overlap(times, samples)


def _overlap(times: Array, samples: int) -> float | None:
    chances = times.sum() * (samples - 1)
    return float(times @ (times - 1) / chances) if chances else None
