"""The relations that English text states plainly."""

import numpy as np

from wordpath.internal.arrays import Array
from wordpath_trainer._quotes.sentences import Sentences


def stated_relations(
    sentences: Sentences, bases: Array, vectors: Array
) -> tuple[Array, Array, Array]:
    return np.empty(0, int), np.empty(0, int), np.empty(0, "u1")
