"""Paraphrases, by logistic regression on summed vectors (Blacoe and Lapata, 2012)."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from wordpath.errors import BenchmarkError
from wordpath.internal.arrays import Array
from wordpath_analysis.tasks._datasets import Pair
from wordpath_analysis.tasks._lookup import Lookup
from wordpath_analysis.tasks._scores import Figures, retrieval

# Newman-Griffis and Fosler-Lussier's, for LIBLINEAR.
_COST = 0.001


def detect(lookup: Lookup, train: Sequence[Pair], test: Sequence[Pair]) -> dict[str, Figures]:
    """Precision, recall and F1 are those of the label 1."""
    labels, wanted = (np.array([pair.label for pair in pairs]) for pairs in (train, test))
    if labels.min() == labels.max():
        raise BenchmarkError(f"Every training pair has the label {labels[0]}. Both are needed.")
    known, asked, guesses = _features(lookup, train), _features(lookup, test), {}
    for name in known:
        # LIBLINEAR has no intercept unless it is asked for one.
        model = LogisticRegression(C=_COST, solver="liblinear", fit_intercept=False, random_state=0)
        guesses[name] = model.fit(known[name], labels).predict(asked[name])
    guesses["majority class"] = np.full(len(test), np.bincount(labels).argmax())
    return {
        name: retrieval(found & wanted, found, wanted, float(np.mean(found == wanted)))
        for name, found in guesses.items()
    }


def _features(lookup: Lookup, pairs: Sequence[Pair]) -> dict[str, Array]:
    sums = np.array([[lookup.table[lookup.rows(side)].sum(0) for side in p[1:]] for p in pairs])
    apart = sums[:, 0] - sums[:, 1]
    return {"concatenated": sums.reshape(len(pairs), -1), "subtracted": apart}
