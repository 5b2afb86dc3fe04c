"""Co-occurrence counts: how often each word stands near each other word."""

from concurrent.futures import Executor
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from wordpath.compiled import Array, kernel
from wordpath.errors import CorpusError
from wordpath_trainer.corpus import LINE_END, Corpus
from wordpath_trainer.progress import Progress

_BLOCKS = 64
# However little room words take up, a window spans at most this many times its width.
_REACH = 3
_X_MAX = np.float32(100)


def count_cooccurrences(
    corpus: Corpus, window: int, pool: Executor, progress: Progress, presence: Array | None = None
) -> csr_array:
    """A symmetric words x words matrix in which a pair k words apart counts 1/k.

    `presence` is the share of a place in the window that each word takes up, and the weight of its
    occurrences. It gives the expected effect of word2vec's subsampling without its noise.
    """
    size = len(corpus.words)
    if presence is None:
        presence = np.ones(size)
    presence = presence.astype(np.float32)
    progress.start("Counting co-occurrences", _BLOCKS)
    first = np.concatenate([[0], np.cumsum(corpus.counts)])
    places = np.empty(first[-1], np.min_scalar_type(max(len(corpus.ids), 2**16)))
    _group_places(corpus.ids, first, places)
    cuts = np.searchsorted(first, np.linspace(0, first[-1], _BLOCKS + 1))
    # These grow in place; joining the blocks at the end would take twice the memory.
    lengths, columns, values = bytearray(), bytearray(), bytearray()
    for block in pool.map(
        lambda rows: _count_rows(corpus.ids, places, first, rows[0], rows[1], window, presence),
        pairwise(cuts),
    ):
        for whole, part in zip((lengths, columns, values), block, strict=True):
            whole.extend(part.data)
        progress.advance()
    if not columns:
        raise CorpusError(
            "No two different words share a line, so there is nothing to learn from. "
            "Put a sentence or paragraph on each line, or lower --min-count."
        )
    starts = np.concatenate([[0], np.frombuffer(lengths, np.int64).cumsum()])
    starts = starts.astype(np.int32 if starts[-1] < 2**31 else np.int64)
    entries = np.frombuffer(values, np.float32), np.frombuffer(columns, np.int32)
    return csr_array((*entries, starts), shape=(size, size))


def components_of(counts: csr_array) -> Array:
    """A label for each set of words that shared contexts connect."""
    return _components(counts.indptr, counts.indices)


@kernel
def glove_weight(count: np.float32) -> np.float32:
    """GloVe's f: min(1, x / 100) ^ 0.75, by square roots, which are much faster than a power."""
    root: np.float32 = np.sqrt(min(count / _X_MAX, np.float32(1)))
    return np.float32(root * np.sqrt(root))


@kernel
def _components(starts: Array, columns: Array) -> Array:
    """Label each word with the first word of its component. SciPy would copy the whole matrix."""
    labels = np.full(len(starts) - 1, -1, np.int32)
    for root in range(len(labels)):
        if labels[root] < 0:
            labels[root] = root
            waiting = [root]
            while waiting:
                word = waiting.pop()
                for other in columns[starts[word] : starts[word + 1]]:
                    if labels[other] < 0:
                        labels[other] = root
                        waiting.append(int(np.int64(other)))
    return labels


@kernel
def _group_places(ids: Array, first: Array, places: Array) -> None:
    """Fill `places[first[w]:first[w + 1]]` with the positions of word w."""
    cursor = first.copy()
    for place, word in enumerate(ids):
        if word != LINE_END:
            places[cursor[word]] = place
            cursor[word] += 1


@kernel
def _count_rows(
    ids: Array, places: Array, first: Array, start: int, stop: int, window: int, presence: Array
) -> tuple[Array, Array, Array]:
    size = len(presence)
    room = 0
    for word in range(start, stop):
        room += min(size, (first[word + 1] - first[word]) * 2 * _REACH * window)
    lengths = np.zeros(stop - start, np.int64)
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    row = np.zeros(size, np.float64)
    filled = 0
    for word in range(start, stop):
        for place in places[first[word] : first[word + 1]]:
            for direction in (-1, 1):
                at, gap = np.int64(place), 1.0
                for _ in range(_REACH * window):
                    at += direction
                    if gap > window or at < 0 or ids[at] == LINE_END:
                        break
                    row[ids[at]] += 1.0 / gap
                    gap += presence[ids[at]]
        row[word] = 0
        for other in range(size):
            if row[other]:
                columns[filled] = other
                values[filled] = row[other] * presence[word] * presence[other]
                row[other] = 0
                filled += 1
                lengths[word - start] += 1
    return lengths, columns[:filled], values[:filled]
