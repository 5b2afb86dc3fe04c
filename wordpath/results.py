"""What a graph's queries return."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Route:
    """A path. `path` holds None for the zero node; `steps` are its edges' lengths.

    Where there is no path, both are None, the distance is inf and the similarity 0.
    """

    similarity: float
    distance: float
    path: list[str | None] | None
    steps: list[float] | None


@dataclass(frozen=True)
class Neighbor:
    word: str
    similarity: float
    distance: float
    path: list[str | None]


@dataclass(frozen=True)
class Edge:
    a: str | None
    b: str | None
    length: float


@dataclass(frozen=True)
class Subgraph:
    """The words asked for come first. None is the zero node."""

    words: list[str | None]
    edges: list[Edge]
