"""How well each word of one text matches each word of another."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from wordpath._numeric.compiled import Array
from wordpath._numeric.stopping import check_stop
from wordpath._paths import bounded
from wordpath._query.links import edges_between
from wordpath._relations import RELATIONS, Relation
from wordpath._texts.terms import Term

if TYPE_CHECKING:
    from wordpath.graph import Graph

_SHARPNESS = 2
# These are near, but a text with the one does not say the other.
_KEPT_SHARES: dict[Relation, float] = {"sibling": 0.5, "opposite": 0.0}
# Fainter matches add nothing to the scores, and look absurd in an alignment.
_FAINTEST = 0.05
# Small numbers are a little near all the commonest words.
_FAINTEST_FOR_NUMBERS = 0.2
_FORM_SIMILARITY = 0.9
# Of "cannot" and "not".
_NEGATION_SIMILARITY = 0.7
_LEAST_SPELLING = 0.7
# Features spread only this part of the way, where a word has dozens of neighbours, not thousands.
_FEATURE_REACH = 0.6
# With more, to search all the way from each source is quicker than half of it from both ends.
_TARGETS_PER_SOURCE = 50

Stems = Callable[[str], Iterable[str]]
_Groups = dict[Any, list[int]]


def nearness_around(graph: "Graph", words: Array) -> Iterator[tuple[Array, Array]]:
    """For each word's position, the positions of the words near it, and how well each matches."""
    limit = int(_FEATURE_REACH * graph._reach)
    for near, steps in bounded.surroundings(graph._adjacency, words.astype(np.int64), limit):
        are_words = near < len(graph)
        yield near[are_words], _nearness(graph, steps[are_words])


class Side:
    """The terms along one side of a table, grouped as the rules need them. An index keeps its
    side from query to query, and brings the `stems` of each key."""

    def __init__(self, graph: "Graph", terms: Sequence[Term], stems: Stems | None = None) -> None:
        self.terms, self.keys = terms, [term.key for term in terms]
        self.known = np.array(_where(terms, lambda term: term.position is not None), int)
        self.positions = np.array([t.position for t in terms if t.position is not None], int)
        self.unknown = _where(terms, lambda term: term.position is None and term.kind == "word")
        self.exact = _where(terms, _is_exact)
        self.negations = _where(terms, lambda term: term.kind == "negation")
        self.by_key = _grouped(((t.key, t.kind == "negation"), at) for at, t in enumerate(terms))
        start = graph._lexicon.language.start
        self.by_start = _grouped((start(key), at) for at, key in enumerate(self.keys))
        self._stems, self._by_stem = stems or graph._forms.stems, dict[str, _Groups]()

    def by_stem(self, start: str) -> _Groups:
        """Stemming is slow, so it is done only for the words that start as another does."""
        if start not in self._by_stem:
            own = self.by_start[start]
            pairs = ((stem, at) for at in own for stem in self._stems(self.keys[at]))
            self._by_stem[start] = _grouped(pairs)
        return self._by_stem[start]


def similarities(graph: "Graph", ours: Sequence[Term], theirs: Sequence[Term]) -> Array:
    """(ours, theirs): how well each two words match, by their distance or else their spelling."""
    return table_of(graph, Side(graph, ours), Side(graph, theirs))


def table_of(graph: "Graph", ours: Side, theirs: Side) -> Array:
    check_stop()
    table = np.zeros((len(ours.terms), len(theirs.terms)))
    if not table.size:
        return table
    sources, targets = ours.positions, theirs.positions
    nearness = _nearness_between(graph, sources, targets)
    if graph.reasons and nearness.any():
        for row, other, share in _contrasts(graph, sources, targets):
            nearness[row, targets == other] *= share
    table[np.ix_(ours.known, theirs.known)] = nearness
    _match_spellings(table, ours, theirs)
    _match_forms(graph, table, ours, theirs)
    # "1914" is very near "1915" in a graph, but a text with the one does not say the other.
    if ours.exact or theirs.exact:
        for view, own in ((table, ours.exact), (table.T, theirs.exact)):
            view[own] *= view[own] >= _FAINTEST_FOR_NUMBERS
        table[np.ix_(ours.exact, theirs.exact)] = 0
    if ours.negations or theirs.negations:
        table[ours.negations] = table[:, theirs.negations] = 0
        table[np.ix_(ours.negations, theirs.negations)] = _NEGATION_SIMILARITY
    for row, column in _sharing(ours.by_key, theirs.by_key):
        table[row, column] = 1
    return table


