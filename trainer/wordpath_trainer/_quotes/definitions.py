"""The definitions that mention another word, which will do as quotes."""

from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import Array
from wordpath.internal.reasons import Quote
from wordpath_trainer._dictionary.sense_table import SenseTable
from wordpath_trainer._quotes import marks as m
from wordpath_trainer._quotes.sentences import NO_WORD, Sentences
from wordpath_trainer._quotes.splitting import LONGEST

# On the scale of a sentence's score. A sense's later definitions are rarer, and a definition's
# later words say less.
_BEST, _PER_DEFINITION, _PER_TOKEN, _WORST = 1.0, 0.15, 0.015, 0.3
_SAYS_SOMETHING = [m.WORD, m.OBSCENE, m.GRIM, *b"K"]


class Mentions(NamedTuple):
    """`keys` are sorted, and each is a sense's row and a base in one number. Each has the position
    in `quotes` of the sense's best definition with that base, and its score."""

    keys: Array
    numbers: Array
    scores: Array
    quotes: list[Quote]
    senses: SenseTable

    def join(self, words: Array, bases: Array) -> Array:
        """Whether any sense of each word mentions that base."""
        keys = self.keys[:-1]
        owners = np.searchsorted(self.senses.starts, keys >> 32, "right") - 1
        return np.isin(words.astype(np.int64) << 32 | bases, owners << 32 | keys & 0xFFFFFFFF)

    def best(self, rows: Array, bases: Array) -> tuple[Array, Array]:
        """The definitions' numbers and scores, or -1 and 0. A row of -1 is no sense."""
        keys = rows.astype(np.int64) << 32 | bases
        at = np.searchsorted(self.keys[:-1], keys)
        is_found = self.keys[at] == keys
        return np.where(is_found, self.numbers[at], -1), np.where(is_found, self.scores[at], 0)


def mentions(senses: SenseTable, sentences: Sentences, bases: Array) -> Mentions:
    known: dict[tuple[str, str], int] = {}
    uses = [
        (row, rank, known.setdefault(entry, len(known)))
        for row, entries in enumerate(senses.definitions)
        for rank, entry in enumerate(entries)
        if len(entry[1]) <= LONGEST
    ]
    texts = [" ".join(text.split()) for _, text in known]
    found = ((text, "", 0) for text in texts)
    coded = Sentences.of(found, sentences.words, sentences.rule, with_text=False)
    marks = coded.marks % m.CAPITAL
    ends = np.flatnonzero(marks == m.END)
    starts = np.append(0, ends + 1)
    rows, ranks, numbers = np.array(uses, np.int64).reshape(-1, 3).T
    lengths = (ends - starts[:-1])[numbers]
    use = np.repeat(np.arange(len(numbers)), lengths)
    offsets = np.arange(len(use)) - (np.cumsum(lengths) - lengths)[use]
    at = starts[numbers][use] + offsets
    keys = rows[use] << 32 | bases[coded.ids[at]]
    scores = _BEST - _PER_DEFINITION * ranks[use] - _PER_TOKEN * (offsets + lengths[use] / 3)
    is_obscene = np.bincount(use, marks[at] == m.OBSCENE, len(numbers)) > 0
    is_fit = (coded.ids[at] != NO_WORD) & np.isin(marks[at], _SAYS_SOMETHING)
    is_fit &= ~is_obscene[use] | (marks[at] == m.OBSCENE)
    order = np.flatnonzero(is_fit)[np.lexsort((-scores[is_fit], keys[is_fit]))]
    quotes = [
        Quote(f"{word}: {text}", senses.source)
        for (word, _), text in zip(known, texts, strict=True)
    ]
    return Mentions(
        np.append(keys[order], np.iinfo(np.int64).max),
        np.append(numbers[use[order]], -1),
        np.append(scores[order].clip(min=_WORST), 0),
        quotes,
        senses,
    )
