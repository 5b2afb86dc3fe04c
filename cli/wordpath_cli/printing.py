"""What several commands print."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from wordpath import Graph


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def figure(value: float | None, form: str = ".3f") -> str:
    return "undefined" if value is None else format(value, form)


def path_text(path: Sequence[str | None] | None) -> str:
    return " → ".join(word or "(zero node)" for word in path) if path else "none"


def report_graph(graph: Graph, output: Path) -> None:
    from wordpath_analysis.labels import DEPTH_ARRAY, DOWNLOAD_COMMAND

    print(
        f"Wrote {output}: {len(graph):,} words, {len(graph.contents.tails):,} edges, "
        f"{graph.params:.4g} parameters a word."
    )
    if DEPTH_ARRAY not in graph.contents.word_arrays:
        print(
            f"For hierarchy queries, run `{DOWNLOAD_COMMAND}` and `wordpath annotate {output}`.",
            file=sys.stderr,
        )
