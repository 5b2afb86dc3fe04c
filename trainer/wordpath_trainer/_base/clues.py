"""What a small text and a word's spelling say about which words are near it.

Words are numbered as in the result: the base's first, and then the new ones.
"""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Postfix, Prefix
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer

from wordpath import Graph
from wordpath.internal.arrays import Array, Nearest, in_order, landmark_vectors, offer_to_rows
from wordpath_trainer._counts import evidence
from wordpath_trainer._counts.positions import NEXT_WORD_CONTEXTS
from wordpath_trainer._embed.linalg import row_products, unit_rows
from wordpath_trainer._embed.teacher import text_teacher
from wordpath_trainer._runtime.sparse_rows import rows
from wordpath_trainer._runtime.spool import pieces
from wordpath_trainer._stages import Stages
from wordpath_trainer._text.corpus import Corpus

_DIMENSIONS, _LANDMARKS = 200, 1536
# A word that makes up more of the text than this says little about the words around it.
_COMMON = 3e-4
_COUNT_TRUSTED_HALF = 10
_RIDGE = 1.0
# How many candidates each kind of clue puts forward for a word.
_BY_CONTEXTS, _BY_TEXT, _BY_EVIDENCE, _BY_SPELLING = 40, 15, 15, 15
# A piece of spelling or a context that more words have than this tells none of them apart.
_MOST_HOLDERS = 1000
_ROWS_AT_ONCE = 512
_STRETCHES = 64


