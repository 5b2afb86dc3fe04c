"""Finding the known words that a text uses in its own way.

A word's *company* is its nearest words in the text. A sense of the base *fits* the text if its
definition is near that company, and if the text uses the sense's own words as it uses the word.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wordpath import Graph
from wordpath.internal.arrays import Array
from wordpath.internal.queries import Language, can_be_term, links_with_forms
from wordpath.internal.reasons import Meaning
from wordpath_trainer._base.clues import Clues
from wordpath_trainer._embed.linalg import unit_rows

# A word must occur so often in the text, and so many times as often as in the base's.
_LEAST_COUNT, _LEAST_EXCESS = 20, 1.5
# In fewer stretches, its company is that of one document.
_LEAST_STRETCHES = 5
# The contexts of a rarer word say nothing, and its company must be twice as common.
_TELLING_COUNT = 5
_SEARCHED, _COMPANY, _LEAST_COSINE = 40, 12, 0.45
# The text's own vectors find a word's topic, and those guessed in the base's space its kind.
_GUESSED_SHARE = 0.4
_SENSE_WORDS, _USE_WEIGHT = 15, 3
# The main sense stays first if its fit reaches a bar. That is lower if the sense has most of the
# word's use in the base, and higher the more the word stands out in the text.
_BAR, _BAR_BY_SHARE, _BAR_BY_PROMINENCE = 0.58, 0.6, 0.125
# A rarer sense that fits so well is the text's own. A wrong definition is worse than none.
_KNOWN_FIT = 1.55
# In a definition, a word that makes up this share of the base's text counts half.
_COMMON = 1e-4


class Use(NamedTuple):
    """`sense` is a place among the word's senses in the base, and one past them for a new sense.
    `excess` is how many times as often the text has the word."""

    word: int
    sense: int
    excess: float
    company: Array
    cosines: Array


class UseFinder:
    def __init__(self, base: Graph, words: Sequence[str], clues: Clues) -> None:
        self._base, self._words, self._clues = base, words, clues
        self._lemmas = Language(base.contents).lemmas
        self._positions = {word: at for at, word in enumerate(base)}
        # A graph without counts lists its commonest words first, so Zipf's law stands in.
        usual = (
            base.contents.counts if base.contents.counts.any() else 1 / (np.arange(len(base)) + 3)
        )
        self._shares = np.append(usual / usual.sum(), np.zeros(len(words) - len(base)))
        self._excess = clues.counts / (self._shares * clues.counts.sum() + 0.1)

    def uses(self) -> Iterator[Use]:
        """Of the base's words that are particular to the text."""
        clues, base = self._clues, self._base
        common = np.flatnonzero((clues.counts >= 2 * _TELLING_COUNT) & (self._excess >= 1))
        common = common[[can_be_term(self._words[word]) for word in common.tolist()]]
        is_marked = (clues.counts >= _LEAST_COUNT) & (self._excess >= _LEAST_EXCESS)
        is_marked &= clues.stretches >= _LEAST_STRETCHES
        vectors = self._in_text(common)
        for word, vector in zip(common.tolist(), vectors, strict=True):
            if word < len(base) and is_marked[word] and base.reasons.sense_owner(word) == word:
                cosines = vectors @ vector
                near = np.argsort(-cosines, kind="stable")[:_SEARCHED]
                near = near[cosines[near] >= _LEAST_COSINE]
                near = near[self._unlike(word, common[near])][:_COMPANY]
                if len(near) > 1:
                    sense = self._sense(word, common[near])
                    yield Use(word, sense, self._excess[word], common[near], cosines[near])

    def _sense(self, word: int, company: Array) -> int:
        meanings = self._base.reasons.senses(word) or [Meaning(None, 1)]
        links = sorted(links_with_forms(self._base, word), key=lambda link: link.steps)
        centre, fits = unit_rows(self._in_base(company).sum(axis=0, keepdims=True))[0], []
        for sense, meaning in enumerate(meanings):
            own = [e.other for e in links if e.sense == sense and e.other < len(self._base)]
            # "killer" and "kill off" are like "kill" in the text, in whatever sense.
            own = [at for at in own if self._words[word][:4] not in self._words[at]][:_SENSE_WORDS]
            defined = self._defined(word, meaning.definition or "", own)
            fits.append(defined @ centre + _USE_WEIGHT * self._used_alike(word, own))
        counts = self._clues.counts
        per_million = counts[word] / max(counts.sum() / 1e6, 1)
        prominence = np.log(self._excess[word] * per_million)
        if fits[0] >= _BAR - _BAR_BY_SHARE * meanings[0].share + _BAR_BY_PROMINENCE * prominence:
            return 0
        rarer = max(range(1, len(fits)), key=fits.__getitem__, default=0)
        return rarer if rarer and fits[rarer] >= _KNOWN_FIT else len(fits)

    def _defined(self, word: int, definition: str, own: list[int]) -> Array:
        """The mean vector of a sense's definition, or without one, of its own words."""
        known = map(self._positions.get, self._base.contents.rule.split(definition))
        found = np.array([at for at in known if at is not None], int)
        found = found[self._unlike(word, found)] if len(found) else np.array(own, int)
        weights = _COMMON / (_COMMON + self._shares[found])
        vector: Array = unit_rows(weights[None] @ self._in_base(found))[0]
        return vector

    def _used_alike(self, word: int, others: list[int]) -> float:
        """Their mean cosine with the word in the text. It is near 0 if the text has few of them."""
        counts = self._clues.counts[others]
        weights = np.log1p(counts) * (counts >= _TELLING_COUNT)
        cosines = self._in_text(others) @ self._in_text([word])[0]
        return float(weights @ cosines / (weights.sum() + 3))

    def _unlike(self, word: int, others: Array) -> list[int]:
        """The places of those that are no form of the word, nor of one before them."""
        seen, places = {*self._lemmas(self._words[word])}, []
        for place, other in enumerate(others):
            if seen.isdisjoint(lemmas := self._lemmas(self._words[other])):
                places.append(place)
                seen.update(lemmas)
        return places

    def _in_text(self, words: Array | list[int]) -> Array:
        parts = (self._clues.text, 1 - _GUESSED_SHARE), (self._clues.guessed, _GUESSED_SHARE)
        return np.hstack([vectors[words] * share**0.5 for vectors, share in parts])

    def _in_base(self, words: Array) -> Array:
        is_known = words[:, None] < len(self._base)
        return unit_rows(np.where(is_known, self._clues.vectors[words], self._clues.guessed[words]))
