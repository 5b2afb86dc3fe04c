"""The settings with every default filled in. A graph records its plan."""

from dataclasses import dataclass

from wordpath.paths.simd import LANES
from wordpath.threads import available_cores
from wordpath_trainer.corpus import Corpus
from wordpath_trainer.settings import ObjectiveName, Settings

_WINDOWS = {"distil": 5, "distance": 10}
_RATES = {"distil": 0.05, "distance": 0.02}
# Fitting stops paying when it has seen each word a few times, and sooner on a small text.
_ANCHORS_PER_WORD = 2.5
_TOKENS_PER_ANCHOR = 600
_MIN_STEPS = 200


@dataclass(frozen=True)
class Plan:
    """`batches` is the number of batches of 64 anchors in each step."""

    objective: ObjectiveName
    params: float
    min_count: int
    window: int
    lr: float
    steps: int
    batches: int
    seed: int
    threads: int


def make_plan(settings: Settings, corpus: Corpus) -> Plan:
    threads = settings.threads or available_cores()
    # One batch for each thread, within the range in which a step's size suits the learning rate.
    batches = min(max(threads, 2), 8)
    anchors = min(_ANCHORS_PER_WORD * len(corpus.words), corpus.tokens_read / _TOKENS_PER_ANCHOR)
    steps = max(_MIN_STEPS, round(anchors / (batches * LANES)))
    return Plan(
        objective=settings.objective,
        params=float(settings.params),
        min_count=corpus.min_count,
        window=settings.window or _WINDOWS[settings.objective],
        lr=float(settings.lr or _RATES[settings.objective]),
        steps=steps if settings.steps is None else settings.steps,
        batches=batches,
        seed=settings.seed,
        threads=threads,
    )
