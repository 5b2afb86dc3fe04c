"""What spelling and named relations say of an analogy. The method `distance` uses neither.

"a is to b as c is to x" also says "a is to c as b is to x", so each hint is read both ways.
"""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from wordpath._numeric.compiled import Array
from wordpath._paths import dijkstra
from wordpath._query.links import links

if TYPE_CHECKING:
    from wordpath.graph import Graph

_RELATION_BONUS = 1.0
_VAGUE = ("related", "sibling")
# A word's forms are looked for among so many of its nearest words.
_NEAREST = 40


class Hints:
    def __init__(self, graph: "Graph") -> None:
        self._graph, self._words = graph, graph.contents.words
        self._forms_of = cache(self._near_forms)

    def apply(self, scores: Array, a: int, b: int, c: int) -> None:
        """Raise the scores of the hinted words, and rule out those that only repeat a given one."""
        for second, third in ((b, c), (c, b)):
            relatives, bonuses = self._spelt_alike(a, second, third)
            scores[relatives] += bonuses
            scores[self._related_alike(a, second, third)] += _RELATION_BONUS
        for word in self._unchanging(a, b, c):
            scores[self._forms_of(word)] = -np.inf

    def repeats(self, answer: int, a: int, b: int, c: int) -> bool:
        """True for "bees" in cow : milk :: bee, and not in cow : cows :: bee."""
        return any(self._are_forms(answer, word) for word in self._unchanging(a, b, c))

    def _unchanging(self, a: int, b: int, c: int) -> list[int]:
        """The given words whose forms the question does not ask for."""
        asked = [
            third
            for second, third in ((b, c), (c, b))
            if self._are_forms(a, second) or len(self._spelt_alike(a, second, third)[0])
        ]
        return [word for word in (a, b, c) if not any(self._are_forms(word, e) for e in asked)]

    def _spelt_alike(self, a: int, b: int, c: int) -> tuple[Array, Array]:
        return self._graph._spellings.bonuses(*(self._words[word] for word in (a, b, c)))

    def _related_alike(self, a: int, b: int, c: int) -> list[int]:
        """The words that are to c what b is to a, if an edge says what that is."""
        starts, heads, _ = self._graph.adjacency
        if not self._graph.reasons or b not in heads[starts[a] : starts[a + 1]]:
            return []
        if (relation := links(self._graph, a, [b])[0].relation) in _VAGUE:
            return []
        return [link.other for link in links(self._graph, c) if link.relation == relation]

    def _near_forms(self, word: int) -> list[int]:
        near = dijkstra.nearest(self._graph.adjacency, word, _NEAREST)[0].tolist()
        return [each for each in near if each < len(self._words) and self._are_forms(word, each)]

    def _are_forms(self, first: int, second: int) -> bool:
        return self._graph._forms.share_lemma(self._words[first], self._words[second])
