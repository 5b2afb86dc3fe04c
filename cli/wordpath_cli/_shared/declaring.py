"""A query as a command. Typer reads a function's signature, so one is made from the query's."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

from typer import Argument, Option, Typer

from wordpath import ArgumentError, load
from wordpath.internal.formats import numbered_lines
from wordpath.internal.queries import (
    MAX_TEXT_LENGTH,
    Count,
    Parameter,
    Query,
    Text,
    parameters,
    query_of,
    summary,
)
from wordpath_cli._shared.options import Json
from wordpath_cli._shared.results import print_result

GraphOption = Annotated[str, Option("--graph", "-g", help="A graph file, english or paper.")]
CountOption = Annotated[int, Option("--k", "-k", "--topn", min=1, help="How many, at most.")]
_Files = Annotated[bool, Option("--files", help="The texts are the names of text files.")]


class QueryCommands(Typer):
    def query(
        self,
        query: Query,
        *,
        types: Mapping[str, Any] = {},
        shorten: Callable[[dict[str, Any]], None] | None = None,
    ) -> None:
        """A required parameter becomes an argument, and any other an option. `types` gives one
        another type for Typer, or None to leave it out. `shorten` changes the table only."""
        query = query_of(query)
        own = [each._replace(type=types.get(each.name, each.type)) for each in parameters(query)]
        taken = [_declared(each) for each in own if each.type is not None]
        texts = [each.name for each in own if each.type == Text]
        taken += [_keyword("files", _Files, False)] if texts else []
        taken += [_keyword("graph", GraphOption, "english"), _keyword("as_json", Json, False)]

        def command(graph: str, as_json: bool, files: bool = False, **arguments: Any) -> None:
            given = {name: value for name, value in arguments.items() if value is not None}
            if files:
                given |= {name: _read_text(Path(given[name])) for name in texts}
            print_result(query(load(graph), **given), as_json, shorten)

        vars(command)["__signature__"] = inspect.Signature(taken)
        command.__annotations__ = {each.name: each.annotation for each in taken}
        description = " ".join(summary(query).partition("\n\n")[0].split())
        self.command(query.__name__.replace("_", "-"), help=description)(command)


def _declared(parameter: Parameter) -> inspect.Parameter:
    name, kind, default, description = parameter
    if kind == Count:
        return _keyword(name, CountOption, default)
    if get_origin(kind) is Annotated:
        kind, note = get_args(kind)
        if not isinstance(note, str):  # It is Typer's own.
            return _keyword(name, parameter.type, default)
    if parameter.is_required:
        return _keyword(name, Annotated[kind, Argument(help=description)], default)
    if kind == list[str]:
        repeated = Option(help=f"{description} May be repeated.")
        return _keyword(name, Annotated[list[str] | None, repeated], None)
    return _keyword(name, Annotated[kind, Option(help=description)], default)


def _keyword(name: str, annotation: Any, default: Any) -> inspect.Parameter:
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default
    )


def _read_text(file: Path) -> str:
    lines, length = [], -1
    for _, line in numbered_lines(file, ArgumentError):
        length += len(line) + 1
        if length > MAX_TEXT_LENGTH:
            raise ArgumentError(f"{file} is over the limit of {MAX_TEXT_LENGTH:,} characters.")
        lines.append(line)
    return "\n".join(lines)
