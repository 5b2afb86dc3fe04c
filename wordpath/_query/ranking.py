"""Finding the best words, for the queries that rank them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordpath._lookup.resolving import Place
from wordpath._numeric.compiled import Array
from wordpath._paths import dijkstra
from wordpath._paths.dijkstra import NONE
from wordpath._query.links import Link, links
from wordpath._query.result import Result

if TYPE_CHECKING:
    from wordpath.graph import Graph

_SAMPLING = 32


@dataclass(frozen=True)
class ScoredWord:
    word: str
    score: float


@dataclass(frozen=True)
class Answers(Result):
    """Words with their scores, the best first."""

    answers: list[ScoredWord]

    def plain(self) -> list[tuple[str, float]]:
        return [(each.word, each.score) for each in self.answers]


class Found(NamedTuple):
    """`parents` lead back to where a search began, and `starts` has the way to each such place."""

    vertex: int
    score: float
    distance: float = math.nan
    parents: Array = NONE
    starts: Mapping[int, Sequence[int]] = {}

    def path(self) -> list[int]:
        found = dijkstra.trace(self.parents, self.vertex) if len(self.parents) else [self.vertex]
        return [*self.starts.get(found[0], found[:1]), *found[1:]]


def scored(graph: "Graph", found: list[Found]) -> list[ScoredWord]:
    return [ScoredWord(graph.contents.words[each.vertex], each.score) for each in found]


def nearest(graph: "Graph", place: Place, topn: int) -> list[Found]:
    if place.is_node:
        return _around(graph, place.positions[0], 0.0, topn)
    ends = zip(place.positions, place.lengths, strict=True)
    every = [each for source, length in ends for each in _around(graph, source, length, topn)]
    found: dict[int, Found] = {}
    for each in sorted(every, key=lambda each: each.distance):
        found.setdefault(each.vertex, each)
    return list(found.values())[:topn]


def nearest_by(graph: "Graph", word: int, ways: list[Link], topn: int) -> list[Found]:
    """The nearest words, leaving the word in these ways only, and never passing its forms."""
    singulars = graph.reasons.singulars
    closed = {*np.flatnonzero(singulars == singulars[word]).tolist()}
    for start in {word, graph.reasons.sense_owner(word)}:
        closed |= {link.other for link in links(graph, start) if link.relation == "form"}
    ways = sorted(ways, key=lambda link: -link.steps)
    ends, steps = np.array([(e.other, e.steps) for e in ways], np.int64).reshape(-1, 2).T.copy()
    # The zero node is near all words, in whatever sense.
    avoid = np.array([*closed, *range(len(graph), graph.contents.vertices)], np.int64)
    count = min(int(topn), len(graph))
    vertices, along, parents = dijkstra.nearest_from(graph._adjacency, ends, steps, avoid, count)
    starts = {link.other: link.path for link in ways}
    return [
        Found(vertex, math.exp(-distance), distance, parents, starts)
        for vertex, distance in zip(
            vertices.tolist(), (along * graph.contents.step).tolist(), strict=True
        )
    ]


def at_ends(graph: "Graph", ways: list[Link], topn: int) -> list[Found]:
    """The words that these ways lead to, each once, in their order."""
    found: dict[int, Found] = {}
    for link in ways:
        distance, starts = link.steps * graph.contents.step, {link.other: link.path}
        found.setdefault(link.other, Found(link.other, math.exp(-distance), distance, NONE, starts))
    return [each for each in found.values() if each.vertex < len(graph)][:topn]


def best(scores: Array, among: list[int] | None, topn: int) -> list[Found]:
    if among is not None:
        scores = np.where(np.isin(np.arange(len(scores)), among), scores, -np.inf)
    # What a sample's best reach, the best of all reach too. That leaves few to sort.
    sample = scores[::_SAMPLING][np.isfinite(scores[::_SAMPLING])]
    least = np.partition(sample, -topn)[-topn] if len(sample) > topn else -np.inf
    top = np.flatnonzero(scores >= least)
    top = top[np.isfinite(scores[top])]
    top = top[np.argsort(-scores[top], kind="stable")][:topn]
    return [Found(vertex, float(scores[vertex])) for vertex in top.tolist()]


def _around(graph: "Graph", source: int, length: float, topn: int) -> list[Found]:
    """The words nearest to a point that is `length` away from `source`."""
    size, step = len(graph), graph.contents.step
    count = 1 + min(int(topn), size) + graph.contents.zero_node
    vertices, steps, parents = dijkstra.nearest(graph._adjacency, source, count)
    return [
        Found(vertex, math.exp(-distance), distance, parents)
        for vertex, along in zip(vertices.tolist(), steps.tolist(), strict=True)
        if vertex < size and (distance := length + along * step) > 0
    ][:topn]
