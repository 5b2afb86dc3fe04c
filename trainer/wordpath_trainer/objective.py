"""What the fitting loop asks of a loss."""

from typing import NamedTuple, Protocol

import numpy as np

from wordpath.compiled import Array
from wordpath_trainer.edges import Proposals
from wordpath_trainer.gradients import Pairs


class Sample(NamedTuple):
    pairs: Pairs
    loss: float
    proposals: Proposals | None = None
    bias_gradients: Array = np.empty(0)


class Objective(Protocol):
    # How often each vertex should be an anchor, up to a factor.
    anchor_weights: Array

    def lengths(self, tails: Array, heads: Array) -> Array:
        """First lengths for edges between these vertices."""

    def sample(self, anchors: Array, distances: Array, random: np.random.Generator) -> Sample:
        """Draw pairs from a swept table. Threads call this side by side."""

    def update(self, samples: list[Sample], rate: float) -> None:
        """Step the objective's own parameters."""

    def word_arrays(self) -> dict[str, Array]:
        """What it learned for each vertex, to be saved with the graph."""
