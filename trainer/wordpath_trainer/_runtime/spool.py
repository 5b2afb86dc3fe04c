"""Arrays that may be larger than memory.

They live in temporary files without a name, so that not even a killed run leaves one behind.
"""

import marshal
import mmap
import tempfile
from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from wordpath.errors import TrainingError
from wordpath.internal.arrays import Array
from wordpath.internal.formats import reason
from wordpath_trainer import ranks

_BYTES_IN_MEMORY = 2**20
_PIECE, _ITEMS_AT_ONCE = 2**19, 2**10


class Spool:
    """Append to it, and then take the whole array once."""

    def __init__(self, dtype: DTypeLike) -> None:
        self._dtype = np.dtype(dtype)
        self._file = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def append(self, values: Array) -> None:
        try:
            for piece in pieces(values):
                self._file.write(piece.astype(self._dtype, copy=False).data)
            self._file.flush()
        except OSError as error:
            raise spill_error(error) from error
        self._length += len(values)

    def array(self) -> Array:
        """Read it by `copied` or `pieces`, or else what was read stays resident."""
        with self._file as file:
            if file.tell() > _BYTES_IN_MEMORY:
                return np.ndarray(self._length, self._dtype, mmap.mmap(file.fileno(), 0))
            file.seek(0)
            return np.frombuffer(bytearray(file.read()), self._dtype)


def copied(array: Array, first: int, last: int) -> Array:
    """A slice in memory of its own. The file's pages are given back as it is read."""
    part = array[first:last]
    copy = np.empty_like(part)
    mapping: object = array
    while isinstance(mapping, np.ndarray):
        mapping = mapping.base
    for at in range(0, len(part), _PIECE):
        copy[at : at + _PIECE] = part[at : at + _PIECE]
        if isinstance(mapping, mmap.mmap) and hasattr(mapping, "madvise"):
            mapping.madvise(mmap.MADV_DONTNEED)
    return copy


def pieces(array: Array) -> Iterator[Array]:
    return (copied(array, first, first + _PIECE) for first in range(0, len(array), _PIECE))


def concatenated(own: Array) -> Array:
    """Every rank's array, one after the other. They are sent in pieces."""
    if ranks.count() == 1:
        return own
    unsent, whole = pieces(own), Spool(own.dtype)
    for rank in range(ranks.count()):
        while (piece := ranks.from_rank(rank, lambda: next(unsent, None))) is not None:
            whole.append(piece)
    return whole.array()


def spooled(items: Iterator[Any], until: Callable[[], bool]) -> Iterator[Any]:
    """The same items. They are made now, `until` there is other work."""
    spool, ends = Spool(np.uint8), [0]
    while not until() and (batch := [*islice(items, _ITEMS_AT_ONCE)]):
        spool.append(np.frombuffer(marshal.dumps(batch), np.uint8))
        ends.append(len(spool))
    data = spool.array()
    made = (item for span in pairwise(ends) for item in marshal.loads(copied(data, *span).data))
    return chain(made, items)


def spill_error(error: Exception) -> TrainingError:
    return TrainingError(
        f"Cannot write temporary files in {tempfile.gettempdir()}: {reason(error)}. Make room "
        "there, or set TMPDIR to another folder."
    )
