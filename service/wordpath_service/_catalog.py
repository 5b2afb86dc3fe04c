"""The graphs that a service answers from."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from wordpath import ArgumentError, WordpathError, load
from wordpath.internal.formats import SHIPPED_GRAPHS, graph_name
from wordpath_analysis import Study

Source = Literal["file", "neo4j"]


class UnknownGraphError(WordpathError):
    def __init__(self, name: str, known: Sequence[str]) -> None:
        super().__init__(f"No graph is named {name!r}. Loaded: {', '.join(known)}.")
        self.suggestions = list(known)


class NotReadyError(WordpathError):
    """No graph is loaded yet."""


@dataclass(frozen=True)
class Snapshot:
    """Replaced whole and never changed, so that each request sees one state. The first graph is
    the default; `problem` says why the graphs may be missing or out of date."""

    studies: dict[str, Study]
    problem: str | None = None

    def find(self, name: str | None, besides: str | None = None) -> tuple[str, Study]:
        if not self.studies:
            raise NotReadyError(self.problem)
        if name is None:
            name = min(self.studies, key=lambda each: each == besides)
        if name not in self.studies:
            raise UnknownGraphError(name, list(self.studies))
        return name, self.studies[name]


class Catalog:
    """The graphs that a service answers from. Use a `FileCatalog` or a `Neo4jCatalog`.

    Examples:
        >>> catalog = wordpath_service.FileCatalog(["paper"])
        >>> catalog.start()
        >>> catalog.stop()
    """

    source: Source
    snapshot: Snapshot

    def start(self) -> None:
        """Called before the first request."""

    def stop(self) -> None:
        """Called after the last request."""

    def get(self, name: str | None) -> Study:
        return self.snapshot.find(name)[1]

    def pair(self, name: str | None, other: str | None) -> list[tuple[str, Study]]:
        # Two graphs with their names. One that is not named is the first that is not the other.
        snapshot = self.snapshot
        if len(snapshot.studies) == 1 and other is None:
            raise ArgumentError("Only one graph is loaded. Serve another to compare it with.")
        first = snapshot.find(name, besides=other)
        return [first, snapshot.find(other, besides=first[0])]


class FileCatalog(Catalog):
    """The graphs of some files, each named after its file.

    Args:
        paths: Graph files, of which the first is the default. With none, the shipped graphs.

    Examples:
        >>> list(wordpath_service.FileCatalog(["paper"]).snapshot.studies)
        ['paper']
    """

    source = "file"

    def __init__(self, paths: Sequence[str | os.PathLike[str]] = ()) -> None:
        studies: dict[str, Study] = {}
        for path in paths or SHIPPED_GRAPHS:
            name = graph_name(path)
            if name in studies:
                raise ArgumentError(f"Two graphs would be named {name!r}. Rename one file.")
            studies[name] = Study(load(path))
        self.snapshot = Snapshot(studies)
