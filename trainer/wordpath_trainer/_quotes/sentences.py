"""The sentences that could be quoted, as numbers on disk."""

import marshal
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from wordpath.internal.arrays import Array, kernel
from wordpath.internal.reasons import Quote
from wordpath.tokens import TokenRule
from wordpath_trainer import ranks
from wordpath_trainer._quotes.abbreviations import Abbreviations, commonest
from wordpath_trainer._quotes.marks import CAPITAL, END, GRIM, OBSCENE, WORD, can_join, marked
from wordpath_trainer._quotes.splitting import cited
from wordpath_trainer._runtime.spool import Spool, concatenated, copied
from wordpath_trainer._stages import Stages
from wordpath_trainer._text.phrases import Joiner
from wordpath_trainer._text.terms import phrase_names
from wordpath_trainer._text.token_ids import Numbering

NO_WORD = -1
# Raise it when the same files give other sentences or marks.
_RECIPE = 2
_SENTENCES_AT_ONCE = 2**10
_PIECES_IN_A_BLOCK = 4


class Block(NamedTuple):
    """Whole sentences, of which the first has the number `first`. `ids` are positions in the
    vocabulary, or NO_WORD. Each sentence's `marks` finish with END."""

    ids: Array
    marks: Array
    first: int


@dataclass(frozen=True)
class Sentences:
    """`ends` has a row for each piece: how many tokens, sentences and bytes of `text` there are up
    to its end. `text` is empty unless it may be quoted."""

    words: list[str]
    rule: TokenRule
    ids: Array
    marks: Array
    ends: Array
    text: Array
    abbreviations: Sequence[Any] = ()

    @classmethod
    def of(
        cls,
        found: Iterable[tuple[str, str, int]],
        words: list[str],
        rule: TokenRule,
        memory: int = 10**9,
        with_text: bool = True,
    ) -> "Sentences":
        """From each sentence, which has no line break, with its source and its line or 0."""
        ids, marks, text = Spool(np.int32), Spool(np.uint8), Spool(np.uint8)
        found, ends, coder = iter(found), [(0, 0, 0)], _Coder(words, rule, memory)
        while piece := [*islice(found, _SENTENCES_AT_ONCE)]:
            numbers, marked_as = coder.coded("".join([f"{each[0]}\n" for each in piece]))
            ids.append(numbers)
            marks.append(marked_as)
            if with_text:
                text.append(np.frombuffer(marshal.dumps(piece), np.uint8))
            ends.append((len(ids), ends[-1][1] + len(piece), len(text)))
        return cls(words, rule, ids.array(), marks.array(), np.array(ends), text.array())

    def __len__(self) -> int:
        return int(self.ends[-1, 1])

    def blocks(self, shared: bool = False) -> Iterator[Block]:
        """If they are `shared`, this rank's. A later rank has later ones."""
        spans = [*pairwise([*self.ends[:-1:_PIECES_IN_A_BLOCK].tolist(), self.ends[-1].tolist()])]
        for (start, first, _), (stop, _, _) in ranks.my_share(spans) if shared else spans:
            yield Block(copied(self.ids, start, stop), copied(self.marks, start, stop), first)

    def quotes(self, numbers: Array) -> Iterator[Quote]:
        """`numbers` must be sorted."""
        for (_, first, start), (_, last, stop) in pairwise(self.ends.tolist()):
            if len(wanted := numbers[slice(*np.searchsorted(numbers, [first, last]))]):
                piece = marshal.loads(copied(self.text, start, stop).data)
                for text, source, line in map(piece.__getitem__, (wanted - first).tolist()):
                    yield Quote(text, cited(source, line))

    @cached_property
    def capitalized(self) -> Array:
        """For each word, how often it has a capital inside a sentence, from 0 to 1."""
        counts = np.zeros((len(self.words), 2), np.int64)
        for block in self.blocks():
            _count_capitals(block.ids, block.marks, counts)
        return np.asarray(counts[:, 1] / counts.sum(axis=1).clip(min=1), np.float32)


def read_sentences(stages: Stages, with_text: bool) -> Sentences:
    """`stages` must be opened with `twice`."""
    return SentenceReading(stages, with_text).whole()


