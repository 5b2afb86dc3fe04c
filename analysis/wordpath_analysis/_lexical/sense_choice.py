"""Which of a noun's WordNet senses the graph has learned: the one most like its neighbours."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, count

import numpy as np
from scipy.sparse import csr_array, diags_array

from wordpath.internal.arrays import Array
from wordpath_analysis._lexical.wordnet import WordNet

# A sense's fit is multiplied by this power of its share of the word's uses.
_USE_POWER = 0.3
# Keeps the commonest sense where the neighbours say next to nothing.
_LEAST_FIT = 0.01
_USES_OF_A_NAME = 0.3
# WordNet takes "was" for the plural of "WA".
_SHORTEST_STEM = 3
_WORDS_AT_ONCE = 2000
_GLOSS_WORD = re.compile("[a-z]{3,}")

Senses = dict[str, float]


def noun_senses(word: str, wordnet: WordNet) -> Senses:
    """The offsets of a word's noun synsets, each with its likely share of the word's uses."""
    lemmas, uses = wordnet.lemmas(word, "n"), {}
    for lemma in [each for each in lemmas if len(each) >= _SHORTEST_STEM or each == word] or lemmas:
        counted = wordnet.uses(lemma, "n")
        for number, offset in enumerate(wordnet.offsets(lemma), 1):
            # WordNet lists Stephen Crane before the bird, though its texts use neither.
            is_name = lemma not in wordnet.synset(offset).lemmas
            uses[offset] = counted[number] + (_USES_OF_A_NAME if is_name else 1) / number
    total = sum(uses.values())
    return {offset: each / total for offset, each in uses.items()}


class SenseChoice:
    """A sense is described by its ancestors and the words of its gloss, and a neighbour by its
    senses and its own spelling."""

    def __init__(self, words: Sequence[str], senses: Sequence[Senses], wordnet: WordNet) -> None:
        self._commonest = [max(each, key=each.__getitem__, default=None) for each in senses]
        self._offsets = list(dict.fromkeys(chain.from_iterable(senses)))
        self._ambiguous = [at for at, each in enumerate(senses) if len(each) > 1]
        if not self._ambiguous:
            return
        rows = {offset: row for row, offset in enumerate(self._offsets)}
        self._traits, spellings = _traits(self._offsets, words, wordnet)
        shares = self._shares = _matrix(
            [[*map(rows.__getitem__, each)] for each in senses], len(rows)
        )
        shares.data = np.fromiter(chain.from_iterable(each.values() for each in senses), np.float32)
        self._word_traits = shares @ self._traits + spellings

    def chosen(self, neighbours: csr_array) -> list[str | None]:
        """An offset for each word that has senses."""
        chosen = [*self._commonest]
        if not self._ambiguous:
            return chosen
        neighbours = _without_forms(neighbours, chosen, self._shares)
        for first in range(0, len(self._ambiguous), _WORDS_AT_ONCE):
            batch = self._ambiguous[first : first + _WORDS_AT_ONCE]
            options = self._shares[batch].tocoo()
            wanted = self._traits[options.col].tocoo()
            around = (neighbours[batch] @ self._word_traits)[options.row[wanted.row], wanted.col]
            fits = np.bincount(wanted.row, wanted.data * around, options.nnz)
            scores = (fits + _LEAST_FIT) * options.data**_USE_POWER
            # The best sense of each word comes last, and so stays.
            for option in np.argsort(scores, kind="stable"):
                chosen[batch[options.row[option]]] = self._offsets[options.col[option]]
        return chosen


def _traits(
    offsets: list[str], words: Sequence[str], wordnet: WordNet
) -> tuple[csr_array, csr_array]:
    """A unit row for each synset, in which rare traits count most, and one for each spelling."""
    columns: defaultdict[str, int] = defaultdict(count().__next__)

    @cache
    def lineage(offset: str) -> frozenset[int]:
        return frozenset([columns[offset]]).union(*map(lineage, wordnet.synset(offset).above))

    def stems(text: str) -> set[int]:
        return {columns[word.removesuffix("s")] for word in _GLOSS_WORD.findall(text.lower())}

    def described(offset: str) -> list[int]:
        synset = wordnet.synset(offset)
        return [*lineage(offset), *stems(" ".join([synset.definition, *synset.lemmas]))]

    of_synsets, of_words = [*map(described, offsets)], [[*stems(word)] for word in words]
    traits, spellings = _matrix(of_synsets, len(columns)), _matrix(of_words, len(columns))
    rarity = np.log1p(len(offsets) / (1 + traits.sum(axis=0)))
    traits.data = rarity[traits.indices].astype(np.float32)
    return _unit_rows(traits), _unit_rows(spellings) / 2


def _without_forms(
    neighbours: csr_array, commonest: list[str | None], shares: csr_array
) -> csr_array:
    """Rows that sum to 1. "cats" has all the senses of "cat", and so cannot tell them apart."""
    arcs = neighbours.tocoo()
    first, sizes = np.array([offset or "" for offset in commonest]), np.diff(shares.indptr)
    is_form = (first[arcs.row] == first[arcs.col]) & (sizes[arcs.row] == sizes[arcs.col])
    kept = csr_array((arcs.data * ~is_form, (arcs.row, arcs.col)), shape=arcs.shape)
    return _divided(kept, kept.sum(axis=1))


def _matrix(rows: list[list[int]], width: int) -> csr_array:
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(rows), width))


def _unit_rows(matrix: csr_array) -> csr_array:
    return _divided(matrix, np.sqrt(matrix.power(2).sum(axis=1)))


def _divided(matrix: csr_array, by_row: Array) -> csr_array:
    return csr_array(diags_array(1 / by_row.clip(1e-12)) @ matrix, dtype=np.float32)
