"""From a loss on distances back to the edges that the shortest paths run over."""

from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import DEFAULT_STEP, Array, kernel
from wordpath.internal.paths import Adjacency
from wordpath.internal.simd import (
    choose,
    equal_lanes,
    load,
    maximum,
    minimum,
    new_table,
    prefetch,
    saturating_add,
    saturating_subtract,
    spread,
    store,
)

FAR = 2**16 - 1
_LONGEST_DETOUR = 2.0


class Pairs(NamedTuple):
    """Sampled (anchor, target) pairs, with the loss's first two derivatives by their distance.

    `flattening` is how fast the second fades as the distance grows: 0 for a squared loss.
    """

    lanes: Array
    targets: Array
    slopes: Array
    curvatures: Array
    flattening: float


class Trees(NamedTuple):
    """For each vertex and lane: its distance from the anchor, the arc that leads back there, and
    how much longer the best way in by another arc is."""

    distances: Array
    arcs: Array
    detours: Array


def new_trees(vertices: int) -> Trees:
    return Trees(new_table(vertices), new_table(vertices, np.uint32), new_table(vertices))


@kernel
def find_parents(graph: Adjacency, trees: Trees) -> None:
    """Fill `trees.arcs` and `trees.detours` from `trees.distances`.

    All three are (vertices, 64).
    """
    starts, heads, weights = graph
    distances, arcs, detours = trees
    far = spread(distances, FAR)
    last_arc = np.uint64(len(heads) - 1)
    for vertex in range(len(starts) - 1):
        here, best, second, parent = load(distances, vertex), far, far, spread(arcs, 0)
        for arc in range(starts[vertex], starts[vertex + 1]):
            prefetch(distances, heads[min(arc + np.uint64(16), last_arc)])
            there, weight = load(distances, heads[arc]), spread(distances, weights[arc])
            # A child is itself reached through this vertex, so it offers no other way in.
            children = equal_lanes(saturating_add(here, weight), there)
            via = choose(children, far, saturating_add(there, weight))
            second = minimum(second, maximum(best, via))
            best = minimum(best, via)
            parent = choose(equal_lanes(via, here), spread(arcs, arc), parent)
        store(arcs, vertex, parent)
        store(detours, vertex, saturating_subtract(second, here))


@kernel
def backpropagate(links: Array, trees: Trees, anchors: Array, pairs: Pairs, totals: Array) -> None:
    """Walk each pair's path. `links[arc]` is the arc's head and edge.

    Adds to `totals[edge]` the loss's derivative by the edge's length, and the estimated rise in
    the loss if the edge were removed and its paths took their detours.

    links: (arcs, 2). trees: each (vertices, 64). anchors: (64,). pairs: each (pairs,).
    totals: (edges, 2).
    """
    lanes, slopes, curvatures = pairs.lanes, pairs.slopes, pairs.curvatures
    at = pairs.targets.copy()
    walking = np.arange(len(at)).astype(np.uint32)
    count = len(walking)
    # All walks advance one edge at a time, so that their cache misses overlap.
    while count:
        remaining = 0
        for pair in walking[:count]:
            vertex, lane = at[pair], lanes[pair]
            arc = trees.arcs[vertex, lane]
            detour = min(trees.detours[vertex, lane] * DEFAULT_STEP, _LONGEST_DETOUR)
            head, edge = links[arc, 0], links[arc, 1]
            totals[edge, 0] += slopes[pair]
            bend = curvatures[pair] * detour / (2 + pairs.flattening * detour)
            totals[edge, 1] += detour * (slopes[pair] + bend)
            at[pair] = head
            walking[remaining] = pair
            remaining += head != anchors[lane]
        count = remaining
