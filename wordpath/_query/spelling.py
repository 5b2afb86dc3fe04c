"""Analogies of form: where b is a with another ending or a prefix, x is often c with the same.

Nothing here knows a language. The change is read from a and b.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import islice, takewhile

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from wordpath._numeric.compiled import Array

_MIN_STEM = 3
_MAX_AFFIX = 6
_MAX_RELATIVES = 200
_BONUS = 3.0


class Spellings:
    def __init__(self, words: Sequence[str]) -> None:
        self._endings = _Endings(words)
        # A prefix is the ending of the word read backwards.
        self._prefixes = _Endings([word[::-1] for word in words])

    def bonuses(self, a: str, b: str, c: str) -> tuple[Array, Array]:
        """The positions of the words that are spelled from c as b is from a, and their bonuses."""
        found = self._endings.bonuses(a, b, c) or self._prefixes.bonuses(a[::-1], b[::-1], c[::-1])
        return np.array(list(found), int), np.array(list(found.values()), np.float32)


class _Endings:
    def __init__(self, words: Sequence[str]) -> None:
        self._positions = sorted(range(len(words)), key=words.__getitem__)
        self._words = [words[position] for position in self._positions]

    def bonuses(self, a: str, b: str, c: str) -> dict[int, float]:
        shared = Prefix.similarity(a, b)
        lost, gained = a[shared:], b[shared:]
        if a == b or shared < max(_MIN_STEM, len(lost)) or len(gained) > _MAX_AFFIX:
            return {}
        # A stem's last letter often changes with its ending, as in "happy" and "happier".
        stem = c[: max(_MIN_STEM, len(c) - len(lost) - 1)]
        exact = c.removesuffix(lost) + gained
        first = bisect_left(self._words, stem)
        relatives = takewhile(
            lambda at: self._words[at].startswith(stem), range(first, len(self._words))
        )
        return {
            self._positions[at]: _BONUS * _likeness(word, exact, gained)
            for at in islice(relatives, _MAX_RELATIVES)
            if abs(len(word := self._words[at]) - len(exact)) <= 2
        }


def _likeness(word: str, exact: str, ending: str) -> float:
    """1 for the exact spelling; otherwise less, by how much of the ending the word has."""
    if word == exact:
        return 1
    return 0.75 * Postfix.similarity(word, ending) / max(1, len(ending))
