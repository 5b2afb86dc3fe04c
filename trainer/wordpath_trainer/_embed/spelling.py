"""Words of one stem and meaning pool their evidence, which helps rare forms most.

Nothing here knows a language. Shared letters alone, as in "variable" and "reliable", count for
nothing.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array
from wordpath_trainer import ranks
from wordpath_trainer._embed.linalg import row_products, unit_rows

LONGEST_ENDING = 4
# An ending is regular if it turns one word into another at least this often, for each word.
_REGULAR_SHARE = 0.002
# A stem that is no word itself needs a letter more.
_LEAST_STEM = 3
# A stem in more words than this says little about meaning.
_MAX_WORDS_WITH_STEM = 50
# Below this cosine, a likeness in spelling is taken for chance.
_LEAST_COSINE = 0.1
_MOST_BORROWED = 1.5
_COUNT_THAT_BORROWS_HALF = 1000
_LONGEST_COMPOUND = 40


def blend_by_spelling(vectors: Array, words: Sequence[str], counts: Array) -> Array:
    """Move each unit vector towards those of its relatives: "paint" towards "painter"."""
    kinship = _shared_stems(words).tocoo()
    cosines = row_products(vectors, kinship.row, kinship.col)
    kinship.data *= np.maximum(cosines - _LEAST_COSINE, 0) * (kinship.row != kinship.col)
    share = _MOST_BORROWED / (1 + counts / _COUNT_THAT_BORROWS_HALF)
    share /= kinship.sum(axis=1) + 0.1
    return unit_rows(vectors + share.astype(np.float32)[:, None] * (kinship.tocsr() @ vectors))


def regular_endings(words: Sequence[str]) -> set[str]:
    """They may take the place of a last letter, as "ing" does in "making"."""
    known = {*words, *(word[:-1] for word in words)}
    counts = Counter(
        word[-cut:]
        for word in words
        for cut in range(2, LONGEST_ENDING + 1)
        if len(word) - cut > _LEAST_STEM + 1 and word[:-cut] in known
    )
    known = set(words)
    counts.update(word[-1] for word in words if len(word) > _LEAST_STEM + 1 and word[:-1] in known)
    return {ending for ending, count in counts.items() if count >= _REGULAR_SHARE * len(words)}


def _shared_stems(words: Sequence[str]) -> csr_array:
    """For each two words, their common stems, each divided by how many others have it."""
    numbers: dict[str, int] = {}
    known, endings, holders, stems = set(words), regular_endings(words), [], []
    # A number's digits are no guide to what it stands for.
    mine = [[] if w[0].isdigit() else _stems(w, known, endings) for w in ranks.my_share(words)]
    for position, own in enumerate(chain(*ranks.gathered(mine))):
        for stem in own:
            holders.append(position)
            stems.append(numbers.setdefault(stem, len(numbers)))
    shape = len(words), len(numbers)
    has = csr_array((np.ones(len(stems), np.float32), (holders, stems)), shape=shape)
    spread = has.sum(axis=0)
    useful = np.flatnonzero((spread > 1) & (spread <= _MAX_WORDS_WITH_STEM))
    has = has[:, useful]
    return (has * (1 / (spread[useful] - 1))).tocsr() @ has.T


def _stems(word: str, known: Collection[str], endings: Collection[str]) -> list[str]:
    """The word and the words inside it, each also without one or two endings."""
    found = [word]
    for at in range(2, len(word) - _LEAST_STEM if len(word) <= _LONGEST_COMPOUND else 0):
        if word[at:] in known:
            found += [word[at:], *([word[:at]] if at > _LEAST_STEM and word[:at] in known else [])]
    for _ in range(2):
        found += [
            each[:-cut]
            for each in dict.fromkeys(found)
            for cut in range(1, LONGEST_ENDING + 1)
            if each[-cut:] in endings
            and len(each) - cut >= _LEAST_STEM + (each[:-cut] not in known)
        ]
    return list(dict.fromkeys(found))
