"""The settings with every default filled in. A graph records its plan."""

import math
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wordpath.internal.simd import LANES
from wordpath_trainer import ranks
from wordpath_trainer._runtime import parallel
from wordpath_trainer._runtime.archive import ARCHIVE_ERRORS, read_archive
from wordpath_trainer._text.corpus import Corpus
from wordpath_trainer.settings import NARROW_WINDOW, WIDE_WINDOW, DistilSettings, Settings

# Fitting stops paying when it has seen each word a few times, and sooner on a small text.
ANCHORS_PER_WORD = 2.5
_TOKENS_PER_ANCHOR = 600
_MIN_STEPS = 200
# Twelve rounds.
_COVERAGE_STEPS = 180
_RATES, _PAPER_RATE = {"distil": 0.05, "distance": 0.02, "dot": 0.02}, 0.01


@dataclass(frozen=True, kw_only=True)
class FitPlan:
    """For fitting any graph. `batches` is the number of batches of 64 anchors in each step, and
    `threads` those of all ranks. `lr` is 0 where no lengths are learned.

    The paper's `preset` also chooses the first edges, the optimiser and how batches are drawn.
    """

    objective: str
    pruning: str
    preset: str | None
    params: float
    lr: float
    threads: int
    steps: int
    batches: int
    seed: int

    @property
    def has_zero_node(self) -> bool:
        return self.objective == "dot" or self.preset == "paper"

    def budget(self, words: int) -> int:
        """The number of edges."""
        return math.floor((min(self.params, words + self.has_zero_node + 1) - 1) * words / 2 + 1e-6)


@dataclass(frozen=True, kw_only=True)
class Plan(FitPlan):
    """For a graph from text. `window` is for the counts that the objective fits, and
    `teacher_window` for the vectors that choose the first edges."""

    min_count: int
    window: int
    teacher_window: int


def make_plan(settings: Settings, corpus: Corpus) -> Plan:
    objective, pruning = settings.objective or "distil", settings.pruning
    if settings.preset:
        objective, pruning = settings.objective or "distance", pruning or "gates"
    anchors = min(ANCHORS_PER_WORD * len(corpus.words), corpus.tokens_read / _TOKENS_PER_ANCHOR)
    return Plan(
        **vars(make_fit_plan(settings, anchors, objective, pruning, settings.preset)),
        min_count=corpus.min_count,
        window=settings.window or (NARROW_WINDOW if objective == "distil" else WIDE_WINDOW),
        teacher_window=settings.window or (WIDE_WINDOW if settings.preset else NARROW_WINDOW),
    )


def make_fit_plan(
    settings: DistilSettings,
    anchors: float,
    objective: str = "distil",
    pruning: str | None = None,
    preset: str | None = None,
) -> FitPlan:
    threads = sum(ranks.gathered(parallel.threads()))
    # One batch for each thread, within the range in which a step's size suits the learning rate.
    batches = min(max(threads, 2), 8 * ranks.count())
    steps = max(_MIN_STEPS, round(anchors / (batches * LANES)))
    rate = _PAPER_RATE if preset else _RATES[objective]
    pruning = pruning or ranks.from_leader(lambda: _default_pruning(settings, objective))
    if pruning == "coverage":
        steps, rate = _COVERAGE_STEPS, 0
    return FitPlan(
        objective=objective,
        pruning=pruning,
        preset=preset,
        params=settings.params,
        lr=float(settings.lr or rate),
        threads=threads,
        steps=steps if settings.steps is None else settings.steps,
        batches=batches,
        seed=settings.seed,
    )


def _default_pruning(settings: DistilSettings, objective: str) -> str:
    """Coverage has no rate, so a run that is given one prunes by usage. So does a run that goes
    on from such a run's checkpoint."""
    saved = None
    if settings.resume and settings.checkpoint:
        with suppress(*ARCHIVE_ERRORS):  # `Checkpoint` says what is wrong with it.
            saved = read_archive(Path(settings.checkpoint))[0]["run"]["pruning"]
    return "usage" if objective != "distil" or settings.lr or saved == "usage" else "coverage"
