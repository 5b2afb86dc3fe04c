"""A word's senses: the groups that its neighbours fall into once the word is taken away.

"rat" and "cursor" are both near "mouse", but with that word gone they are no closer than chance.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._numeric.compiled import Array
from wordpath._paths import bounded, dijkstra
from wordpath._query import evidence
from wordpath._query.result import Result

if TYPE_CHECKING:
    from wordpath.graph import Graph

# These were chosen on the development half of benchmarks/senses.py.
_NEIGHBOURS, _SEARCHED, _MOST_EDGES = 50, 600, 40
# Rarer words are often near only by their spelling, and tell a reader little.
_FAMILIAR_WORDS = 25_000
# Distances here are in units of the distance of chance.
_APART, _CLEARLY_APART, _FARTHEST = 1.0, 1.08, 1.2
_FEWEST_WORDS, _SHORTEST_PART = 3, 3
_EVIDENCE_WORDS = 3


@dataclass(frozen=True)
class Sense:
    """A group of a word's neighbours that are near each other even without the word.

    Attributes:
        words: The neighbours, nearest to the word first.
        share: The part of all the senses' neighbours that are in this one.
        evidence: The commonest evidence for the edges among them, if the graph has any.
    """

    words: list[str]
    share: float
    evidence: list[str]


@dataclass(frozen=True)
class Senses(Result):
    """The nearest sense first."""

    senses: list[Sense]

    def plain(self) -> list[Sense]:
        return self.senses


def senses(graph: "Graph", word: str, *, unknown: Unknown = "error") -> Senses:
    """The word's neighbours, in a group for each of its senses. The nearest group is first.

    Args:
        word: The word.
        unknown: "error", "guess", or "skip", which gives no senses.

    Examples:
        >>> [animal] = [sense for sense in g.senses("mouse") if "rat" in sense.words]
        >>> "rodents" in animal.words, "keyboard" in animal.words
        (True, False)
    """
    lookup = Lookup(graph, unknown)
    if (place := lookup.place(word)) is None:
        return Senses([], **lookup.report())
    name = lookup.stand_in(place)
    near, own = _neighbours(graph, graph._vocabulary.index(name))
    groups = [
        [graph.contents.words[near[at]] for at in group]
        for group in _without_strays(_groups(_distances_without(graph, near, own)))
    ]
    total = sum(map(len, groups))
    found = [Sense(words, len(words) / total, _evidence(graph, name, words)) for words in groups]
    return Senses(found, **lookup.report())


def changes_sense(graph: "Graph", before: str, forms: list[str], after: str) -> bool:
    """Whether a path that passes these forms of a word comes in by one sense and leaves by
    another."""
    for end, form in ((before, forms[0]), (after, forms[-1])):
        if _is_built_on(graph, end, form) or _is_built_on(graph, form, end):
            return False
    first, last, *stop = map(graph._vocabulary.index, [before, after, *forms])
    near, own = _neighbours(graph, max(stop, key=lambda at: graph.contents.counts[at]))
    near = list(dict.fromkeys([first, last, *(at for at in near if at not in stop)]))
    apart = _distances_without(graph, near, {*own, *stop} - {first, last})
    sides = [group for group in _without_strays(_groups(apart)) if 0 in group or 1 in group]
    # The two words may be near because one has both senses too. Their groups then tell.
    return len(sides) == 2 and bool(
        max(apart[0, 1], apart[np.ix_(*sides)].mean()) >= _CLEARLY_APART
    )


def _neighbours(graph: "Graph", word: int) -> tuple[list[int], set[int]]:
    """Its neighbours, nearest first, and the vertices that would join its senses as it does."""
    words, counts = graph.contents.words, graph.contents.counts
    starts, heads, weights = graph._adjacency
    nearest = dijkstra.nearest(graph._adjacency, word, _SEARCHED)[0].tolist()
    # A rare sense may hang on one long edge, beyond all the nearest words.
    arcs = slice(starts[word], starts[word + 1])
    joined = heads[arcs][np.argsort(weights[arcs], kind="stable")].tolist()
    own = {word, *range(len(words), graph.contents.vertices)}  # The zero node is near all words.
    least = min(_familiar_count(counts), counts[word] // 2)

    def choose(candidates: list[int], most: int) -> list[int]:
        chosen: list[int] = []
        for at in candidates:
            if at in own or _is_built_on(graph, words[at], words[word]):
                own.add(at)
            elif counts[at] >= least:
                chosen.append(at)
            if len(chosen) == most:
                break
        return chosen

    near = choose(nearest, _NEIGHBOURS)
    farther = [at for at in choose(joined, _MOST_EDGES) if at not in near]
    return near + sorted(farther, key=lambda at: graph.distance(words[word], words[at])), own


def _familiar_count(counts: Array) -> int:
    if len(counts) <= _FAMILIAR_WORDS:
        return 0
    return int(np.partition(counts, -_FAMILIAR_WORDS)[-_FAMILIAR_WORDS])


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


def _without_strays(groups: list[list[int]]) -> list[list[int]]:
    return [group for group in groups if len(group) >= _FEWEST_WORDS] or groups


def _evidence(graph: "Graph", word: str, neighbours: list[str]) -> list[str]:
    if graph.context_table is None:
        return []
    edges = graph.subgraph(neighbours).edges
    found = Counter(
        context
        for edge in edges
        for context in evidence.shared_contexts(graph, str(edge.a), str(edge.b))
        if not graph._forms.are_forms(word, context)
    )
    return [context for context, _ in found.most_common(_EVIDENCE_WORDS)]
