"""A chain of ever broader nouns, from the graph alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import expit, log_softmax

from wordpath import ArgumentError, Result
from wordpath.internal.arrays import POS_ARRAY, Array, is_foreign
from wordpath.internal.paths import nearest
from wordpath.internal.queries import Lookup, Unknown
from wordpath_analysis._lexical.cues import Cues, CueTable, cues_of, weighted_sum
from wordpath_analysis._lexical.labels import SENSES_ARRAY
from wordpath_analysis._lexical.word_kinds import has_part
from wordpath_analysis._memoize import memoize

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

# `benchmarks/hypernyms.py --fit` fits these, and the two tuples below.
WEIGHTS = {
    "distance": -1.2,
    "short walk": 0.24,
    "long walk": 0.31,
    "walk to its phrases": 0.38,
    "much commoner": -0.53,
    "ends in it": 1.41,
    "same ending": 0.58,
    "same start": -0.7,
    "broader: edges": 0.89,
    "broader: neighbours' edges": 0.95,
    "broader: rarity": -0.78,
    "broader: names around": -4.57,
    "broader: plural share": 1.2,
    "broader: letters": 1.22,
    "broader: is a phrase": 1.48,
    "broader: phrases ending in it": 0.14,
}
# The log-odds that a step is right, as weights of the signs that `ChainFinder.climb` gives.
FIRST_STEP = (-0.14, 0.18, 0.86)
LATER_STEP = (-0.35, 0.25, 0.4, 0.5, 1.0)
LEAST_CONFIDENCE = 0.2
MOST_STEPS = 4
_NEAREST = 1000
# A broader word may be rarer, as "mammal" is than "dog", but its rank is within this factor.
_MOST_RARER = 3
# It may have fewer edges too, but at least half as many.
_FEWER_EDGES = np.log(2)


@dataclass(frozen=True)
class BroaderStep:
    """`confidence` runs from 0 to 1, and `path` is the shortest from the word before."""

    word: str
    confidence: float
    path: list[str | None]


@dataclass(frozen=True)
class BroaderWords(Result):
    """The narrowest step comes first. There is none if the graph is unsure of the first."""

    word: str
    steps: list[BroaderStep]


def broader(study: "Study", word: str, *, unknown: Unknown = "error") -> BroaderWords:
    """A chain of ever broader nouns, from the graph alone. It ends where the graph is unsure.

    Args:
        word: A noun.
        unknown: With "guess", the known word that its spelling suggests stands for a word.

    Examples:
        >>> study.broader("violin").steps[0].word
        'instrument'
    """
    lookup = Lookup(study.graph, unknown)
    word = lookup.word(word)
    return replace(_finder(study).chain(word), **lookup.report())


@memoize
def _finder(study: "Study") -> "ChainFinder":
    return ChainFinder(cues_of(study))


class ChainFinder:
    def __init__(self, cues: Cues) -> None:
        self._cues, self._graph = cues, cues.graph
        arrays = self._graph.contents.word_arrays
        is_tagged = POS_ARRAY in arrays and not is_foreign(self._graph)
        self.is_noun = has_part(self._graph, "noun") | (not is_tagged)
        self._may_start = np.ones(len(self._graph), bool)
        if is_tagged and SENSES_ARRAY in arrays:
            is_mostly_noun = has_part(self._graph, "noun", "proper noun", "other")
            self._may_start = is_mostly_noun | (arrays[SENSES_ARRAY] > 0)

    def chain(self, word: str) -> BroaderWords:
        graph, words = self._graph, self._graph.contents.words
        start = graph.index(word)
        if not self._may_start[start]:
            raise ArgumentError(f"{word!r} is not used as a noun, so it has no broader nouns.")
        steps: list[BroaderStep] = []
        narrower = start
        for parent, signs in islice(self.climb(start), MOST_STEPS):
            confidence = float(expit(signs @ (LATER_STEP if steps else FIRST_STEP)))
            if confidence < LEAST_CONFIDENCE:
                break
            path = graph.path(words[narrower], words[parent]) or []
            steps.append(BroaderStep(words[parent], confidence, path))
            narrower = parent
        return BroaderWords(words[start], steps)

    def climb(self, start: int) -> Iterator[tuple[int, Array]]:
        """Each next word of a chain, however unsure, with the signs for its confidence."""
        found, cues = self.candidates(start)
        if not len(found):
            return
        scores, edges = weighted_sum(cues, WEIGHTS), cues["broader: edges"]
        shares, best = log_softmax(scores), int(scores.argmax())
        yield int(found[best]), np.array([1, scores[best], shares[best]])
        is_left = edges > edges[best] - _FEWER_EDGES
        while True:
            # A later word must suit the first too, or the chain would drift: dog, animal, food.
            is_left[best] = False
            above, cues = self.candidates(int(found[best]))
            _, ours, theirs = np.intersect1d(found, above, return_indices=True)
            ours, theirs = ours[is_left[ours]], theirs[is_left[ours]]
            if not len(ours):
                return
            onward = log_softmax(weighted_sum(cues, WEIGHTS))[theirs]
            choice = int((shares[ours] + onward).argmax())
            before, best = best, int(ours[choice])
            gain = edges[best] - edges[before]
            signs = np.array([1, shares[best], onward[choice], shares[before], gain])
            yield int(found[best]), signs
            is_left &= edges > edges[best] - _FEWER_EDGES

    def candidates(self, word: int) -> tuple[Array, CueTable]:
        """The nouns near a word, in the singular."""
        graph, singular, rarity = self._graph, self._cues.singular, self._cues.rarity
        vertices, steps, _ = nearest(graph.adjacency, word, _NEAREST)
        is_word = vertices < len(graph)
        # A singular lies at the distance of its nearest form.
        found, first = np.unique(singular[vertices[is_word]], return_index=True)
        distances = steps[is_word][first] * graph.contents.step
        kept = self.is_noun[found] & (found != singular[word])
        kept &= rarity[found] < rarity[word] + np.log(_MOST_RARER)
        return found[kept], self._cues.between(word, found[kept], distances[kept])
