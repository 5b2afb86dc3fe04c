"""Edges between words of one inflection, as between "danced" and "jumped".

They are all that a graph knows of tense or degree, and so they answer analogies of form. A
dictionary says the same of every form of a word, and would crowd them out.
"""

import numpy as np

from wordpath.internal.arrays import Array
from wordpath_trainer._embed.inflections import Inflection
from wordpath_trainer._reasons.ties import Ties

_KINDS = [kind for kind in Inflection if kind not in (Inflection.NONE, Inflection.POSSESSIVE)]
# Each form that the text has so often is joined to so many of the commonest forms of its kind.
_LEAST_COUNT, _PEERS, _PEERS_OF_PLURALS, _COMMONEST = 25, 24, 18, 1500
# The share of likeness that is about where in a sentence the words stand.
_ORDER_SHARE = 0.8
# Weak, so that they are no short cut.
_SIMILARITY = 0.27
# A word is not joined to more than this share of its kind, so that small graphs keep their topics.
_MOST_OF_KIND = 0.2


def peers(kinds: Array, counts: Array, by_order: Array, vectors: Array) -> Ties:
    """`by_order` has the unit vectors that come from word order alone."""
    found = []
    for kind in _KINDS:
        forms = np.flatnonzero((kinds == kind) & (counts >= _LEAST_COUNT))
        most = _PEERS_OF_PLURALS if kind == Inflection.PLURAL else _PEERS
        common, count = forms[:_COMMONEST], min(most, int(_MOST_OF_KIND * len(forms)))
        alike = _ORDER_SHARE * by_order[forms] @ by_order[common].T
        alike += (1 - _ORDER_SHARE) * vectors[forms] @ vectors[common].T
        np.fill_diagonal(alike, -np.inf)
        best = common[np.argsort(-alike, axis=1, kind="stable")[:, :count]]
        found.append(Ties.of(forms.repeat(count), best.ravel(), "related", None, _SIMILARITY))
    return Ties.joined(found)
