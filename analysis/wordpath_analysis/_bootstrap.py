"""How far chance in a test set could move a score."""

from collections.abc import Callable

import numpy as np

from wordpath.internal.arrays import Array

RESAMPLES = 1000


def bootstrap_interval(statistic: Callable[[Array], float], rows: Array) -> tuple[float, float]:
    """The middle 95% of the statistic over resampled rows, where it is defined. It is seeded."""
    random, size = np.random.default_rng(0), len(rows)
    values = [statistic(rows[random.integers(size, size=size)]) for _ in range(RESAMPLES)]
    low, high = np.nanquantile(values, (0.025, 0.975)).tolist()
    return low, high
