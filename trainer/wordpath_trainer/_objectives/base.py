"""What the fitting loop asks of a loss."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import Array
from wordpath_trainer._fit.edges import NewEdges
from wordpath_trainer._fit.gradients import Pairs
from wordpath_trainer._fit.optimisers import Optimiser


class Sample(NamedTuple):
    pairs: Pairs
    loss: float
    proposals: NewEdges | None = None
    bias_gradients: Array = np.empty(0)


class Objective(ABC):
    # How often each vertex should be an anchor, up to a factor.
    anchor_weights: Array
    # Vertices that every batch needs among its anchors. They take its last lanes.
    fixed_anchors: tuple[int, ...] = ()
    # How firmly edges keep to their first lengths.
    regularisation = 0.0
    # What it learns beside the edges. A checkpoint saves these, and restores them in place.
    state: Mapping[str, Array] = {}

    @abstractmethod
    def new_edges(self, tails: Array, heads: Array) -> NewEdges:
        """How edges between these vertices start."""

    @abstractmethod
    def sample(self, anchors: Array, distances: Array, random: np.random.Generator) -> Sample:
        """Draw pairs from a swept table. Threads call this side by side."""

    def update(self, samples: list[Sample], optimiser: Optimiser, rate: float) -> None:  # noqa: B027
        """Step the objective's own parameters, by this rank's samples and the other ranks'."""

    def word_arrays(self) -> dict[str, Array]:
        """What it learned for each word, to be saved with the graph."""
        return {}
