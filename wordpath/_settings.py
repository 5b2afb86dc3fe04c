"""How a settings model declares an option, refuses a bad value, and becomes a function's signature.

The models themselves are in `wordpath_trainer/settings.py`. pydantic is slow to import, so nothing
that a query needs may import this module.
"""

import inspect
import re
from collections.abc import Callable
from functools import wraps
from textwrap import fill
from typing import Any, NamedTuple, ParamSpec, TypeVar

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic.fields import FieldInfo

from wordpath.errors import ArgumentError


class Flag(NamedTuple):
    """How an option looks on the command line. `panel` is its group in `--help`, and the everyday
    options have none. `type` is for an option that is typed otherwise than Python takes it."""

    panel: str | None = None
    metavar: str | None = None
    type: Any = None


def option(
    default: Any, help: str, flag: Flag | None = None, *, must_be: str = "", **limits: Any
) -> Any:
    """A field. `must_be` words the error where pydantic's own message would not help."""
    extra: dict[str, Any] = {"flag": flag, "must_be": must_be}
    return Field(default, description=help, json_schema_extra=extra, **limits)


def flag_of(field: FieldInfo) -> Flag:
    return _extra(field).get("flag") or Flag()


def _extra(field: FieldInfo) -> dict[str, Any]:
    return field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}


class Model(BaseModel):
    """A bad value raises a one-line `ArgumentError` that names its option."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        validate_default=True,
        arbitrary_types_allowed=True,
        defer_build=True,
    )

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise _refusal(error, type(self).model_fields, values) from None

    @field_validator("*", mode="before")
    @classmethod
    def _plain_number(cls, value: object) -> object:
        """pydantic reads NumPy's integers as floats, which would round a large seed."""
        return value.item() if isinstance(value, np.number) else value


def _refusal(
    error: ValidationError, fields: dict[str, FieldInfo], values: dict[str, Any]
) -> ArgumentError:
    fault = error.errors()[0]
    if not fault["loc"]:  # A rule about several options, which has its own message.
        return ArgumentError(str(fault["ctx"]["error"]))
    name = str(fault["loc"][0])
    if name not in fields:
        return ArgumentError(f"There is no option {name}.")
    given = " ".join(repr(values.get(name)).split())
    # "Input should be a valid integer, got a number with a fractional part" -> "a valid integer"
    theirs = re.match(r"Input should be (.*?)(, got .*|, unable .*)?$", fault["msg"])
    wanted = _extra(fields[name]).get("must_be") or (theirs[1] if theirs else "within its limits")
    return ArgumentError(f"{name} must be {wanted}, not {given:.100}.")


class RunSettings(Model):
    seed: int = option(0, "Seeds every random choice.", Flag("Running"), ge=0, lt=2**63)
    threads: int | None = option(
        None, "How many threads to use; by default all cores.", Flag("Running"), ge=1, le=1024
    )


_Fields = ParamSpec("_Fields")
_Model = TypeVar("_Model", bound=Model)
_Result = TypeVar("_Result")


def takes(
    model: Callable[_Fields, _Model],
) -> Callable[[Callable[[_Model], _Result]], Callable[_Fields, _Result]]:
    """Turn a function of one model into a function of that model's fields, for its callers, for
    type checkers and for `help`. A field with `kw_only=False` may be given by position."""
    fields: dict[str, FieldInfo] = model.model_fields  # type: ignore[attr-defined]
    parameters = sorted((_parameter(*each) for each in fields.items()), key=lambda p: p.kind)
    described = ["Args:", *(_described(each.name, fields[each.name]) for each in parameters)]

    def decorate(function: Callable[[_Model], _Result]) -> Callable[_Fields, _Result]:
        signature = inspect.signature(function).replace(parameters=parameters)

        @wraps(function, assigned=("__module__", "__name__", "__qualname__"))
        def call(*arguments: Any, **keywords: Any) -> _Result:
            return function(model(**signature.bind(*arguments, **keywords).arguments))  # type: ignore[call-arg]

        about, heading, examples = (inspect.getdoc(function) or "").partition("Examples:")
        call.__doc__ = about + "\n".join(described) + "\n\n" + heading + examples
        call.__signature__ = signature  # type: ignore[attr-defined]
        return call

    return decorate


def _parameter(name: str, field: FieldInfo) -> inspect.Parameter:
    kind = inspect.Parameter
    return inspect.Parameter(
        name,
        kind.POSITIONAL_OR_KEYWORD if field.kw_only is False else kind.KEYWORD_ONLY,
        default=kind.empty if field.is_required() else field.default,
        annotation=field.annotation,
    )


def _described(name: str, field: FieldInfo) -> str:
    text = f"{name}: {field.description}"
    return fill(text, 96, initial_indent=" " * 4, subsequent_indent=" " * 8, break_on_hyphens=False)
