"""Running blocks of work side by side, so that the result does not depend on how many run."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from wordpath.internal.arrays import Array
from wordpath_trainer import ranks

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_workers: ContextVar[tuple[Executor | None, int]] = ContextVar("workers", default=(None, 1))


def in_order(
    pool: Executor, work: Callable[[_Item], _Result], items: Iterable[_Item], ahead: int
) -> Iterator[_Result]:
    """`pool.map`, but no more than `ahead` results wait in memory for the reader."""
    waiting = deque[Future[_Result]]()
    for item in items:
        waiting.append(pool.submit(work, item))
        if len(waiting) >= ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


@contextmanager
def using_threads(count: int | None) -> Iterator[None]:
    """Inside, `block_map` and the linear algebra use so many, or else this rank's cores."""
    count = count or ranks.default_threads()
    with _libraries().limit(limits=count), ThreadPoolExecutor(count) as pool:
        before = _workers.set((pool, count))
        try:
            yield
        finally:
            _workers.reset(before)


def threads() -> int:
    return _workers.get()[1]


def block_map(
    work: Callable[[_Item], _Result], items: Iterable[_Item], ahead: int | None = None
) -> Iterator[_Result]:
    """Give each thread whole items. BLAS's own way of splitting a product rounds differently for
    each number of threads."""
    pool, count = _workers.get()
    with _libraries().limit(limits=1, user_api="blas"):
        yield from in_order(pool, work, items, ahead or 2 * count) if pool else map(work, items)


def shared_map(
    work: Callable[[_Item], _Result], items: Iterable[_Item], ahead: int | None = None
) -> Iterator[_Result]:
    """`block_map` among all ranks, which all get every result. The items are dealt in turn."""
    if ranks.count() == 1:
        yield from block_map(work, items, ahead)
        return
    items, at_once = iter(items), ahead or 4 * ranks.count() * max(ranks.gathered(threads()))
    while batch := [*islice(items, at_once)]:
        shares = ranks.gathered([*block_map(work, batch[ranks.own() :: ranks.count()])])
        yield from (shares[at % len(shares)][at // len(shares)] for at in range(len(batch)))


def claimed_map(work: Callable[[_Item], _Result], items: Sequence[_Item]) -> list[_Result]:
    """`block_map` over the items that this rank comes to first. It waits for no other rank."""
    return [*block_map(work, map(items.__getitem__, ranks.claimed(len(items))), threads() + 1)]


def in_parts(work: Callable[..., Array], *arrays: Array, rows: int = 2**17) -> Array:
    """`work(*arrays)`, by `shared_map`. It must be free to treat their rows apart."""
    parts = [slice(at, at + rows) for at in range(0, len(arrays[0]) or 1, rows)]
    return np.concatenate([*shared_map(lambda part: work(*(a[part] for a in arrays)), parts)])


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
