"""What several commands print."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wordpath.internal.queries import as_json


def json_text(value: Any) -> str:
    """Of a result, or of plain values that may hold some."""
    return json.dumps(as_json(value), indent=2, allow_nan=False)


def print_json(value: Any) -> None:
    print(json_text(value))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def print_lookups(reply: Mapping[str, Any]) -> None:
    """A line for each word that a reply did not use as typed."""
    guessed = reply.get("guessed", {})
    for typed, used in reply.get("resolved", {}).items():
        if guess := guessed.get(typed):
            print(f"guessed: {typed} from {' and '.join(guess['words'])} ({guess['reason']})")
        else:
            print(f"resolved: {typed} as {used}")
    if reply.get("skipped"):
        print(f"skipped: {', '.join(reply['skipped'])}")


def figure(value: float | None, form: str = ".3f") -> str:
    return "undefined" if value is None else format(value, form)


def path_text(path: Sequence[str | None] | None) -> str:
    return " → ".join(word or "(zero node)" for word in path) if path else "none"