class SentenceReading:
    """The cache gets only numbers, as it does of the tokens, so quotes need a new reading."""

    def __init__(self, stages: Stages, with_text: bool) -> None:
        self._stages, self._with_text = stages, with_text
        self._key = ranks.is_leader() and stages.text_key and [_RECIPE, stages.text_key]

    @cached_property
    def own(self) -> Sentences:
        """This rank's share. It needs no other rank, so each may find it when it has time."""
        stages, words, rule = self._stages, self._stages.corpus.words, self._stages.rule
        may_reuse = self._key and not self._with_text and stages.own_files is None
        if may_reuse and (saved := stages.cache.read("sentences", self._key)):
            self._key = []  # It need not be written again.
            rows, arrays = saved
            return Sentences(words, rule, **arrays, text=np.empty(0, "u1"), abbreviations=rows)
        spelt_out = Abbreviations(rule, self._with_text)
        found = spelt_out.watching(stages.sentences())
        own = Sentences.of(found, words, rule, stages.memory, self._with_text)
        return replace(own, abbreviations=[*spelt_out.rows.values()])

    def whole(self) -> Sentences:
        own = self.own
        arrays = {name: concatenated(getattr(own, name)) for name in ("ids", "marks")}
        sizes = ranks.gathered(np.diff(own.ends, axis=0))
        arrays["ends"] = np.cumsum(np.vstack([own.ends[:1], *sizes]), axis=0)
        rows = commonest(chain(*ranks.gathered(own.abbreviations)))
        if self._key:
            unquoted = [(*row[:3], "", "") for row in rows]
            self._stages.cache.write("sentences", self._key, (unquoted, arrays))
        arrays["text"] = concatenated(own.text)
        return Sentences(own.words, own.rule, **arrays, abbreviations=rows)


class _Coder:
    """Unlike the corpus, it keeps a place for every token, and joins no phrase across a comma."""

    def __init__(self, words: list[str], rule: TokenRule, memory: int) -> None:
        self._rule, self._memory = rule, memory
        self._positions = {word: at for at, word in enumerate(words)}
        phrases = phrase_names([word for word in words if " " in word], rule)
        phrases = {tokens: name for tokens, name in phrases.items() if can_join(tokens)}
        self._joiner = Joiner(list(phrases))
        self._phrases = np.array([self._positions.get(n, NO_WORD) for n in phrases.values()], "i4")
        self._lengths = np.array([*map(len, phrases)], np.int64)
        self._table: Array
        self._forget()

    def coded(self, text: str) -> tuple[Array, Array]:
        if self._numbering.size() > self._memory // 2:
            self._forget()
        numbers = self._numbering.of_text(text)
        tokens = self._numbering.words
        new = [*islice(reversed(tokens), len(tokens) - len(self._table) + 1)][::-1]
        rows = [(self._positions.get(t, NO_WORD), mark, self._joiner.number(t)) for t, mark in new]
        # LINE_END is -1, so it finds the last row.
        added = np.array(rows, np.int32).reshape(-1, 3)
        self._table = np.concatenate([self._table[:-1], added, self._table[-1:]])
        ids, marks = self._table[numbers, 0], self._table[numbers, 1].astype(np.uint8)
        if len(self._phrases):
            written, _ = self._joiner.join(numbers, self._table[:-1, 2].astype(np.int64))
            phrases = numbers[:written] - (len(self._table) - 1)
            is_phrase, lengths = phrases >= 0, np.ones(written, np.int64)
            lengths[is_phrase] = self._lengths[phrases[is_phrase]]
            starts = np.cumsum(lengths) - lengths
            ids, marks = ids[starts], _of_phrases(marks, starts, lengths)
            ids[is_phrase] = self._phrases[phrases[is_phrase]]
        return ids, marks

    def _forget(self) -> None:
        self._numbering = Numbering(partial(marked, rule=self._rule))
        self._table = np.array([(NO_WORD, END, NO_WORD)], np.int32)


@kernel
def _of_phrases(marks: Array, starts: Array, lengths: Array) -> Array:
    """A phrase is a word with its first token's capital, and as offensive as any of its tokens."""
    joined = marks[starts]
    for at in np.flatnonzero(lengths > 1):
        mark = WORD
        for inner in marks[starts[at] : starts[at] + lengths[at]]:
            if inner % CAPITAL in (OBSCENE, GRIM) and mark != OBSCENE:
                mark = inner % CAPITAL
        joined[at] = mark | joined[at] & CAPITAL
    return joined


@kernel
def _count_capitals(ids: Array, marks: Array, counts: Array) -> None:
    for at in range(1, len(ids)):
        if ids[at] != NO_WORD and marks[at - 1] != END:
            counts[ids[at], marks[at] // CAPITAL] += 1
