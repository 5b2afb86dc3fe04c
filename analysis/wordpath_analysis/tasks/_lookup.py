"""A task's words as rows of the vectors."""

import math
from collections.abc import Iterable

import numpy as np

from wordpath.internal.arrays import Array
from wordpath.tokens import TokenRule
from wordpath.vector_file import Vectors

UNKNOWN = 0
# About that of word2vec's vectors, for which the paper set its models.
_TYPICAL_ENTRY = 0.3


class Lookup:
    """`table` has a row of zeros for UNKNOWN and then the task's words. It is scaled as a whole, so
    that no score depends on the units of the vectors."""

    def __init__(self, vectors: Vectors, sentences: Iterable[list[str]]) -> None:
        fold, placed = TokenRule().normalize, np.flatnonzero(vectors.values.any(axis=1)).tolist()
        exact = {vectors.words[row]: row for row in placed}
        folded = {fold(vectors.words[row]): row for row in reversed(placed)}
        words = dict.fromkeys(word for sentence in sentences for word in sentence)
        rows = {word: exact.get(word, folded.get(fold(word))) for word in words}
        known = {word: row for word, row in rows.items() if row is not None}
        self._numbers = {word: number for number, word in enumerate(known, 1)}
        squares = np.einsum("ij,ij->", vectors.values, vectors.values, dtype=float)
        typical = math.sqrt(squares / max(len(placed) * vectors.values.shape[1], 1)) or 1
        self.table = np.zeros((len(known) + 1, vectors.values.shape[1]), np.float32)
        self.table[1:] = vectors.values[list(known.values())] / typical * _TYPICAL_ENTRY

    def rows(self, words: Iterable[str]) -> Array:
        return np.array([self._numbers.get(word, UNKNOWN) for word in words], np.int64)

    def coverage(self, sentences: Iterable[list[str]]) -> float:
        """Over the tokens that hold a letter or a digit."""
        rows = self.rows(w for words in sentences for w in words if any(map(str.isalnum, w)))
        return float(np.count_nonzero(rows) / max(len(rows), 1))
