"""What surrounds each step of fitting: its rate and its chance, checkpoints, ranks and progress.

All of a step's chance comes from the seed and its number, so a resumed run goes on as the first
would have.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordpath import Progress
from wordpath.errors import TrainingError
from wordpath_trainer import ranks
from wordpath_trainer._fit.checkpoint import Checkpoint
from wordpath_trainer._fit.edges import Edges
from wordpath_trainer._objectives.base import Objective
from wordpath_trainer._plan import FitPlan
from wordpath_trainer.settings import DistilSettings

_REWIRE_EVERY = 15
# Just after rewiring, when no proposals are waiting.
_SAVE_EVERY = 3 * _REWIRE_EVERY
_STEP_STREAM = 2


class Step(NamedTuple):
    """`done` is the share of the run that is over after it. Edges change between rounds of steps,
    and `place` counts from 0 within a round. The last round may be short."""

    done: float
    rate: float
    place: int
    round_length: int
    rewires: bool
    random: np.random.Generator


class Run:
    def __init__(
        self, settings: DistilSettings, plan: FitPlan, digest: str, progress: Progress
    ) -> None:
        """`digest` stands for what the graph is learned from."""
        self.plan, self.progress = plan, progress
        self.checkpoint = Checkpoint(settings, plan, digest)

    def begin(self, edges: Edges, objective: Objective) -> None:
        """Restore both from the checkpoint, if it has any."""
        self._edges, self._objective = edges, objective
        self.follow_leader()
        self.losses = self.checkpoint.begin(edges, objective)

    def steps(self) -> Iterator[Step]:
        """Those that are left. The caller must `record` each, by the end of its round."""
        plan = self.plan
        self.progress.start("Fitting the graph", plan.steps - len(self.losses))
        for number in range(len(self.losses) + 1, plan.steps + 1):
            done, rewires = number / plan.steps, number % _REWIRE_EVERY == 0
            rate = plan.lr * min(1, 2.5 * (1 - done) + 0.02)
            place = (number - 1) % _REWIRE_EVERY
            round_length = min(_REWIRE_EVERY, plan.steps - (number - 1 - place))
            random = np.random.default_rng([_STEP_STREAM, number, plan.seed])
            yield Step(done, rate, place, round_length, rewires, random)
            if rewires:
                self.follow_leader()
            if number % _SAVE_EVERY == 0:
                self.checkpoint.save(self._edges, self._objective, self.losses)
            self.progress.advance(loss=self.losses[-1] if self.losses else None)

    def record(self, loss: float) -> None:
        kept, path = len(self.losses) // _SAVE_EVERY * _SAVE_EVERY, self.checkpoint.path
        self.losses.append(loss)
        if not math.isfinite(loss):
            raise TrainingError(
                f"Training diverged at step {len(self.losses)}. Lower --lr from {self.plan.lr:g}."
                + (f" Step {kept} is kept in {path}." if path else "")
            )

    def follow_leader(self) -> None:
        """Different CPUs round differently, so ranks would drift apart in the edges they keep."""
        self._edges.columns = ranks.from_leader(lambda: self._edges.columns)
