"""A graph's terms: the words that its text uses much more than general English does."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from wordpath._contents import TEXT_COUNTS_ARRAY
from wordpath._lookup import english
from wordpath._numeric.compiled import Array

if TYPE_CHECKING:
    from wordpath.graph import Graph


def can_be_term(word: str) -> bool:
    """Not "x", "can be" or the "linux 2" of "Linux 2.6"."""
    parts = word.lower().split()
    is_cut = any(end in english.FUNCTION_WORDS or end.isdigit() for end in parts[:1] + parts[-1:])
    return sum(map(str.isalpha, word)) > word.isascii() and not is_cut


def own_counts(graph: "Graph") -> Array:
    """Of a graph that was grown from a base, only the text that it was grown from counts."""
    return graph.contents.word_arrays.get(TEXT_COUNTS_ARRAY, graph.contents.counts)


def ranked_terms(graph: "Graph", general: "Graph") -> dict[int, float]:
    """Each with p / q, where p and q are its shares of the two texts, with its plural's. They are
    ranked by p log(p / q), which a word adds to their Kullback-Leibler divergence."""
    words, singulars = graph.contents.words, graph.reasons.singulars
    counts, theirs = own_counts(graph) + 1.0, general.contents.counts + 1.0
    shares = Counter(dict(zip(general.contents.words, theirs / theirs.sum(), strict=True)))
    usual = np.array([shares[word.lower()] for word in words]).clip(min=min(shares.values()))
    p, q = np.bincount(singulars, counts / counts.sum()), np.bincount(singulars, usual)
    terms = np.unique(singulars[(counts > 1) | (counts.max(initial=1) == 1)])
    order = terms[np.argsort(-p[terms] * np.log(p[terms] / q[terms]), kind="stable")]
    excess = zip(order.tolist(), (p[order] / q[order]).tolist(), strict=True)
    return {word: times for word, times in excess if can_be_term(words[word])}
