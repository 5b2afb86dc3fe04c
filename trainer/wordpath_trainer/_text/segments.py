"""Text as numbers, in segments that each fit in memory and number their own words."""

import json
from array import array
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import Array, kernel
from wordpath.internal.support import without_possessives
from wordpath.tokens import TokenRule
from wordpath_trainer._runtime.spool import Spool, copied
from wordpath_trainer._text.document import Passage
from wordpath_trainer._text.token_ids import LINE_END, Numbering

# Joining phrases copies a segment, and storing it copies its words.
_SEGMENTS_IN_MEMORY = 3
_CHARACTERS_AT_ONCE = 2**15


class Segment(NamedTuple):
    """`ids` holds positions in `words`, and LINE_END. It may start and end within a line."""

    words: list[str]
    ids: Array


def numbered(passages: Iterable[Passage], rule: TokenRule, memory: int) -> Iterator[Segment]:
    numbering, ids, limit = Numbering(rule.split), array("i"), memory // _SEGMENTS_IN_MEMORY
    for passage in _batched(passages, min(_CHARACTERS_AT_ONCE, limit)):
        if isinstance(passage, str):
            ids.frombytes(numbering.of_text(passage).tobytes())
        else:
            ids.extend(numbering.of_tokens(_spelt(passage, rule)))
            ids.append(LINE_END)
        if ids.itemsize * len(ids) + numbering.size() > limit:
            words, numbering = list(numbering.words), Numbering(rule.split)
            yield Segment(words, np.asarray(ids))
            ids = array("i")
    words = list(numbering.words)
    del numbering
    yield Segment(words, np.asarray(ids))


def _spelt(tokens: list[str], rule: TokenRule) -> Iterator[str]:
    for token in tokens:
        word = rule.normalize(token.strip())
        if rule.strip_possessives and word not in rule.terms:
            word = without_possessives(word)
        if word:
            yield word


def _batched(passages: Iterable[Passage], characters: int) -> Iterator[Passage]:
    """Short texts are joined, because a call of the kernel costs as much as many words."""
    texts, length = [], 0
    for passage in passages:
        if isinstance(passage, str):
            texts.append(passage)
            length += len(passage)
        if texts and (length >= characters or not isinstance(passage, str)):
            yield " ".join(texts)
            texts, length = [], 0
        if not isinstance(passage, str):
            yield passage
    yield " ".join(texts)


class StoredSegments:
    """Segments on disk, to be read several times. Their words are in order of first use."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        ids, lists = Spool(np.int32), Spool(np.uint8)
        self._ends, self.tokens = [(0, 0)], 0
        for segment in segments:
            used, counts = _number_by_first_use(segment.ids, len(segment.words))
            listed = json.dumps([[segment.words[word] for word in used.tolist()], counts.tolist()])
            self.tokens += int(counts.sum())
            ids.append(segment.ids)
            lists.append(np.frombuffer(listed.encode(), np.uint8))
            self._ends.append((len(ids), len(lists)))
            del segment, listed  # Or they stay while the next is built.
        self._ids, self._lists = ids.array(), lists.array()

    def __iter__(self) -> Iterator[Segment]:
        for (first, start), (last, stop) in pairwise(self._ends):
            yield Segment(self._listed(start, stop)[0], copied(self._ids, first, last))

    def counts(self) -> Iterator[tuple[str, int]]:
        """A word comes once for each segment that has it."""
        for (_, start), (_, stop) in pairwise(self._ends):
            yield from zip(*self._listed(start, stop), strict=True)

    def _listed(self, start: int, stop: int) -> tuple[list[str], list[int]]:
        words, counts = json.loads(copied(self._lists, start, stop).tobytes())
        return words, counts


@kernel
def _number_by_first_use(ids: Array, size: int) -> tuple[Array, Array]:
    """Rewrite `ids` in place. Return each new number's old one, and its count.

    ids: (tokens,). Both results are (words used,).
    """
    numbers, used = np.full(size, -1, np.int32), 0
    old, counts = np.empty(size, np.int32), np.zeros(size, np.int64)
    for at, word in enumerate(ids):
        if word != LINE_END:
            if numbers[word] < 0:
                numbers[word], old[used] = used, word
                used += 1
            ids[at] = numbers[word]
            counts[numbers[word]] += 1
    return old[:used], counts[:used]
