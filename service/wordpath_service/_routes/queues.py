"""Slow work waits in queues of its own, so that it cannot take the threads of quick requests."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from threading import Event
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from fastapi import HTTPException, Request

from wordpath.internal.arrays import stopped_by
from wordpath_analysis import Study
from wordpath_service._limits import RETRY_AFTER

_Result = TypeVar("_Result")
_NICENESS = 5
_BUSY = "Too many requests of this kind are waiting. Try again shortly."
# nginx's status for a client that hung up. Only /metrics sees it.
_HUNG_UP = 499


class _Queue:
    """It has a thread of its own. anyio's limiter lends the threads of quick requests, and a thread
    whose priority was lowered cannot raise it again."""

    def __init__(self, kind: str) -> None:
        self.thread = ThreadPoolExecutor(1, kind, _give_way)
        self.length = 0


_queues: WeakKeyDictionary[Study, dict[str, _Queue]] = WeakKeyDictionary()
# Set when a route is given its catalog or study, so that none has to pass its request on.
current_request: ContextVar[Request] = ContextVar("request")


async def in_turn(study: Study, kind: str, work: Callable[[], _Result]) -> _Result:
    """Run the work after all earlier work of its kind on this graph. If the client hangs up, work
    that waits is dropped, and work under way is told to stop.

    `kind` becomes a label in /metrics, so it must hold nothing that a client wrote.
    """
    request = current_request.get()
    queues = _queues.setdefault(study, {})
    queue = queues.get(kind) or queues.setdefault(kind, _Queue(kind))
    if queue.length > request.app.state.settings.max_waiting:
        raise HTTPException(503, _BUSY, RETRY_AFTER)
    stop = Event()
    job = asyncio.wrap_future(queue.thread.submit(_run_until, stop, work))
    hang_up = asyncio.create_task(_wait_for_hang_up(request))
    either: list[asyncio.Future[Any]] = [job, hang_up]
    queue.length += 1
    try:
        with request.app.state.metrics.queued.labels(kind).track_inprogress():
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not job.done():
            hang_up.result()
            raise HTTPException(_HUNG_UP, "The client hung up.")
        return job.result()
    finally:
        queue.length -= 1
        job.cancel()
        hang_up.cancel()
        stop.set()


async def _wait_for_hang_up(request: Request) -> None:
    # uvicorn does not cancel the request of a client that has gone.
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _run_until(stop: Event, work: Callable[[], _Result]) -> _Result:
    with stopped_by(stop):
        return work()


def _give_way() -> None:
    # Only on Linux is a priority the thread's own.
    if sys.platform == "linux":
        os.nice(_NICENESS)
