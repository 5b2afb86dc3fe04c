"""The methods keep gensim's names, signatures and return types. docs/queries.md says what each
means in a graph. A question about words goes to the graph, and one about a vector to `vectors`."""

import os
import warnings
from collections.abc import Iterable, Sequence
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from wordpath import vector_file
from wordpath._gensim import evaluation
from wordpath._lookup.resolving import Place
from wordpath._numeric.compiled import Array
from wordpath._query import word_sets
from wordpath._query.landmarks import landmark_vectors
from wordpath._query.ranking import nearest
from wordpath._wording import some_of
from wordpath.errors import ArgumentError, LookupWarning
from wordpath.graph import Graph

Key = str | int

_DIMENSIONS = 300
_COSMUL_EPSILON = 1e-6
_UNSUPPORTED = """add_vector add_vectors allocate_vecattrs intersect_word2vec_format
load_word2vec_format resize_vectors save set_vecattr sort_by_descending_frequency
vectors_for_all""".split()


class KeyedVectors:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._words = graph, graph.contents.words
        self.index_to_key = list(self._words)
        self.key_to_index = {word: position for position, word in enumerate(self._words)}
        self.vector_size = min(_DIMENSIONS, len(graph))
        self.expandos = {"count": graph.contents.counts}

    # Keys.

    def __len__(self) -> int:
        return len(self._words)

    def __contains__(self, key: object) -> bool:
        return self.has_index_for(key)

    def __repr__(self) -> str:
        return f"KeyedVectors<vector_size={self.vector_size}, {len(self)} keys>"

    def __getattr__(self, name: str) -> Any:
        hint = " A graph cannot do this. Give gensim the file that save_word2vec_format writes."
        raise AttributeError(f"g.wv has no {name!r}.{hint if name in _UNSUPPORTED else ''}")

    def has_index_for(self, key: Any) -> bool:
        return self._graph._vocabulary.corrected(key) is not None or self.get_index(key, -1) >= 0

    def get_index(self, key: Key, default: int | None = None) -> int:
        if key in self.key_to_index:
            return self.key_to_index[str(key)]
        if isinstance(key, int | np.integer) and 0 <= key < len(self):
            return key
        if self._graph._vocabulary.corrected(key) is not None:
            return self._graph.index(str(key))  # It warns.
        if default is None:
            raise self._graph._vocabulary.refusal(key)
        return default

    def get_vecattr(self, key: Key, attr: str) -> Any:
        return self.expandos[attr][self.get_index(key)]

    # Two words.

    def similarity(self, w1: Key, w2: Key) -> np.float32:
        return np.float32(self._graph.similarity(self._word(w1), self._word(w2)))

    def distance(self, w1: Key, w2: Key) -> np.float32:
        return 1 - self.similarity(w1, w2)

    def rank(self, key1: Key, key2: Key) -> int:
        return self._graph.rank(self._word(key1), self._word(key2))

    def closer_than(self, key1: Key, key2: Key) -> list[str]:
        row = self._graph.distances([self._word(key1)])[0]
        closer = (row > 0) & (row < row[self.get_index(key2)])
        return [self._words[at] for at in np.flatnonzero(closer)]

    def words_closer_than(self, word1: Key, word2: Key) -> list[str]:
        return self.closer_than(word1, word2)

    def relative_cosine_similarity(self, wa: Key, wb: Key, topn: int = 10) -> float:
        total = sum(similarity for _, similarity in self.similar_by_word(wa, topn))
        if not total:
            raise ArgumentError(f"No word is similar to {wa!r}.")
        return float(self.similarity(wa, wb) / total)

    # The nearest words.

    def most_similar(
        self,
        positive: Any = None,
        negative: Any = None,
        topn: int | None = 10,
        clip_start: int = 0,
        clip_end: int | None = None,
        restrict_vocab: int | None = None,
        indexer: Any = None,
    ) -> Any:
        """A list of (word, score), or with `topn=None` an array of every word's score."""
        if topn is not None and topn < 1:
            return []
        keys, weights = _weighted(positive, negative)
        given = [self.get_index(key) for key in keys if not isinstance(key, np.ndarray)]
        span = slice(0, restrict_vocab) if restrict_vocab else slice(clip_start, clip_end or None)
        if len(given) < len(keys) or (indexer is not None and topn):
            mean = self.get_mean_vector(keys, weights, post_normalize=True)
            if indexer is not None and topn:
                return indexer.most_similar(mean, topn)
            return self._ranked(self.vectors @ mean, given, topn, span)
        if len(given) > 1 or weights[0] <= 0:
            scores = self._graph.analogist.blended(np.array(given), weights)
            return self._ranked(scores, given, topn, span)
        word = self._words[given[0]]
        if topn and span == slice(0, None):
            # This search stops early. It comes short only where few words can be reached.
            found = nearest(self._graph, Place(word, "exact", (given[0],)), topn)
            if len(found) == topn:
                return [(self._words[each.vertex], each.score) for each in found]
        return self._ranked(np.exp(-self._graph.distances([word])[0]), given, topn, span)

    def most_similar_cosmul(
        self,
        positive: Any = None,
        negative: Any = None,
        topn: int | None = 10,
        restrict_vocab: int | None = None,
    ) -> Any:
        if topn is not None and topn < 1:
            return []
        near, far = _as_list(positive), _as_list(negative)
        if not near:
            raise ArgumentError("Give at least one positive word.")
        given = [self.get_index(key) for key in near + far if not isinstance(key, np.ndarray)]
        if len(given) == len(near + far):
            likeness = self._graph.analogist.closeness(np.array(given))
        else:
            terms = [key if isinstance(key, np.ndarray) else self[key] for key in near + far]
            likeness = np.array(terms) @ self.vectors.T
        shifted = (1 + likeness) / 2
        above, below = shifted[: len(near)].prod(axis=0), shifted[len(near) :].prod(axis=0)
        scores = above / (below + _COSMUL_EPSILON)
        return self._ranked(scores, given, topn, slice(0, restrict_vocab or None))

    def similar_by_key(
        self, key: Key, topn: int | None = 10, restrict_vocab: int | None = None
    ) -> Any:
        return self.most_similar([key], topn=topn, restrict_vocab=restrict_vocab)

    def similar_by_word(
        self, word: Key, topn: int | None = 10, restrict_vocab: int | None = None
    ) -> Any:
        return self.similar_by_key(word, topn, restrict_vocab)

    def similar_by_vector(
        self, vector: Array, topn: int | None = 10, restrict_vocab: int | None = None
    ) -> Any:
        return self.most_similar([np.asarray(vector)], topn=topn, restrict_vocab=restrict_vocab)

    # Sets of words.

    def distances(self, word_or_vector: Key | Array, other_words: Iterable[Key] = ()) -> Array:
        others = [*map(self.get_index, other_words)] or slice(None)
        if not isinstance(word_or_vector, str | Integral):
            return 1 - self.cosine_similarities(np.asarray(word_or_vector), self.vectors[others])
        row = self._graph.distances([self._word(word_or_vector)])[0]
        found: Array = 1 - np.exp(-row[others]).astype(np.float32)
        return found

    def most_similar_to_given(self, key1: Key, keys_list: Sequence[Key]) -> Key:
        row = self._graph.distances([self._word(key1)], [*map(self._word, keys_list)])[0]
        return keys_list[int(row.argmin())]

    def n_similarity(self, ws1: Sequence[Any], ws2: Sequence[Any]) -> np.float32:
        if not (len(ws1) and len(ws2)):
            raise ZeroDivisionError("One of the two lists is empty.")
        if any(isinstance(key, np.ndarray) for key in (*ws1, *ws2)):
            means = [self.get_mean_vector(keys, post_normalize=True) for keys in (ws1, ws2)]
            return np.float32(means[0] @ means[1])
        first, second = ([*map(self._word, self._known(keys))] for keys in (ws1, ws2))
        return np.float32(self._graph.n_similarity(first, second) if first and second else 0)

    def wmdistance(
        self, document1: Iterable[Key], document2: Iterable[Key], norm: bool = True
    ) -> float:
        """Paths have no length to normalise, so `norm` changes nothing."""
        first, second = ([*map(self._word, self._known(keys))] for keys in (document1, document2))
        return self._graph.wmdistance(first, second)

    def rank_by_centrality(
        self, words: Iterable[Key], use_norm: bool = True
    ) -> list[tuple[np.float32, Key]]:
        keys, table = self._table(words)
        centralities = np.exp(-table.mean(axis=1)).astype(np.float32)
        return sorted(zip(centralities, keys, strict=True), key=lambda pair: -pair[0])

    def doesnt_match(self, words: Iterable[Key]) -> Key:
        keys, table = self._table(words)
        return keys[word_sets.odd_one_out(table)]

    # Test sets.

    def evaluate_word_pairs(
        self,
        pairs: str | os.PathLike[str],
        delimiter: str = "\t",
        encoding: str = "utf8",
        restrict_vocab: int | None = 300000,
        case_insensitive: bool = True,
        dummy4unknown: bool = False,
    ) -> tuple[Any, Any, float]:
        known = evaluation.KnownWords(self._graph, restrict_vocab, case_insensitive)
        return evaluation.word_pairs(known, Path(pairs), delimiter, encoding, dummy4unknown)

    def evaluate_word_analogies(
        self,
        analogies: str | os.PathLike[str],
        restrict_vocab: int | None = 300000,
        case_insensitive: bool = True,
        dummy4unknown: bool = False,
        similarity_function: str = "most_similar",
    ) -> tuple[float, list[dict[str, Any]]]:
        """As in gensim, `similarity_function` changes nothing."""
        known = evaluation.KnownWords(self._graph, restrict_vocab, case_insensitive)
        return evaluation.word_analogies(known, Path(analogies), dummy4unknown)

    # Vectors.

    @cached_property
    def vectors(self) -> Array:
        """What `wordpath export` writes. On a large graph, the first use takes seconds."""
        values = landmark_vectors(self._graph, self.vector_size, seed=0)
        values.flags.writeable = False
        return values

    @cached_property
    def norms(self) -> Array:
        lengths: Array = np.linalg.norm(self.vectors, axis=1)
        return lengths

    def __getitem__(self, key_or_keys: Key | Iterable[Key]) -> Array:
        if isinstance(key_or_keys, str | int | np.integer):
            return self.get_vector(key_or_keys)
        rows = [*map(self.get_index, key_or_keys)]
        return self.vectors[rows]

    def get_vector(self, key: Key, norm: bool = False) -> Array:
        position = self.get_index(key)  # An unknown word must not wait for the vectors.
        vector: Array = self.vectors[position]
        return vector

    word_vec = get_vector

    def get_normed_vectors(self) -> Array:
        return self.vectors.copy()

    def get_mean_vector(
        self,
        keys: Sequence[Key | Array],
        weights: Sequence[float] | Array | None = None,
        pre_normalize: bool = True,
        post_normalize: bool = False,
        ignore_missing: bool = True,
    ) -> Array:
        shares = np.ones(len(keys)) if weights is None else np.asarray(weights)
        if not len(keys) or len(shares) != len(keys):
            raise ArgumentError("Give at least one key, and as many weights as keys.")
        mean, total = np.zeros(self.vector_size, np.float32), 0.0
        for key, share in zip(keys, shares.tolist(), strict=True):
            if isinstance(key, np.ndarray) or not ignore_missing or self._known([key]):
                mean += share * (key if isinstance(key, np.ndarray) else self.get_vector(key))
                total += abs(share)
        scale = float(np.linalg.norm(mean)) if post_normalize else total
        return mean / scale if scale else mean

    @staticmethod
    def cosine_similarities(vector_1: Array, vectors_all: Array) -> Array:
        lengths = np.linalg.norm(vectors_all, axis=1) * np.linalg.norm(vector_1)
        cosines: Array = vectors_all @ vector_1 / np.where(lengths, lengths, 1)
        return cosines

    def fill_norms(self, force: bool = False) -> None:
        """The vectors have length 1 from the start, so this and the next two change nothing."""

    def init_sims(self, replace: bool = False) -> None:
        pass

    def unit_normalize_all(self) -> None:
        pass

    def save_word2vec_format(
        self,
        fname: str | os.PathLike[str],
        fvocab: str | os.PathLike[str] | None = None,
        binary: bool = False,
        total_vec: int | None = None,
        write_header: bool = True,
        prefix: str = "",
        append: bool = False,
        sort_attr: str = "count",
    ) -> None:
        if append or not write_header or total_vec not in (None, len(self)):
            raise ArgumentError("Only a whole file can be written: with its header, and anew.")
        names = vector_file.writable_words(self._words, underscores=True)
        counts = self.expandos.get(sort_attr, np.zeros(len(self)))
        order = np.argsort(-counts, kind="stable")
        words = [prefix + names[at] for at in order]
        vector_file._write_records(words, self.vectors[order], Path(fname), binary)
        if fvocab is not None:
            lines = (f"{word} {count}\n" for word, count in zip(words, counts[order], strict=True))
            Path(fvocab).write_text("".join(lines), encoding="utf-8")

    def _word(self, key: Any) -> str:
        return self._words[self.get_index(key)]

    def _known(self, keys: Iterable[Key]) -> list[Key]:
        """gensim leaves unknown words out of a set, and so does this, with a warning."""
        given = list(keys)
        if unknown := [str(key) for key in given if key not in self]:
            message = f"Not in the graph, and skipped: {some_of(unknown)}."
            warnings.warn(LookupWarning(message, skipped=unknown), stacklevel=3)
        return [key for key in given if key in self]

    def _table(self, keys: Iterable[Key]) -> tuple[list[Key], Array]:
        known = self._known(keys)
        if not known:
            raise ArgumentError("None of these words is in the graph.")
        words = [*map(self._word, known)]
        return known, self._graph.distances(words, words)

    def _ranked(self, scores: Array, given: list[int], topn: int | None, span: slice) -> Any:
        if topn is None:
            return scores[span].astype(np.float32)
        candidates = np.arange(len(self))[span]
        candidates = candidates[~np.isin(candidates, given)]
        best = candidates[np.argsort(-scores[candidates], kind="stable")[:topn]]
        return [(self._words[at], float(scores[at])) for at in best]


def _as_list(keys: Any) -> list[Any]:
    if isinstance(keys, str | Integral) or (isinstance(keys, np.ndarray) and _is_vector(keys)):
        return [keys]
    return [] if keys is None else list(keys)


def _is_vector(array: Array) -> bool:
    return array.ndim == 1 and array.dtype.kind == "f"


def _weighted(positive: Any, negative: Any) -> tuple[list[Any], Array]:
    pairs = [
        (item, sign) if isinstance(item, str | Integral | np.ndarray) else item
        for items, sign in ((positive, 1), (negative, -1))
        for item in _as_list(items)
    ]
    if not pairs:
        raise ArgumentError("Give at least one word or vector.")
    return [key for key, _ in pairs], np.array([weight for _, weight in pairs], float)
