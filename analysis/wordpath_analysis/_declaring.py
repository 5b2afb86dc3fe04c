"""An analysis as a method of `Study`."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, TypeVar, overload

from wordpath._lookup.resolving import warn_of_changes
from wordpath._query.result import Result

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value", covariant=True)


class _HasPlainValue(Protocol[_Value]):
    def plain(self) -> _Value: ...


@overload
def method(
    analysis: Callable[Concatenate["Study", _Arguments], _HasPlainValue[_Value]],
) -> Callable[Concatenate["Study", _Arguments], _Value]: ...
@overload
def method(
    analysis: Callable[Concatenate["Study", _Arguments], _Value],
) -> Callable[Concatenate["Study", _Arguments], _Value]: ...
def method(analysis: Callable[..., Any]) -> Callable[..., Any]:
    """Like a method of `Graph`, it warns of words that were replaced, and returns the result's
    `plain()` value if there is one."""

    @wraps(analysis)
    def ask(study: "Study", /, *arguments: Any, **options: Any) -> Any:
        result = analysis(study, *arguments, **options)
        if isinstance(result, Result):
            warn_of_changes(study.graph, result)
        return result.plain() if hasattr(result, "plain") else result

    # Pickle finds a function by these.
    ask.__module__, ask.__qualname__ = "wordpath_analysis.study", f"Study.{analysis.__name__}"
    return ask
