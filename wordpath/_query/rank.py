"""Which nearest one word is to another."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._query.distances import between, is_same_guess
from wordpath._query.result import Result

if TYPE_CHECKING:
    from wordpath.graph import Graph


@dataclass(frozen=True)
class Rank(Result):
    """1 plus the number of words that are nearer."""

    rank: int

    def plain(self) -> int:
        return self.rank


def rank(graph: "Graph", a: str, b: str, *, unknown: Unknown = "error") -> Rank:
    """1 if no word is nearer to a than b is, 2 if one is, and so on.

    Args:
        a: The word to measure from.
        b: The word to find among its neighbours.
        unknown: "error", "guess", or "skip", which still raises here.

    Examples:
        >>> g.rank("cat", "dog")
        39
    """
    lookup = Lookup(graph, unknown)
    target, source = lookup.require(b), lookup.require(a)
    if is_same_guess(source, target) and not source.is_node:
        return Rank(1, **lookup.report())
    row = between(graph, [source])[0]
    distance = np.min(row[list(target.positions)] + target.lengths)
    # The source counts itself where it is in the row.
    return Rank(max(int(np.sum(row < distance)) + (not source.is_node), 1), **lookup.report())
