"""Slow work waits in queues of its own, so that it cannot take the threads of quick requests."""

from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from anyio import CapacityLimiter, to_thread

from wordpath_analysis import Study

_Result = TypeVar("_Result")
_queues: WeakKeyDictionary[Study, dict[str, CapacityLimiter]] = WeakKeyDictionary()


async def in_turn(study: Study, kind: str, work: Callable[[], _Result]) -> _Result:
    """One thread for each kind of work on each graph. Requests that wait for it hold none."""
    queue = _queues.setdefault(study, {}).setdefault(kind, CapacityLimiter(1))
    return await to_thread.run_sync(work, limiter=queue)
