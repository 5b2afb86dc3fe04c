"""Giving each token a number, at the speed of a compiled hash table.

Most runs of text between spaces recur, so only a run that is new goes through the token rule.
"""

from array import array
from collections.abc import Callable, Iterable
from itertools import accumulate, chain
from typing import Generic, TypeVar

import numpy as np

from wordpath.internal.arrays import Array, kernel

LINE_END = -1
_NEWLINE, _SPACE = ord("\n"), ord(" ")
_EMPTY = -1
_BYTES_PER_WORD = 160
_Token = TypeVar("_Token")


class Numbering(Generic[_Token]):
    """`words` maps each token so far to its number. `split` gives the tokens of one run."""

    def __init__(self, split: Callable[[str], list[_Token]]) -> None:
        self.words: dict[_Token, int] = {}
        self._split = split
        # Run r is spelt from _spelling_starts[r] on, with a line break after it.
        self._slots, self._spellings = np.full(2, _EMPTY, np.int32), bytearray()
        self._spelling_starts = array("q", [0])
        self._tokens, self._token_starts = array("i"), array("q", [0])

    def size(self) -> int:
        """Roughly, in bytes. A word's letters are held a second time, as a string."""
        runs = self._slots.nbytes + 2 * len(self._spellings) + 16 * len(self._token_starts)
        return runs + 4 * len(self._tokens) + _BYTES_PER_WORD * len(self.words)

    def of_tokens(self, tokens: Iterable[_Token]) -> list[int]:
        return [self.words.setdefault(token, len(self.words)) for token in tokens]

    def of_text(self, text: str) -> Array:
        data = np.asarray(bytearray(f"{text} ", "utf-8", "surrogatepass"))
        known, filled = len(self._spelling_starts) - 1, len(self._spellings)
        most_new, runs = len(data) // 2, np.empty(len(data), np.int32)
        if 2 * (known + most_new) > len(self._slots):
            # The spellings are a text that holds each run once, so reading it fills a new table.
            self._slots = np.full(1 << (2 * (known + most_new)).bit_length(), _EMPTY, np.int32)
            _look_up(self._spelt()[0], self._slots, *self._spelt(), 0, runs[:0])
        self._spellings += bytes(len(data))
        self._spelling_starts.frombytes(bytes(8 * most_new))
        found, count = _look_up(data, self._slots, *self._spelt(), known, runs)
        del self._spelling_starts[count + 1 :], self._spellings[self._spelling_starts[-1] :]

        new = self._spellings[filled:].decode(errors="surrogatepass").split("\n")[:-1]
        lists = [*map(self._split, new)]
        self._token_starts.extend(accumulate(map(len, lists), initial=self._token_starts.pop()))
        self._tokens.extend(self.of_tokens(chain.from_iterable(lists)))
        return _expand(runs[:found], np.asarray(self._token_starts), np.asarray(self._tokens))

    def _spelt(self) -> tuple[Array, Array]:
        return np.asarray(self._spellings), np.asarray(self._spelling_starts)


@kernel
def _look_up(
    data: Array, slots: Array, spellings: Array, starts: Array, count: int, runs: Array
) -> tuple[int, int]:
    """Fill `runs`, while it has room, with each run's number and LINE_END for a line break. New
    runs are added after `count`. Return how many were filled in, and the new count.

    data, spellings: (bytes,). slots: (a power of two,). starts: (room for runs + 1,). runs:
    (room,).
    """
    found, first, code = 0, 0, np.uint64(0)
    for end, byte in enumerate(data):
        if byte != _SPACE and not 9 <= byte <= 13:
            code = (code ^ byte) * np.uint64(0x9E3779B97F4A7C15)
            continue
        if first < end:
            slot = np.int64(code >> np.uint64(32)) & (len(slots) - 1)
            while slots[slot] != _EMPTY:
                at, theirs = first, starts[slots[slot]]
                while at < end and data[at] == spellings[theirs]:
                    at, theirs = at + 1, theirs + 1
                if at == end and spellings[theirs] == _NEWLINE:
                    break
                slot = (slot + 1) & (len(slots) - 1)
            if slots[slot] == _EMPTY:
                for offset in range(end - first):
                    spellings[starts[count] + offset] = data[first + offset]
                slots[slot], starts[count + 1] = count, starts[count] + end - first + 1
                count += 1
                spellings[starts[count] - 1] = _NEWLINE
            if found < len(runs):
                runs[found], found = slots[slot], found + 1
        if byte == _NEWLINE and found < len(runs):
            runs[found], found = LINE_END, found + 1
        first, code = end + 1, np.uint64(0)
    return found, count


@kernel
def _expand(runs: Array, starts: Array, tokens: Array) -> Array:
    """runs: (runs in the text,). Run r is `tokens[starts[r]:starts[r + 1]]`. Return (tokens in
    the text,)."""
    length = 0
    for run in runs:
        length += 1 if run == LINE_END else starts[run + 1] - starts[run]
    ids, filled = np.full(length, LINE_END, np.int32), 0
    for run in runs:
        if run == LINE_END:
            filled += 1
        else:
            for at in range(starts[run], starts[run + 1]):
                ids[filled], filled = tokens[at], filled + 1
    return ids
