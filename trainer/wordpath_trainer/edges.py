"""The edges under training, with the optimiser's state for each."""

from typing import NamedTuple

import numpy as np

from wordpath.compiled import Array, kernel
from wordpath.contents import DEFAULT_STEP
from wordpath.limits import MAX_WEIGHT
from wordpath.paths.adjacency import Adjacency, arrange_arcs
from wordpath.paths.forest import spanning_forest

_MERIT_DECAY = 0.99
_GRADIENT_DECAY = 0.98
# Keeps an edge's first update small when it rests on one faint gradient.
_FIRST_SQUARED_GRADIENT = 0.05
_TRIAL_STEPS = 45


class Proposals(NamedTuple):
    """Pairs that could be joined, with a length and the fall in the loss that it would bring."""

    tails: Array
    heads: Array
    lengths: Array
    gains: Array


class Edges:
    """Lengths are learned as logarithms. An edge's merit is a running sum of what its removal
    would have cost."""

    def __init__(self, vertices: int) -> None:
        self.vertices = vertices
        self._keys = np.empty(0, np.int64)
        self._log_lengths, self._squared_gradients, self._merits = np.empty((3, 0), np.float32)
        self._ages = np.empty(0, np.int32)

    def __len__(self) -> int:
        return len(self._keys)

    def ends(self) -> tuple[Array, Array]:
        tails, heads = np.divmod(self._keys, self.vertices)
        return tails.astype(np.uint32), heads.astype(np.uint32)

    def weights(self) -> Array:
        """The lengths in fixed point: what the kernel sees is what is saved."""
        steps = np.rint(np.exp(self._log_lengths) / np.float32(DEFAULT_STEP))
        weights: Array = np.clip(steps, 1, MAX_WEIGHT).astype(np.uint16)
        return weights

    def arcs(self) -> "Arcs":
        starts, heads, edges = arrange_arcs(self.vertices, *self.ends())
        return Arcs(starts, heads, np.stack([heads, edges], axis=1))

    def add(self, proposals: Proposals, limit: int | None = None) -> None:
        """Join the pairs that are not yet joined, or the `limit` of them that gain most."""
        tails, heads = proposals.tails.astype(np.int64), proposals.heads.astype(np.int64)
        keys, firsts = np.unique(
            np.minimum(tails, heads) * self.vertices + np.maximum(tails, heads), return_index=True
        )
        places = np.searchsorted(self._keys, keys)
        new = np.flatnonzero(np.append(self._keys, -1)[places] != keys)
        new = np.sort(new[np.argsort(-proposals.gains[firsts[new]], kind="stable")[:limit]])
        keys, firsts, places = keys[new], firsts[new], places[new]
        self._keys = np.insert(self._keys, places, keys)
        self._log_lengths = np.insert(self._log_lengths, places, np.log(proposals.lengths[firsts]))
        self._merits = np.insert(self._merits, places, proposals.gains[firsts])
        self._squared_gradients = np.insert(self._squared_gradients, places, 0)
        self._ages = np.insert(self._ages, places, 0)

    def update(self, totals: Array, rate: float) -> bool:
        """Take one RMSProp step from `backpropagate`'s totals. Return whether all is finite."""
        self._ages += 1
        self._merits *= _MERIT_DECAY
        self._merits += totals[:, 1]
        rms_step(self._log_lengths, self._squared_gradients, totals[:, 0], rate)
        with np.errstate(over="ignore"):
            return bool(np.isfinite(np.exp(self._log_lengths.max(initial=0))))

    def prune(self, count: int) -> None:
        """Keep the `count` edges of most merit, among them a spanning forest and those on trial."""
        if len(self) <= count:
            return
        # Without a single step, the shortest edges are the best guess.
        merits: Array = -self._log_lengths
        if self._ages.any():
            merits = self._merits / (1 - _MERIT_DECAY ** np.maximum(self._ages, 1))
        order = np.argsort(-merits, kind="stable")
        in_forest, _ = spanning_forest(self.vertices, *self.ends(), order)
        standing = np.where(in_forest, 0, np.where(self._ages < _TRIAL_STEPS, 1, 2)).astype(np.int8)
        kept = np.sort(order[np.argsort(standing[order], kind="stable")][:count])
        self._keys, self._ages = self._keys[kept], self._ages[kept]
        self._log_lengths, self._merits = self._log_lengths[kept], self._merits[kept]
        self._squared_gradients = self._squared_gradients[kept]


class Arcs(NamedTuple):
    """The edges' arrangement, which lasts until some are added or pruned. `links[arc]` is the arc's
    head and its edge."""

    starts: Array
    heads: Array
    links: Array

    def weighted(self, weights: Array) -> Adjacency:
        return Adjacency(self.starts, self.heads, weights[self.links[:, 1]])


@kernel
def rms_step(values: Array, squares: Array, gradients: Array, rate: float) -> None:
    """RMSProp in place, on the entries that have a gradient."""
    for at, gradient in enumerate(gradients):
        if gradient:
            if squares[at]:
                squares[at] += (1 - _GRADIENT_DECAY) * (gradient * gradient - squares[at])
            else:
                squares[at] = gradient * gradient + _FIRST_SQUARED_GRADIENT
            values[at] -= rate * gradient / np.sqrt(squares[at])
