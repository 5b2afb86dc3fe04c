"""Each edge's relation, and the sense of each of its ends."""

import numpy as np

from wordpath.internal.arrays import Array, float_kernel
from wordpath.internal.reasons import Labels
from wordpath_trainer._dictionary.sense_table import SenseTable
from wordpath_trainer._reasons.ties import ANY_SENSE, Ties
from wordpath_trainer._runtime.parallel import block_map

# A sense that is e times as common counts as having so much more cosine.
_PRIOR = 0.04
# A name is dropped if the senses that it is about fit the edge so much worse than others do.
_MARGIN = 0.15
_EDGES_AT_ONCE = 2**16


def label_edges(ties: Ties, vectors: Array, senses: SenseTable | None) -> Labels:
    """From a tie for each edge. The edges have no quotes yet."""
    labels = Labels.blank(len(ties.tails))._replace(relations=ties.relations, namers=ties.namers)
    if senses is None:
        return labels
    priors = _PRIOR * np.log(senses.shares)
    tables = senses.starts, senses.vectors, priors, vectors

    def fill(part: slice) -> None:
        own = ties.subset(part)
        free = np.full_like(own.tail_senses, ANY_SENSE)
        best, *likeliest = _best_senses(own.tails, own.heads, free, free, *tables)
        fit, *told = _best_senses(own.tails, own.heads, own.tail_senses, own.head_senses, *tables)
        holds = (fit >= best - _MARGIN) | (own.least > 0)
        labels.tail_senses[part], labels.head_senses[part] = np.where(holds, told, likeliest)
        labels.relations[part] *= holds
        labels.namers[part] *= holds

    firsts = range(0, len(ties.tails), _EDGES_AT_ONCE)
    list(block_map(fill, [slice(first, first + _EDGES_AT_ONCE) for first in firsts]))
    return labels


@float_kernel
def _best_senses(
    tails: Array,
    heads: Array,
    tail_senses: Array,
    head_senses: Array,
    starts: Array,
    senses: Array,
    priors: Array,
    vectors: Array,
) -> tuple[Array, Array, Array]:
    """For each edge, the fit of its best two senses, and those senses. One that is given is kept.

    The first four: (edges,). starts: (words + 1,). senses: (senses, dimensions). priors: (senses,).
    vectors: (words, dimensions), for words with no senses.
    """
    fits, chosen = np.full(len(tails), -np.inf, np.float32), np.zeros((2, len(tails)), np.uint8)
    for edge in range(len(tails)):
        a, b, told_a, told_b = tails[edge], heads[edge], tail_senses[edge], head_senses[edge]
        count_a, count_b = starts[a + 1] - starts[a], starts[b + 1] - starts[b]
        for i in range(max(count_a, 1)):
            for j in range(max(count_b, 1)):
                if (told_a != ANY_SENSE and i != told_a) or (told_b != ANY_SENSE and j != told_b):
                    continue
                ours = senses[starts[a] + i] if count_a else vectors[a]
                theirs = senses[starts[b] + j] if count_b else vectors[b]
                fit = np.float32(0)
                for k in range(len(ours)):
                    fit += ours[k] * theirs[k]
                fit += (priors[starts[a] + i] if count_a else 0) + (
                    priors[starts[b] + j] if count_b else 0
                )
                if fit > fits[edge]:
                    fits[edge], chosen[0, edge], chosen[1, edge] = fit, i, j
    return fits, chosen[0], chosen[1]
