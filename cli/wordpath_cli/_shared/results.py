"""A query's result as JSON, as its own `text`, or as a table and a line for each other field."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any, get_args, get_origin

from wordpath.internal.queries import Report, as_json
from wordpath_cli._shared.printing import path_text, print_json, print_lookups, print_table


def print_result(
    result: Any, in_json: bool, shorten: Callable[[dict[str, Any]], None] | None = None
) -> None:
    reply = as_json(result)
    if in_json:
        print_json(reply)
        return
    if "text" in reply:
        print(reply["text"])
        print_lookups(reply)
        return
    if shorten:
        shorten(reply)
    lists = (each for each in fields(result) if get_origin(each.type) is list)
    table = next((each.name for each in lists if _holds_records(each.type)), None)
    if table and (rows := [row for row in reply[table] if row]):
        print_table(list(rows[0]), [[cell(value, key) for key, value in r.items()] for r in rows])
    elif table:
        print(f"No {table}.")
    for key, value in reply.items():
        if key not in (table, *Report.__annotations__) and (value or key != "unknown"):
            print(f"{key.replace('_', ' ')}: {cell(value, key)}")
    print_lookups(reply)


def cell(value: Any, key: str = "") -> str:
    if key == "path":
        return path_text(value)
    if isinstance(value, list):
        return ", ".join(map(cell, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}"
    return "none" if value is None else str(value)


def _holds_records(annotation: Any) -> bool:
    return is_dataclass(annotation) or any(map(_holds_records, get_args(annotation)))
