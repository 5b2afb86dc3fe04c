"""Sharing one run among the processes that `torchrun` started.

Outside `joined` there is one rank, and each function does what it would do alone. All ranks must
make the same calls in the same order, from their main thread.
"""

import itertools
import os
import pickle
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

import numpy as np

from wordpath.errors import TrainingError, WordpathError
from wordpath.internal.arrays import Array, available_cores
from wordpath.internal.support import first_line, require_torch

_T = TypeVar("_T")
# A pickle, and the sizes of the arrays that it leaves out.
_Header = tuple[bytes, list[int]]
# The others wait while the leader reads the corpus. A rank that dies is noticed at once.
_PATIENCE = timedelta(days=7)
# Not torch's own figures: a caller's distributed program may train on one of its ranks alone.
_rank, _count = 0, 1
_store: Any
_counters: Iterator[str]
# An array of so many bytes is sent from where it lies, and is not copied into a pickle.
_LARGE = 2**16


@contextmanager
def joined() -> Iterator[None]:
    """Under `torchrun`, share each `wordpath.train` inside this block among the ranks.

    That needs the `torch` extra.

    Examples:
        >>> with ranks.joined():
        ...     graph = wordpath.train(["the cat sat on the mat"], steps=0)
    """
    global _rank, _count, _store, _counters
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        yield
        return
    require_torch("Training on several ranks")
    with _talking() as distributed:
        distributed.init_process_group("gloo", timeout=_PATIENCE)
        _store = distributed.TCPStore(os.environ["MASTER_ADDR"], int(os.environ["MASTER_PORT"]))
    _rank, _count = distributed.get_rank(), distributed.get_world_size()
    try:
        run = from_leader(uuid.uuid4)  # torchrun's store outlives a restart.
        _counters = (f"wordpath/{run}/{number}" for number in itertools.count())
        yield
    finally:
        _rank, _count, _store = 0, 1, None
        distributed.destroy_process_group()


def own() -> int:
    return _rank


def count() -> int:
    return _count


def is_leader() -> bool:
    return _rank == 0


def is_first_on_machine() -> bool:
    return _count == 1 or os.environ.get("LOCAL_RANK", "0") == "0"


def default_threads() -> int:
    """The ranks on one machine divide its cores."""
    sharing = int(os.environ.get("LOCAL_WORLD_SIZE", 1)) if _count > 1 else 1
    return max(1, available_cores() // sharing)


def my_span(length: int) -> tuple[int, int]:
    return length * _rank // _count, length * (_rank + 1) // _count


def my_share(items: Sequence[_T]) -> Sequence[_T]:
    return items[slice(*my_span(len(items)))]


def claimed(length: int) -> Iterator[int]:
    """Of `range(length)`, those that this rank asks for first. So one that comes late, or is slow,
    does less. No rank waits for another here."""
    if _count == 1:
        yield from range(length)
        return
    counter = next(_counters)
    with _talking():
        while (number := _store.add(counter, 1) - 1) < length:
            yield number


class Flag:
    """One rank sets it, and the others can look without waiting."""

    def __init__(self) -> None:
        self._counter = next(_counters) if _count > 1 else None

    def set(self) -> None:
        if self._counter:
            with _talking():
                _store.add(self._counter, 1)

    def is_set(self) -> bool:
        with _talking():
            return bool(_store.add(self._counter, 0))


def add_up(array: Array) -> Array:
    """Replace the array, in place, by the sum of every rank's."""
    if _count > 1 and array.size:
        from torch import from_numpy

        with _talking() as distributed:
            distributed.all_reduce(from_numpy(array))
    return array


def exchange(mine: list[slice], *arrays: Array) -> None:
    """Each rank has filled its own rows of the arrays, and gets the others' in place."""
    for rank, theirs in enumerate(gathered(mine)):
        _broadcast([array[rows] for array in arrays for rows in theirs], rank)


def gathered(value: _T) -> list[_T]:
    """Every rank's value, the leader's first."""
    if _count == 1:
        return [value]
    header, large = _packed(value)
    headers = [header] * _count
    with _talking() as distributed:
        distributed.all_gather_object(headers, header)
    return [_delivered(value, large, each, rank) for rank, each in enumerate(headers)]


def gathered_at(rank: int, value: _T) -> list[_T]:
    """`gathered` on that rank, and empty on the others."""
    values = gathered(None if rank == _rank else value)
    return [value if each is None else each for each in values] if rank == _rank else []


def from_leader(make: Callable[[], _T]) -> _T:
    """Only the leader calls `make`. Every rank gets its result, or its error."""
    return from_rank(0, make)


def from_rank(rank: int, make: Callable[[], _T]) -> _T:
    if _count == 1:
        return make()
    outcome: Any
    try:
        outcome = make() if _rank == rank else None
    except WordpathError as error:
        outcome = error
    header, large = _packed(outcome)
    headers = [header]
    with _talking() as distributed:
        distributed.broadcast_object_list(headers, rank)
    result: _T | WordpathError = _delivered(outcome, large, headers[0], rank)
    if isinstance(result, WordpathError):
        raise result
    return result


def _packed(value: object) -> tuple[_Header, list[Array]]:
    large = []

    def is_pickled(buffer: pickle.PickleBuffer) -> bool:
        data = buffer.raw()
        if data.readonly or len(data) < _LARGE:  # torch takes only what it may write.
            return True
        large.append(np.asarray(data))
        return False

    return (pickle.dumps(value, 5, buffer_callback=is_pickled), [*map(len, large)]), large


def _delivered(own: _T, large: list[Array], header: _Header, rank: int) -> _T:
    """That rank's value. The first two are this rank's."""
    pickled, sizes = header
    arrays = large if rank == _rank else [np.empty(size, np.uint8) for size in sizes]
    _broadcast(arrays, rank)
    return own if rank == _rank else pickle.loads(pickled, buffers=arrays)


def _broadcast(arrays: list[Array], rank: int) -> None:
    for array in arrays if _count > 1 else ():
        from torch import from_numpy

        with _talking() as distributed:
            distributed.broadcast(from_numpy(array.reshape(-1).view(np.uint8)), rank)


@contextmanager
def _talking() -> Iterator[Any]:
    from torch import distributed  # A single process never waits for this import.

    try:
        yield distributed
    except (RuntimeError, ValueError) as error:
        raise TrainingError(
            f"Rank {os.environ.get('RANK')} cannot reach the other ranks ({first_line(error)}). "
            "Start them all again with torchrun, and with --resume."
        ) from error
