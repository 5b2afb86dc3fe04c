"""a is to b as c is to x: 3CosAdd on the graph's similarities, with a term for frequency."""

import numpy as np

from wordpath.compiled import Array

_SIMILARITY_POWER = 0.3
_FREQUENCY_WEIGHT = 0.05


def analogy_scores(given: Array, distances: Array, log_counts: Array) -> Array:
    """Score every word from the positions of a, b and c, and their three rows of distances.

    The given words score -inf, as do those that neither b nor c reaches.
    """
    # The low power lets being fairly near both b and c outweigh being very near one.
    a, b, c = np.exp(-_SIMILARITY_POWER * distances)
    # Vectors carry frequency in their directions, and distances do not. "Queen" should be about
    # as much rarer than "king" as "woman" is than "man".
    expected = log_counts[given] @ (-1, 1, 1)
    scores: Array = b - a + c - _FREQUENCY_WEIGHT * np.abs(log_counts - expected)
    scores[np.isinf(distances[1:]).all(axis=0)] = -np.inf
    scores[given] = -np.inf
    return scores
