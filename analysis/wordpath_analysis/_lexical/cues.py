"""Signs, in a graph's edges and words, that one word is a kind of another.

A broader word has many edges, and random walks from its kinds keep coming back to it. A
word and its plural count as one throughout.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array, diags_array

from wordpath import Graph
from wordpath.internal.arrays import Array, is_foreign
from wordpath_analysis._lexical.word_kinds import has_part
from wordpath_analysis._memoize import memoize
from wordpath_analysis._structure.word_graph import strength_matrix, weights_of

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

# Each cue's name, with one value for each candidate for the broader word.
CueTable = dict[str, Array]

_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"))
_SHORTEST_SINGULAR = 3
# "species" is not the plural of the far rarer "specie".
_MOST_PLURALS_TO_A_SINGULAR = 20
# Added to a walk's chances, so that their logarithms stay finite.
_LEAST_CHANCE = 1e-5
# Up to this distance, a broader word is no less likely for being farther: synonyms lie nearest.
_RELATED = 2.5


class Cues:
    """`singular` holds the position of each word's singular, which may be its own."""

    def __init__(self, graph: Graph, weights: csr_array) -> None:
        words = graph.contents.words
        self.singular = _singulars(
            {word: at for at, word in enumerate(words)}, graph.contents.counts
        )
        strengths = strength_matrix(weights, graph.contents.step)
        self._steps = csr_array(diags_array(1 / strengths.sum(axis=1).clip(1e-300)) @ strengths)
        degrees = np.diff(weights.indptr)
        edges = np.log((1 + self._pooled(degrees)) / (1 + degrees.mean()))
        is_english = not is_foreign(graph)
        is_name = has_part(graph, "proper noun", "other") & is_english
        self.is_grammar = has_part(graph, "function word", "preposition") & is_english
        self._traits = {
            "edges": edges,
            "neighbours' edges": self._steps @ edges,
            "names around": self._steps @ is_name,
            "letters": np.log([len(word) for word in words]),
        }

    def between(self, word: int, others: Array, distances: Array) -> CueTable:
        """For "the word is a kind of each of the others", which lie at those distances."""
        word, others = self.singular[word], self.singular[others]
        cues = {
            "distance": distances,
            "distance beyond related": (distances - _RELATED).clip(0),
            "long walk": np.log(self._pooled(self._walk(word))[others] + _LEAST_CHANCE),
        }
        for name, values in self._traits.items():
            cues[f"broader: {name}"] = values[others]
            cues[f"narrower: {name}"] = np.full(len(others), values[word])
        return cues

    def _walk(self, word: int) -> Array:
        """Where a random walk from the word's forms is after three steps."""
        forms = self._steps[np.flatnonzero(self.singular == word)]
        start = csr_array(np.full((1, forms.shape[0]), 1 / max(forms.shape[0], 1)))
        chances: Array = (start @ forms @ self._steps @ self._steps).toarray()[0]
        return chances

    def _pooled(self, values: Array) -> Array:
        return np.bincount(self.singular, values, len(values))[self.singular]


@memoize
def cues_of(study: "Study") -> Cues:
    return Cues(study.graph, weights_of(study))


def weighted_sum(cues: CueTable, weights: Mapping[str, float]) -> Array:
    total: Array = np.sum([weight * cues[name] for name, weight in weights.items()], axis=0)
    return total


def _singulars(positions: Mapping[str, int], counts: Array) -> Array:
    singular = np.arange(len(positions))
    for word, at in positions.items():
        if not word.endswith("s") or word.endswith("ss"):
            continue
        for ending, instead in _PLURAL_ENDINGS:
            form = word.removesuffix(ending) + instead
            found = positions.get(form) if word.endswith(ending) else None
            if found is None or len(form) < _SHORTEST_SINGULAR:
                continue
            if counts[at] / _MOST_PLURALS_TO_A_SINGULAR <= counts[found]:
                singular[at] = singular[found]
                break
    return singular
