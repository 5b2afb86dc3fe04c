"""Two texts are alike as far as each word of one finds a near word in the other.

docs/texts.md has the method. Its constants were chosen on STS-B's development set.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from wordpath._numeric.compiled import Array
from wordpath._numeric.stopping import check_stop
from wordpath._paths import bounded
from wordpath._texts.terms import MAX_DISTINCT_WORDS, Reader, Term, has_digit

if TYPE_CHECKING:
    from wordpath.graph import Graph

_SHARPNESS = 1.5
# Fainter matches add nothing to the scores, and look absurd in an alignment.
_FAINTEST = 0.1
_FORM_SIMILARITY = 0.9
_LEAST_SPELLING = 0.7
# Features spread only this part of the way, where a word has dozens of neighbours, not thousands.
_FEATURE_REACH = 0.6


def text_similarity(reader: Reader, first: str, second: str) -> float:
    ours, theirs = reader.read(first), reader.read(second)
    return score(similarities(reader.graph, ours, theirs), ours, theirs)


def similarities_to(reader: Reader, query: str, texts: Iterable[str]) -> list[float]:
    """`text_similarity` for many texts, which share their searches."""
    ours, scores = reader.read(query), []
    for batch, columns in _batches(map(reader.read, texts)):
        table = similarities(reader.graph, ours, list(columns))
        for theirs in batch:
            scores.append(score(table[:, [columns[term] for term in theirs]], ours, theirs))
    return scores


def nearness_around(graph: "Graph", words: Array) -> Iterator[tuple[Array, Array]]:
    """For each word's position, the positions of the words near it, and how well each matches."""
    limit = int(_FEATURE_REACH * graph._reach)
    for near, steps in bounded.surroundings(graph._adjacency, words.astype(np.int64), limit):
        are_words = near < len(graph)
        yield near[are_words], _nearness(graph, steps[are_words])


def _batches(texts: Iterable[list[Term]]) -> Iterator[tuple[list[list[Term]], dict[Term, int]]]:
    """Texts that share one table of similarities, and the column of each of their words."""
    batch: list[list[Term]] = []
    columns: dict[Term, int] = {}
    for text in texts:
        if len(columns) + len(text) > MAX_DISTINCT_WORDS:
            yield batch, columns
            batch, columns = [], {}
        batch.append(text)
        for term in text:
            columns.setdefault(term, len(columns))
    yield batch, columns


def score(table: Array, ours: Sequence[Term], theirs: Sequence[Term]) -> float:
    if not table.size:
        return 0.0
    found = total = 0.0
    for terms, best in ((ours, table.max(axis=1)), (theirs, table.max(axis=0))):
        weights = np.array([term.weight for term in terms])
        found, total = found + (weights * best).sum(), total + weights.sum()
    return float(found / total)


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
    table[np.ix_(rows, columns)] = _nearness(graph, steps)
    _match_spellings(table, ours, theirs)
    forms = _sharing(ours, theirs, graph._forms.stems)
    table[forms] = np.maximum(table[forms], _FORM_SIMILARITY)
    # "1914" is very near "1915" in a graph, but a text with the one does not say the other.
    numbers = [
        [at for at, term in enumerate(side) if has_digit(term.word)] for side in (ours, theirs)
    ]
    table[np.ix_(*numbers)] = 0
    table[_sharing(ours, theirs, lambda word: [word.lower()])] = 1
    return table


def _match_spellings(table: Array, ours: Sequence[Term], theirs: Sequence[Term]) -> None:
    """Raise `table` where an unknown word is spelt almost as another word is."""
    for view, side, other in ((table, ours, theirs), (table.T, theirs, ours)):
        if rows := [at for at, term in enumerate(side) if term.position is None]:
            alike = cdist(
                [side[at].word.lower() for at in rows],
                [term.word.lower() for term in other],
                scorer=Indel.normalized_similarity,
                score_cutoff=_LEAST_SPELLING,
            )
            view[rows] = np.maximum(view[rows], alike)


def _sharing(
    ours: Sequence[Term], theirs: Sequence[Term], keys_of: Callable[[str], Iterable[str]]
) -> tuple[list[int], list[int]]:
    """The rows and columns of the pairs of words that have a key in common."""
    columns_of: dict[str, list[int]] = {}
    for column, term in enumerate(theirs):
        for key in keys_of(term.word):
            columns_of.setdefault(key, []).append(column)
    rows, columns = [], []
    for row, term in enumerate(ours):
        for key in keys_of(term.word):
            for column in columns_of.get(key, ()):
                rows.append(row)
                columns.append(column)
    return rows, columns


def _nearness(graph: "Graph", steps: Array) -> Array:
    """1 at no distance, and 0 from where words are no closer than chance."""
    nearness = (1 - steps / graph._reach).clip(0) ** _SHARPNESS
    return np.where(nearness < _FAINTEST, 0, nearness)
