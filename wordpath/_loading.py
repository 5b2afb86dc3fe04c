"""Opening a graph file, or one of the graphs that ship in the package."""

import os
from pathlib import Path

from wordpath._formats import graph_file
from wordpath.graph import Graph

DEFAULT_GRAPH = "english"
SHIPPED_GRAPHS = (DEFAULT_GRAPH, "paper")


def locate(source: str | os.PathLike[str]) -> Path:
    """A shipped graph's name stands for its file, unless a file of that name exists."""
    path = Path(source)
    if str(source) in SHIPPED_GRAPHS and not path.is_file():
        return Path(__file__).with_name("graphs") / f"{source}.wpg"
    return path


def load(path: str | os.PathLike[str] | None = None) -> Graph:
    """Open a graph. It no longer needs its file once this returns.

    Args:
        path: A `.wpg` file, or the shipped graph "english" (the default) or "paper".

    Examples:
        >>> wordpath.load("paper")
        <wordpath.Graph: 50,000 words, 475,000 edges>
    """
    return Graph(*graph_file.read(locate(DEFAULT_GRAPH if path is None else path)))


def graph_name(source: str | os.PathLike[str]) -> str:
    """What a file's graph is called when it is served or published: "a/news.wpg" -> "news"."""
    return Path(source).stem
