"""One of the two texts, with its words numbered as in both."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from wordpath import Quote
from wordpath.internal.arrays import Array
from wordpath_trainer._counts.repeats import without_repeats
from wordpath_trainer._embed.linalg import unit_rows
from wordpath_trainer._quotes.marks import END
from wordpath_trainer._quotes.sentences import read_sentences
from wordpath_trainer._runtime.spool import pieces
from wordpath_trainer._stages import Stages
from wordpath_trainer._text.token_ids import LINE_END

PARTS = 64
# A sentence with fewer telling words than about this is a poor example.
_SHORT_SENTENCE = 2.0


class Side:
    def __init__(self, stages: Stages, positions: dict[str, int], window: int) -> None:
        self._stages, self._size, self._window = stages, len(positions), window
        # LINE_END and NO_WORD are -1, so they find the last.
        self._numbers = np.array([*(positions.get(word, -1) for word in stages.corpus.words), -1])
        self._thinned = without_repeats(stages).corpus
        self.all_counts, self.counts = (
            np.bincount(self._numbers[:-1] + 1, corpus.counts, self._size + 1)[1:]
            for corpus in (stages.corpus, self._thinned)
        )
        self.meetings = sum(self.parts(), self._nothing())

    def parts(self) -> Iterator[csr_array]:
        """For each stretch of the text, how often each two words meet in it."""
        ids = self._thinned.ids
        for first, last in pairwise(np.linspace(0, len(ids), PARTS + 1).astype(int)):
            yield sum(map(self._meetings_in, pieces(ids[first:last])), self._nothing())

    def quotes(self, words: Array, directions: Array, vectors: Array) -> list[Quote | None]:
        """For each word, the sentence whose other words lie most in its direction."""
        sentences = read_sentences(self._stages, with_text=True)
        row_of = np.full(self._size + 1, -1)
        row_of[words] = np.arange(len(words))
        best, chosen = np.full(len(words), -np.inf), np.full(len(words), -1)
        for block in sentences.blocks():
            tokens, is_end = self._numbers[block.ids], block.marks == END
            places = (np.cumsum(is_end) - is_end)[tokens >= 0], tokens[tokens >= 0]
            held = csr_array((np.ones(len(places[0]), bool), places), (is_end.sum(), self._size))
            at, word = held.nonzero()
            at, word = at[row_of[word] >= 0], word[row_of[word] >= 0]
            others, rows = (held @ vectors)[at] - vectors[word], row_of[word]
            lengths = np.linalg.norm(others, axis=1) + _SHORT_SENTENCE
            scores = (others * unit_rows(directions[rows])).sum(axis=1) / lengths
            np.maximum.at(best, rows, scores)
            chosen[rows[scores == best[rows]]] = block.first + at[scores == best[rows]]
        numbers = np.unique(chosen[chosen >= 0])
        quotes = dict(zip(numbers.tolist(), sentences.quotes(numbers), strict=True))
        return [quotes.get(number) for number in chosen.tolist()]

    def _meetings_in(self, ids: Array) -> csr_array:
        words, lines = self._numbers[ids], np.cumsum(ids == LINE_END)
        pairs = []
        for gap in range(1, self._window + 1):
            both = np.array([words[:-gap], words[gap:]])
            kept = (lines[:-gap] == lines[gap:]) & (both.min(axis=0) >= 0) & (both[0] != both[1])
            pairs += [both[:, kept], both[::-1, kept]]
        ours, theirs = np.hstack(pairs)
        return csr_array((np.ones(len(ours), np.float32), (ours, theirs)), (self._size,) * 2)

    def _nothing(self) -> csr_array:
        return csr_array((self._size, self._size), dtype=np.float32)
