"""Which of a word's neighbours recur from one sample of vectors to the next."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordpath import Graph, Result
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
    neighbours in one sample that another has too, and `mean_overlap` that of all the words of
    a kNN graph."""

    word: str
    samples: int
    overlap: float | None
    mean_overlap: float | None
    stable: list[Choice]
    unstable: list[Choice]


def stability(
    study: "Study", word: str, *, others: Iterable[Graph] = (), unknown: Unknown = "error"
) -> Stability:
    """The word's neighbours that all samples have, and those that only some have.

    The samples are those that a kNN graph was made from, unless `others` are given.

    Args:
        word: A word of the graph.
        others: Take this graph and these as the samples, each with the word's ten nearest.
        unknown: With "guess", the known word that its spelling suggests stands for a word.

    Examples:
        >>> knn = wordpath_analysis.induce([vectors, vectors], k=1)
        >>> [each.word for each in wordpath_analysis.Study(knn).stability("cat").stable]
        ['dog']
    """
    graph, lookup = study.graph, Lookup(study.graph, unknown)
    word, graphs = lookup.word(word), [graph, *others]
    if len(graphs) > 1:
        samples, mean_overlap = len(graphs), None
        chosen = Counter(near.word for each in graphs for near in each.neighbors(word))
    else:
        samples = int(graph.info.get("samples", 1))
        arcs, times, mean_overlap = _choices(study, samples)
        own = np.flatnonzero(arcs.choosers == graph.index(word))
        own = own[np.argsort(arcs.lengths[own], kind="stable")]
        chosen = Counter({graph.words[arcs.chosen[arc]]: int(times[arc]) for arc in own})
    # The most often chosen come first, and of those the nearest.
    found = [Choice(other, count / samples) for other, count in chosen.most_common()]
    stable = [choice for choice in found if choice.share == 1]
    overlap, unstable = _overlap(np.array([*chosen.values()]), samples), found[len(stable) :]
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
