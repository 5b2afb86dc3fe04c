"""Leaving out boilerplate: the headings and footers that would be a word's nearest company."""

from collections import Counter
from copy import copy
from dataclasses import replace

import numpy as np

from wordpath_trainer._runtime.spool import Spool, pieces
from wordpath_trainer._stages import Stages
from wordpath_trainer._text.token_ids import LINE_END

_MOST_COPIES = 3


def without_repeats(stages: Stages) -> Stages:
    """The same, but for the later copies of each line."""
    corpus, seen, ids = stages.corpus, Counter[int](), Spool(np.int32)
    counts = np.zeros_like(corpus.counts)
    for piece in pieces(corpus.ids):
        kept = [piece[:0]]
        for line in np.split(piece, np.flatnonzero(piece == LINE_END) + 1):
            seen[key := hash(line.tobytes())] += 1
            if seen[key] <= _MOST_COPIES:
                kept.append(line)
        ids.append(words := np.concatenate(kept))
        counts += np.bincount(words[words != LINE_END], minlength=len(counts))
    thinned = copy(stages)
    thinned.corpus = replace(corpus, ids=ids.array(), counts=counts)
    thinned.digest = f"{stages.digest}, with {_MOST_COPIES} copies of a line"
    return thinned
