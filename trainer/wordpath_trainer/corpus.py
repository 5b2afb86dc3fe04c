"""Passages become a vocabulary and one array of word numbers."""

import struct
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from wordpath.compiled import Array, kernel
from wordpath.errors import CorpusError
from wordpath.limits import MAX_WORD_LENGTH
from wordpath.tokens import TokenRule
from wordpath_trainer.sources import Passage

LINE_END = -1
_DROPPED = -2
_MAX_REMEMBERED_CHUNKS = 3_000_000


@dataclass(frozen=True)
class Corpus:
    """`ids` holds positions in `words`, commonest first, with LINE_END after each line."""

    words: list[str]
    counts: Array
    ids: Array
    tokens_read: int
    min_count: int


class _ChunkNumbers(dict[str, bytes]):
    """Maps a run of text without spaces to its packed token numbers.

    Most runs recur, and looking one up is several times as fast as tokenising it again.
    """

    def __init__(self, rule: TokenRule) -> None:
        self.rule = rule
        self.numbers: dict[str, int] = {}

    def pack(self, tokens: Iterable[str]) -> bytes:
        numbers = [self.numbers.setdefault(token, len(self.numbers)) for token in tokens]
        return struct.pack(f"{len(numbers)}i", *numbers)

    def __missing__(self, chunk: str) -> bytes:
        if len(self) >= _MAX_REMEMBERED_CHUNKS:
            self.clear()
        packed = self[chunk] = self.pack(self.rule.split(chunk))
        return packed


def read_corpus(
    passages: Iterable[Passage],
    rule: TokenRule,
    vocab: int,
    min_count: int | None = None,
    exclude: Collection[str] = (),
) -> Corpus:
    """Keep the `vocab` commonest words. The others leave no gap in the text."""
    seen, ids = _number_tokens(passages, rule)
    counts = _tally(ids, len(seen))
    tokens_read = int(counts.sum())
    if not tokens_read:
        raise CorpusError("The corpus is empty: it holds no words.")
    if min_count is None:
        min_count = 5 if tokens_read >= 100_000 else 2 if tokens_read >= 10_000 else 1
    excluded = {rule.normalize(word) for word in exclude}
    kept = [
        number
        for number in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= min_count)]
        if seen[number] not in excluded and len(seen[number]) <= MAX_WORD_LENGTH
    ][:vocab]
    if len(kept) < 2:
        raise CorpusError(
            f"Too few words to train on: {len(kept)} of the {len(seen)} different words occur at "
            f"least {min_count} times and are not excluded. Lower --min-count or add text."
        )
    position = np.full(len(seen), _DROPPED, np.int32)
    position[kept] = np.arange(len(kept))
    ids = ids[: _renumber(ids, position)]
    return Corpus([seen[number] for number in kept], counts[kept], ids, tokens_read, min_count)


def _number_tokens(passages: Iterable[Passage], rule: TokenRule) -> tuple[list[str], Array]:
    chunks = _ChunkNumbers(rule)
    line_end = struct.pack("i", LINE_END)
    packed = bytearray()
    for passage in passages:
        if isinstance(passage, str):
            packed += line_end.join(
                b"".join(map(chunks.__getitem__, line.split())) for line in passage.split("\n")
            )
        else:
            packed += chunks.pack(rule.normalize(t.strip()) for t in passage if t.strip())
            packed += line_end
    return list(chunks.numbers), np.frombuffer(packed, np.int32)


@kernel
def _tally(ids: Array, size: int) -> Array:
    # np.bincount would first copy the whole corpus to 64 bits.
    counts = np.zeros(size, np.int64)
    for number in ids:
        if number != LINE_END:
            counts[number] += 1
    return counts


@kernel
def _renumber(ids: Array, position: Array) -> int:
    """Rewrite `ids` in place, without dropped words and empty lines; return the new length."""
    length = 0
    for number in ids:
        if number == LINE_END:
            if length and ids[length - 1] != LINE_END:
                ids[length] = LINE_END
                length += 1
        elif position[number] != _DROPPED:
            ids[length] = position[number]
            length += 1
    return length
