"""Finding the best words, for the queries that rank them."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordpath._lookup.resolving import Place
from wordpath._numeric.compiled import Array
from wordpath._paths import dijkstra
from wordpath._paths.bidirectional import NONE
from wordpath._query.result import Result

if TYPE_CHECKING:
    from wordpath.graph import Graph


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
    vertex: int
    score: float
    distance: float = math.nan
    parents: Array = NONE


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


def best(scores: Array, among: list[int] | None, topn: int) -> list[Found]:
    if among is not None:
        scores = np.where(np.isin(np.arange(len(scores)), among), scores, -np.inf)
    top = np.flatnonzero(np.isfinite(scores))
    if len(top) > topn:
        top = top[scores[top] >= np.partition(scores[top], -topn)[-topn]]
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
