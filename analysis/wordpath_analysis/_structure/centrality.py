"""Which words are central. docs/analysis.md defines each measure."""

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import ArpackNoConvergence, eigsh

from wordpath import ArgumentError, Graph
from wordpath.internal.arrays import Array
from wordpath.internal.queries import Count, ScoredWord, check_count
from wordpath_analysis._lexical.selection import Choices, Subgraph, subgraph_of
from wordpath_analysis._lexical.word_kinds import frequency_percentiles, pos_share
from wordpath_analysis._memoize import memoize, shared
from wordpath_analysis._structure.path_centrality import betweenness, closeness, doubting_rare_words
from wordpath_analysis._structure.word_graph import names, strength_matrix

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

Measure = Literal["degree", "eigenvector", "pagerank", "closeness", "betweenness"]

_DAMPING = 0.85
# The error shrinks by the damping in each round, so these leave under 1e-12 of it.
_PAGERANK_ROUNDS = 175
# Lanczos settles on a word graph in a few restarts, but on a long chain it needs ever more.
# A restart's cost grows with the words, so a small graph is allowed more of them.
_LEAST_RESTARTS = 50
_RESTARTS_TIMES_WORDS = 1_000_000
_POWER_ROUNDS = 500


@dataclass(frozen=True)
class CentralWords:
    """`pos_share` is None without English annotations, and `mean_frequency_percentile` without
    frequencies. If not `exact`, the scores are estimates: closeness or betweenness from a
    seeded sample, or an eigenvector that had not settled."""

    words: list[tuple[str, float]]
    pos_share: dict[str, float] | None
    mean_frequency_percentile: float | None
    exact: bool


@dataclass(frozen=True)
class Centrality:
    """The most central first. `pos_share` is null without English annotations. The commonest word
    has the frequency percentile 100. If not `exact`, the scores are estimates."""

    measure: Measure
    words: list[ScoredWord]
    pos_share: dict[str, float] | None
    mean_frequency_percentile: float | None
    exact: bool

    def plain(self) -> CentralWords:
        """In Python the words are pairs, as those of `most_similar` are."""
        pairs = [(each.word, each.score) for each in self.words]
        return CentralWords(pairs, self.pos_share, self.mean_frequency_percentile, self.exact)


def centrality(
    study: "Study",
    measure: Measure = "degree",
    top: Count = 200,
    *,
    pos: Choices = None,
    exclude: Choices = None,
) -> Centrality:
    """The most central words with their scores, and what kind of words they are.

    Args:
        measure: `degree`, `eigenvector`, `pagerank`, `closeness` or `betweenness`.
        top: How many words.
        pos: Use only the words of this part of speech, such as `"noun"`, or of several.
        exclude: Leave out `"numbers"`, `"names"` or both.

    Examples:
        >>> [word for word, score in study.centrality("degree", top=3).words]
        ['plant', 'food', 'animal']
    """
    check_count("top", top)
    graph, part = study.graph, subgraph_of(study, pos, exclude)
    found, exact = _scores(part, measure, graph)
    best = np.argsort(-found, kind="stable")[:top]
    chosen = part.members[best]
    words = [*map(ScoredWord, names(graph, chosen), map(float, found[best]))]
    percentiles = frequency_percentiles(graph)
    percentile = None if percentiles is None else float(percentiles[chosen].mean())
    return Centrality(measure, words, pos_share(graph, chosen), percentile, exact)


def scores(study: "Study", measure: Measure) -> Array:
    """An array of every word's centrality. It warns if an eigenvector is only an estimate.

    Args:
        measure: As for `centrality`.

    Examples:
        >>> int(study.scores("degree")[g.index("cat")])
        147
    """
    found, exact = _scores(subgraph_of(study), measure, study.graph)
    if measure == "eigenvector" and not exact:
        message = "Eigenvector centrality did not settle on this graph, so it is an estimate."
        warnings.warn(message, stacklevel=3)
    return found


@memoize
def _scores(part: Subgraph, measure: Measure, graph: Graph) -> tuple[Array, bool]:
    """One for each of the members, and whether they are exact."""
    weights, step, exact = part.weights, part.step, True
    if (
        measure in ("closeness", "betweenness")
        and (ranks := frequency_percentiles(graph)) is not None
    ):
        weights, step = doubting_rare_words(weights, step, ranks[part.members])
    if measure == "degree":
        found = np.diff(weights.indptr)
    elif measure == "eigenvector":
        found, exact = leading_eigenvector(strength_matrix(weights, step))
    elif measure == "pagerank":
        found = pagerank(weights, step)
    elif measure == "closeness":
        found, exact = closeness(weights, step, part.seed)
    elif measure == "betweenness":
        found, exact = betweenness(weights, part.seed)
    else:
        choices = ", ".join(get_args(Measure))
        raise ArgumentError(f"measure must be one of {choices}, not {measure!r}.")
    return shared(found), exact


def leading_eigenvector(strengths: csr_array) -> tuple[Array, bool]:
    """Scaled so that its largest entry is 1, and whether it settled within the steps allowed."""
    size = strengths.shape[0]
    if not strengths.nnz:
        return np.zeros(size), True
    restarts = max(_LEAST_RESTARTS, _RESTARTS_TIMES_WORDS // size)
    try:
        # A positive start makes the answer repeatable, and non-negative where components tie.
        _, vectors = eigsh(strengths, k=1, which="LA", v0=np.ones(size), maxiter=restarts)
        leading, exact = np.abs(vectors[:, 0]), True
    except ArpackNoConvergence:
        leading, exact = _power_iteration(strengths), False
    return (leading / leading.max()).round(12), exact


def _power_iteration(strengths: csr_array) -> Array:
    vector = np.ones(strengths.shape[0])
    for _ in range(_POWER_ROUNDS):
        # Keeping the old vector in the sum stops it from swinging between a chain's two halves.
        vector += strengths @ vector
        vector /= vector.max()
    return vector


def pagerank(weights: csr_array, step: float) -> Array:
    """Where a walker is who takes edges by their similarity, and now and then jumps anywhere.

    igraph has this too, but would hold the interpreter, and so every other request, meanwhile.
    """
    size, arcs = weights.shape[0], weights.tocoo()
    lengths, shortest = arcs.data * step, np.full(size, np.inf)
    np.minimum.at(shortest, arcs.row, lengths)
    chances = np.exp(shortest[arcs.row] - lengths)
    chances /= np.bincount(arcs.row, chances, size)[arcs.row]
    arriving = csr_array((_DAMPING * chances, (arcs.col, arcs.row)), shape=weights.shape)
    ranks = np.full(size, 1 / size)
    for _ in range(_PAGERANK_ROUNDS):
        ranks = arriving @ ranks
        ranks += (1 - ranks.sum()) / size
    return ranks
