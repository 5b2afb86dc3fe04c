"""Finding the sentences in which the words of a pair meet, and scoring how well each shows their
link. A score is 1 less some faults, and one under 0 is not fit to quote."""

from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import Array, kernel
from wordpath_trainer._quotes import marks as m
from wordpath_trainer._quotes.sentences import NO_WORD, Block, Sentences

# Punctuation counts as a token.
_FARTHEST = 10
_FEWEST_TOKENS, _IDEAL_TOKENS = 4, 11
_UNFIT = -9.0
# Words that are known to go together do not meet by chance, so for them a score may be as low.
LOWEST = -0.25


def _costs(default: float, costs: dict[int, float], capital: float) -> Array:
    table = np.full(m.CAPITAL, default, np.float32)
    table[[*costs]] = [*costs.values()]
    return np.concatenate([table, table + capital])


# What a token costs if it stands between the two words.
_BETWEEN = _costs(
    0.05,
    {
        **dict.fromkeys([m.ARTICLE, m.DETERMINER, m.AUXILIARY, m.QUOTE], 0.015),
        **dict.fromkeys([m.OF, m.BE], 0.0),
        **dict.fromkeys([m.PREPOSITION, m.PAST, *b"SAOKLCW"], 0.03),
        **dict.fromkeys([m.AND, m.OR, m.OPEN], 0.13),
        **dict.fromkeys([m.COMMA, m.CLAUSE, m.CLOSE], 0.18),
        m.BREAK: 0.5,
    },
    0.02,
)
# What it costs anywhere. A statement about things in general needs no names, dates or story.
_ANYWHERE = _costs(
    0.0,
    {
        **dict.fromkeys([m.NUMBER, m.PAST, m.PRONOUN, m.OPEN], 0.045),
        **dict.fromkeys([m.COMMA, m.QUOTE, m.POINTER], 0.025),
        m.BREAK: 0.08,
    },
    0.025,
)
_IS_PUNCTUATION = np.isin(np.arange(256), [m.COMMA, m.BREAK, m.OPEN, m.CLOSE, m.QUOTE, m.END])
_IS_VERB = np.isin(np.arange(256), [m.BE, m.PAST, m.AUXILIARY])
# Neither an article nor "of" comes before these, unless a formula or a number was lost.
_IS_NO_NOUN = np.isin(np.arange(256), [m.OF, m.PREPOSITION, m.BE, m.PAST, m.AND, m.OR, m.END])
# A sentence that starts so leans on the one before.
_IS_A_SEQUEL = np.isin(np.arange(256) % m.CAPITAL, [m.POINTER, m.PRONOUN, m.AND, m.OPEN, *b"SOL"])


class Pairs(NamedTuple):
    """The pairs whose lesser base is b lie from `starts[b]` to `starts[b + 1]`, sorted by their
    greater one, which is in `others`. `numbers` are their positions as they were given."""

    starts: Array
    others: Array
    numbers: Array

    @classmethod
    def of(cls, bases: Array, tails: Array, heads: Array, wanted: Array | None = None) -> "Pairs":
        first, second = bases[tails], bases[heads]
        lesser, greater = np.minimum(first, second), np.maximum(first, second)
        numbers = np.flatnonzero((lesser != greater) & (True if wanted is None else wanted))
        keys = lesser[numbers].astype(np.int64) * len(bases) + greater[numbers]
        numbers = numbers[np.argsort(keys)]
        starts = np.searchsorted(lesser[numbers], np.arange(len(bases) + 1))
        return cls(starts, greater[numbers].astype(np.int32), numbers)


class Meetings(NamedTuple):
    """For each meeting in a block: the pair's number, the sentence's in the block, where the two
    words stand, and the score. They are in the order of the sentences."""

    pairs: Array
    sentences: Array
    lefts: Array
    rights: Array
    scores: Array


def meetings(
    sentences: Sentences, block: Block, bases: Array, pairs: Pairs, least: Array
) -> Meetings:
    """Those that score over their pair's `least`."""
    found, scores = _meet(block.ids, block.marks, bases, sentences.capitalized, *pairs, least)
    numbers, within, lefts, rights = found.T.copy()
    return Meetings(numbers, within, lefts, rights, scores)


