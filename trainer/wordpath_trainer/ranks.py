"""Sharing one run among the processes that `torchrun` started.

Outside `joined` there is one rank, and each function does what it would do alone. All ranks must
make the same calls in the same order, from their main thread.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

from wordpath.errors import TrainingError, WordpathError
from wordpath.internal.arrays import Array, available_cores
from wordpath.internal.support import first_line, require_torch

_T = TypeVar("_T")
# The others wait while the leader reads the corpus. A rank that dies is noticed at once.
_PATIENCE = timedelta(days=7)
# Not torch's own figures: a caller's distributed program may train on one of its ranks alone.
_rank, _count = 0, 1


@contextmanager
def joined() -> Iterator[None]:
    """Under `torchrun`, share each `wordpath.train` inside this block among the ranks.

    That needs the `torch` extra.

    Examples:
        >>> with ranks.joined():
        ...     graph = wordpath.train(["the cat sat on the mat"], steps=0)
    """
    global _rank, _count
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        yield
        return
    require_torch("Training on several ranks")
    with _talking() as distributed:
        distributed.init_process_group("gloo", timeout=_PATIENCE)
    _rank, _count = distributed.get_rank(), distributed.get_world_size()
    try:
        yield
    finally:
        _rank, _count = 0, 1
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


def add_up(array: Array) -> Array:
    """Replace the array, in place, by the sum of every rank's."""
    if _count > 1 and array.size:
        from torch import from_numpy

        with _talking() as distributed:
            distributed.all_reduce(from_numpy(array))
    return array


def gathered(value: _T) -> list[_T]:
    """Every rank's value, the leader's first."""
    values = [value] * _count
    if _count > 1:
        with _talking() as distributed:
            distributed.all_gather_object(values, value)
    return values


def from_leader(make: Callable[[], _T]) -> _T:
    """Only the leader calls `make`. Every rank gets its result, or its error."""
    return from_rank(0, make)


def from_rank(rank: int, make: Callable[[], _T]) -> _T:
    if _count == 1:
        return make()
    outcome: list[Any] = [None]
    if _rank == rank:
        try:
            outcome = [make()]
        except WordpathError as error:
            outcome = [error]
    with _talking() as distributed:
        distributed.broadcast_object_list(outcome, rank)
    if isinstance(outcome[0], WordpathError):
        raise outcome[0]
    result: _T = outcome[0]
    return result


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
