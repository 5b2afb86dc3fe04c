"""The edges under training, with all that is known about each."""

from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import DEFAULT_STEP, MAX_WEIGHT, Array, kernel
from wordpath.internal.paths import Adjacency, arrange_arcs, spanning_forest
from wordpath_trainer._fit.optimisers import Optimiser, new_moments


class NewEdges(NamedTuple):
    """Pairs to join, with their first lengths and the fall in the loss that each would bring."""

    tails: Array
    heads: Array
    lengths: Array
    merits: Array


def pair_keys(vertices: int, tails: Array, heads: Array) -> Array:
    """One number for each undirected pair."""
    keys: Array = np.minimum(tails, heads).astype(np.int64) * vertices + np.maximum(tails, heads)
    return keys


def stable_order(values: Array) -> Array:
    """A stable `argsort`, from two of the unstable sorts, which use SIMD and are far quicker."""
    order = np.argsort(values)
    ordered = values[order]
    order[1:] |= np.cumsum(ordered[1:] != ordered[:-1]) << 32
    order.sort()
    return order & 0xFFFFFFFF


def first_uses(keys: Array) -> Array:
    """Where each different key first stands, in the order of the keys."""
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    firsts: Array = np.minimum.reduceat(order, starts)
    return firsts


class Edges:
    """`columns` holds arrays with one row for each edge, sorted by `keys`. Lengths are learned as
    logarithms, and `merits` belong to the pruning rule."""

    def __init__(self, vertices: int, first: NewEdges) -> None:
        self.vertices = vertices
        self.columns = self._columns_of(first)
        self._arranged_keys: Array | None = None

    def __len__(self) -> int:
        return len(self.columns["keys"])

    def ends(self) -> tuple[Array, Array]:
        tails, heads = np.divmod(self.columns["keys"], self.vertices)
        return tails.astype(np.uint32), heads.astype(np.uint32)

    def weights(self) -> Array:
        """The lengths in fixed point: what the kernel sees is what is saved."""
        steps = np.rint(np.exp(self.columns["log_lengths"]) / np.float32(DEFAULT_STEP))
        weights: Array = np.clip(steps, 1, MAX_WEIGHT).astype(np.uint16)
        return weights

    def arcs(self) -> "Arcs":
        """They are arranged anew only when the set of edges has changed."""
        if self._arranged_keys is not self.columns["keys"]:
            starts, heads, edges = arrange_arcs(self.vertices, *self.ends())
            self._arcs = Arcs(starts, heads, np.stack([heads, edges], axis=1))
            self._arranged_keys = self.columns["keys"]
        return self._arcs

    def add(self, proposed: NewEdges, limit: int) -> None:
        """Of the pairs that are not yet joined, join the `limit` of most merit."""
        new, keys = self._columns_of(proposed), self.columns["keys"]
        places = np.searchsorted(keys, new["keys"])
        absent = np.flatnonzero(np.append(keys, -1)[places] != new["keys"])
        chosen = np.sort(absent[np.argsort(-new["merits"][absent], kind="stable")[:limit]])
        self.columns = {
            name: np.insert(column, places[chosen], new[name][chosen], axis=0)
            for name, column in self.columns.items()
        }

    def keep(self, edges: Array) -> None:
        """Drop all but these, which must be in order."""
        self.columns = {name: column.take(edges, axis=0) for name, column in self.columns.items()}

    def forest(self, order: Array) -> Array:
        """Which edges keep the words connected, preferring those early in `order`."""
        return spanning_forest(self.vertices, *self.ends(), order)[0]

    def update(
        self, gradients: Array, optimiser: Optimiser, rate: float, regularisation: float
    ) -> bool:
        """Step the lengths, and draw them back towards their first by `regularisation`. Return
        whether all are finite."""
        columns = self.columns
        lengths = columns["log_lengths"]
        columns["ages"] += 1
        optimiser(lengths, columns["moments"], gradients, rate)
        with np.errstate(over="ignore"):
            if not np.isfinite(np.exp(np.abs(lengths).max(initial=0))):
                return False
        lengths += min(rate * regularisation, 1) * (columns["first_log_lengths"] - lengths)
        return True

    def _columns_of(self, new: NewEdges) -> dict[str, Array]:
        keys = pair_keys(self.vertices, new.tails, new.heads)
        keys = keys[firsts := first_uses(keys)]
        log_lengths = np.log(new.lengths[firsts], dtype=np.float32)
        return {
            "keys": keys,
            "log_lengths": log_lengths,
            "first_log_lengths": log_lengths.copy(),
            "merits": new.merits[firsts].astype(np.float32),
            "moments": new_moments(len(keys)),
            "ages": np.zeros(len(keys), np.int32),
        }


class Arcs(NamedTuple):
    """The edges' arrangement, which lasts until some are added or pruned. `links[arc]` is the arc's
    head and its edge."""

    starts: Array
    heads: Array
    links: Array

    def weighted(self, weights: Array) -> Adjacency:
        return Adjacency(self.starts, self.heads, weights.take(self.links[:, 1]))

    def among(self, present: Array) -> "Arcs":
        """The arcs of the edges that are present, which keep their numbers."""
        starts, links = _present_arcs(self.starts, self.links, present)
        return Arcs(starts, links[:, 0].copy(), links)


@kernel
def _present_arcs(starts: Array, links: Array, present: Array) -> tuple[Array, Array]:
    """starts: (vertices + 1,). links: (arcs, 2). present: (edges,). Return the new starts and
    links."""
    new_starts, kept = np.zeros_like(starts), np.empty_like(links)
    filled = 0
    for vertex in range(len(starts) - 1):
        for arc in range(starts[vertex], starts[vertex + 1]):
            kept[filled, 0], kept[filled, 1] = links[arc, 0], links[arc, 1]
            filled += present[links[arc, 1]]
        new_starts[vertex + 1] = filled
    return new_starts, kept[:filled]
