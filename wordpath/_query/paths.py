"""The shortest paths between two words."""

import math
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, replace
from itertools import islice, pairwise, product
from typing import TYPE_CHECKING

import numpy as np

from wordpath._lookup.resolving import Lookup, Place, Unknown
from wordpath._notebook import drawings, frames
from wordpath._numeric.stopping import check_stop
from wordpath._paths import alternatives
from wordpath._paths.bidirectional import NONE, bidirectional_search
from wordpath._query.arguments import Count, Default, OtherName, either_count
from wordpath._query.distances import is_same_guess
from wordpath._query.links import links
from wordpath._query.result import Result, Unbounded
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from pandas import DataFrame

    from wordpath.graph import Graph


@dataclass(frozen=True)
class WordPath(Result):
    """A path between two words.

    Attributes:
        similarity: exp(−distance), or 0 where there is no path.
        distance: The sum of `steps`, or `inf` where there is no path.
        path: The words in order, with None for the zero node. None where there is no path.
        steps: The length of each edge. None where there is no path.
    """

    similarity: Unbounded
    distance: Unbounded
    path: list[str | None] | None
    steps: list[float] | None

    def to_frame(self) -> "DataFrame":
        """A pandas data frame with a row for each edge.

        Examples:
            >>> list(g.shortest_path("tiger", "zoo").to_frame())
            ['a', 'b', 'length']
        """
        edges = zip(pairwise(self.path or []), self.steps or [], strict=True)
        return frames.frame([(a, b, length) for (a, b), length in edges], ["a", "b", "length"])

    def _repr_html_(self) -> str:
        return drawings.path_html(self)


@dataclass(frozen=True)
class WordPaths(Result):
    paths: list[WordPath]

    def plain(self) -> list[WordPath]:
        return self.paths


def shortest_path(
    graph: "Graph", a: str, b: str, *, avoid: Iterable[str] = (), unknown: Unknown = "error"
) -> WordPath:
    """The shortest path with its distance, its similarity and each edge's length.

    Args:
        a: The first word.
        b: The last word.
        avoid: Words that the path must not pass, in any of their forms.
        unknown: "error", "guess", or "skip", which gives no path for an unknown end.

    Examples:
        >>> found = g.shortest_path("tiger", "zoo")
        >>> sum(found.steps) == found.distance
        True
    """
    lookup = Lookup(graph, unknown)
    first, last = lookup.place(a), lookup.place(b)
    avoided = _avoided(lookup, avoid, first, last)
    if first is None or last is None:
        return WordPath(math.nan, math.nan, None, None, **lookup.report())
    [found] = _around(graph, avoided, lambda closed: [path_between(graph, first, last, closed)])
    return replace(found, **report) if (report := lookup.report()) else found


def shortest_paths(
    graph: "Graph",
    a: str,
    b: str,
    k: Count = Default(3),
    *,
    topn: OtherName = None,
    avoid: Iterable[str] = (),
    disjoint: bool = False,
    unknown: Unknown = "error",
) -> WordPaths:
    """The k shortest paths that repeat no word, or fewer if fewer exist.

    Args:
        a: The first word.
        b: The last word.
        k: How many paths, at most.
        topn: Another name for `k`.
        avoid: Words that no path may pass, in any of their forms.
        disjoint: Each path is the shortest that shares only its ends with those before it.
        unknown: "error", "guess", or "skip", which gives no paths for an unknown end.

    Examples:
        >>> [found.path for found in g.shortest_paths("cow", "cheese", k=2, disjoint=True)]
        [['cow', 'dairy', 'cheese'], ['cow', 'beef', 'cheese']]
    """
    k, lookup = either_count(k, topn), Lookup(graph, unknown)
    first, last = lookup.place(a), lookup.place(b)
    if first is None or last is None:
        return WordPaths([], **lookup.report())
    # A guessed word is replaced by one known word, so that all the paths have the same ends.
    ends = [lookup.require(lookup.stand_in(place)) for place in (first, last)]
    source, target = (end.positions[0] for end in ends)
    search = alternatives.disjoint_paths if disjoint else alternatives.simple_paths
    low, high = sorted((source, target))

    def best(closed: set[int]) -> list[WordPath]:
        paths = islice(search(graph._adjacency, low, high, closed), k)
        return [_word_path(graph, each.vertices, each.along, source > target) for each in paths]

    return WordPaths(_around(graph, _avoided(lookup, avoid, *ends), best), **lookup.report())


