"""The public graph: words in, words and numbers out."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wordpath import graph_file
from wordpath.analogy import Analogist, AnalogyMethod
from wordpath.chance import Chance
from wordpath.compiled import Array
from wordpath.contents import TREE_INFO, Contents, quantize
from wordpath.errors import ArgumentError, InvalidGraphError
from wordpath.paths import dijkstra
from wordpath.paths.adjacency import build_adjacency
from wordpath.paths.rows import DistanceRows
from wordpath.vocabulary import Vocabulary


@dataclass(frozen=True)
class Route:
    """A shortest path. `path` holds None for the zero node; `steps` are its edges' lengths.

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


class Graph:
    """A word embedding: two words are as close as the shortest path between them.

    A graph never changes, and threads may share one. A word that it does not know raises
    `UnknownWordError`, which is a `KeyError`.
    """

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.words = list(contents.words)
        self._vocabulary = Vocabulary(contents.words, contents.rule)
        self._adjacency = build_adjacency(
            contents.vertices, contents.tails, contents.heads, contents.weights
        )

    @classmethod
    def from_edges(
        cls,
        words: Sequence[str],
        tails: ArrayLike,
        heads: ArrayLike,
        weights: ArrayLike,
        *,
        counts: ArrayLike | None = None,
        edge_arrays: Mapping[str, Array] | None = None,
        **details: Any,
    ) -> "Graph":
        """The inverse of `edges()`. Each edge is given once, in any order and direction, and its
        length is rounded to the graph's step. `details` are further fields of `Contents`."""
        tails, heads, lengths = np.asarray(tails), np.asarray(heads), np.asarray(weights, float)
        edge_arrays = {name: np.asarray(array) for name, array in (edge_arrays or {}).items()}
        if any(a.shape != (lengths.size,) for a in (tails, heads, lengths, *edge_arrays.values())):
            raise InvalidGraphError("Not a valid graph: the edges' arrays differ in length.")
        low, high = np.minimum(tails, heads), np.maximum(tails, heads)
        order = np.lexsort((high, low))
        steps, step = quantize(lengths[order])
        return cls(
            Contents(
                words=tuple(words),
                counts=np.zeros(len(words), np.int64) if counts is None else np.asarray(counts),
                tails=low[order],
                heads=high[order],
                weights=steps,
                step=step,
                zero_node=bool(np.any(high == len(words))),
                edge_arrays={name: array[order] for name, array in edge_arrays.items()},
                **details,
            )
        )

    def __len__(self) -> int:
        return len(self.contents.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.contents.words)

    def __contains__(self, word: object) -> bool:
        return self._vocabulary.find(word) is not None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Graph) and self.contents.checksum == other.contents.checksum

    def __hash__(self) -> int:
        return hash(self.contents.checksum)

    def __repr__(self) -> str:
        return f"<wordpath.Graph: {len(self):,} words, {len(self.contents.tails):,} edges>"

    @property
    def params(self) -> float:
        """Parameters a word, as GraphGlove counts them: (|V| + 2|E|) / |V|."""
        return 1 + 2 * len(self.contents.tails) / len(self)

    @property
    def info(self) -> Mapping[str, Any]:
        """How the graph was made."""
        return {key: value for key, value in self.contents.info.items() if key != TREE_INFO}

    def index(self, word: str) -> int:
        """The word's position in `words`. It is looked up as typed, then by the graph's rule."""
        return self._vocabulary.index(word)

    def edges(self) -> tuple[Array, Array, Array]:
        """Tails, heads and lengths, each edge once. The zero node, if any, is `len(self)`."""
        contents = self.contents
        return contents.tails.copy(), contents.heads.copy(), contents.weights * contents.step

    def save(self, path: str | os.PathLike[str]) -> None:
        graph_file.write(self.contents, Path(path))

    def route(self, a: str, b: str) -> Route:
        """Similarity, distance and path from one search."""
        source, target = self.index(a), self.index(b)
        # Searching in one fixed direction makes b to a the reverse of a to b, even among ties.
        vertices, along = dijkstra.between(self._adjacency, *sorted((source, target)))
        if not len(vertices):
            return Route(0.0, math.inf, None, None)
        direction = 1 if source <= target else -1
        distance = int(along[-1]) * self.contents.step
        steps = (np.diff(along)[::direction] * self.contents.step).tolist()
        return Route(math.exp(-distance), distance, self._names(vertices[::direction]), steps)

    def similarity(self, a: str, b: str) -> float:
        """exp(-distance): 1 for a word and itself, 0 where there is no path."""
        return self.route(a, b).similarity

    def distance(self, a: str, b: str) -> float:
        """The length of the shortest path, or inf where there is none."""
        return self.route(a, b).distance

    def percentile(self, a: str, b: str) -> float:
        """The percentage of random pairs of common words that are farther apart than a and b."""
        return self.chance.percentile(self.distance(a, b))

    def path(self, a: str, b: str) -> list[str | None] | None:
        """The words on a shortest path from a to b, or None where there is no path."""
        return self.route(a, b).path

    def distances(self, words: Iterable[str], *, threads: int | None = None) -> Array:
        """One row for each word asked for, one column for each of `self.words`."""
        sources = [self.index(word) for word in ([words] if isinstance(words, str) else words)]
        return self._rows.measure(np.array(sources, int), np.arange(len(self)), threads)

    def most_similar(self, word: str, topn: int = 10) -> list[tuple[str, float]]:
        """The nearest other words with their similarities; fewer if fewer can be reached."""
        found, _ = self._nearest(word, topn)
        return [(self.contents.words[vertex], math.exp(-distance)) for vertex, distance in found]

    def neighbors(self, word: str, topn: int = 10) -> list[Neighbor]:
        """`most_similar`, with the distance and the path to each word."""
        found, parents = self._nearest(word, topn)
        return [
            Neighbor(
                self.contents.words[vertex],
                math.exp(-distance),
                distance,
                self._names(dijkstra.trace(parents, vertex)),
            )
            for vertex, distance in found
        ]

    def analogy(
        self, a: str, b: str, c: str, topn: int = 5, *, method: AnalogyMethod = "quick"
    ) -> list[tuple[str, float]]:
        """a is to b as c is to what? The best words other than those three, with their scores."""
        return self.analogies([(a, b, c)], topn, method=method)[0]

    def analogies(
        self, questions: Iterable[Sequence[str]], topn: int = 5, *, method: AnalogyMethod = "quick"
    ) -> list[list[tuple[str, float]]]:
        """`analogy` for many (a, b, c) at once. They share their searches, which matters most
        to `correlation`: it measures every pair of words, however few the questions."""
        _check_topn(topn)
        given = []
        for question in questions:
            if isinstance(question, str) or len(question) != 3:
                raise ArgumentError(f"A question is three words, not {question!r}.")
            given.append([self.index(word) for word in question])
        return [self._best(row, topn) for row in self.analogist.scores(np.array(given), method)]

    @cached_property
    def analogist(self) -> Analogist:
        """Gives every word's score, where `analogies` gives the best few."""
        every, rows = np.arange(len(self)), self._rows
        return Analogist(
            self.contents.words, self.contents.counts, lambda at: rows.measure(at, every, None)
        )

    @cached_property
    def chance(self) -> Chance:
        """The distances of random pairs, against which `percentile` places a pair."""
        rows = self._rows
        return Chance(self.contents.counts, lambda ours, theirs: rows.measure(ours, theirs, None))

    @cached_property
    def _rows(self) -> DistanceRows:
        parts = self.contents
        return DistanceRows(parts.vertices, parts.tails, parts.heads, parts.weights, parts.step)

    def _nearest(self, word: str, topn: int) -> tuple[list[tuple[int, float]], Array]:
        _check_topn(topn)
        size, step = len(self), self.contents.step
        count = 1 + min(int(topn), size) + self.contents.zero_node
        vertices, distances, parents = dijkstra.nearest(self._adjacency, self.index(word), count)
        found = zip(vertices[1:].tolist(), distances[1:].tolist(), strict=True)
        return [(vertex, d * step) for vertex, d in found if vertex < size][:topn], parents

    def _best(self, scores: Array, topn: int) -> list[tuple[str, float]]:
        count = min(topn, len(scores))
        cut = np.partition(scores, -count)[-count]
        top = np.flatnonzero((scores >= cut) & np.isfinite(scores))
        top = top[np.argsort(-scores[top], kind="stable")][:topn]
        return [(self.contents.words[vertex], float(scores[vertex])) for vertex in top]

    def _names(self, vertices: Array) -> list[str | None]:
        words = self.contents.words
        return [words[vertex] if vertex < len(words) else None for vertex in vertices.tolist()]


def _check_topn(topn: int) -> None:
    if not isinstance(topn, Integral) or topn < 1:
        raise ArgumentError(f"topn must be a whole number of at least 1, not {topn!r}.")
