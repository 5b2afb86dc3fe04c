"""A query as a method, and its parameters as a route or a command takes them."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import is_dataclass
from functools import reduce, wraps
from itertools import filterfalse
from operator import or_
from types import UnionType
from typing import (
    Any,
    Concatenate,
    NamedTuple,
    ParamSpec,
    Protocol,
    TypeVar,
    get_args,
    get_origin,
    overload,
)

from wordpath._lookup.resolving import warn_of_changes
from wordpath._query.arguments import Default, OtherName
from wordpath._query.result import Result

Query = Callable[..., Any]

_Arguments = ParamSpec("_Arguments")
_Owner = TypeVar("_Owner")
_Value = TypeVar("_Value", covariant=True)


class _HasPlainValue(Protocol[_Value]):
    def plain(self) -> _Value: ...


@overload
def method(
    query: Callable[Concatenate[_Owner, _Arguments], _HasPlainValue[_Value]],
) -> Callable[Concatenate[_Owner, _Arguments], _Value]: ...
@overload
def method(
    query: Callable[Concatenate[_Owner, _Arguments], _Value],
) -> Callable[Concatenate[_Owner, _Arguments], _Value]: ...
def method(query: Query) -> Query:
    """The method returns the query's result, or its `plain()` value if it has one. A number or a
    list cannot say which words were replaced, so the method also warns of them."""
    signature = inspect.signature(query)
    plain = getattr(signature.return_annotation, "plain", None)

    @wraps(query)
    def ask(owner: Any, /, *arguments: Any, **options: Any) -> Any:
        result = query(owner, *arguments, **options)
        if isinstance(result, Result) and (result.resolved or result.skipped):
            warn_of_changes(getattr(owner, "graph", owner), result)
        return plain(result) if plain else result

    vars(ask)["query"] = query
    if plain:
        returned = inspect.signature(plain).return_annotation
        vars(ask)["__signature__"] = signature.replace(return_annotation=returned)
    # Pickle finds a function by these, so they name the class whose body is calling.
    body = sys._getframe(1).f_locals
    ask.__module__, ask.__qualname__ = body["__module__"], f"{body['__qualname__']}.{ask.__name__}"
    return ask


def query_of(declared: Query) -> Query:
    """The function behind a method such as `Graph.rank`. A function stands for itself."""
    query: Query = vars(declared).get("query", declared)
    return query


class Parameter(NamedTuple):
    name: str
    type: Any
    default: Any
    description: str

    @property
    def is_required(self) -> bool:
        return self.default is inspect.Parameter.empty


def parameters(query: Query) -> list[Parameter]:
    """Those after the graph. A count has only its first name, and any iterable is a list."""
    section = re.search(r"(?ms)^Args:\n(.*?)(?=^\S|\Z)", inspect.getdoc(query) or "")
    entries = re.findall(r"(?ms)^ {4}(\w+): (.*?)(?=^ {4}\S|\Z)", section[1] if section else "")
    described = {name: " ".join(text.split()) for name, text in entries}
    return [
        Parameter(
            each.name,
            _outside_python(each.annotation),
            int(each.default) if isinstance(each.default, Default) else each.default,
            described.get(each.name, ""),
        )
        for each in list(inspect.signature(query).parameters.values())[1:]
        if each.annotation != OtherName
    ]


def summary(query: Query) -> str:
    """The docstring's text, without its sections."""
    return re.split(r"(?m)^\w+:$", inspect.getdoc(query) or "")[0].strip()


def _outside_python(annotation: Any) -> Any:
    """No URL or command line can hold a result, such as a `Sense`."""
    if _is_iterable(annotation):
        return list[str]
    if isinstance(annotation, UnionType):
        return reduce(or_, filterfalse(is_dataclass, get_args(annotation)))
    return annotation


def _is_iterable(annotation: Any) -> bool:
    return get_origin(annotation) is Iterable or any(map(_is_iterable, get_args(annotation)))
