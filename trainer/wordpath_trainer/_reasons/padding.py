"""No path should go from "tiger" to "zoo" by way of "tigers"."""

import numpy as np

from wordpath.internal.arrays import DEFAULT_STEP, Array, kernel
from wordpath.internal.paths import arrange_arcs

# Lengthening one edge can make the way over another the shortest.
_ROUNDS = 3
# An edge grows by no more, since the word may have no other way to that neighbour.
_MOST_ADDED = 1.0
_MARGIN = 64 * DEFAULT_STEP


def without_padding(tails: Array, heads: Array, lengths: Array, singulars: Array) -> Array:
    """Lengthen the edges of plurals and possessives until their word has a shorter way."""
    starts, others, edges = arrange_arcs(len(singulars), tails, heads)
    lengths, limits = lengths.copy(), lengths + _MOST_ADDED
    for _ in range(_ROUNDS):
        _lengthen(starts, others, edges, singulars, lengths, limits)
    return lengths


@kernel
def _lengthen(
    starts: Array, others: Array, edges: Array, singulars: Array, lengths: Array, limits: Array
) -> None:
    """Only ways of one or two edges are looked at.

    starts: (words + 1,). others, edges: (arcs,). singulars: (words,). lengths, limits: (edges,).
    """
    from_word = np.full(len(singulars), np.inf)
    for plural, word in enumerate(singulars):
        if plural == word:
            continue
        own = slice(starts[word], starts[word + 1])
        from_word[others[own]] = lengths[edges[own]]
        to_plural = from_word[plural]
        for arc in range(starts[plural], starts[plural + 1]):
            if singulars[others[arc]] == word:
                continue
            edge, shortest = edges[arc], from_word[others[arc]]
            for onward in range(starts[others[arc]], starts[others[arc] + 1]):
                if singulars[others[onward]] != word:
                    shortest = min(shortest, from_word[others[onward]] + lengths[edges[onward]])
            if to_plural + lengths[edge] <= shortest and to_plural < np.inf:
                lengths[edge] = min(shortest - to_plural + _MARGIN, limits[edge])
        from_word[others[own]] = np.inf
