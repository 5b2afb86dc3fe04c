"""What the formats for other programs share: a name for every vertex, and how they are written."""

from collections.abc import Iterable
from io import TextIOWrapper
from pathlib import Path

from wordpath import Graph, GraphFileError
from wordpath.internal.formats import packing, reason, replacing

ZERO_NODE = "<zero>"


def vertex_names(graph: Graph) -> list[str]:
    return [*graph, ZERO_NODE] if graph.contents.zero_node else list(graph)


def write_text(path: Path, parts: Iterable[str]) -> None:
    """Whole or not at all."""
    try:
        with replacing(path) as raw, packing(path, raw) as packed:
            text = TextIOWrapper(packed, "utf-8", newline="")
            text.writelines(parts)
            text.detach()
    except OSError as error:
        raise GraphFileError(f"Cannot write {path}: {reason(error)}.") from error
