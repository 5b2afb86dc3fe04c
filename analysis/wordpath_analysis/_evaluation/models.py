"""Graphs and vectors behind one interface, so that both are scored by the same code."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from wordpath import ArgumentError, Graph, load, vector_file
from wordpath.internal.arrays import Array, poincare
from wordpath.internal.formats import graph_file, locate
from wordpath.internal.queries import AnalogyMethod, Lookup, Place, Reader, cos_add, path_between
from wordpath.tokens import TokenRule

Geometry = Literal["cosine", "poincare"]

# Tifrea, Bécigneul and Ganea (2019) take the answer this far between the two transported points.
_BETWEEN_TRANSPORTS = 0.3
_ONLY_GRAPHS_GUESS = "Only a graph can guess unknown words. Use --unknown skip or infer."


class Model(ABC):
    """Words are found as typed, and failing that in any letter case, the commonest first."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._fold = TokenRule().normalize
        self._exact = {word: position for position, word in enumerate(words)}
        self._folded: dict[str, list[int]] = {}
        for position, word in enumerate(words):
            self._folded.setdefault(self._fold(word), []).append(position)

    def find(self, word: str) -> int | None:
        return self._exact.get(word, next(iter(self.spellings(word)), None))

    def spellings(self, word: str) -> list[int]:
        """The word's position in each letter case that the model has."""
        return self._folded.get(self._fold(word), [])

    def guessed_closeness(self, left: str, right: str) -> float | None:
        """For a pair with an unknown word, or None if its spelling does not place it."""
        raise ArgumentError(_ONLY_GRAPHS_GUESS)

    def guessed_position(self, word: str) -> int | None:
        """The one known word that stands for an unknown one."""
        raise ArgumentError(_ONLY_GRAPHS_GUESS)

    @abstractmethod
    def closeness(self, left: int, right: int) -> float:
        """A cosine, or minus a distance."""

    @abstractmethod
    def mean_closeness(self, word: int) -> float:
        """From the word to all that it reaches."""

    @abstractmethod
    def analogy_scores(self, questions: Array) -> Iterator[Array]:
        """For each row of positions a, b and c, a score for every word."""

    @abstractmethod
    def words_of(self, text: str) -> list[str]:
        """The text's words, known or not."""

    @abstractmethod
    def text_closeness(self, first: str, second: str) -> float:
        """Greater for texts that are more alike."""


class GraphModel(Model):
    def __init__(self, graph: Graph, method: AnalogyMethod = "quick") -> None:
        super().__init__(list(graph))
        self._graph, self._method = graph, method

    def guessed_closeness(self, left: str, right: str) -> float | None:
        first, last = map(self._place, (left, right))
        return -path_between(self._graph, first, last).distance if first and last else None

    def guessed_position(self, word: str) -> int | None:
        place = self._place(word)
        return place.positions[0] if place else None

    def _place(self, word: str) -> Place | None:
        position = self.find(word)
        return Lookup(self._graph, "guess").find(word if position is None else self.words[position])

    def closeness(self, left: int, right: int) -> float:
        return -self._graph.distance(self.words[left], self.words[right])

    def mean_closeness(self, word: int) -> float:
        row = self._graph.distances([self.words[word]])[0]
        reached = row[np.isfinite(row)]
        return -float(reached.mean()) if len(reached) > 1 else -np.inf

    def analogy_scores(self, questions: Array) -> Iterator[Array]:
        return self._graph.analogist.scores(questions, self._method)

    def words_of(self, text: str) -> list[str]:
        return Reader(self._graph).words(text)

    def text_closeness(self, first: str, second: str) -> float:
        return self._graph.text_similarity(first, second)


class CosineModel(Model):
    def __init__(self, vectors: vector_file.Vectors) -> None:
        super().__init__(vectors.words)
        lengths = np.linalg.norm(vectors.values, axis=1, keepdims=True)
        self._units = (vectors.values / lengths.clip(1e-30)).astype(np.float32, copy=False)
        self._lengths, self._rule = lengths, TokenRule(cased=True)
        self._mean = self._units.mean(axis=0, dtype=float)

    def closeness(self, left: int, right: int) -> float:
        return float(self._units[left] @ self._units[right])

    def mean_closeness(self, word: int) -> float:
        return float(self._units[word] @ self._mean)

    def analogy_scores(self, questions: Array) -> Iterator[Array]:
        return cos_add(questions, len(self.words), lambda at: self._units[at] @ self._units.T)

    def words_of(self, text: str) -> list[str]:
        return self._rule.split(text)

    def text_closeness(self, first: str, second: str) -> float:
        """The cosine of the two mean vectors, as in gensim and spaCy."""
        ours, theirs = self._summed(first), self._summed(second)
        return float(ours @ theirs / max(np.linalg.norm(ours) * np.linalg.norm(theirs), 1e-30))

    def _summed(self, text: str) -> Array:
        known = [at for word in self.words_of(text) if (at := self.find(word)) is not None]
        total: Array = (self._units[known] * self._lengths[known]).sum(axis=0, dtype=float)
        return total


class PoincareModel(CosineModel):
    def __init__(self, vectors: vector_file.Vectors) -> None:
        poincare.check_in_ball(vectors.values)
        self._points = vectors.values.astype(float)
        super().__init__(vectors)

    def closeness(self, left: int, right: int) -> float:
        return -float(poincare.distance(self._points[left], self._points[right]))

    def mean_closeness(self, word: int) -> float:
        return -float(poincare.distance(self._points[word], self._points).mean())

    def analogy_scores(self, questions: Array) -> Iterator[Array]:
        """As Poincaré GloVe does: transport to a point, then rank words by their cosine to it."""
        for block in np.array_split(questions, len(questions) // 128 + 1):
            a, b, c = self._points[block.T]
            ends = poincare.transport(a, b, c), poincare.transport(a, c, b)
            points = poincare.along_geodesic(*ends, _BETWEEN_TRANSPORTS)
            yield from points.astype(np.float32) @ self._units.T


def open_source(
    name: str | Path, limit: int | None = None, lenient: bool = False, words: Path | None = None
) -> Graph | vector_file.Vectors:
    """A shipped graph's name, a graph file or a vector file."""
    path = locate(name)
    if not graph_file.is_graph_file(path):
        return vector_file.read(path, limit=limit, lenient=lenient, words=words)
    if words is not None or limit is not None:
        raise ArgumentError(f"--words and --limit are for vectors, and {name} is a graph.")
    return load(path)


def model_of(
    source: Graph | vector_file.Vectors,
    geometry: Geometry | None = None,
    method: AnalogyMethod | None = None,
) -> Model:
    if isinstance(source, Graph):
        if geometry:
            raise ArgumentError("A geometry is for vectors, and the model is a graph.")
        return GraphModel(source, method or "quick")
    if method:
        raise ArgumentError("An analogy method is for graphs, and the model is not one.")
    return (PoincareModel if geometry == "poincare" else CosineModel)(source)
