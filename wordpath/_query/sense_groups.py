"""Senses without a dictionary: the groups that a word's neighbours fall into once it is taken away.

"rat" and "cursor" are both near "mouse", but with that word gone they are no closer than chance.
"""

from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from wordpath._numeric.compiled import Array
from wordpath._paths import bounded, dijkstra
from wordpath._query.links import familiar_to

if TYPE_CHECKING:
    from wordpath.graph import Graph

_NEIGHBOURS, _SEARCHED, _MOST_EDGES = 50, 600, 40
# Distances here are in units of the distance of chance.
_APART, _FARTHEST = 1.0, 1.2
_FEWEST_WORDS, _SHORTEST_PART = 3, 3


def groups_of(graph: "Graph", word: int) -> list[list[int]]:
    """The nearest group first, and in each the nearest word."""
    near, own = _neighbours(graph, word)
    groups = _groups(_distances_without(graph, near, own))
    groups = [group for group in groups if len(group) >= _FEWEST_WORDS] or groups
    return [[near[at] for at in group] for group in groups]


def _neighbours(graph: "Graph", word: int) -> tuple[list[int], set[int]]:
    """Its neighbours, nearest first, and the vertices that would join its senses as it does."""
    words = graph.contents.words
    starts, heads, weights = graph._adjacency
    nearest = dijkstra.nearest(graph._adjacency, word, _SEARCHED)[0].tolist()
    # A rare sense may hang on one long edge, beyond all the nearest words.
    arcs = slice(starts[word], starts[word + 1])
    joined = heads[arcs][np.argsort(weights[arcs], kind="stable")].tolist()
    own = {word, *range(len(words), graph.contents.vertices)}  # The zero node is near all words.
    is_familiar = familiar_to(graph, word)

    def choose(candidates: list[int], most: int) -> list[int]:
        chosen: list[int] = []
        for at in candidates:
            if at in own or _is_built_on(graph, words[at], words[word]):
                own.add(at)
            elif is_familiar(at):
                chosen.append(at)
            if len(chosen) == most:
                break
        return chosen

    near = choose(nearest, _NEIGHBOURS)
    farther = [at for at in choose(joined, _MOST_EDGES) if at not in near]
    return near + sorted(farther, key=lambda at: graph.distance(words[word], words[at])), own


def _is_built_on(graph: "Graph", other: str, word: str) -> bool:
    """As "mice", "mousetrap" and "computer mouse" are on "mouse"."""
    holds_it = len(word) >= _SHORTEST_PART and word in other
    return holds_it or graph._forms.are_forms(word, other)


def _distances_without(graph: "Graph", words: list[int], avoided: set[int]) -> Array:
    limit, avoid = int(_FARTHEST * graph._reach), np.array([*avoided], np.int64)
    ends = np.array(words, np.int64)
    steps = bounded.distances_within(graph._adjacency, ends, ends, limit, avoid)
    apart: Array = np.minimum(steps / graph._reach, _FARTHEST)
    return apart


def _groups(apart: Array) -> list[list[int]]:
    """The rows of each group, and the groups, in order.

    Modularity finds the groups, but it parts even the neighbours of a word with one sense. So
    groups are then joined for as long as two are closer than chance on average.
    """
    import igraph  # Slow to import.

    if not len(apart):
        return []
    ends = np.argwhere(np.triu(apart < _APART, 1))
    strengths = (_APART - apart[ends[:, 0], ends[:, 1]]) ** 2
    # Unlike Leiden's, this method draws no random numbers.
    tree = igraph.Graph(len(apart), ends.tolist()).community_fastgreedy(strengths.tolist())
    groups = [list(group) for group in tree.as_clustering()]
    while len(groups) > 1:
        gap, a, b = min((apart[np.ix_(a, b)].mean(), a, b) for a, b in combinations(groups, 2))
        if gap >= _APART:
            break
        groups = [group for group in groups if group not in (a, b)] + [sorted(a + b)]
    return sorted(groups)
