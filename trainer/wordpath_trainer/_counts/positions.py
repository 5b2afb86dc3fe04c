"""Counts that keep word order. Words with the same words just before and after them are alike in
kind, where a wider window finds only that they share a topic."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from wordpath import Progress
from wordpath.internal.arrays import Array, kernel
from wordpath_trainer._counts.merge import Tally, add_to, drain, fetch_context, new_row
from wordpath_trainer._runtime.sparse_rows import stacked
from wordpath_trainer._text.corpus import Corpus
from wordpath_trainer._text.token_ids import LINE_END

NEXT_WORD_CONTEXTS = 6000
# For each distance from one up, how many of the commonest words count as contexts there.
_CONTEXTS = {1: NEXT_WORD_CONTEXTS, 2: 3000}


def count_positions(corpus: Corpus, progress: Progress, memory: int) -> csr_array:
    """A row for each word, and a column for each common word at each place near it."""
    size, reach = len(corpus.words), len(_CONTEXTS)
    progress.start("Counting word order", int(corpus.counts.sum()))
    # The columns for one place after, one before, two after, and so on, start at these.
    edges = np.cumsum([0, *np.minimum(np.repeat([*_CONTEXTS.values()], 2), size)])
    count, shape = partial(_count_rows, edges), (size, int(edges[-1]))
    tally = Tally(count, shape, reach, 2 * reach, progress, memory)
    return stacked(tally.over(corpus.ids), np.float32)


@kernel
def _count_rows(
    edges: Array, text: Array, places: Array, firsts: Array
) -> tuple[Array, Array, Array]:
    """edges: (slots + 1,). text, places: (tokens,). firsts: (rows + 1,). Return a sparse block:
    sums and columns (entries,), and starts (rows + 1,)."""
    slots = len(edges) - 1
    room = np.minimum(np.diff(firsts) * slots, edges[-1]).sum()
    sums, columns = np.empty(room, np.int64), np.empty(room, np.int32)
    starts = np.zeros(len(firsts), np.int64)
    row, marks = new_row(edges[-1])
    for number in range(len(firsts) - 1):
        for nth in range(firsts[number], firsts[number + 1]):
            place = places[nth]
            fetch_context(text, places, nth)
            for side, direction in enumerate((1, -1)):
                at = np.int64(place)
                for slot in range(side, slots, 2):
                    at += direction
                    if not 0 <= at < len(text) or text[at] == LINE_END:
                        break
                    if edges[slot] + text[at] < edges[slot + 1]:
                        add_to(row, marks, edges[slot] + text[at], 1)
        starts[number + 1] = drain(row, marks, sums, columns, starts[number])
    return sums[: starts[-1]], columns[: starts[-1]], starts
