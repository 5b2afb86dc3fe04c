"""Each edge's quote: the sentence or definition that best shows its words, in its senses."""

from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import Array, float_kernel
from wordpath.internal.reasons import RELATIONS, Labels, Quote, quotes_part
from wordpath_trainer import ranks
from wordpath_trainer._dictionary.sense_table import SenseTable
from wordpath_trainer._quotes import marks as m
from wordpath_trainer._quotes.definitions import Mentions
from wordpath_trainer._quotes.meetings import LOWEST, Meetings, Pairs, meetings
from wordpath_trainer._quotes.sentences import NO_WORD, Block, Sentences
from wordpath_trainer._runtime.parallel import block_map

# A sentence may yet lose this much for its subject, so with less it is not counted on.
_LEAST_SUPPORT = 0.2
# What a sentence loses for another form of a word, for a subject that is far from the words, and
# for each unit of cosine by which it is nearer to another of a word's senses.
_OTHER_FORM, _OFF_TOPIC, _OTHER_SENSE = 0.04, 0.3, 4.0
_ON_TOPIC = 0.5
# A sense that is e times as common counts as this much nearer.
_COMMONER = 0.03
# "Horses are trained" is not about trains, as a plural would be.
_OTHER_TENSE = 0.2
# A quote that was chosen for another edge must score this much.
_LEAST_SHARED = 0.1
# A word of this rank says half as much of a sentence's subject as a rare word does.
_COMMON = 300
_NONE = -1


class _Ends(NamedTuple):
    """Both are (edges, 2): the words, and the rows of their senses or else _NONE."""

    words: Array
    rows: Array


def support(
    sentences: Sentences, bases: Array, tails: Array, heads: Array, defined: Mentions | None = None
) -> Array:
    """Whether each pair has a sentence or a definition to quote, in any of its senses."""
    pairs, least = Pairs.of(bases, tails, heads), np.full(len(tails), _LEAST_SUPPORT, "f4")
    for met in block_map(
        lambda block: meetings(sentences, block, bases, pairs, least), sentences.blocks(shared=True)
    ):
        least[met.pairs] = np.inf  # One sentence is enough.
    is_met: Array = np.any(ranks.gathered(np.isinf(least)), axis=0)
    if defined:
        is_met |= defined.join(tails, bases[heads]) | defined.join(heads, bases[tails])
    return is_met


def choose_quotes(
    sentences: Sentences,
    bases: Array,
    tails: Array,
    heads: Array,
    labels: Labels,
    vectors: Array,
    defined: Mentions | None,
    priority: Array,
    most_bytes: int | None = None,
    go_together: Array | bool = False,
) -> tuple[Array, list[Quote]]:
    """`labels.quotes`, and the list that it refers to. Sentences without text give only
    definitions. Past `most_bytes`, the edges of least `priority` must share others' quotes.
    Edges whose words are known to `go_together` make do with a poorer sentence."""
    senses, definitions = (defined.senses, defined.quotes) if defined else (None, [])
    ends = _ends(tails, heads, labels, senses)
    is_wanted = (labels.relations != RELATIONS.index("form")) & (bases[tails] != bases[heads])
    # Definitions are numbered after the sentences.
    chosen, scores = np.full(len(tails), _NONE), np.zeros(len(tails), np.float32)
    scores[go_together] = LOWEST
    if defined:
        for end in (0, 1):
            numbers, theirs = defined.best(ends.rows[:, end], bases[ends.words[:, 1 - end]])
            better = is_wanted & (theirs > scores.clip(0))
            chosen[better], scores[better] = len(sentences) + numbers[better], theirs[better]

    def improve(is_open: Array, allowed: Array | None) -> None:
        if len(sentences.text):
            pairs = Pairs.of(bases, tails, heads, is_open)
            _improve(sentences, bases, pairs, ends, vectors, senses, allowed, chosen, scores)

    def affordable() -> tuple[Array, list[Quote]]:
        by_priority = chosen[np.argsort(-priority, kind="stable")]
        kept, firsts = np.unique(by_priority[by_priority != _NONE], return_index=True)
        of_senses = (kept[kept >= len(sentences)] - len(sentences)).tolist()
        listed = [*sentences.quotes(kept), *map(definitions.__getitem__, of_senses)]
        if most_bytes is None:
            return kept, listed
        fitting = _fitting(listed, firsts, most_bytes)
        return kept[fitting], [listed[at] for at in fitting.tolist()]

    improve(is_wanted, None)
    kept, listed = ranks.from_leader(affordable)
    if (is_lost := (chosen != _NONE) & ~np.isin(chosen, kept)).any():
        chosen[is_lost], scores[is_lost] = _NONE, _LEAST_SHARED
        improve(is_lost, np.isin(np.arange(len(sentences)), kept))
    numbers = np.where(chosen == _NONE, 0, np.searchsorted(kept, chosen) + 1)
    return numbers.astype(np.uint32), listed


