"""Meeting the budget by usage: the edges whose removal would cost least are dropped, and new ones
are tried where the loss is large.

`Gates` has the same methods. Each keeps its state in the edges, so a checkpoint holds it. `done` is
the share of the run that is over.
"""

import math

import numpy as np

from wordpath.internal.arrays import Array
from wordpath_trainer._fit.edges import Arcs, Edges, NewEdges

_MERIT_DECAY = 0.99
_TRIAL_STEPS = 45
_GROW_UNTIL = 0.7
# Shares of the run at which pruning starts, only the spare edges are left, and the budget is met.
_PRUNING_MARKS = (0.1, 0.55, 0.85)
# As shares of the budget. Edges on trial cannot be pruned, so they must fit among the spare ones.
_SPARE_EDGES, _NEW_EDGES = 0.3, 0.025


class UsagePruning:
    """An edge's merit is a running sum of what its removal would have cost. `pinned` holds the keys
    of edges that stay whatever their merit."""

    def __init__(self, edges: Edges, budget: int, pinned: Array) -> None:
        self._edges, self._budget, self._pinned = edges, budget, pinned
        with_spares = budget * (1 + _SPARE_EDGES)
        self._allowances = max(len(edges), with_spares), with_spares, budget

    def draw(self, arcs: Arcs, random: np.random.Generator) -> Arcs:
        return arcs

    def observe(self, removal_costs: Array, done: float) -> None:
        merits = self._edges.columns["merits"]
        merits *= _MERIT_DECAY
        merits += removal_costs

    def rewire(self, proposals: list[NewEdges], done: float) -> None:
        self._prune(int(np.interp(done, _PRUNING_MARKS, self._allowances)))
        if proposals and done < _GROW_UNTIL:
            joined = NewEdges(*map(np.concatenate, zip(*proposals, strict=True)))
            self._edges.add(joined, limit=math.ceil(_NEW_EDGES * self._budget))

    def finish(self) -> None:
        self._prune(self._budget)

    def _prune(self, count: int) -> None:
        """Keep the `count` edges of most merit, among them a spanning forest and those on trial."""
        edges, columns = self._edges, self._edges.columns
        if len(edges) <= count:
            return
        # Without a single step, the shortest edges are the best guess.
        merits: Array = -columns["log_lengths"]
        if columns["ages"].any():
            merits = columns["merits"] / (1 - _MERIT_DECAY ** np.maximum(columns["ages"], 1))
        order = np.argsort(-merits, kind="stable")
        on_trial = columns["ages"] < _TRIAL_STEPS
        pinned = np.isin(columns["keys"], self._pinned)
        standing = np.select([edges.forest(order), pinned, on_trial], [0, 1, 2], 3).astype(np.int8)
        edges.keep(np.sort(order[np.argsort(standing[order], kind="stable")][:count]))
