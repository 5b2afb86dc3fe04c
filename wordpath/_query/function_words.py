"""Words such as "the" and "his", found without a list, and so in any language.

Being common is not enough: "water" is, and in a manual so is "file". A function word also has
other very common words around it in the graph, where a word with a subject has rarer ones.
"""

import numpy as np

from wordpath._contents import Contents
from wordpath._paths import dijkstra
from wordpath._paths.adjacency import SortedAdjacency

_CANDIDATES, _MOST_OF_VOCABULARY = 200, 0.1
_SHARE_CHOSEN = 0.75
# Added to each word's common neighbours, so that the very commonest words need none.
_COMPANY_OF_ANY = 5
# Times the median word's count. Where all words are about as common, none is a function word.
_LEAST_EXCESS = 20


def find_function_words(contents: Contents, adjacency: SortedAdjacency) -> frozenset[int]:
    counts = contents.counts
    order = np.argsort(-counts, kind="stable")
    size = min(_CANDIDATES, int(_MOST_OF_VOCABULARY * len(counts)))
    candidates, common = order[:size], order[: 2 * size]
    company = [
        np.isin(dijkstra.nearest(adjacency, word, 1 + size // 2)[0], common).sum()
        for word in candidates.tolist()
    ]
    # Both signs count: how common the word is, and how common its neighbours are.
    scores = (np.array(company) + _COMPANY_OF_ANY) * counts[candidates].astype(float)
    chosen = candidates[np.argsort(-scores, kind="stable")[: round(_SHARE_CHOSEN * size)]]
    least = _LEAST_EXCESS * max(float(np.median(counts)), 1)
    return frozenset(chosen[counts[chosen] >= least].tolist())
