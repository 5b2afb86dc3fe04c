"""The senses that a person would list, from a dictionary's much finer synsets.

A word's vector is about a weighted sum of its senses' vectors. So once like synsets are merged, the
weights that best rebuild it say how common each sense is.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.optimize import nnls

from wordpath.internal.arrays import Array
from wordpath_trainer._dictionary.sense_table import SenseTable
from wordpath_trainer._dictionary.teaching import Taught
from wordpath_trainer._dictionary.uses import Lexicon
from wordpath_trainer._embed.linalg import unit_rows

_MOST_SENSES, _LEAST_SHARE = 6, 0.06
# Synsets merge from this cosine on. A verb and its noun count as so much more alike.
_SAME_SENSE, _DERIVED = 0.4, 0.2
# Small weights are partly noise, so they are raised to this power. A dictionary's first sense has
# at least so much.
_WEIGHT_POWER, _FIRST_SENSE = 1.25, 0.025
# People think of a word's things before its actions.
_NOUN_SHARE = 1.3
# In choosing a sense's definition: a noun's counts more, and one that uses the word itself less.
_NOUN, _CIRCULAR = 2.5, 0.1
# One of so many common words has a use that the dictionary lacks, if this share of so many common
# words near it are less than so near to any of its synsets as to the word.
_COMMON_WORDS, _UNEXPLAINED_SHARE, _NEAREST, _EXPLAINED = 30_000, 0.25, 20, 0.45


class Senses(NamedTuple):
    """For each of the lexicon's uses, `of_uses` has the position of its sense among its word's, or
    -1 if that is too rare, `shares` its share of the word, and `leaders` the use whose definition
    stands for its sense. A word's `owner` is itself, unless it is a mere form of its base.
    `is_thing` says for each row of the table that it is no verb, adjective or adverb."""

    table: SenseTable
    of_uses: Array
    shares: Array
    leaders: Array
    owners: Array
    is_thing: Array


class _Sense(NamedTuple):
    share: float
    vector: Array
    uses: list[int]


def merge_senses(lexicon: Lexicon, taught: Taught, nearest: Array) -> Senses:
    """`nearest` has a row of each word's nearest words."""
    uses, size = lexicon.uses, len(lexicon.words)
    merger, listed = _Merger(lexicon, taught), list[list[_Sense]]()
    of_uses, shares = np.full(len(uses.words), -1), np.zeros(len(uses.words), np.float32)
    leaders = np.arange(len(uses.words))
    for word, (first, last) in enumerate(pairwise(np.searchsorted(uses.words, range(size + 1)))):
        rows = list(range(first, last)) if lexicon.is_headword[word] else []
        listed.append(merger.senses(word, rows, nearest[word]) if rows else [])
        for at, (share, _, own) in enumerate(listed[-1]):
            of_uses[own], shares[own] = at, share * merger.weights[own] / merger.weights[own].sum()
            leaders[own] = own[:1]
    owners = np.where(lexicon.is_headword, np.arange(size), lexicon.inflections.bases)
    every = [sense for owner in owners for sense in listed[owner]]
    table = SenseTable(
        np.cumsum([0, *(len(listed[owner]) for owner in owners)]),
        np.array([sense.vector for sense in every], np.float32).reshape(-1, taught.words.shape[1]),
        np.array([sense.share for sense in every], np.float32),
        [[*map(merger.definition, sense.uses)] for sense in every],
        lexicon.dictionary.name,
    )
    is_thing = np.array([not own or merger.is_noun(own[0]) for _, _, own in every], bool)
    return Senses(table, of_uses, shares, leaders, owners, is_thing)