def path_between(
    graph: "Graph", first: Place, last: Place, avoided: Set[int] = frozenset()
) -> WordPath:
    if first.is_node and last.is_node:
        return _search(graph, first.positions[0], last.positions[0], avoided)
    if is_same_guess(first, last):
        return WordPath(1.0, 0.0, [first.typed], [])
    found = (
        _with_guesses(_search(graph, source, target, avoided), first, source, last, target)
        for source, target in _ends(first, last, avoided)
    )
    return min(found, key=lambda path: path.distance, default=WordPath(0.0, math.inf, None, None))


def _search(graph: "Graph", source: int, target: int, avoided: Set[int]) -> WordPath:
    check_stop()
    closed = np.array([*avoided], np.int64) if avoided else NONE
    # Searching in one fixed direction makes b to a the reverse of a to b, even among ties.
    low, high = sorted((source, target))
    vertices, along = bidirectional_search(graph._adjacency, low, high, closed)
    return _word_path(graph, vertices.tolist(), along.tolist(), backwards=source > target)


def _ends(first: Place, last: Place, avoided: Set[int]) -> list[tuple[int, int]]:
    pairs = product(first.positions, last.positions)
    return [pair for pair in pairs if avoided.isdisjoint(pair)]


def _with_guesses(found: WordPath, first: Place, source: int, last: Place, target: int) -> WordPath:
    """The path from `source` to `target`, with the guessed edge at either end."""
    if found.path is None or found.steps is None:
        return found
    path, steps = found.path, found.steps
    if not first.is_node:
        path, steps = [first.typed, *path], [first.lengths[first.positions.index(source)], *steps]
    if not last.is_node:
        path, steps = [*path, last.typed], [*steps, last.lengths[last.positions.index(target)]]
    return WordPath(math.exp(-sum(steps)), sum(steps), path, steps)


def _avoided(lookup: Lookup, words: Iterable[str], *ends: Place | None) -> set[int]:
    if isinstance(words, tuple) and not words:
        return set()
    avoided = set(lookup.positions(words, least=0))
    for end in ends:
        if end and end.is_node and end.positions[0] in avoided:
            raise ArgumentError(f"A path cannot avoid its own end, {lookup.name(end)!r}.")
    return avoided


def _around(
    graph: "Graph", avoided: set[int], search: Callable[[set[int]], list[WordPath]]
) -> list[WordPath]:
    """Searches again until no path passes a form of an avoided word. Its ends may be such forms.

    That takes a search or two more, where listing all the forms would read the whole vocabulary.
    """
    found, closed = search(avoided), avoided
    while avoided:
        passed = {graph.index(word) for each in found for word in (each.path or [])[1:-1] if word}
        forms = {at for at in passed if any(_is_form(graph, at, word) for word in avoided)}
        if not forms:
            break
        found = search(closed := closed | forms)
    return found


def _is_form(graph: "Graph", first: int, second: int) -> bool:
    """A stem alone would make "universe" a form of "university"."""
    ours, theirs = (int(graph.reasons.singulars[at]) for at in (first, second))
    edges = [link.relation for link in links(graph, ours, [theirs])]
    a, b = (graph.contents.words[at].removesuffix("'s") for at in (ours, theirs))
    if a == b or "form" in edges:
        return True
    return graph._forms.are_forms(a, b) and (bool(edges) or graph._forms.share_lemma(a, b))


def _word_path(
    graph: "Graph", vertices: Sequence[int], along: Sequence[int], backwards: bool
) -> WordPath:
    if not vertices:
        return WordPath(0.0, math.inf, None, None)
    step, direction = graph.contents.step, -1 if backwards else 1
    steps = [(after - before) * step for before, after in pairwise(along)][::direction]
    distance = along[-1] * step
    return WordPath(math.exp(-distance), distance, graph._names(vertices[::direction]), steps)
