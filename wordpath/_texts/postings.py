"""Which terms stand in which of many texts, and so the most that each text can score."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

import numpy as np

from wordpath._formats import parts
from wordpath._numeric.compiled import Array, float_kernel
from wordpath._texts.matching import Side, table_of
from wordpath._texts.terms import Reading, Term, Use

if TYPE_CHECKING:
    from wordpath.graph import Graph

# A long query is compared in pieces, so that its table stays small.
_USES_AT_ONCE = 32
# Covers the rounding of sums that `scoring.score` takes exactly.
_MARGIN = 1 + 1e-9


class Postings:
    """`uses` has a column for each `Use`, text by text: its text, its term and its phrase."""

    def __init__(
        self,
        graph: "Graph",
        texts: int,
        terms: list[Term],
        stems: dict[str, list[str]],
        uses: Array,
        weights: Array,
    ) -> None:
        self._graph, self._texts, self._stems = graph, texts, stems
        self._side = Side(graph, terms, stems.__getitem__)
        self._uses, self._weights = uses.astype(np.int64, order="C"), weights
        self._starts = self._uses[0].searchsorted(np.arange(texts + 1))
        self._totals = np.bincount(self._uses[0], weights, texts)

    @classmethod
    def of_readings(cls, graph: "Graph", readings: Iterable[Reading]) -> Self:
        columns: dict[Term, int] = {}
        uses, weights = [np.empty((0, 3), int)], [np.empty(0)]
        for text, reading in enumerate(readings):
            own = [columns.setdefault(term, len(columns)) for term in reading.terms]
            # A phrase such as "not safe" has no weight of its own, but a query can still meet it.
            found = {Use(use.phrase, use.phrase): 0.0 for use in reading.weights} | reading.weights
            rows = [(text, own[use.term], own[use.phrase]) for use in found]
            uses.append(np.array(rows, int).reshape(-1, 3))
            weights.append(np.array([*found.values()]))
        stems = {term.key: sorted(graph._forms.stems(term.key)) for term in columns}
        return cls(graph, len(uses) - 1, [*columns], stems, np.vstack(uses).T, np.hstack(weights))

    @classmethod
    def of_parts(cls, graph: "Graph", texts: int, stored: parts.Parts) -> Self:
        """The inverse of `to_parts`. It raises one of `parts.DAMAGE` if they do not fit."""
        listed, uses = parts.as_json(stored["terms"]), parts.as_array(stored["uses"]).reshape(3, -1)
        terms = [Term(*each) for each in listed["terms"]]
        stems = {term.key: listed["stems"][term.key] for term in terms}
        if not all(term.position is None or 0 <= term.position < len(graph) for term in terms):
            raise ValueError("a term is not in the graph")
        if ((uses < 0) | (uses >= [[texts], [len(terms)], [len(terms)]])).any():
            raise ValueError("it names a text or a term that it lacks")
        return cls(graph, texts, terms, stems, uses, parts.as_array(stored["weights"]))

    def to_parts(self) -> parts.Parts:
        return {
            "terms": parts.of_json({"terms": self._side.terms, "stems": self._stems}),
            "uses": parts.of_array(self._uses.astype(np.uint32)),
            "weights": parts.of_array(self._weights),
        }

    def ceilings(self, query: Reading) -> Array:
        """Each text's score if nothing were denied, and each word of a phrase had the better of
        its own match and the phrase's. Its real score is no higher, and is mostly the same."""
        (texts, terms, phrases), asked = self._uses, [*query.weights.items()]
        sums, best = np.zeros(self._texts), np.zeros(len(self._side.terms))
        for first in range(0, len(asked), _USES_AT_ONCE):
            piece = asked[first : first + _USES_AT_ONCE]
            own = sorted({at for use, _ in piece for at in use})
            ours = Side(self._graph, [query.terms[at] for at in own])
            rows = dict(zip(own, table_of(self._graph, ours, self._side), strict=True))
            table = np.column_stack([np.maximum(rows[u.term], rows[u.phrase]) for u, _ in piece])
            weights = np.array([weight for _, weight in piece])
            _add_best_matches(table, weights, self._starts, terms, sums)
            best = np.maximum(best, np.max([*rows.values()], axis=0))
        back = self._weights * np.maximum(best[terms], best[phrases])
        sums += np.bincount(texts, back, self._texts)
        ceilings: Array = _MARGIN * sums / (self._totals + (sum(query.weights.values()) or 1))
        return ceilings


@float_kernel
def _add_best_matches(
    table: Array, weights: Array, starts: Array, terms: Array, sums: Array
) -> None:
    """Add to each text's sum the weighted best match that each use of the query finds in it.

    table: (terms, the query's uses). weights: (those uses,). starts: (texts + 1,), into `terms`.
    """
    best = np.empty(len(weights))
    for text in range(len(sums)):
        best[:] = 0
        for term in terms[starts[text] : starts[text + 1]]:
            for use in range(len(best)):
                best[use] = max(best[use], table[term, use])
        for use in range(len(best)):
            sums[text] += weights[use] * best[use]
