"""Why two words are joined: the words that stand next to both most tellingly."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array, kernel
from wordpath_trainer._runtime.parallel import in_parts
from wordpath_trainer._runtime.sparse_rows import blocks, row_totals

WINDOW = 2
_KEPT = 3
_EDGES_AT_ONCE = 2**14
# Of a word's contexts, only so many of the strongest are compared.
_STRONGEST = 1000
# Only so many of the commonest words are contexts, so that each takes two bytes.
_MOST_CONTEXTS = 2**16 - 1


def context_table(counts: csr_array, tails: Array, heads: Array) -> Array:
    """For each edge, its contexts' numbers plus one, and then zeros.

    A context's strength for a word is PPMI² × log(1 + count). For an edge it is the lesser of its
    strengths for the two ends.
    """
    totals = row_totals(counts)
    # Raised as in word2vec for rare contexts, so that they do not win by their rarity.
    chances = np.maximum(totals**0.75 / np.sum(totals**0.75), totals / totals.sum())
    chances[_MOST_CONTEXTS:] = np.inf
    room = np.minimum(np.diff(counts.indptr), _STRONGEST).sum()
    strongest = np.zeros(len(totals) + 2, np.int64), np.empty(room, "u4"), np.empty(room, "f4")
    for first, block in blocks(counts):
        _keep_strongest(first, block.indptr, block.indices, block.data, totals, chances, strongest)
    return in_parts(partial(_best_shared, *strongest), tails, heads, rows=_EDGES_AT_ONCE)


@kernel
def _keep_strongest(
    first_word: int,
    starts: Array,
    columns: Array,
    counts: Array,
    totals: Array,
    chances: Array,
    kept: tuple[Array, Array, Array],
) -> None:
    """starts: (rows + 1,). columns, counts: (entries,). totals, chances: (words,). `kept` is a
    sparse matrix being filled: (words + 2,), (room,) and (room,)."""
    kept_starts, kept_columns, strengths = kept
    filled = kept_starts[first_word]
    for number in range(len(starts) - 1):
        word, first, last = first_word + number, starts[number], starts[number + 1]
        row = np.empty(last - first, np.float32)
        for at in range(first, last):
            expected = totals[word] * chances[columns[at]]
            row[at - first] = max(np.log(counts[at] / expected), 0) ** 2 * np.log1p(counts[at])
        cut = 0.0
        if len(row) > _STRONGEST:
            cut = max(cut, np.partition(row, len(row) - _STRONGEST - 1)[-_STRONGEST - 1])
        for at in range(len(row)):
            if row[at] > cut:
                kept_columns[filled], strengths[filled] = columns[first + at], row[at]
                filled += 1
        # The zero node's row, after the last word's, is empty.
        kept_starts[word + 1 : word + 3] = filled


@kernel
def _best_shared(
    starts: Array, columns: Array, strengths: Array, tails: Array, heads: Array
) -> Array:
    """starts: (words + 2,). columns, strengths: (entries,). tails, heads: (edges,). Return
    (edges, 3)."""
    table, of_tail = np.zeros((len(tails), _KEPT), np.uint32), np.zeros(len(starts), np.float32)
    best, loaded = np.empty(_KEPT, np.float32), len(starts) - 2
    for edge, tail in enumerate(tails):
        if tail != loaded:
            old, new = (
                slice(starts[loaded], starts[loaded + 1]),
                slice(starts[tail], starts[tail + 1]),
            )
            of_tail[columns[old]] = 0
            of_tail[columns[new]] = strengths[new]
            loaded = tail
        best[:] = 0
        for at in range(starts[heads[edge]], starts[heads[edge] + 1]):
            strength, place = min(strengths[at], of_tail[columns[at]]), _KEPT - 1
            if strength > best[place]:
                while place and best[place - 1] < strength:
                    best[place], table[edge, place] = best[place - 1], table[edge, place - 1]
                    place -= 1
                best[place], table[edge, place] = strength, columns[at] + 1
    return table
