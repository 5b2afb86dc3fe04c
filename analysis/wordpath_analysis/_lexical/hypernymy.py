"""A directed score for "a is a kind of b". `benchmarks/hypernyms.py` fits the weights."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import scipy

from wordpath import Result
from wordpath.internal.queries import Lookup, Unknown
from wordpath_analysis._lexical.cues import cues_of, weighted_sum

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

# Fitted to the training and development pairs of HyperLex's lexical split.
WEIGHTS = {
    "distance beyond related": -1.33,
    "broader: names around": -1.14,
    "distance": 0.52,
    "long walk": 0.38,
    "broader: edges": 0.43,
    "narrower: edges": -0.43,
    "broader: neighbours' edges": 0.63,
    "narrower: names around": 1.33,
    "broader: letters": 0.63,
}
CONSTANT = 0.02


@dataclass(frozen=True)
class Hypernymy(Result):
    """Scores run from 0 to 1. They rank pairs, and are no probabilities. `score` is for "a is a
    kind of b", and `reverse_score` for "b is a kind of a"."""

    score: float
    reverse_score: float
    path: list[str | None] | None


def hypernymy(study: "Study", a: str, b: str, *, unknown: Unknown = "error") -> Hypernymy:
    """How far a is a kind of b, from the graph alone.

    Args:
        a: The narrower word.
        b: The broader word.
        unknown: With "guess", the known word that its spelling suggests stands for a word.

    Examples:
        >>> found = study.hypernymy("oak", "tree")
        >>> found.score > found.reverse_score
        True
    """
    graph, lookup = study.graph, Lookup(study.graph, unknown)
    a, b = lookup.word(a), lookup.word(b)
    found, first, second = graph.shortest_path(a, b), graph.index(a), graph.index(b)
    cues = cues_of(study)
    # Nothing is a kind of a word of grammar, or of a word to which it has no path.
    if found.path is None or cues.is_grammar[[first, second]].any():
        return Hypernymy(0.0, 0.0, found.path, **lookup.report())

    def score(narrower: int, broader: int) -> float:
        table = cues.between(narrower, np.array([broader]), np.array([found.distance]))
        return float(scipy.special.expit(CONSTANT + weighted_sum(table, WEIGHTS)[0]))

    return Hypernymy(score(first, second), score(second, first), found.path, **lookup.report())