@kernel
def _meet(
    ids: Array,
    marks: Array,
    bases: Array,
    capitalized: Array,
    starts: Array,
    others: Array,
    numbers: Array,
    least: Array,
) -> tuple[Array, Array]:
    found, scores, count = np.empty((1024, 4), np.int64), np.empty(1024, np.float32), 0
    ends: Array = np.flatnonzero(marks == m.END)
    start = 0
    for sentence, end in enumerate(ends):
        first, start = start, end + 1
        whole, obscene, grim = _sentence_score(ids[first:end], marks[first : end + 1])
        for left in range(first, end if whole > LOWEST else first):
            if ids[left] == NO_WORD:
                continue
            near = whole
            for right in range(left + 1, min(left + _FARTHEST + 1, end)):
                if right > left + 1:
                    near -= _BETWEEN[marks[right - 1]]
                if near <= LOWEST:
                    break
                if ids[right] == NO_WORD:
                    continue
                one, other = bases[ids[left]], bases[ids[right]]
                lesser, greater = min(one, other), max(one, other)
                at, stop = starts[lesser], starts[lesser + 1]
                high = stop
                while at < high:
                    middle = (at + high) >> 1
                    if others[middle] < greater:
                        at = middle + 1
                    else:
                        high = middle
                if at == stop or others[at] != greater:
                    continue
                score = near - _faults(ids, marks, bases, capitalized, first, left, right)
                own = marks[left] % m.CAPITAL, marks[right] % m.CAPITAL
                if m.OBSCENE not in own:
                    score += _UNFIT * obscene - 0.65 * (grim and m.GRIM not in own)
                while at < stop and others[at] == greater:
                    if score > least[numbers[at]]:
                        if count == len(scores):
                            found = np.concatenate((found, found))
                            scores = np.concatenate((scores, scores))
                        found[count, 0], found[count, 1] = numbers[at], sentence
                        found[count, 2], found[count, 3] = left, right
                        scores[count], count = score, count + 1
                    at += 1
    return found[:count], scores[:count]


@kernel
def _sentence_score(ids: Array, marks: Array) -> tuple[float, bool, bool]:
    """Also whether it has an obscene word, and a grim one."""
    tokens = capitals = commas = 0
    score, obscene, grim, has_verb = 1.0, False, False, False
    for at, mark in enumerate(marks[:-1]):
        score -= _ANYWHERE[mark if at else mark % m.CAPITAL]
        if not _IS_PUNCTUATION[mark]:
            tokens += 1
            score -= 0.03 * (ids[at] == NO_WORD)
        capitals += mark >= m.CAPITAL
        commas += mark == m.COMMA
        obscene |= mark % m.CAPITAL == m.OBSCENE
        grim |= mark % m.CAPITAL == m.GRIM
        following = marks[at + 1]
        has_verb |= _IS_VERB[mark] or (mark == m.WORD and following in (m.ARTICLE, m.DETERMINER))
        score -= 0.5 * (mark in (m.ARTICLE, m.OF) and _IS_NO_NOUN[following])
    is_title, is_list = 3 * capitals > 2 * tokens, 5 * commas > 2 * tokens
    if tokens < _FEWEST_TOKENS + 2 * (not has_verb) or is_title or is_list:
        return _UNFIT, obscene, grim
    score -= 0.1 * _IS_A_SEQUEL[marks[0]] + 0.04 * (m.COMMA in marks[:4])
    score -= 0.3 * (not has_verb and tokens < 9)  # It may be a heading or a caption.
    extra = max(tokens - _IDEAL_TOKENS, 0)
    return score - 0.006 * extra - 0.014 * min(extra, _IDEAL_TOKENS), obscene, grim


@kernel
def _faults(
    ids: Array,
    marks: Array,
    bases: Array,
    capitalized: Array,
    first: int,
    left: int,
    right: int,
) -> float:
    """Of the two words themselves. Their sentence starts at `first`."""
    # A sentence is about its first words. A compound uses two words, and does not explain them.
    faults = 0.012 * min(left - first, 8) + 0.07 * (right == left + 1)
    for at, other in ((left, right), (right, left)):
        # It may only qualify the next word, as in "harp guitar".
        faults += 0.07 * (marks[at + 1] == m.WORD and at + 1 != other and bases[ids[at]] == ids[at])
        if marks[at] < m.CAPITAL:
            continue
        before = at > first + 1 and marks[at - 1] >= m.CAPITAL
        is_in_a_name = before or marks[at + 1] >= m.CAPITAL
        is_the_name = right == left + 1 and marks[other] >= m.CAPITAL
        # A capital that the word seldom has makes it a name, which suits only another name.
        if at > first or is_in_a_name:
            oddness = max(1 - 1.5 * capitalized[ids[at]], 0)
            faults += oddness * (1.5 - 1.2 * capitalized[ids[other]] + 0.3 * is_in_a_name)
        if is_in_a_name and not is_the_name:
            faults += 0.05 if capitalized[ids[at]] > 0.9 else 0.45
    return faults