class _Merger:
    def __init__(self, lexicon: Lexicon, taught: Taught) -> None:
        self._words, self._uses, self._taught = lexicon.words, lexicon.uses, taught
        self._synsets, links = lexicon.dictionary.synsets, lexicon.dictionary.links
        self._derived = {(a, b) for kind, a, b, _ in links if kind == "derived"}
        self._priors, self._is_glossary = self._uses.priors, lexicon.dictionary.is_glossary
        # How much each use counts within its sense.
        self.weights = taught.shares + 1e-9

    def definition(self, use: int) -> tuple[str, str]:
        return self._words[self._uses.owners[use]], self._synsets[
            self._uses.synsets[use]
        ].definition

    def senses(self, word: int, rows: list[int], nearest: Array) -> list[_Sense]:
        """Commonest first."""
        senses = self._weighed(word, self._groups(rows)) + self._undefined(word, rows, nearest)
        senses.sort(key=lambda sense: -sense.share)
        least = min(_LEAST_SHARE * sum(sense.share for sense in senses), senses[0].share)
        senses = [s for s in senses if s.share >= least or self._is_basic(s.uses)][:_MOST_SENSES]
        if len(senses) == 1:
            return [_Sense(1, self._taught.words[word], senses[0].uses)]
        total = sum(sense.share for sense in senses)
        return [sense._replace(share=sense.share / total) for sense in senses]

    def _is_basic(self, uses: list[int]) -> bool:
        """A glossary's every sense is, and a wordnet's first noun."""
        return any(self._is_glossary or (self._priors[u] == 1 and self.is_noun(u)) for u in uses)

    def _groups(self, rows: list[int]) -> list[list[int]]:
        """By average linkage."""
        if len(rows) == 1:
            return [rows]
        vectors, own = self._taught.uses[rows], self._uses.synsets[rows].tolist()
        is_derived = np.array([[(a, b) in self._derived for b in own] for a in own])
        alike = vectors @ vectors.T + _DERIVED * is_derived
        np.fill_diagonal(alike, -np.inf)
        groups, totals = [[row] for row in rows], self.weights[rows]
        while alike.max() >= _SAME_SENSE:
            a, b = divmod(int(alike.argmax()), len(rows))
            mean = (totals[a] * alike[a] + totals[b] * alike[b]) / (totals[a] + totals[b])
            alike[a] = alike[:, a] = mean
            alike[b] = alike[:, b] = -np.inf
            groups[a], groups[b] = groups[a] + groups[b], []
            totals[a] += totals[b]
        return [sorted(group, key=self._aptness, reverse=True) for group in groups if group]

    def _aptness(self, use: int) -> float:
        word, definition = self.definition(use)
        factor = (_NOUN if self.is_noun(use) else 1) * (
            _CIRCULAR if f" {word}" in definition else 1
        )
        return float(self.weights[use] * np.sqrt(self._priors[use]) * factor)

    def is_noun(self, use: int) -> bool:
        return self._synsets[self._uses.synsets[use]].part in ("n", "")

    def _weighed(self, word: int, groups: list[list[int]]) -> list[_Sense]:
        """Their shares add up to 1."""
        vectors = unit_rows(np.array([self.weights[g] @ self._taught.uses[g] for g in groups]))
        priors = np.array([self._priors[group].max() for group in groups])
        weights = nnls(vectors.T, self._taught.given[word])[0] if len(groups) > 1 else priors
        shares = weights**_WEIGHT_POWER * np.sqrt(priors) + _FIRST_SENSE * priors
        shares *= [_NOUN_SHARE if self.is_noun(group[0]) else 1 for group in groups]
        return [*map(_Sense, (shares / shares.sum()).tolist(), vectors, groups)]

    def _undefined(self, word: int, rows: list[int], nearest: Array) -> list[_Sense]:
        """Such as Apple, the firm."""
        if word >= _COMMON_WORDS:
            return []
        start, vectors = self._words[word][:3], self._taught.words
        common = nearest[(nearest >= 0) & (nearest < _COMMON_WORDS)].tolist()
        others = vectors[[at for at in common if start not in self._words[at]][:_NEAREST]]
        explained = (others @ self._taught.uses[rows].T).max(axis=1, initial=0)
        is_unexplained = explained < _EXPLAINED * (others @ vectors[word])
        if (share := is_unexplained.sum() / _NEAREST) < _UNEXPLAINED_SHARE:
            return []
        vector = unit_rows(others[is_unexplained].sum(axis=0, keepdims=True))[0]
        return [_Sense(share / max(1 - share, 0.05), vector, [])]
