"""The settings with every default filled in. A graph records its plan."""

import math
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wordpath._paths.simd import LANES
from wordpath_trainer import ranks
from wordpath_trainer._presets import (
    NARROW_WINDOW,
    PRESETS,
    WIDE_WINDOW,
    ObjectiveName,
    Preset,
    PresetName,
    PruningName,
)
from wordpath_trainer._runtime.archive import ARCHIVE_ERRORS, read_archive
from wordpath_trainer._text.corpus import Corpus
from wordpath_trainer.settings import DistilSettings, Settings

# Fitting stops paying when it has seen each word a few times, and sooner on a small text.
_ANCHORS_PER_WORD = 2.5
_TOKENS_PER_ANCHOR = 600
_MIN_STEPS = 200
# Twelve rounds.
_COVERAGE_STEPS = 180


@dataclass(frozen=True, kw_only=True)
class FitPlan:
    """For fitting any graph. `batches` is the number of batches of 64 anchors in each step, and
    `threads` those of all ranks. `lr` is 0 where no lengths are learned."""

    objective: ObjectiveName
    pruning: PruningName
    preset: PresetName | None
    params: float
    lr: float
    threads: int
    steps: int
    batches: int
    seed: int

    @property
    def recipe(self) -> Preset:
        return PRESETS[self.preset]

    @property
    def has_zero_node(self) -> bool:
        return self.objective == "dot" or self.recipe.always_zero_node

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
    anchors = min(_ANCHORS_PER_WORD * len(corpus.words), corpus.tokens_read / _TOKENS_PER_ANCHOR)
    fitting = _fit_plan(settings, anchors, settings.objective, settings.pruning, settings.preset)
    return Plan(
        **vars(fitting),
        min_count=corpus.min_count,
        window=settings.window or (NARROW_WINDOW if fitting.objective == "distil" else WIDE_WINDOW),
        teacher_window=settings.window or fitting.recipe.teacher_window,
    )


def make_distil_plan(settings: DistilSettings, words: int) -> FitPlan:
    return _fit_plan(settings, _ANCHORS_PER_WORD * words)


def _fit_plan(
    settings: DistilSettings,
    anchors: float,
    objective: ObjectiveName | None = None,
    pruning: PruningName | None = None,
    preset: PresetName | None = None,
) -> FitPlan:
    recipe = PRESETS[preset]
    objective = objective or recipe.default_objective
    threads = sum(ranks.gathered(settings.threads or ranks.default_threads()))
    # One batch for each thread, within the range in which a step's size suits the learning rate.
    batches = min(max(threads, 2), 8 * ranks.count())
    pruning = pruning or recipe.pruning or _default_pruning(settings, objective)
    steps, rate = max(_MIN_STEPS, round(anchors / (batches * LANES))), recipe.rates[objective]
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


def _default_pruning(settings: DistilSettings, objective: ObjectiveName) -> PruningName:
    """Coverage has no rate, so a run that is given one prunes by usage. So does a run that goes
    on from such a run's checkpoint."""
    if objective != "distil" or settings.lr is not None:
        return "usage"
    return "usage" if ranks.from_leader(lambda: _saved_pruning(settings)) == "usage" else "coverage"


def _saved_pruning(settings: DistilSettings) -> object:
    if settings.resume and settings.checkpoint is not None:
        with suppress(*ARCHIVE_ERRORS):  # `Checkpoint` says what is wrong with it.
            return read_archive(Path(settings.checkpoint))[0]["run"]["pruning"]
    return None