def _ends(tails: Array, heads: Array, labels: Labels, senses: SenseTable | None) -> _Ends:
    words = np.stack([tails, heads], axis=1).astype(np.int64)
    if senses is None:
        return _Ends(words, np.full_like(words, _NONE))
    rows = senses.starts[words] + np.stack([labels.tail_senses, labels.head_senses], axis=1)
    return _Ends(words, np.where(rows < senses.starts[words + 1], rows, _NONE).astype(np.int64))


def _fitting(quotes: list[Quote], turns: Array, most_bytes: int) -> Array:
    """The positions of as many of those with the earliest turns as can be packed in that room."""
    order, count = np.argsort(turns), len(quotes)
    while count:
        kept = np.sort(order[:count])
        size = len(quotes_part([quotes[at] for at in kept.tolist()])["quotes"].data)
        if size <= most_bytes:
            return kept
        count = int(0.99 * count * most_bytes / size)
    return order[:0]


def _improve(
    sentences: Sentences,
    bases: Array,
    pairs: Pairs,
    ends: _Ends,
    vectors: Array,
    senses: SenseTable | None,
    allowed: Array | None,
    chosen: Array,
    scores: Array,
) -> None:
    """Give each pair the sentence that beats its score by most. Of equals, the first."""
    vectors = np.asarray(vectors, np.float32)
    starts = np.zeros(len(vectors) + 1, int) if senses is None else senses.starts.astype(int)
    priors = _COMMONER * np.log(
        np.ones(0) if senses is None else senses.shares.clip(0.01), dtype="f4"
    )
    table = starts, vectors[:0] if senses is None else np.asarray(senses.vectors, "f4"), priors
    is_plural = np.array([word.endswith("s") for word in sentences.words], bool)
    tensed = ((bases != np.arange(len(bases))) & ~is_plural).astype(np.int64)

    def meet(block: Block) -> tuple[Block, Meetings]:
        # Scores only rise, so one that is read too early costs time and changes nothing.
        return block, meetings(sentences, block, bases, pairs, scores)

    for block, met in block_map(meet, sentences.blocks(shared=True)):
        if allowed is not None:
            met = Meetings(*(each[allowed[block.first + met.sentences]] for each in met))
        _judge(*block, *met, *ends, tensed, vectors, *table, chosen, scores)
    choices, their_scores = map(np.array, zip(*ranks.gathered((chosen, scores)), strict=True))
    best = their_scores.argmax(axis=0), np.arange(len(chosen))
    chosen[:], scores[:] = choices[best], their_scores[best]


@float_kernel
def _judge(
    ids: Array,
    marks: Array,
    first: int,
    pairs: Array,
    sentences: Array,
    lefts: Array,
    rights: Array,
    by_grammar: Array,
    words: Array,
    rows: Array,
    tensed: Array,
    vectors: Array,
    sense_starts: Array,
    sense_vectors: Array,
    priors: Array,
    chosen: Array,
    scores: Array,
) -> None:
    """Compare each meeting's other words with its edge's senses, and keep the best meetings."""
    total, context = np.zeros(vectors.shape[1], np.float32), np.zeros(vectors.shape[1], np.float32)
    summed = _NONE
    for at, edge in enumerate(pairs):
        left, right, score = lefts[at], rights[at], by_grammar[at]
        tenses = tensed[ids[left]] + tensed[ids[right]]
        for word in words[edge]:
            score -= _OTHER_FORM * (word != ids[left] and word != ids[right])
            tenses -= tensed[word]
        score -= _OTHER_TENSE * abs(tenses)
        if score <= scores[edge]:
            continue
        if summed != sentences[at]:
            summed, total[:], token = sentences[at], 0, left
            while token and marks[token - 1] != m.END:
                token -= 1
            while marks[token] != m.END:
                _add(total, vectors, ids[token], 1)
                token += 1
        context[:] = total
        _add(context, vectors, ids[left], -1)
        _add(context, vectors, ids[right], -1)
        scale = 1 / max(np.sqrt(_dot(context, context)), 0.5)
        for end in range(2):
            word, row = words[edge, end], rows[edge, end]
            fit = scale * _dot(context, vectors[word] if row == _NONE else sense_vectors[row])
            score -= _OFF_TOPIC * max(_ON_TOPIC - fit, 0)
            rival = fit
            for other in range(sense_starts[word], sense_starts[word + 1]):
                if other != row != _NONE and score > scores[edge]:
                    theirs = scale * _dot(context, sense_vectors[other])
                    rival = max(rival, theirs + priors[other] - priors[row])
            score -= _OTHER_SENSE * (rival - fit)
        if np.float32(score) > scores[edge]:
            chosen[edge], scores[edge] = first + summed, score


@float_kernel
def _add(total: Array, vectors: Array, word: int, sign: int) -> None:
    if word != NO_WORD:
        weight = np.float32(sign * word / (word + min(_COMMON, len(vectors) / 50)))
        for at in range(len(total)):
            total[at] += weight * vectors[word, at]


@float_kernel
def _dot(one: Array, other: Array) -> float:
    total = np.float32(0)
    for at in range(len(one)):
        total += one[at] * other[at]
    return total  # type: ignore[return-value]
