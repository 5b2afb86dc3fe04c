"""Where words stand between two poles."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._numeric.compiled import Array
from wordpath._query.arguments import listed
from wordpath._query.result import Result, Unbounded
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph

# As in `most_similar`, so that one near word does not speak for its whole pole.
_POWER = 0.3
# A word is compared with so many commoner words, and with as many rarer ones.
_PEERS = 500
_CONFIDENCE = 0.95


@dataclass(frozen=True)
class Leaning:
    """A word's place between two poles.

    Attributes:
        word: The word, as the graph spells it.
        score: How far it leans to the positive pole, in standard deviations of the words that are
            about as frequent. It is NaN if no path joins it to a pole.
        low: The lower end of a 95% interval, for the choice of the poles' words. It is −inf if a
            pole has only one.
        high: The upper end, or inf.
    """

    word: str
    score: Unbounded
    low: Unbounded
    high: Unbounded


@dataclass(frozen=True)
class Axis(Result):
    """From the positive pole to the negative one."""

    words: list[Leaning]

    def plain(self) -> list[Leaning]:
        return self.words


def axis(
    graph: "Graph",
    positive: Iterable[str],
    negative: Iterable[str],
    words: Iterable[str],
    *,
    unknown: Unknown = "error",
) -> Axis:
    """Place words between two poles, each against the words that are about as frequent as it is.

    Args:
        positive: The words of one pole. The more there are, the narrower the intervals.
        negative: The words of the other pole.
        words: The words to place.
        unknown: "error", "guess", or "skip", which leaves an unknown word out.

    Examples:
        >>> [each.word for each in g.axis(["hot", "warm"], ["cold", "cool"], ["ice", "fire"])]
        ['fire', 'ice']
    """
    lookup = Lookup(graph, unknown)
    ours, theirs, placed = (
        list(dict.fromkeys(map(graph.index, lookup.words(listed(given)))))
        for given in (positive, negative, words)
    )
    names, counts = graph.contents.words, graph.contents.counts
    if not (ours and theirs):
        raise ArgumentError("Each pole needs a word that the graph knows.")
    if both := set(ours) & set(theirs):
        raise ArgumentError(f"{names[min(both)]!r} is in both poles.")
    table = np.exp(-_POWER * graph._rows.measure(np.array(ours + theirs), np.arange(len(graph))))
    # Without counts, the order of the words is all that is known of their frequency.
    frequency = counts if counts.any() else -np.arange(len(graph))
    is_joined = table.max(axis=0) > 0
    joined = np.flatnonzero(is_joined)
    joined = joined[np.argsort(frequency[joined], kind="stable")]
    rising, found, lost = frequency[joined], [], []
    for word in placed:
        if is_joined[word]:
            peers = table[:, joined[_peers(rising, frequency[word])]]
            found.append(Leaning(names[word], *_leaning(table[:, word], peers, len(ours))))
        else:
            lost.append(Leaning(names[word], math.nan, math.nan, math.nan))
    return Axis(sorted(found, key=lambda each: -each.score) + lost, **lookup.report())


def _peers(rising: Array, frequency: int) -> slice:
    """All the words of this frequency, and `_PEERS` on either side."""
    first, stop = rising.searchsorted(frequency), rising.searchsorted(frequency, "right")
    return slice(max(first - _PEERS, 0), stop + _PEERS)


def _leaning(own: Array, peers: Array, split: int) -> tuple[float, float, float]:
    """own: (pole words,). peers: (pole words, peers). The first `split` are the positive ones.

    The interval is Welch's, with each pole's words as a sample of those that could stand for it.
    """
    from scipy.special import stdtrit  # Few queries need it.

    spread = (peers[:split].mean(axis=0) - peers[split:].mean(axis=0)).std() or 1
    poles = np.split((own - peers.mean(axis=1)) / spread, [split])
    score, sizes = float(poles[0].mean() - poles[1].mean()), np.array([*map(len, poles)])
    if sizes.min() == 1:
        return score, -math.inf, math.inf
    variances = np.array([pole.var(ddof=1) for pole in poles]) / sizes
    if not variances.any():
        return score, score, score
    freedom = 1 / np.sum((variances / variances.sum()) ** 2 / (sizes - 1))
    margin = float(stdtrit(freedom, (1 + _CONFIDENCE) / 2) * math.sqrt(variances.sum()))
    return score, score - margin, score + margin
