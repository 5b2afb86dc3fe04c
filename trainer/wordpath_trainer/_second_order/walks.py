"""node2vec's random walks (Grover and Leskovec, 2016).

From v, having come from t, a walk takes the arc to x in proportion to its strength times 1/p if x
is t, 1 if t has an arc to x, and 1/q otherwise. An arc is drawn by strength from an alias table and
then accepted by that bias, so nothing is stored for pairs of arcs. Each walk has a random stream of
its own, and so is the same on any number of threads.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array, kernel
from wordpath.internal.simd import LANES, prefetch
from wordpath_trainer._runtime.parallel import block_map

ENDED = -1
# Walks that step in turn, so that their reads from memory overlap.
_ABREAST = 64
_WALKS_A_TASK = 4096
# After this many refusals, weighing every arc is the quicker way to the same distribution.
_TRIES = 24
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIX_1, _MIX_2 = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_ONE, _HALF, _LOW_HALF = np.uint64(1), np.uint64(32), np.uint64(2**32 - 1)


class _Tables(NamedTuple):
    """A row of `slots` is an arc's head, its alias, and the chance in 2³² of keeping the head."""

    starts: Array
    slots: Array
    strengths: Array


class Walker:
    """`strengths[v, x]` is positive where v has an arc to x. A walk stops at a dead end."""

    def __init__(self, strengths: csr_array, p: float, q: float) -> None:
        matrix = strengths.sorted_indices()
        starts, weights = matrix.indptr.astype(np.uint32), matrix.data.astype(float)
        self._tables = _Tables(starts, _alias_slots(starts, matrix.indices, weights), weights)
        biases = np.array([1 / p, 1, 1 / q])
        self._biases = biases / biases.max()

    def walks(self, sources: Array, length: int, seed: list[int]) -> Array:
        """A row of `length` vertices from each source, filled up with ENDED."""
        found = np.empty((len(sources), length), np.int32)
        found[:, 0] = sources
        states = np.random.default_rng(seed).integers(2**64, size=len(found), dtype=np.uint64)

        def walk(first: int) -> None:
            part = slice(first, first + _WALKS_A_TASK)
            if self._biases.min() == 1:
                _walk_unbiased(self._tables.starts, self._tables.slots, states[part], found[part])
            else:
                _walk(*self._tables, self._biases, states[part], found[part])

        list(block_map(walk, range(0, len(found), _WALKS_A_TASK)))
        return found


@kernel
def _alias_slots(starts: Array, heads: Array, strengths: Array) -> Array:
    """Vose's method, for each vertex.

    starts: (vertices + 1,). heads, strengths: (arcs,). Return (arcs, 3).
    """
    slots = np.empty((len(heads), 3), np.uint32)
    mass, stacks = np.empty(len(starts)), np.empty((2, len(starts)), np.int64)
    for vertex in range(len(starts) - 1):
        first, degree = np.int64(starts[vertex]), np.int64(starts[vertex + 1] - starts[vertex])
        total, lights, heavies = 0.0, 0, 0
        for at in range(degree):
            total += strengths[first + at]
        for at in range(degree):
            slots[first + at, 0] = slots[first + at, 1] = heads[first + at]
            slots[first + at, 2], mass[at] = _LOW_HALF, strengths[first + at] / total * degree
            stacks[0, lights] = stacks[1, heavies] = at
            lights, heavies = lights + (mass[at] < 1), heavies + (mass[at] >= 1)
        while lights and heavies:
            taker, giver = stacks[0, lights - 1], stacks[1, heavies - 1]
            slots[first + taker, 1] = heads[first + giver]
            slots[first + taker, 2] = mass[taker] * 2.0**32
            mass[giver] -= 1 - mass[taker]
            if mass[giver] < 1:
                stacks[0, lights - 1], heavies = giver, heavies - 1
            else:
                lights -= 1
    return slots


