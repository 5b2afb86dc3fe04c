"""Searches from many words at once, and their SIMD instructions. Importing this loads numba."""

from wordpath._paths.bellman_ford import plan_visits, sweep
from wordpath._paths.rows import DistanceRows, transpose
from wordpath._paths.simd import (
    LANES,
    choose,
    equal_lanes,
    load,
    lowest_lane,
    maximum,
    minimum,
    multiply_add,
    new_table,
    prefetch,
    saturating_add,
    saturating_subtract,
    spread,
    store,
)
