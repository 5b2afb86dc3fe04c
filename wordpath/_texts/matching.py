"""How well each word of one text matches each word of another."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from wordpath._numeric.compiled import Array
from wordpath._numeric.stopping import check_stop
from wordpath._paths import bounded
from wordpath._query.links import links
from wordpath._texts.terms import Term

if TYPE_CHECKING:
    from wordpath.graph import Graph

_SHARPNESS = 2
# These are near, but a text with the one does not say the other.
_KEPT_SHARES = {"sibling": 0.5, "opposite": 0.0}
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


def nearness_around(graph: "Graph", words: Array) -> Iterator[tuple[Array, Array]]:
    """For each word's position, the positions of the words near it, and how well each matches."""
    limit = int(_FEATURE_REACH * graph._reach)
    for near, steps in bounded.surroundings(graph._adjacency, words.astype(np.int64), limit):
        are_words = near < len(graph)
        yield near[are_words], _nearness(graph, steps[are_words])


def similarities(graph: "Graph", ours: Sequence[Term], theirs: Sequence[Term]) -> Array:
    """(ours, theirs): how well each two words match, by their distance or else their spelling."""
    check_stop()
    table = np.zeros((len(ours), len(theirs)))
    if not table.size:
        return table
    rows = [at for at, term in enumerate(ours) if term.position is not None]
    columns = [at for at, term in enumerate(theirs) if term.position is not None]
    sources = np.array([ours[at].position for at in rows])
    targets = np.array([theirs[at].position for at in columns])
    steps = bounded.distances_within(graph._adjacency, sources, targets, graph._reach)
    known = np.ix_(rows, columns)
    nearness = _nearness(graph, steps)
    for row in np.flatnonzero(nearness.any(axis=1)).tolist() if graph.reasons else ():
        for link in links(graph, sources[row], targets[nearness[row] > 0]):
            nearness[row, targets == link.other] *= _KEPT_SHARES.get(link.relation, 1)
    table[known] = nearness
    _match_spellings(table, ours, theirs)
    are_near = np.zeros(table.shape, bool)
    are_near[known] = np.isfinite(steps)
    for row, column in _sharing(ours, theirs, _stems_among(graph, [*ours, *theirs])):
        if are_near[row, column] or _are_inflections(graph, ours[row], theirs[column]):
            table[row, column] = max(table[row, column], _FORM_SIMILARITY)
    # "1914" is very near "1915" in a graph, but a text with the one does not say the other.
    exact = _where(ours, _is_exact), _where(theirs, _is_exact)
    if any(exact):
        for view, own in ((table, exact[0]), (table.T, exact[1])):
            view[own] *= view[own] >= _FAINTEST_FOR_NUMBERS
        table[np.ix_(*exact)] = 0
    negations = [_where(side, lambda term: term.kind == "negation") for side in (ours, theirs)]
    if any(negations):
        table[negations[0]] = table[:, negations[1]] = 0
        table[np.ix_(*negations)] = _NEGATION_SIMILARITY
    for row, column in _sharing(ours, theirs, lambda term: [(term.key, term.kind == "negation")]):
        table[row, column] = 1
    return table


def _stems_among(graph: "Graph", terms: list[Term]) -> Callable[[Term], Iterable[object]]:
    """Stemming is slow, so it is spared a word that starts as no other does."""
    starts = {term.key: graph._lexicon.language.start(term.key) for term in terms}
    shared = {start for start, count in Counter(starts.values()).items() if count > 1}

    def stems(term: Term) -> Iterable[object]:
        start = starts[term.key]
        return [(start, stem) for stem in graph._forms.stems(term.key)] if start in shared else ()

    return stems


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


def _match_spellings(table: Array, ours: Sequence[Term], theirs: Sequence[Term]) -> None:
    """Raise `table` where an unknown word is spelt almost as another word is."""
    for view, side, other in ((table, ours, theirs), (table.T, theirs, ours)):
        if rows := _where(side, lambda term: term.position is None and term.kind == "word"):
            alike = cdist(
                [side[at].key for at in rows],
                [term.key for term in other],
                scorer=Indel.normalized_similarity,
                score_cutoff=_LEAST_SPELLING,
            )
            view[rows] = np.maximum(view[rows], alike)


def _sharing(
    ours: Sequence[Term], theirs: Sequence[Term], keys_of: Callable[[Term], Iterable[object]]
) -> Iterator[tuple[int, int]]:
    """The row and column of each pair of words that have a key in common."""
    columns_of: dict[object, list[int]] = {}
    for column, term in enumerate(theirs):
        for key in keys_of(term):
            columns_of.setdefault(key, []).append(column)
    for row, term in enumerate(ours):
        for key in keys_of(term):
            for column in columns_of.get(key, ()):
                yield row, column


def _nearness(graph: "Graph", steps: Array) -> Array:
    """1 at no distance, and 0 from where words are no closer than chance."""
    nearness = (1 - steps / graph._reach).clip(0) ** _SHARPNESS
    return np.where(nearness < _FAINTEST, 0, nearness)