@kernel
def _mixed(state: np.uint64) -> np.uint64:
    """SplitMix64's output for a state."""
    bits = (state ^ (state >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    return np.uint64(bits ^ (bits >> np.uint64(31)))


@kernel
def _walk_unbiased(starts: Array, slots: Array, states: Array, found: Array) -> None:
    """All walks choose their arcs before any reads its own, so that no read waits for another.

    starts: (vertices + 1,). slots: (arcs, 3). states: (walks,). found: (walks, length),
    filled from its second column on.
    """
    arcs, chances = np.empty(_ABREAST, np.int64), np.empty(_ABREAST, np.uint32)
    for first in range(0, len(found), _ABREAST):
        walks, seeds = found[first : first + _ABREAST], states[first : first + _ABREAST]
        for step in range(np.uint64(1), np.uint64(found.shape[1])):
            for walk in range(np.uint64(len(walks))):
                here, bits = walks[walk, step - _ONE], _mixed(seeds[walk] + step * _GOLDEN)
                row = np.uint64(max(here, 0))
                degree = np.uint64(starts[row + _ONE] - starts[row])
                arc = np.int64(starts[row] + (((bits >> _HALF) * degree) >> _HALF))
                arcs[walk] = arc if (here != ENDED) & (degree > 0) else ENDED
                chances[walk] = bits & _LOW_HALF
            for walk in range(np.uint64(len(walks))):
                slot = np.uint64(max(arcs[walk], 0))
                there = slots[slot, np.uint64(chances[walk] > slots[slot, 2])]
                walks[walk, step] = ENDED if arcs[walk] == ENDED else there


@kernel
def _walk(
    starts: Array, slots: Array, strengths: Array, biases: Array, states: Array, found: Array
) -> None:
    """As `_walk_unbiased`, with strengths (arcs,), and biases (3,) for a step back, near and
    far."""
    back, near, far = biases
    surely = min(near, far)
    for first in range(0, len(found), _ABREAST):
        for step in range(1, found.shape[1]):
            for walk in range(first, min(first + _ABREAST, len(found))):
                # Ask early for the arcs of the word that this walk has come to.
                prefetch(slots, 3 * starts[max(found[walk, step - 1], 0)] // LANES)
            for walk in range(first, min(first + _ABREAST, len(found))):
                here, state = found[walk, step - 1], states[walk]
                if here == ENDED or starts[here] == starts[here + 1]:
                    found[walk, step] = ENDED
                    continue
                low, degree = np.uint64(starts[here]), np.uint64(starts[here + 1] - starts[here])
                before = found[walk, max(step - 2, 0)]
                for _ in range(_TRIES):
                    state += _GOLDEN
                    bits = _mixed(state)
                    arc = low + (((bits >> _HALF) * degree) >> _HALF)
                    there = slots[arc, np.uint64((bits & _LOW_HALF) > slots[arc, 2])]
                    if step == 1:
                        break
                    state += _GOLDEN
                    chance = (_mixed(state) >> np.uint64(11)) * 2.0**-53
                    if there == before:
                        if chance < back:
                            break
                    elif chance < surely or (
                        chance < max(near, far)
                        and _has_arc(starts, slots, before, there) == (near > far)
                    ):
                        break
                else:
                    state += _GOLDEN
                    chance = (_mixed(state) >> np.uint64(11)) * 2.0**-53
                    there = _weighed_step(starts, slots, strengths, biases, before, here, chance)
                found[walk, step], states[walk] = there, state


@kernel
def _has_arc(starts: Array, slots: Array, tail: int, head: int) -> bool:
    """A binary search without branches, in a row that is not empty.

    starts: (vertices + 1,). slots: (arcs, 3).
    """
    low, span = np.int64(starts[tail]), np.int64(starts[tail + 1] - starts[tail])
    while span > 1:
        half = span >> 1
        low += half * (slots[np.uint64(low + half), 0] <= head)
        span -= half
    return bool(slots[np.uint64(low), 0] == head)


@kernel
def _weighed_step(
    starts: Array,
    slots: Array,
    strengths: Array,
    biases: Array,
    before: int,
    here: int,
    chance: float,
) -> np.uint32:
    """One step, by weighing every arc. The arrays are as for `_walk`."""
    first = np.int64(starts[here])
    weights = strengths[first : starts[here + 1]].copy()
    for at in range(len(weights)):
        there = slots[first + at, 0]
        weights[at] *= biases[0 if there == before else 2 - _has_arc(starts, slots, before, there)]
    totals = np.cumsum(weights)
    chosen = min(np.searchsorted(totals, chance * totals[-1], side="right"), len(totals) - 1)
    return np.uint32(slots[first + chosen, 0])
