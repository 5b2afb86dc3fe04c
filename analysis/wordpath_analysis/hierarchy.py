"""How well hop counts from a root noun agree with depth in WordNet (GraphGlove, section 5.2)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.stats import spearmanr

from wordpath import ArgumentError, Graph, WordpathError
from wordpath.compiled import Array
from wordpath_analysis.labels import DEPTH_ARRAY, DOWNLOAD_COMMAND, NOT_A_NOUN

_EXAMPLES = 10


class NotAnnotatedError(WordpathError):
    """The graph carries no WordNet depths."""


@dataclass(frozen=True)
class Level:
    """The nouns that are `level` hops from the root. A last level that is not `reached` holds
    those with no path from it."""

    level: int
    size: int
    reached: bool
    mean_wordnet_level: float
    examples: list[str]


@dataclass(frozen=True)
class Placement:
    """`chain` runs from the root to the word over nouns, or is None where nothing does."""

    word: str
    level: int
    wordnet_level: int
    chain: list[str] | None


@dataclass(frozen=True)
class Hierarchy:
    """A correlation is None where one side does not vary."""

    root: str
    nouns: int
    word_correlation: float | None
    level_correlation: float | None
    levels: list[Level]
    word: Placement | None


class Nouns:
    """The subgraph of the words that WordNet knows as nouns."""

    def __init__(self, graph: Graph, weights: csr_array) -> None:
        depths = graph.contents.word_arrays.get(DEPTH_ARRAY)
        if depths is None:
            raise NotAnnotatedError(
                f"This graph has no WordNet annotations. Run `{DOWNLOAD_COMMAND}` and "
                "`wordpath annotate GRAPH.wpg`, then serve or publish the file again."
            )
        self._graph = graph
        self._members = np.flatnonzero(depths != NOT_A_NOUN)
        self._depths = depths[self._members]
        self._edges = weights[self._members][:, self._members].astype(np.float64)

    def hierarchy(self, root: str, word: str | None = None) -> Hierarchy:
        top = self._position(root)
        hops, parents = dijkstra(
            self._edges, indices=top, unweighted=True, return_predecessors=True
        )
        reached = np.isfinite(hops)
        levels = np.where(reached, hops, hops[reached].max() + 1).astype(np.int64)
        depths = np.unique(self._depths)
        mean_levels = np.array([levels[self._depths == depth].mean() for depth in depths])
        return Hierarchy(
            root=self._name(top),
            nouns=len(levels),
            word_correlation=_rank_correlation(self._depths, levels),
            level_correlation=_rank_correlation(depths, mean_levels),
            levels=[self._level(level, levels, reached) for level in range(levels.max() + 1)],
            word=None if word is None else self._place(word, levels, reached, parents),
        )

    def _level(self, level: int, levels: Array, reached: Array) -> Level:
        nouns = np.flatnonzero(levels == level)
        examples = [self._name(noun) for noun in nouns[:_EXAMPLES]]
        depth = float(self._depths[nouns].mean())
        return Level(level, len(nouns), bool(reached[nouns[0]]), depth, examples)

    def _place(self, word: str, levels: Array, reached: Array, parents: Array) -> Placement:
        noun = self._position(word)
        upwards = [noun]
        while parents[upwards[-1]] >= 0:
            upwards.append(parents[upwards[-1]])
        chain = [self._name(link) for link in reversed(upwards)] if reached[noun] else None
        return Placement(self._name(noun), int(levels[noun]), int(self._depths[noun]), chain)

    def _position(self, word: str) -> int:
        found = np.flatnonzero(self._members == self._graph.index(word))
        if not len(found):
            raise ArgumentError(f"{word!r} is not a noun in WordNet, so it is in no hierarchy.")
        return int(found[0])

    def _name(self, noun: int) -> str:
        return self._graph.contents.words[int(self._members[noun])]


def _rank_correlation(a: Array, b: Array) -> float | None:
    return float(spearmanr(a, b).statistic) if np.ptp(a) and np.ptp(b) else None
