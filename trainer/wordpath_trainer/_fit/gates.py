"""Meeting the budget as GraphGlove does: each edge has a Bernoulli gate, each step trains on a
sampled graph, and an L0 penalty, lambda times the sum of the gates' probabilities, closes them.

An edge's merit is the logit of its gate.
"""

import numpy as np
from scipy.special import expit, logit

from wordpath.internal.arrays import Array
from wordpath_trainer._fit.edges import Arcs, Edges, NewEdges

_FIRST_PROBABILITY = 0.9
# Shares of the run between which the expected number of edges falls to the budget.
_STEERING_MARKS = (0.05, 0.8)
# How far an edge of average worth would raise its logit in a whole run with no penalty.
_TRAVEL = 60
_LARGEST_MOVE = 1
# A gate past the limit is as good as open, or as closed for ever.
_LOGIT_LIMIT = 6


def gate_gradients(present: Array, probabilities: Array, removal_costs: Array) -> Array:
    """The log-derivative estimate of the expected loss's gradient by each gate's logit.

    It is (loss - baseline) x d log P(graph) / d logit. An edge's baseline is the loss without that
    edge, which does not depend on its gate, and takes away the noise of all the other pairs.
    """
    above_baseline = -removal_costs * present
    gradients: Array = above_baseline * (present - probabilities)
    return gradients


class Gates:
    def __init__(self, edges: Edges, budget: int, steps: int) -> None:
        self._edges, self._budget, self._steps = edges, budget, steps
        self._first_total = max(_FIRST_PROBABILITY * len(edges), budget)
        edges.columns["merits"][:] = logit(_FIRST_PROBABILITY)
        edges.columns["spared"] = edges.forest(self._likeliest_first())

    def draw(self, arcs: Arcs, random: np.random.Generator) -> Arcs:
        columns = self._edges.columns
        self._probabilities = expit(columns["merits"])
        self._present = random.random(len(self._edges), np.float32) < self._probabilities
        self._present |= columns["spared"]
        return arcs.among(self._present)

    def observe(self, removal_costs: Array, done: float) -> None:
        """Take a natural-gradient step: one divided by each gate's variance."""
        logits, chances = self._edges.columns["merits"], self._probabilities
        gradients = gate_gradients(self._present, chances, removal_costs)
        gradients /= chances * (1 - chances)
        rate = _TRAVEL / self._steps * self._budget / max(float(np.abs(gradients).sum()), 1e-20)
        logits -= np.clip(rate * gradients, -_LARGEST_MOVE, _LARGEST_MOVE)
        logits -= self._penalty_step(done)
        np.clip(logits, -_LOGIT_LIMIT - 1, _LOGIT_LIMIT, out=logits)

    def rewire(self, proposals: list[NewEdges], done: float) -> None:
        """Gates only ever remove edges."""
        order, columns = self._likeliest_first(), self._edges.columns
        columns["spared"] = self._edges.forest(order)
        alive = columns["spared"] | (columns["merits"] > -_LOGIT_LIMIT)
        alive[order[: self._budget]] = True
        self._edges.keep(np.flatnonzero(alive))

    def finish(self) -> None:
        """Drop the gates under 0.5, after a last move of lambda that leaves the budget over it."""
        order = self._likeliest_first()
        order = order[np.argsort(~self._edges.forest(order)[order], kind="stable")]
        self._edges.keep(np.sort(order[: self._budget]))

    def _penalty_step(self, done: float) -> float:
        """Lambda times the rate: the penalty lowers all logits alike. It is the Newton step that
        brings the expected number of edges to where it should be by now."""
        columns = self._edges.columns
        chances = np.maximum(expit(columns["merits"]), columns["spared"])
        ends = np.log([self._first_total, self._budget])
        excess = chances.sum() - np.exp(np.interp(done, _STEERING_MARKS, ends))
        slope = max(float(np.sum(chances * (1 - chances))), 1e-6)
        return float(np.clip(excess / slope, 0, _LARGEST_MOVE))

    def _likeliest_first(self) -> Array:
        columns = self._edges.columns
        # The lengths only break ties, and one sort is much faster than two.
        return np.argsort(1e-3 * columns["log_lengths"] - columns["merits"], kind="stable")
