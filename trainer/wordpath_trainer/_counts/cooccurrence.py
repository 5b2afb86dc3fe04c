"""Co-occurrence counts: how often each word stands near each other word."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from wordpath import Progress
from wordpath.errors import CorpusError
from wordpath.internal.arrays import Array, kernel
from wordpath_trainer._counts.merge import Tally, add_to, drain, fetch_context, new_row
from wordpath_trainer._runtime.sparse_rows import blocks, stacked
from wordpath_trainer._text.corpus import Corpus
from wordpath_trainer._text.token_ids import LINE_END

# However little room words take up, a window spans at most this many times its width.
_REACH = 3
# The whole number that stands for a count of one.
_UNIT = 2**26
_X_MAX = np.float32(100)


def count_cooccurrences(
    corpus: Corpus, window: int, progress: Progress, memory: int, presence: Array | None = None
) -> csr_array:
    """A symmetric words x words matrix, on disk, in which a pair k words apart counts 1/k.

    `presence` is the share of a place in the window that each word takes up, and the weight of its
    occurrences. It gives the expected effect of word2vec's subsampling without its noise.
    """
    size = len(corpus.words)
    presence = (np.ones(size) if presence is None else presence).astype(np.float32)
    progress.start("Counting co-occurrences", int(corpus.counts.sum()))
    count = partial(_count_rows, window, presence)
    tally = Tally(count, (size, size), _REACH * window, 2 * window, progress, memory)
    counts = stacked(_weighted(tally.over(corpus.ids), presence), np.float32)
    if not counts.nnz:
        raise CorpusError(
            "No two different words share a line, so there is nothing to learn from. "
            "Put a sentence or paragraph on each line, or lower --min-count."
        )
    return counts


def components_of(counts: csr_array) -> Array:
    """One label for each set of words that shared contexts connect. The counts stay on disk."""
    labels = np.arange(counts.shape[0], dtype=np.int32)
    for first, block in blocks(counts):
        ours = np.repeat(labels[first : first + block.shape[0]], np.diff(block.indptr))
        theirs = labels.take(block.indices)
        new = ours != theirs
        links = coo_array((np.ones(new.sum(), bool), (ours[new], theirs[new])), counts.shape)
        labels = connected_components(links, directed=False)[1][labels]
    return labels


@kernel
def glove_weight(count: np.float32) -> np.float32:
    """GloVe's f: min(1, x / 100) ^ 0.75, by square roots, which are much faster than a power."""
    root: np.float32 = np.sqrt(min(count / _X_MAX, np.float32(1)))
    return np.float32(root * np.sqrt(root))


def _weighted(sums: Iterable[csr_array], presence: Array) -> Iterator[csr_array]:
    first = 0
    for block in sums:
        block.data = _weigh(block.indptr, block.indices, block.data, first, presence)
        first += block.shape[0]
        yield block


@kernel
def _weigh(starts: Array, columns: Array, sums: Array, first: int, presence: Array) -> Array:
    """starts: (rows + 1,). columns, sums: (entries,). presence: (words,). Return (entries,)."""
    values = np.empty(len(sums), np.float32)
    for row in range(len(starts) - 1):
        for at in range(starts[row], starts[row + 1]):
            values[at] = sums[at] / _UNIT * presence[first + row] * presence[columns[at]]
    return values


@kernel
def _count_rows(
    window: int, presence: Array, text: Array, places: Array, firsts: Array
) -> tuple[Array, Array, Array]:
    """presence: (words,). text, places: (tokens,). firsts: (rows + 1,). Return a sparse block:
    sums and columns (entries,), and starts (rows + 1,)."""
    room = np.minimum(np.diff(firsts) * 2 * _REACH * window, len(presence)).sum()
    sums, columns = np.empty(room, np.int64), np.empty(room, np.int32)
    starts = np.zeros(len(firsts), np.int64)
    row, marks = new_row(len(presence))
    for number in range(len(firsts) - 1):
        starts[number + 1] = starts[number]
        if firsts[number] == firsts[number + 1]:
            continue
        for nth in range(firsts[number], firsts[number + 1]):
            place = places[nth]
            fetch_context(text, places, nth)
            for direction in (-1, 1):
                at, gap = np.int64(place), 1.0
                for _ in range(_REACH * window):
                    at += direction
                    if gap > window or not 0 <= at < len(text) or text[at] == LINE_END:
                        break
                    if text[at] != text[place]:
                        add_to(row, marks, text[at], int(_UNIT / gap + 0.5))
                    gap += presence[text[at]]
        starts[number + 1] = drain(row, marks, sums, columns, starts[number])
    return sums[: starts[-1]], columns[: starts[-1]], starts
