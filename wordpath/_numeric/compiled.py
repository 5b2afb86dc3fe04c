"""The one way that wordpath compiles a function, and the array type that kernels take.

numba is not imported until a kernel needs it. That alone takes longer than a first answer should.
"""

import sys
from collections.abc import Callable
from functools import cached_property, update_wrapper
from pkgutil import resolve_name
from time import thread_time
from typing import Any, TypeVar, cast

from numpy.typing import NDArray

Array = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# About what it takes to load numba and a kernel that was compiled before. It is CPU time, since a
# busy machine slows that loading too.
_SECONDS_INTERPRETED = 0.4


def kernel(function: _Function) -> _Function:
    """Compile on first use, keep the machine code on disk, and run without the GIL."""
    return cast(_Function, _Kernel(function))


def float_kernel(function: _Function) -> _Function:
    """A kernel that may reorder and approximate its arithmetic, and so runs its sums as SIMD."""
    return cast(_Function, _Kernel(function, fastmath=True))


def light_kernel(function: _Function) -> _Function:
    """A kernel whose calls are short. It runs as plain Python until that has cost as much as
    loading numba would, or until something else has loaded numba.

    It must mean the same in both, so it widens NumPy's narrow integers before it adds them.
    """
    return cast(_Function, _LightKernel(function))


def compiled_as(name: str) -> Callable[[_Function], _Function]:
    """For light kernels: plain Python for the kernel `module:name`, whose module loads numba."""

    def stand_in(function: _Function) -> _Function:
        return cast(_Function, _StandIn(function, name))

    return stand_in


def is_numba_loaded() -> bool:
    return "numba" in sys.modules


class _Kernel:
    def __init__(self, function: Callable[..., Any], fastmath: bool = False) -> None:
        update_wrapper(self, function)
        self.py_func, self._fastmath = function, fastmath

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._compiled(*arguments, **named)

    def __reduce__(self) -> str:
        return self.py_func.__qualname__

    @property
    def _numba_type_(self) -> Any:
        """How numba sees it when another kernel calls it."""
        return self._called_by_kernels._numba_type_

    @cached_property
    def _called_by_kernels(self) -> Any:
        """Its code is kept with its caller's. A way in from Python can take longer to compile."""
        return self._compile(no_cpython_wrapper=True)

    @cached_property
    def _compiled(self) -> Any:
        try:
            return self._compile(cache=True)
        except RuntimeError:
            # No folder can be written, so each process compiles for itself. numba's cache is
            # pickled code, which must not go in a temporary folder that other users share.
            return self._compile()

    def _compile(self, **options: bool) -> Any:
        import numba

        options |= {"nogil": True, "fastmath": self._fastmath, "no_cfunc_wrapper": True}
        return numba.njit(self.py_func, error_model="numpy", **options)


class _LightKernel(_Kernel):
    _seconds = 0.0

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if not self._is_interpreted():
            return self._compiled(*arguments, **named)
        start = thread_time()
        result = self.py_func(*arguments, **named)
        self._seconds += thread_time() - start
        return result

    def _is_interpreted(self) -> bool:
        return not is_numba_loaded() and self._seconds < _SECONDS_INTERPRETED


class _StandIn:
    def __init__(self, function: Callable[..., Any], name: str) -> None:
        self._function, self._name = function, name

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*arguments)

    @property
    def _numba_type_(self) -> Any:
        return resolve_name(self._name)._numba_type_
