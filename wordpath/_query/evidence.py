"""Why an edge is there."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from wordpath._contents import ENCODERS_INFO
from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._query.result import Result
from wordpath.errors import ArgumentError, NoEvidenceError

if TYPE_CHECKING:
    from wordpath.graph import Graph


Source = Literal["text", "encoder"]


@dataclass(frozen=True)
class EdgeEvidence(Result):
    """Why an edge is there.

    Attributes:
        contexts: The words that stand beside both of its words, the most telling first.
        source: "encoder" where the text cannot explain the edge, and None if neither does.
    """

    contexts: list[str]
    source: Source | None

    def plain(self) -> list[str]:
        return self.contexts


def evidence(graph: "Graph", a: str, b: str, *, unknown: Unknown = "error") -> EdgeEvidence:
    """For an edge, the words that stand beside both of its words most tellingly in the text.

    A graph that has no evidence refuses this query, with `NoEvidenceError` in Python.

    Args:
        a: One end of an edge.
        b: The other end.
        unknown: "error", "guess", or "skip", which gives no words.

    Examples:
        >>> g.evidence("cat", "dog")
        ['breeds', 'pet', 'puppy']
    """
    lookup = Lookup(graph, unknown)
    ends = [lookup.stand_in(place) for place in lookup.places([a, b])]
    contexts, source = of_edge(graph, *ends) if len(ends) == 2 else ([], None)
    return EdgeEvidence(contexts, source, **lookup.report())


def of_edge(graph: "Graph", a: str, b: str) -> tuple[list[str], Source | None]:
    """An edge's evidence and its source."""
    if contexts := shared_contexts(graph, a, b):
        return contexts, "text"
    return [], "encoder" if _taught_by_encoder(graph, a, b) else None


def shared_contexts(graph: "Graph", a: str, b: str) -> list[str]:
    graph._indices([a, b])  # An unknown word is named first.
    table = graph.context_table
    if table is None and graph._evidence:
        raise NoEvidenceError(
            "This graph's evidence, or the .contexts file beside it, is damaged or is another "
            "graph's."
        )
    if table is None:
        raise NoEvidenceError(
            "This graph has no evidence, which comes from training on text. A file of format 1 or "
            "2 needs its .contexts file beside it."
        )
    found = [at - 1 for at in table[_edge_between(graph, a, b)].tolist() if at]
    return [graph.words[at] for at in found if at not in graph._function_words]


def _taught_by_encoder(graph: "Graph", a: str, b: str) -> bool:
    info = graph.contents.info
    # Words that came later, by `add_word` or by going on from a base, stand last.
    later = len(info.get("added_words", ())) + sum(t["words"] for t in info.get("grown_from", ()))
    taught, unspelt = len(graph) - later, info.get("unspelt_words", ())
    if info.get("unspelt_count", 0) > len(
        unspelt
    ):  # Of the words after the list, nothing is known.
        taught = graph.index(unspelt[-1])
    ends = graph.index(a), graph.index(b)
    return ENCODERS_INFO in info and all(e < taught and graph.words[e] not in unspelt for e in ends)


def _edge_between(graph: "Graph", a: str, b: str) -> int:
    contents = graph.contents
    tail, head = sorted((graph.index(a), graph.index(b)))
    first, last = np.searchsorted(contents.tails, np.array([tail, tail + 1], np.int32))
    edges = first + np.flatnonzero(contents.heads[first:last] == head)
    if not len(edges):
        raise ArgumentError(f"No edge joins {a!r} and {b!r}. Ask about each step of their path.")
    return int(edges[0])
