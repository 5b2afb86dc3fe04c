"""Edges that were read from a file become a graph, with every change to them noted or refused."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

import wordpath
from wordpath import Graph, GraphFileError, InvalidGraphError
from wordpath.internal.arrays import Array, rounding
from wordpath.internal.formats import Source
from wordpath.tokens import TokenRule
from wordpath_analysis.exchange._reasons import with_reasons

# Beside a length, a weight is a strength, as it is in Gephi.
LENGTH_NAMES = ("length", "cost", "distance", "dist", "weight")
NO_LENGTHS = "nothing is named weight or length, so every edge has length 1"
# Stands for the zero node until the words are counted.
ZERO_VERTEX = -1

_LONGEST = 1e18
_UNNOTICED_ERROR = 0.001


class EdgeCollector:
    """An edge may be repeated with the same length. One from a word to itself is skipped."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._ends, self._lengths, self._lines = array("q"), array("d"), array("q")
        self._without_length: list[int] = []

    def add(self, line: int, tail: int, head: int, length: str) -> None:
        if not length:
            self._without_length.append(line)
        try:
            value = float(length or 1)
        except ValueError:
            value = np.nan
        if not 0 <= value < _LONGEST:
            raise self._source.error(
                line, f"a length must be a number that is not negative, not {length[:40]!r}"
            )
        self._ends.extend((tail, head))
        self._lengths.append(value)
        self._lines.append(line)

    def graph(
        self,
        words: Sequence[str],
        allow_rounding: bool,
        edge_arrays: Mapping[str, Array] | None = None,
        reasons: Mapping[str, Sequence[str]] | None = None,
        **details: Any,
    ) -> Graph:
        """`edge_arrays` have a number for each edge that was added, and `reasons` a text. `details`
        go to the graph."""
        if not words:
            raise GraphFileError(f"{self._source.name} holds no edges.")
        if len(self._without_length) < len(self._lines):
            self._source.note("edges without a length, which get length 1", self._without_length)
        ends = np.reshape(self._ends, (-1, 2)).astype(np.int64) % (len(words) + 1)
        pairs = np.sort(ends)
        kept = self._distinct(pairs, len(words) + 1)
        lengths = np.array(self._lengths)[kept]
        details.setdefault("rule", TokenRule.of_words(words))
        details.setdefault("info", {"wordpath": wordpath.__version__, "method": "import"})
        details["step"] = self._step(lengths, kept, details.get("step"), allow_rounding)
        arrays = {name: values[kept] for name, values in (edge_arrays or {}).items()}
        try:
            tails, heads = pairs[kept].T
            graph = Graph.from_edges(words, tails, heads, lengths, edge_arrays=arrays, **details)
        except InvalidGraphError as error:
            raise GraphFileError(f"Cannot import {self._source.name}. {error}") from error
        if not reasons:
            return graph
        return with_reasons(graph, reasons, kept, ends[kept, 0] != tails, self._source)

    def _distinct(self, pairs: Array, vertices: int) -> Array:
        """Where each edge is first given, in the order of a graph's edges."""
        lines, lengths = np.array(self._lines), np.array(self._lengths)
        is_loop = pairs[:, 0] == pairs[:, 1]
        loops = lines[is_loop].tolist()
        self._source.note("self-loops skipped, as no shortest path takes one", loops)
        _, firsts, edge_of = np.unique(
            pairs @ (vertices, 1), return_index=True, return_inverse=True
        )
        differs = (lengths != lengths[firsts][edge_of]) & ~is_loop
        if differs.any():
            at = differs.argmax()
            raise GraphFileError(
                f"{self._source.name}, lines {lines[firsts[edge_of[at]]]} and {lines[at]}: one "
                "edge has two lengths. An edge has no direction."
            )
        kept: Array = firsts[~is_loop[firsts]]
        return kept

    def _step(self, lengths: Array, kept: Array, stored: float | None, allowed: bool) -> float:
        """The step that keeps the lengths best. What it cannot keep is noted, or refused."""
        if (
            stored
            and stored >= rounding.finest_step(lengths)
            and rounding.is_exact(lengths, stored)
        ):
            return stored
        step = rounding.choose_step(lengths)
        if rounding.errors(lengths, step).max(initial=0) > _UNNOTICED_ERROR:
            step = rounding.finest_step(lengths)
        errors = rounding.errors(lengths, step)
        noticed = 0 if step > rounding.DEFAULT_STEP else _UNNOTICED_ERROR
        if errors.max(initial=0) <= noticed:
            return step
        line, fault = self._lines[kept[errors.argmax()]], rounding.describe(lengths, step)
        if rounding.is_distorting(errors) and not allowed:
            raise self._source.error(line, f"{fault}, or accept this with --allow-rounding")
        self._source.note(f"in line {line}, {fault}")
        return step
