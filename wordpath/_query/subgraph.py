"""Small parts of a graph."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._notebook import drawings, frames
from wordpath._paths import alternatives
from wordpath._query.links import Link, links
from wordpath._query.result import Result
from wordpath._relations import Relation

if TYPE_CHECKING:
    from pandas import DataFrame

    from wordpath.graph import Graph


@dataclass(frozen=True)
class Edge:
    """An edge. Only its relation has a direction.

    Attributes:
        a: One end, or None for the zero node.
        b: The other end.
        length: Shorter means more alike.
        relation: What a is to b, as in a `Step`.
    """

    a: str | None
    b: str | None
    length: float
    relation: Relation = "related"


@dataclass(frozen=True)
class Subgraph(Result):
    """A small part of a graph.

    Attributes:
        words: The words asked for, and then any that join them. None is the zero node.
        edges: The edges among them.
    """

    words: list[str | None]
    edges: list[Edge]

    def to_frame(self) -> "DataFrame":
        """A pandas data frame with a row for each edge.

        Examples:
            >>> list(g.connect(["tiger", "zoo"]).to_frame())
            ['a', 'b', 'length', 'relation']
        """
        return frames.of_rows(Edge, self.edges)

    def _repr_html_(self) -> str:
        return drawings.subgraph_html(self)


@dataclass(frozen=True)
class Tree(Subgraph):
    """A tree that joins some words, or several trees where no path does.

    Attributes:
        length: The sum of the edges' lengths.
        connected: False if no path joins some of the words.
    """

    length: float
    connected: bool

    def plain(self) -> Subgraph:
        return Subgraph(self.words, self.edges, **self.report())


def connect(graph: "Graph", words: Iterable[str], *, unknown: Unknown = "error") -> Tree:
    """A tree that joins the words, at most twice as long as the shortest such tree.

    Words that no path joins are left in separate trees.

    Args:
        words: The words to join.
        unknown: "error", "guess", or "skip", which leaves an unknown word out.

    Examples:
        >>> g.connect(["wine", "cheese", "bread"]).words
        ['wine', 'cheese', 'bread']
    """
    lookup = Lookup(graph, unknown)
    given = lookup.positions(words)
    joining = alternatives.joining_tree(graph._adjacency, given) if given else []
    names, edges = _named(graph, given, [links(graph, a, [b])[0] for a, b, _ in joining])
    length, trees = sum(edge.length for edge in edges), len(names) - len(edges)
    return Tree(names, edges, length, trees == 1, **lookup.report())


def subgraph(graph: "Graph", words: Iterable[str], *, unknown: Unknown = "error") -> Subgraph:
    """The words and all the edges between them.

    Args:
        words: The words to keep.
        unknown: "error", "guess", or "skip", which leaves an unknown word out.

    Examples:
        >>> [(edge.a, edge.b) for edge in g.subgraph(["cat", "dog", "piano"]).edges]
        [('dog', 'cat')]
    """
    lookup = Lookup(graph, unknown)
    given = lookup.positions(words)
    among = set(given)
    edges = [e for tail in given for e in links(graph, tail) if tail < e.other and e.other in among]
    return Subgraph(*_named(graph, given, edges), **lookup.report())


def _named(
    graph: "Graph", given: list[int], edges: list[Link]
) -> tuple[list[str | None], list[Edge]]:
    vertices = dict.fromkeys([*given, *(end for edge in edges for end in edge.path)])
    names = dict(zip(vertices, graph._names(vertices), strict=True))
    step = graph.contents.step
    found = [Edge(names[e.path[0]], names[e.other], e.steps * step, e.relation) for e in edges]
    return [*names.values()], found