def _nearness_between(graph: "Graph", sources: Array, targets: Array) -> Array:
    limit = math.ceil(graph._reach * (1 - _FAINTEST ** (1 / _SHARPNESS)))
    if len(targets) <= _TARGETS_PER_SOURCE * len(sources) or not len(sources):
        return _nearness(graph, bounded.distances_within(graph._adjacency, sources, targets, limit))
    table, row = np.empty((len(sources), len(targets))), np.zeros(graph.contents.vertices)
    for at, (near, steps) in enumerate(bounded.surroundings(graph._adjacency, sources, limit)):
        row[near] = _nearness(graph, steps)
        table[at], row[near] = row[targets], 0
    return table


def _contrasts(graph: "Graph", sources: Array, targets: Array) -> Iterator[tuple[int, int, float]]:
    """For each edge to a sibling or an opposite: its source's row, its other end and its share."""
    starts, heads, _ = graph._adjacency
    around = [heads[starts[source] : starts[source + 1]] for source in sources]
    rows, others = np.repeat(np.arange(len(sources)), [*map(len, around)]), np.concatenate(around)
    is_target = np.zeros(graph.contents.vertices, bool)
    is_target[targets] = True
    rows, others = rows[is_target[others]], others[is_target[others]]
    relations = graph.reasons.labels.relations[edges_between(graph, sources[rows], others)]
    for relation, share in _KEPT_SHARES.items():
        for at in np.flatnonzero(relations == RELATIONS.index(relation)):
            yield rows[at], others[at], share


def _match_forms(graph: "Graph", table: Array, ours: Side, theirs: Side) -> None:
    """Raise `table` where two words share a stem, and are no farther apart than chance."""
    pairs = {
        (row, column): (ours.terms[row], theirs.terms[column])
        for start in ours.by_start.keys() & theirs.by_start.keys()
        for row, column in _sharing(ours.by_stem(start), theirs.by_stem(start))
        if table[row, column] < _FORM_SIMILARITY
    }
    ends = [(a.position, b.position) for a, b in pairs.values()]
    near: set[tuple[int, int]] = set()
    if known := [pair for pair in ends if None not in pair]:
        sources, targets = map(np.unique, np.array(known).T)
        steps = bounded.distances_within(graph._adjacency, sources, targets, graph._reach)
        rows, columns = np.isfinite(steps).nonzero()
        near.update(zip(sources[rows].tolist(), targets[columns].tolist(), strict=True))
    for cell, (a, b) in pairs.items():
        if (a.position, b.position) in near or _are_inflections(graph, a, b):
            table[cell] = _FORM_SIMILARITY


def _is_exact(term: Term) -> bool:
    """A number, a currency or a code such as "b12", for which no other can stand."""
    return term.kind == "currency" or (not term.key.isalpha() and any(map(str.isdigit, term.key)))


def _where(terms: Sequence[Term], test: Callable[[Term], bool]) -> list[int]:
    return [at for at, term in enumerate(terms) if test(term)]


def _are_inflections(graph: "Graph", a: Term, b: Term) -> bool:
    """Spelling alone decides only where the graph has no edge to say otherwise."""
    starts, lemmas = graph._adjacency.starts, graph._lexicon.language.lemmas
    if all(at is not None and starts[at + 1] > starts[at] for at in (a.position, b.position)):
        return False
    return not set(lemmas(a.key)).isdisjoint(lemmas(b.key))


def _match_spellings(table: Array, ours: Side, theirs: Side) -> None:
    """Raise `table` where an unknown word is spelt almost as another word is."""
    for view, side, other in ((table, ours, theirs), (table.T, theirs, ours)):
        if rows := side.unknown:
            alike = cdist(
                [side.keys[at] for at in rows],
                other.keys,
                scorer=Indel.normalized_similarity,
                score_cutoff=_LEAST_SPELLING,
            )
            view[rows] = np.maximum(view[rows], alike)


def _grouped(pairs: Iterable[tuple[object, int]]) -> _Groups:
    groups: _Groups = {}
    for key, at in pairs:
        groups.setdefault(key, []).append(at)
    return groups


def _sharing(ours: _Groups, theirs: _Groups) -> Iterator[tuple[int, int]]:
    """The row and column of each pair of words that have a key in common."""
    for key, rows in ours.items():
        yield from product(rows, theirs.get(key, ()))


def _nearness(graph: "Graph", steps: Array) -> Array:
    """1 at no distance, and 0 from where words are no closer than chance."""
    nearness = (1 - steps / graph._reach).clip(0) ** _SHARPNESS
    return np.where(nearness < _FAINTEST, 0, nearness)
