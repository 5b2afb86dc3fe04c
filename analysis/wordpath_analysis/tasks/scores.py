"""What a task reports, and how far chance in the test set could move it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordpath.compiled import Array

TaskName = Literal["conll", "snli", "msrpc"]

_RESAMPLES = 1000


@dataclass(frozen=True)
class Figures:
    """From 0 to 1. `interval` is for F1 where there is one, and otherwise for accuracy."""

    total: int
    interval: tuple[float, float]
    accuracy: float | None = None
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None


@dataclass(frozen=True, kw_only=True)
class TaskScore(Figures):
    """`coverage` is the share of the test set's words that have a vector."""

    task: TaskName
    name: str
    coverage: float
    training: str


def retrieval(hits: Array, found: Array, wanted: Array, accuracy: float | None = None) -> Figures:
    """From each test item's counts. A ratio with nothing below the line is 0, as in conlleval."""
    counts = np.column_stack([hits, found, wanted]).astype(float)
    hit, claimed, total = counts.sum(axis=0).tolist()
    again = _resampled(counts)
    return Figures(
        int(total),
        _middle(2 * again[:, 0] / np.maximum(again[:, 1] + again[:, 2], 1)),
        accuracy,
        hit / max(claimed, 1),
        hit / max(total, 1),
        2 * hit / max(claimed + total, 1),
    )


def classification(right: Array) -> Figures:
    return Figures(len(right), _middle(_resampled(right) / len(right)), float(right.mean()))


def _resampled(counts: Array) -> Array:
    random, size = np.random.default_rng(0), len(counts)
    return np.array([counts[random.integers(size, size=size)].sum(0) for _ in range(_RESAMPLES)])


def _middle(values: Array) -> tuple[float, float]:
    low, high = np.quantile(values, [0.025, 0.975]).tolist()
    return low, high
