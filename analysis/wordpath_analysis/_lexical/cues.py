"""Signs, in a graph's edges and words, that one word is a kind of another.

A broader word has many edges, and random walks from its kinds keep coming back to it. Phrases
end in it, as "oak tree" does in "tree". A word and its plural count as one throughout.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import scipy
from scipy.sparse import csr_array, diags_array

from wordpath import Graph
from wordpath.internal.arrays import Array, is_foreign
from wordpath_analysis._lexical.word_kinds import frequency_percentiles, has_part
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
# In the logarithm of a word's rank by frequency.
_MUCH_COMMONER = 2


class Cues:
    """`singular` holds the position of each word's singular, which may be its own."""

    def __init__(self, graph: Graph, weights: csr_array) -> None:
        self.graph, self._words = graph, graph.contents.words
        positions = {word: at for at, word in enumerate(self._words)}
        counts = graph.contents.counts.astype(float)
        self.singular = _singulars(positions, counts)
        self._heads = self._phrase_heads(positions)
        strengths = strength_matrix(weights, graph.contents.step)
        self._steps = csr_array(diags_array(1 / strengths.sum(axis=1).clip(1e-300)) @ strengths)
        self.rarity = self._rarity()
        degrees = np.diff(weights.indptr)
        edges = np.log((1 + self._pooled(degrees)) / (1 + degrees.mean()))
        is_english = not is_foreign(graph)
        is_name = has_part(graph, "proper noun", "other") & is_english
        self.is_grammar = has_part(graph, "function word", "preposition") & is_english
        self._traits = {
            "edges": edges,
            "neighbours' edges": self._steps @ edges,
            "rarity": self.rarity,
            "names around": self._steps @ is_name,
            "plural share": 1 - (counts + 1) / (self._pooled(counts) + 1),
            "letters": np.log([len(word) for word in self._words]),
            "is a phrase": np.array([" " in word for word in self._words], float),
            "phrases ending in it": np.log1p(self._by_head(np.ones(len(graph)))),
        }

    def between(self, word: int, others: Array, distances: Array) -> CueTable:
        """For "the word is a kind of each of the others", which lie at those distances."""
        word, others = self.singular[word], self.singular[others]
        near, far = self._walks(word)
        spelling, spellings = self._words[word], [self._words[at] for at in others]
        cues = {
            "distance": distances,
            "distance beyond related": (distances - _RELATED).clip(0),
            "short walk": np.log(self._pooled(near)[others] + 10 * _LEAST_CHANCE),
            "long walk": np.log(self._pooled(far)[others] + _LEAST_CHANCE),
            "walk to its phrases": np.log(self._by_head(near + far)[others] + 100 * _LEAST_CHANCE),
            "much commoner": (self.rarity[word] - self.rarity[others] - _MUCH_COMMONER).clip(0),
            "ends in it": np.array([spelling.endswith(other) for other in spellings]),
            # Kinds share endings, as "geologist" and "scientist" do. Derived words share starts.
            "same ending": np.array([spelling[-2:] == other[-2:] for other in spellings]),
            "same start": np.array([spelling[:4] == other[:4] for other in spellings]),
        }
        for name, values in self._traits.items():
            cues[f"broader: {name}"] = values[others]
            cues[f"narrower: {name}"] = np.full(len(others), values[word])
        return cues

    def _walks(self, word: int) -> tuple[Array, Array]:
        """Where a random walk from the word's forms is after two steps, and after three."""
        forms = self._steps[np.flatnonzero(self.singular == word)]
        start = csr_array(np.full((1, forms.shape[0]), 1 / max(forms.shape[0], 1)))
        near = start @ forms @ self._steps
        return near.toarray()[0], (near @ self._steps).toarray()[0]

    def _pooled(self, values: Array) -> Array:
        return np.bincount(self.singular, values, len(values))[self.singular]

    def _by_head(self, values: Array) -> Array:
        phrases, heads = self._heads
        return np.bincount(heads, values[phrases], len(values))

    def _phrase_heads(self, positions: Mapping[str, int]) -> tuple[Array, Array]:
        """The phrases whose last word is in the graph, and that word of each."""
        last = np.array([positions.get(word.rpartition(" ")[2], -1) for word in self._words])
        phrases = np.flatnonzero((last >= 0) & (last != np.arange(len(last))))
        return phrases, self.singular[last[phrases]]

    def _rarity(self) -> Array:
        """The logarithm of a word's rank by frequency, as a share of all words."""
        counts, percentiles = self.graph.contents.counts, frequency_percentiles(self.graph)
        if percentiles is None:
            return np.zeros(len(counts))
        commonness = self._pooled(counts) if counts.any() else percentiles
        rarity: Array = np.log(scipy.stats.rankdata(-commonness) / len(counts))
        return rarity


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
