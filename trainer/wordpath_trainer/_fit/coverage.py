"""Choosing the edges that best cover each word's nearest words. No length is learned.

A round weighs every edge and every candidate edge, and then swaps the least useful edges for the
most useful candidates. So an edge goes if short paths already do its work, and comes if it opens
the way to many near words at once. A round is spread over several steps, and has no chance in it.
"""

import math
from collections.abc import Iterator
from functools import cache, partial
from operator import call

import numpy as np

from wordpath.internal.arrays import Array, kernel
from wordpath_trainer import ranks
from wordpath_trainer._embed.knn import NeighborTable
from wordpath_trainer._fit.edges import Edges, NewEdges, stable_order
from wordpath_trainer._fit.merits import fill_reach, new_reach, weigh_edges
from wordpath_trainer._fit.run import Run
from wordpath_trainer._fit.targets import Pairs, Wanted, as_rows, listed_keys, measured, united
from wordpath_trainer._fit.tuning import Tuning
from wordpath_trainer._runtime.parallel import block_map, claimed_map, shared_map, threads

_REACH = 80
# The shares of the edges that the first and the last round swap, at most.
_SWAPPED = (0.16, 0.01)
# A merit holds only while the edges around it stay, so a word's share is not far above the mean.
_WORD_SHARE = 1.5
_BLOCK = 64


class Coverage:
    """The state of the search."""

    def __init__(
        self,
        neighbors: NeighborTable,
        wanted: Wanted,
        present: Array,
        importance: Array,
        params: float,
        tuning: Tuning,
    ) -> None:
        """`present` has the keys of the edges to start from."""
        self._size = len(importance)
        self._importance = (importance / importance.mean()).astype(np.float32)
        depth = max(tuning.candidates, math.ceil(params))
        pins = united(listed_keys(neighbors.nearest[:, : tuning.pinned]), wanted.pinned)
        near = listed_keys(neighbors.nearest[:, :depth], neighbors.commoner[:, :depth])
        allowed = united(near, pins, present)
        every = united(listed_keys(neighbors.nearest, neighbors.commoner), allowed)
        targets = measured(every, self._size, wanted.similarity)
        self._candidates = targets.subset(np.searchsorted(every, allowed))
        if wanted.edge_factors:
            _, tails, heads, similarities = self._candidates
            np.minimum(similarities * wanted.edge_factors(tails, heads), 1, out=similarities)
        self._targets = as_rows(targets, self._size)[0]
        del every, targets  # The largest arrays of the run.
        self._rows, self._candidate_of = as_rows(self._candidates, self._size)
        self._pins = np.searchsorted(allowed, pins)
        self._reach, self._parts = new_reach(self._size, _REACH), 2 * sum(ranks.gathered(threads()))

    def improve(self, edges: Edges, run: Run) -> Pairs:
        """Change `edges` in place, keep their number, and return them with their similarities."""
        for step in run.steps():
            if step.place == 0:
                self._begin_round(edges)
            self._weigh(np.array_split(np.arange(self._size), step.round_length)[step.place])
            if step.place == step.round_length - 1:  # Only now do the ranks wait for each other.
                for loss in self._losses_left(step.round_length):
                    run.record(loss)
                self._swap(edges, float(np.interp(step.done, (0, 1), _SWAPPED)))
        run.follow_leader()
        return self._candidates.subset(self._numbers_of(edges))

    def _numbers_of(self, edges: Edges) -> Array:
        return np.searchsorted(self._candidates.keys, edges.columns["keys"])

    def _begin_round(self, edges: Edges) -> None:
        self._present = self._numbers_of(edges)
        self._graph, _ = as_rows(self._candidates.subset(self._present), self._size)
        self._merits = np.zeros(len(self._candidate_of), np.float32)
        self._losses = np.zeros((self._size, 2), np.float32)
        mine = slice(*ranks.my_span(self._size))
        parts = np.array_split(np.arange(self._size)[mine], 4 * threads())
        list(block_map(partial(fill_reach, self._graph, reach=self._reach), parts))
        ranks.exchange([mine], *self._reach)
        self._loose = cache(partial(self._outside_forest, edges))
        if ranks.own() == 1:  # It will need them in `_swap`, and others weigh more meanwhile.
            self._loose()

    def _outside_forest(self, edges: Edges) -> Array:
        """The spanning forest of the strongest edges stays, so no word is cut off."""
        strongest = stable_order(-self._candidates.similarities[self._present])
        return self._present[~edges.forest(strongest)]

    def _weigh(self, words: Array) -> None:
        tables = self._graph, self._reach, self._targets, self._rows, self._importance
        weigh = partial(weigh_edges, *tables, merits=self._merits, losses=self._losses)
        claimed_map(weigh, np.array_split(words, self._parts))

    def _losses_left(self, steps: int) -> Iterator[float]:
        """For each step of a round, the share of the loss that is left in a sample of words."""
        losses, block = ranks.add_up(self._losses), max(1, min(_BLOCK, self._size // steps // 8))
        places = np.arange(self._size) // block % steps
        for place in range(steps):
            left, whole = losses[places == place].sum(axis=0, dtype=float)
            yield float(left / whole) if whole else 0.0

    def _swap(self, edges: Edges, share: float) -> None:
        (_, tails, heads, _), present = self._candidates, self._present
        merits = _sums(self._candidate_of, ranks.add_up(self._merits))
        merits[self._pins] = np.inf
        most = math.ceil(share * len(edges))
        quotas = np.ceil(_WORD_SHARE * share * np.diff(self._graph.starts)).astype(np.int32)

        def best_absent() -> Array:
            theirs = merits.copy()
            theirs[present] = -np.inf
            # Only the best can be taken, and sorting all would be slow.
            last = max(len(theirs) - 6 * most, len(present))
            least = np.partition(theirs, last)[last] if last < len(theirs) else np.inf
            absent = np.flatnonzero(theirs >= least)
            return _within_quotas(absent[stable_order(-merits[absent])], tails, heads, quotas)

        def worst_present() -> Array:
            loose = self._loose()
            return _within_quotas(loose[stable_order(merits[loose])], tails, heads, quotas)

        added, dropped = shared_map(call, [best_absent, worst_present])
        count = min(most, len(added), len(dropped))
        count = int(np.sum(merits[added[:count]] > merits[dropped[:count]]))
        added = added[:count]
        edges.keep(np.flatnonzero(~np.isin(present, dropped[:count])))
        edges.add(NewEdges(tails[added], heads[added], np.ones(count), np.zeros(count)), count)


@kernel
def _sums(pair_of: Array, values: Array) -> Array:
    """`np.bincount`, which would first copy both. They are (2 × pairs,). Return (pairs,)."""
    sums = np.zeros(len(pair_of) // 2)
    for at, pair in enumerate(pair_of):
        sums[pair] += values[at]
    return sums


@kernel
def _within_quotas(order: Array, tails: Array, heads: Array, quotas: Array) -> Array:
    """Those of the pairs in `order` that fit, with at most `quotas[word]` at each word.

    order: (some pairs,). tails, heads: (all pairs,). quotas: (words,).
    """
    left, fits = quotas.copy(), np.zeros(len(order), np.bool_)
    for at, pair in enumerate(order):
        if left[tails[pair]] and left[heads[pair]]:
            left[tails[pair]] -= 1
            left[heads[pair]] -= 1
            fits[at] = True
    return order[fits]
