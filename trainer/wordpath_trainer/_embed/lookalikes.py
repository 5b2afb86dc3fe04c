"""An encoder reads a rare word in pieces, and so finds "python" near "brythonic".

Two words that look alike are therefore held apart, most of all where neither the text nor their
definitions find them alike. Forms of one word are spared, unless those show that they are not:
"dog" and "doge".
"""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist

from wordpath.internal.arrays import Array
from wordpath_trainer._embed.linalg import row_products
from wordpath_trainer._embed.spelling import LONGEST_ENDING, regular_endings

# Between these shares of letters in common, words go from unlike to alike. So they do between
# these numbers of first letters.
_COMMON_LETTERS, _FIRST_LETTERS = (0.4, 0.65), (1, 3)
# Between these cosines in the text, it goes from not backing a pair to backing it. The pair's
# discount goes from the first share to the second.
_BACKED, _DISCOUNTS = (0.1, 0.35), (0.75, 0.15)
# Definitions back a pair as the text does, with a cosine that is so much higher.
_DEFINITIONS_MARGIN = 0.2
_LEAST_STEM = 3
# The same for forms. The text is half believed about a word that it has so many times.
_FORMS_BACKED, _FORMS_DISCOUNTS, _COUNT_BELIEVED_HALF = (0.05, 0.25), (0.55, 0), 4


class Lookalikes:
    """`text` holds the words' unit vectors from the text alone, and `counts` their counts there.
    `defined` holds those from a dictionary alone."""

    def __init__(
        self, words: Sequence[str], text: Array, counts: Array, defined: Array | None = None
    ) -> None:
        self._defined = defined
        self._belief = counts / (counts + _COUNT_BELIEVED_HALF)
        self._words, self._text = np.array(words, object), text
        self._lengths = np.array([len(word) for word in words])
        endings = {"", *regular_endings(words)}
        # For each word, whether its last 0, 1, 2 ... letters are a regular ending.
        self._ends_regularly = np.array(
            [
                [word[len(word) - cut :] in endings for cut in range(LONGEST_ENDING + 1)] + [False]
                for word in words
            ]
        )

    def factors(self, tails: Array, heads: Array) -> Array:
        """For each pair, what to multiply its similarity by."""
        ours, theirs = self._words[tails].tolist(), self._words[heads].tolist()
        letters = cpdist(ours, theirs, scorer=Indel.normalized_similarity)
        stems = cpdist(ours, theirs, scorer=Prefix.similarity).astype(int)
        likeness = np.maximum(
            np.interp(letters, _COMMON_LETTERS, (0, 1)), np.interp(stems, _FIRST_LETTERS, (0, 1))
        )
        is_inside = np.array([a in b or b in a for a, b in zip(ours, theirs, strict=True)], bool)
        shorter = np.minimum(self._lengths[tails], self._lengths[heads])
        likeness[is_inside & (shorter >= _LEAST_STEM)] = 1
        alike = np.flatnonzero(likeness)
        tails, heads = tails[alike], heads[alike]
        cosines = row_products(self._text, tails, heads)
        belief = np.minimum(self._belief[tails], self._belief[heads])
        if self._defined is not None:
            by_definitions = row_products(self._defined, tails, heads)
            cosines = np.maximum(cosines, by_definitions - _DEFINITIONS_MARGIN)
            belief[by_definitions != 0] = 1
        factors = np.ones(len(likeness), np.float32)
        factors[alike] -= likeness[alike] * np.where(
            self._are_forms(tails, heads, stems[alike]),
            belief * np.interp(cosines, _FORMS_BACKED, _FORMS_DISCOUNTS),
            np.interp(cosines, _BACKED, _DISCOUNTS),
        )
        return factors

    def _are_forms(self, tails: Array, heads: Array, stems: Array) -> Array:
        """Both end regularly after their shared stem. One may drop a letter, as "make" does."""
        rests = [np.minimum(self._lengths[e] - stems, LONGEST_ENDING + 1) for e in (tails, heads)]
        ours, theirs = self._ends_regularly[tails, rests[0]], self._ends_regularly[heads, rests[1]]
        fits = (ours & theirs) | (ours & (rests[0] > 1) & (rests[1] == 1))
        fits |= theirs & (rests[1] > 1) & (rests[0] == 1)
        forms: Array = fits & (stems >= _LEAST_STEM)
        return forms
