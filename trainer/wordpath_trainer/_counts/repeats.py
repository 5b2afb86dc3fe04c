"""Leaving out boilerplate: the headings and footers that would be a word's nearest company."""

from collections import Counter
from copy import copy
from dataclasses import replace

import numpy as np

from wordpath_trainer._runtime.spool import Spool, pieces
from wordpath_trainer._stages import Stages
from wordpath_trainer._text.token_ids import LINE_END

_MOST_COPIES = 3
# A word that makes up less of the text than this may be what fills a template's blank.
_RARE = 1e-4


def without_repeats(stages: Stages) -> Stages:
    """The same, but for the later copies of each line. Lines that differ in a few rare words are
    copies too, as "open() is thread-safe" and "read() is thread-safe" are."""
    corpus, seen, ids = stages.corpus, Counter[int](), Spool(np.int32)
    counts = np.zeros_like(corpus.counts)
    # LINE_END is -1, so it finds the last.
    is_common = np.append(corpus.counts >= _RARE * corpus.counts.sum(), True)
    lines_kept = np.zeros(len(is_common), int)
    for piece in pieces(corpus.ids):
        kept = [piece[:0]]
        for line in np.split(piece, np.flatnonzero(piece == LINE_END) + 1):
            frame = line[is_common[line]]
            key = hash((frame if len(frame) > max(2, len(line) / 2) else line).tobytes())
            seen[key] += 1
            if seen[key] <= _MOST_COPIES or (lines_kept[line] < _MOST_COPIES).any():
                kept.append(line)
                lines_kept[line] += 1
        ids.append(words := np.concatenate(kept))
        counts += np.bincount(words[words != LINE_END], minlength=len(counts))
    thinned = copy(stages)
    thinned.corpus = replace(corpus, ids=ids.array(), counts=counts)
    thinned.digest = f"{stages.digest}, with {_MOST_COPIES} lines of a kind"
    return thinned
