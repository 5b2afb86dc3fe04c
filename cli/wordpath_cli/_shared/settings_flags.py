"""The fields of a settings model as the flags of a command."""

import inspect
from collections.abc import Callable, Collection
from typing import Annotated, Any, TypeVar

from pydantic.fields import FieldInfo
from typer import Option

from wordpath.internal.settings import Model, flag_of
from wordpath.tokens import TokenRule
from wordpath_trainer.settings import PANELS

_Command = TypeVar("_Command", bound=Callable[..., None])


def with_flags(model: type[Model], omit: Collection[str] = ()) -> Callable[[_Command], _Command]:
    """The command's `**chosen` gets a flag for each field, except those that the command omits or
    declares itself. Typer reads them from the signature."""

    def decorate(command: _Command) -> _Command:
        signature = inspect.signature(command)
        own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
        names = [name for name in model.model_fields if name not in (*omit, *signature.parameters)]
        added = [_flag(name, model.model_fields[name]) for name in names]
        # `--help` shows the panels in the order of their first flags.
        every = sorted(own + added, key=lambda each: (each.kind, PANELS.index(_panel_of(each))))
        command.__signature__ = signature.replace(parameters=every)  # type: ignore[attr-defined]
        return command

    return decorate


def token_rule(chosen: dict[str, Any]) -> TokenRule:
    """The rule by which the files of --terms and --exclude are read."""
    names = "cased", "pretokenized", "language", "token_pattern"
    return TokenRule(*(chosen[name] for name in names))


def _flag(name: str, field: FieldInfo) -> inspect.Parameter:
    flag = flag_of(field)
    declared = Option(
        f"--{name.replace('_', '-')}",
        help=field.description,
        metavar=flag.metavar,
        rich_help_panel=flag.panel,
    )
    kind: Any = flag.type or field.annotation
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None if field.default == () else field.default,  # A list of words is a file here.
        annotation=Annotated[kind, declared],
    )


def _panel_of(parameter: inspect.Parameter) -> Any:
    return parameter.annotation.__metadata__[0].rich_help_panel
