"""All that `--preset paper` changes. docs/graphglove.md sets it beside the paper."""

from dataclasses import dataclass
from typing import Literal

ObjectiveName = Literal["distil", "distance", "dot"]
PruningName = Literal["coverage", "usage", "gates"]
PresetName = Literal["paper"]

NARROW_WINDOW, WIDE_WINDOW = 5, 10


@dataclass(frozen=True)
class Preset:
    # Each objective that it takes, with its learning rate. The first is the default.
    rates: dict[ObjectiveName, float]
    # None leaves it to the objective.
    pruning: PruningName | None
    optimiser: Literal["rmsprop", "adam"]
    # The vectors that choose the first edges, and their window.
    first_edges: Literal["teacher", "glove"]
    teacher_window: int
    always_zero_node: bool
    # Anchors and targets are drawn uniformly, and not by their weight in the loss.
    uniform_batches: bool

    @property
    def default_objective(self) -> ObjectiveName:
        return next(iter(self.rates))


PRESETS: dict[PresetName | None, Preset] = {
    None: Preset(
        rates={"distil": 0.05, "distance": 0.02, "dot": 0.02},
        pruning=None,
        optimiser="rmsprop",
        first_edges="teacher",
        teacher_window=NARROW_WINDOW,
        always_zero_node=False,
        uniform_batches=False,
    ),
    "paper": Preset(
        rates={"distance": 0.01, "dot": 0.01},
        pruning="gates",
        optimiser="adam",
        first_edges="glove",
        teacher_window=WIDE_WINDOW,
        always_zero_node=True,
        uniform_batches=True,
    ),
}
