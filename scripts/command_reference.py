"""The command reference, from what `--help` shows. An option that commands share stands once."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from typer.main import get_command

from wordpath_cli._app import app

# An option's flags, its default and its meaning.
Row = tuple[str, str, str]

_INTRODUCTION = """\
# Command reference

This page holds what `--help` prints for each command. Defaults stand in brackets. An option that
several commands have is described under the first of them, and the others link to it."""


def page() -> str:
    blocks, first_seen = [_INTRODUCTION], dict[Row, str]()
    for name, command in _commands(get_command(app), "wordpath"):
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        usage = " ".join([name, *map(_usage, arguments)])
        blocks += [f"## `{name}`", f"`{usage}`: {' '.join((command.help or '').split())}"]
        rows = [_row(each) for each in command.params if not each.hidden]
        if new := [row for row in rows if row not in first_seen and row[2]]:
            blocks.append("\n".join(f"- {flags}{note}: {meaning}" for flags, note, meaning in new))
        earlier = [
            (row[0].partition(" ")[0].rstrip("`,") + "`", first_seen.get(row)) for row in rows
        ]
        for other in dict.fromkeys(other for _, other in earlier if other):
            flags = ", ".join(flag for flag, owner in earlier if owner == other)
            blocks.append(f"As in [`{other}`](#{other.replace(' ', '-')}): {flags}.")
        first_seen |= dict.fromkeys(new, name)
    return "\n\n".join(blocks)


def _commands(command: Any, name: str) -> Iterator[tuple[str, Any]]:
    yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{name} {word}")


def _usage(argument: Any) -> str:
    text = argument.name.upper() + ("..." if argument.nargs < 0 else "")
    return text if argument.required else f"[{text}]"


def _row(parameter: Any) -> Row:
    if parameter.param_type_name == "argument":
        flags = [parameter.name.upper()]
    else:
        flags = [*parameter.opts, *parameter.secondary_opts]
    meaning = " ".join((parameter.help or "").split())
    kind = parameter.type_descriptor.annotation
    if get_origin(kind) is Literal and not all(each in meaning for each in get_args(kind)):
        meaning += f" One of {', '.join(f'`{each}`' for each in get_args(kind))}."
    if parameter.envvar:
        meaning += f" Or set `{parameter.envvar}`."
    if isinstance(parameter.show_default, str):
        default = parameter.show_default
    elif parameter.required and parameter.param_type_name == "option":
        default = "required"
    else:
        default = (
            ""
            if parameter.default in (None, "") or parameter.default is False
            else f"`{parameter.default}`"
        )
    return ", ".join(f"`{flag}`" for flag in flags), default and f" ({default})", meaning.strip()
