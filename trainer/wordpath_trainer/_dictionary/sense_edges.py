"""Edges for each sense of a word. The word's own vector finds only those of its main sense."""

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array
from wordpath_trainer._dictionary.senses import Senses
from wordpath_trainer._dictionary.uses import Lexicon
from wordpath_trainer._reasons.ties import ANY_SENSE, Ties
from wordpath_trainer._runtime.parallel import block_map

# A sense of so many common words gets edges to its nearest among so many, to so many of the words
# in its definitions and examples, and to so many that name its kinds.
_WORDS, _FAMILIAR_WORDS, _NEAREST, _MENTIONED, _QUALIFIERS = 40_000, 20_000, 5, 2, 3
_LEAST_COSINE = 0.25
# A rare sense's edges are long, so that they are no short cut to the main sense's neighbours.
_SHARE_POWER, _SCALE = 0.25, 0.6
_SENSES_AT_ONCE = 512


def sense_edges(lexicon: Lexicon, mentions: csr_array, senses: Senses, vectors: Array) -> Ties:
    table, size = senses.table, len(vectors)
    counts, bases = np.diff(table.starts), lexicon.inflections.bases
    words = np.repeat(np.arange(size), counts)
    rows = np.flatnonzero((counts[words] > 1) & lexicon.is_headword[words] & (words < _WORDS))
    targets = np.flatnonzero((bases == np.arange(size))[:_FAMILIAR_WORDS])
    if not len(rows) or len(targets) <= _NEAREST + 1:
        return Ties.of([], [], "related", None)
    used = np.flatnonzero(senses.of_uses >= 0)
    of_uses = table.starts[lexicon.uses.words[used]] + senses.of_uses[used]
    shape = len(words), mentions.shape[0]
    has = csr_array((np.ones(len(used), np.float32), (of_uses, lexicon.uses.synsets[used])), shape)
    mentioned, qualifiers = (has @ each[:, targets] for each in (mentions, lexicon.qualifiers()))
    target_vectors = vectors[targets]

    def nearest(block: Array) -> tuple[Array, Array, Array]:
        cosines = table.vectors[block] @ target_vectors.T
        cosines[bases[words[block], None] == targets] = -1
        found = []
        for among, count in ((None, _NEAREST), (mentioned, _MENTIONED), (qualifiers, _QUALIFIERS)):
            scores = cosines if among is None else np.where(among[block].toarray(), cosines, -1)
            best = np.argpartition(-scores, count, axis=1)[:, :count]
            found.append((best, np.take_along_axis(scores, best, axis=1)))
            rows, places = np.nonzero(found[-1][1] > 0)
            cosines[rows, best[rows, places]] = -1  # Each is taken once.
        best, scores = map(np.hstack, zip(*found, strict=True))
        kept = scores >= _LEAST_COSINE
        return block[kept.nonzero()[0]], targets[best[kept]], scores[kept]

    blocks = np.split(rows, range(_SENSES_AT_ONCE, len(rows), _SENSES_AT_ONCE))
    rows, heads, cosines = map(np.concatenate, zip(*block_map(nearest, blocks), strict=True))
    least = _SCALE * cosines * table.shares[rows] ** _SHARE_POWER
    own = rows - table.starts[words[rows]]
    return Ties.of(words[rows], heads, "related", None, least, (own, ANY_SENSE))
