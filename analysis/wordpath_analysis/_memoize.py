"""Memoised functions: each result is computed once, and stays with the first argument."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, TypeVar, cast

from wordpath.internal.arrays import Array, stopped_by

# For each function. Callers choose the arguments, so the memory that they can claim has a limit.
_RESULTS_KEPT = 8
_Function = TypeVar("_Function", bound=Callable[..., Any])
_bookkeeping = Lock()


def memoize(function: _Function) -> _Function:
    """Threads that ask for one result together wait for one computation, and hold up no other.
    Arguments must be hashable and given by position."""
    name = f"{function.__module__}.{function.__qualname__}"

    @wraps(function)
    def remembered(owner: Any, *arguments: Any) -> Any:
        with _bookkeeping:
            cells = vars(owner).setdefault(name, OrderedDict())
            lock, result = cells.setdefault(arguments, (Lock(), []))
            cells.move_to_end(arguments)
            if len(cells) > _RESULTS_KEPT:
                cells.popitem(last=False)
        # It is finished even for a caller who has gone, or none with a short timeout would get it.
        with lock, stopped_by(None):
            if not result:
                result.append(function(owner, *arguments))
        return result[0]

    return cast(_Function, remembered)


def shared(array: Array) -> Array:
    """Every caller gets this one array, so none may change it."""
    array.flags.writeable = False
    return array
