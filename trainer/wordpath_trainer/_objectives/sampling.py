"""Drawing (anchor, target) pairs from a swept table, most of them pairs that are near."""

import numpy as np

from wordpath.internal.arrays import DEFAULT_STEP, Array, kernel
from wordpath.internal.simd import (
    LANES,
    equal_lanes,
    load,
    lowest_lane,
    minimum,
    new_table,
    saturating_add,
    spread,
)

# A pair within this distance is surely drawn, and e times less often for each _FALL beyond it.
_REACH, _FALL = 1.2, 0.6
_NOISE_ROWS = 2048


class NearPairs:
    """A target is drawn in proportion to its share, until it is drawn surely."""

    def __init__(self, shares: Array) -> None:
        reaches = np.maximum(_REACH + _FALL * np.log(shares), 0)
        self._reaches = np.rint(reaches / DEFAULT_STEP).astype(np.uint16)
        # Drawing a number for each of a batch's millions of pairs would cost more than its sweep.
        quantiles = (np.random.default_rng(0).permutation(_NOISE_ROWS * LANES) + 0.5) / (
            _NOISE_ROWS * LANES
        )
        self._noise = new_table(_NOISE_ROWS)
        self._noise.flat[:] = np.rint(-_FALL * np.log(quantiles) / DEFAULT_STEP)

    def draw(self, distances: Array, random: np.random.Generator) -> tuple[Array, Array, Array]:
        """Lanes, targets, and the inverse of each pair's chance."""
        rows = random.integers(_NOISE_ROWS, size=len(distances), dtype=np.uint16)
        lanes, targets, beyond = _within_reach(distances, self._reaches, self._noise, rows)
        return lanes, targets, np.exp(beyond * np.float32(DEFAULT_STEP / _FALL))


@kernel
def _within_reach(
    distances: Array, reaches: Array, noise: Array, rows: Array
) -> tuple[Array, Array, Array]:
    """distances: (words, 64). reaches, rows: (words,). noise: (noise rows, 64). Return each
    drawn pair's lane, target, and distance beyond its reach."""
    masks, count = np.empty(len(distances), np.uint64), 0
    for target, reach in enumerate(reaches):
        row = load(distances, target)
        limits = saturating_add(load(noise, rows[target]), spread(noise, reach))
        mask = masks[target] = equal_lanes(minimum(row, limits), row)
        while mask:
            mask, count = mask & (mask - np.uint64(1)), count + 1
    lanes, targets = np.empty(count, np.uint8), np.empty(count, np.uint32)
    beyond, drawn = np.empty(count, np.uint16), 0
    for target, mask in enumerate(masks):
        while mask:
            lane = lowest_lane(mask)
            lanes[drawn], targets[drawn] = lane, target
            beyond[drawn] = max(distances[target, lane], reaches[target]) - reaches[target]
            mask, drawn = mask & (mask - np.uint64(1)), drawn + 1
    return lanes, targets, beyond