class Clues:
    """`numbers` gives each of the corpus's words its number. The `held_out` words of the base are
    treated as new, so that what is learned from them holds for the new ones."""

    def __init__(
        self,
        base: Graph,
        words: Sequence[str],
        stages: Stages,
        numbers: Array,
        held_out: Array,
        window: int,
        seed: int,
    ) -> None:
        size, self.known = len(words), len(base)
        self._words = np.array(words, object)
        # Multiplying by this renumbers the corpus's rows.
        self._placing = csr_array(
            (np.ones(len(numbers), np.float32), (numbers, np.arange(len(numbers)))),
            shape=(size, len(numbers)),
        )
        self.counts = self._placing @ stages.corpus.counts
        self.stretches = self._placing @ _stretches(stages.corpus)
        self.text = self._placing @ text_teacher(stages, window, seed).vectors
        wide, close = (self._renumbered(stages.counts(each)) for each in (window, evidence.WINDOW))
        stages.progress.start("Measuring the base", None)
        self.vectors = np.zeros((size, _DIMENSIONS), np.float32)
        self.vectors[: self.known] = landmark_vectors(base, _DIMENSIONS, seed, _LANDMARKS)
        self.guessed = self._guess_vectors(wide, stages, held_out)
        self._contexts = _unit_sparse(_associations(close))
        self._evidence = _unit_sparse(_evidence_profiles(base, size))
        self._spellings = _spelling_pieces(words)
        tails, heads, _ = base.edges()
        degrees = np.bincount(np.append(tails, heads), minlength=size)[:size]
        self._degrees = np.where(np.arange(size) < self.known, degrees, np.nan)

    def candidates(self, words: Array) -> Array:
        """Keys, word × size + candidate, of the pairs that any clue puts forward."""
        in_text, size, keys = np.flatnonzero(self.counts), len(self._words), []
        text, evidence_of = self.text[in_text], self._evidence.T.tocsr()
        spellings_of = self._spellings.T.tocsr()
        for part in np.array_split(words, len(words) // _ROWS_AT_ONCE + 1):
            found = [
                _best_columns(self.guessed[part] @ self.vectors[: self.known].T, _BY_CONTEXTS),
                in_text[_best_columns(self.text[part] @ text.T, _BY_TEXT)],
            ]
            keys += [(part[:, None] * size + columns).ravel() for columns in found]
            for scores, count in (
                (self._contexts[part] @ evidence_of, _BY_EVIDENCE),
                (self._spellings[part] @ spellings_of, _BY_SPELLING),
            ):
                at, columns, _ = best_entries(scores, count)
                keys.append(part[at] * size + columns)
        return np.unique(np.concatenate(keys))

    def features(self, words: Array, others: Array, is_placed: Array) -> Array:
        """A row for each pair. What only the base knows of `others` is NaN unless `is_placed`."""
        ours, theirs = self._words[words].tolist(), self._words[others].tolist()
        lengths = np.array([len(word) for word in self._words])
        stems = cpdist(ours, theirs, scorer=Prefix.similarity).astype(int)
        from_text = [
            row_products(self.text, words, others),
            row_products(self.guessed, words, others),
            _sparse_products(self._spellings, self._spellings, words, others),
            self.counts[words],
            self.counts[others],
            stems,
            lengths[words] - stems,
            lengths[others] - stems,
            cpdist(ours, theirs, scorer=Postfix.similarity),
        ]
        from_base = [
            paired_products(self.guessed, self.vectors, words, others),
            _sparse_products(self._contexts, self._evidence, words, others),
            self._degrees[others],
        ]
        hidden = [np.where(is_placed, column, np.nan) for column in from_base]
        return np.column_stack([*from_text, *hidden]).astype(np.float32)

    def _renumbered(self, counts: csr_array) -> csr_array:
        return self._placing @ rows(counts, (0, counts.shape[0])) @ self._placing.T

    def _guess_vectors(self, wide: csr_array, stages: Stages, held_out: Array) -> Array:
        """À la carte (Khodak et al., 2018): a word's vector is a linear function of the mean
        vectors of the words around it. The base's words in the text show which function."""
        in_text = np.flatnonzero(self.counts)
        telling = _COMMON / (_COMMON + self.counts / self.counts.sum())
        around = wide[in_text].sqrt() @ (self.vectors * telling[:, None].astype(np.float32))
        places = stages.positions()
        places = (self._placing @ rows(places, (0, places.shape[0])))[in_text].sqrt()
        by_corpus = self._placing.T @ self.vectors
        width = min(len(by_corpus), NEXT_WORD_CONTEXTS)
        after, before = (places[:, at : at + width] @ by_corpus[:width] for at in (0, width))
        given = np.hstack([*map(unit_rows, (around, after, before)), self.text[in_text]])

        weights = self.counts[in_text] / (self.counts[in_text] + _COUNT_TRUSTED_HALF)
        weights[(in_text >= self.known) | np.isin(in_text, held_out)] = 0
        weighted = given.T * weights.astype(np.float32)
        # With few examples, the guess stays near the plain mean.
        prior = np.eye(given.shape[1], _DIMENSIONS) / 2
        gram = weighted @ given + _RIDGE * np.eye(given.shape[1])
        function = np.linalg.solve(gram, weighted @ self.vectors[in_text] + _RIDGE * prior)
        guessed = np.zeros_like(self.vectors)
        guessed[in_text] = unit_rows(given @ function.astype(np.float32))
        return guessed


def best_entries(matrix: csr_array, count: int) -> tuple[Array, Array, Array]:
    """The rows, columns and values of each row's `count` greatest entries."""
    entries = matrix.tocoo()
    order = np.lexsort((-entries.data, entries.row))
    order = order[np.arange(len(order)) - matrix.indptr[entries.row[order]] < count]
    return entries.row[order], entries.col[order], entries.data[order]


def paired_products(first: Array, second: Array, ours: Array, theirs: Array) -> Array:
    return row_products(np.vstack([first, second]), ours, theirs + len(first))


def _stretches(corpus: Corpus) -> Array:
    """For each word, how many of the text's equal stretches have it."""
    is_held = np.zeros((_STRETCHES, len(corpus.words) + 1), bool)  # LINE_END marks the last.
    for row, stretch in zip(is_held, np.array_split(corpus.ids, _STRETCHES), strict=True):
        for piece in pieces(stretch):
            row[piece] = True
    counts: Array = is_held[:, :-1].sum(axis=0)
    return counts


def _best_columns(scores: Array, count: int) -> Array:
    nearest = Nearest.empty(len(scores), min(count, scores.shape[1]), scores.dtype)
    offer_to_rows(np.negative(scores, out=scores), 0, nearest)
    return in_order([nearest], nearest.k).found


def _sparse_products(first: csr_array, second: csr_array, ours: Array, theirs: Array) -> Array:
    parts = np.array_split(np.arange(len(ours)), len(ours) // 50_000 + 1)
    return np.concatenate([(first[ours[at]] * second[theirs[at]]).sum(axis=1) for at in parts])


def _unit_sparse(matrix: csr_array) -> csr_array:
    norms = np.sqrt((matrix * matrix).sum(axis=1))
    return csr_array(matrix * (1 / np.maximum(norms, 1e-9))[:, None], dtype=np.float32)


def _associations(counts: csr_array) -> csr_array:
    """PPMI, weighted as evidence is, for each word's most telling contexts."""
    entries, totals = counts.tocoo(), counts.sum(axis=1)
    expected = totals[entries.row] * totals[entries.col] / totals.sum()
    entries.data = np.log(entries.data / expected).clip(min=0) * np.log1p(entries.data)
    words, contexts, strengths = best_entries(entries.tocsr(), 100)
    return csr_array((strengths, (words, contexts)), shape=counts.shape)


def _evidence_profiles(base: Graph, size: int) -> csr_array:
    """For each word of the base, how often each context is the evidence for its edges."""
    table = base.context_table
    if table is None:
        return csr_array((size, size), dtype=np.float32)
    tails, heads, _ = base.edges()
    edges, places = np.nonzero(table * (heads < len(base))[:, None])
    ends, contexts = np.append(tails[edges], heads[edges]), np.tile(table[edges, places] - 1, 2)
    profiles = csr_array((np.ones(len(ends), np.float32), (ends, contexts)), shape=(size, size))
    holders = np.bincount(profiles.indices, minlength=size)
    rarity = np.log(size / np.maximum(holders, 1)) * (holders <= _MOST_HOLDERS)
    profiles.data = np.sqrt(profiles.data) * rarity[profiles.indices]
    profiles.eliminate_zeros()
    return profiles


def _spelling_pieces(words: Sequence[str]) -> csr_array:
    spelling = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(3, 5), max_df=_MOST_HOLDERS, dtype=np.float32
    )
    return csr_array(spelling.fit_transform(words))
