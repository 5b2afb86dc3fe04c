"""Word Mover's Distance (Kusner, Sun, Kolkin and Weinberger, 2015), with paths as the ground."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._numeric.compiled import Array
from wordpath._paths.bidirectional import pair_distance
from wordpath._query.result import Result, Unbounded
from wordpath._texts.terms import Reader
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph

MAX_MOVED_WORDS = 500
# For up to so many columns, a search for each pair is quicker than a whole row.
_FEW_COLUMNS = 20
_INFEASIBLE = 2


@dataclass(frozen=True)
class MoversDistance(Result):
    """The distance is null if a text has no known word, or paths do not join the two."""

    distance: Unbounded

    def plain(self) -> float:
        return self.distance


def wmdistance(
    graph: "Graph",
    first: str | Iterable[str],
    second: str | Iterable[str],
    *,
    unknown: Unknown = "skip",
) -> MoversDistance:
    """Word Mover's Distance: the least mean length of the paths that turn one text into the
    other. It is `inf` if a text has no known word, or paths do not join the two.

    Args:
        first: A list of words, or a text to split by the graph's rule.
        second: Another one.
        unknown: "skip", as gensim does, "guess" or "error".

    Examples:
        >>> g.wmdistance(["cat"], ["dog"]) == g.distance("cat", "dog")
        True
    """
    lookup = Lookup(graph, unknown)
    numbers: dict[str, int] = {}
    ours, theirs = (_bag(lookup, text, numbers) for text in (first, second))
    return MoversDistance(_between_bags(graph, ours, theirs), **lookup.report())


def _between_bags(graph: "Graph", ours: Counter[int], theirs: Counter[int]) -> float:
    if not ours or not theirs:
        return math.inf
    # Whole numbers keep both sides' totals exactly equal.
    total = ours.total() * theirs.total()
    supply = Counter({word: count * theirs.total() for word, count in ours.items()})
    demand = Counter({word: count * ours.total() for word, count in theirs.items()})
    # Distances obey the triangle inequality, so what both texts have can stay where it is.
    supply, demand = supply - demand, demand - supply
    if not supply:
        return 0.0
    sources, targets = np.array(list(supply)), np.array(list(demand))
    known = sources >= 0, targets >= 0
    costs = np.empty((len(sources), len(targets)))
    if not (known[0].all() and known[1].all()):
        # A number that the graph lacks is no closer than chance to anything else.
        costs[:] = graph._reach * graph.contents.step
    costs[np.ix_(*known)] = _distances(graph, sources[known[0]], targets[known[1]])
    return _least_cost(costs, [*supply.values(), *demand.values()]) / total


def _bag(lookup: Lookup, text: str | Iterable[str], numbers: dict[str, int]) -> Counter[int]:
    """How often each word of the graph stands in the text. `numbers` gives each value one place
    for all its spellings, which is a negative one if the graph has none."""
    graph, bag = lookup.graph, Counter[int]()
    if isinstance(text, str):
        tokens, positions = Reader(graph).tokens(text), graph._lexicon.positions
        text = [token.word for token in tokens if token.kind not in ("number", "currency")]
        for token in tokens:
            if token.kind in ("number", "currency"):
                own = positions.get(token.word, -1 - len(numbers))
                bag[numbers.setdefault(token.key, positions.get(token.key, own))] += 1
    elif not isinstance(text, Iterable):
        raise ArgumentError(f"Give a text or a list of words, not {text!r:.60}.")
    for place in lookup.places(text, least=0):
        bag[graph._vocabulary.index(lookup.stand_in(place))] += 1
    if len(bag) > MAX_MOVED_WORDS:
        raise ArgumentError(
            f"Word Mover's Distance takes {MAX_MOVED_WORDS} different words a text, and one has "
            f"{len(bag):,}. Use text_similarity for long documents."
        )
    return bag


def _distances(graph: "Graph", sources: Array, targets: Array) -> Array:
    if len(sources) > len(targets):
        return _distances(graph, targets, sources).T
    if len(sources) and len(targets) > _FEW_COLUMNS:
        return graph._rows.measure(sources, targets)
    pairs = product(sources.tolist(), targets.tolist())
    lengths = [pair_distance(graph._adjacency, *pair) * graph.contents.step for pair in pairs]
    return np.array(lengths).reshape(len(sources), len(targets))


def _least_cost(costs: Array, amounts: list[int]) -> float:
    """The transportation problem, by HiGHS. `amounts` has each row's and then each column's."""
    from scipy.optimize import linprog  # Slow to import.
    from scipy.sparse import coo_array

    rows, columns = np.nonzero(np.isfinite(costs))
    if not len(rows):
        return math.inf
    ends, routes = np.concatenate([rows, len(costs) + columns]), np.tile(np.arange(len(rows)), 2)
    sums = coo_array((np.ones(len(ends)), (ends, routes)), (len(amounts), len(rows)))
    # The solver's tolerances are absolute, and a graph's lengths may have any scale.
    prices = costs[rows, columns]
    plan = linprog(prices / prices.max(), A_eq=sums, b_eq=amounts, options={"presolve": False})
    if plan.status == _INFEASIBLE:
        return math.inf
    if not plan.success:
        raise ArgumentError(f"Word Mover's Distance was not found: {plan.message}")
    return float(plan.x @ prices)
