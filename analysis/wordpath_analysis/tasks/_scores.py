"""What a task reports, and how far chance in the test set could move it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordpath.internal.arrays import Array
from wordpath_analysis._bootstrap import bootstrap_interval

TaskName = Literal["conll", "snli", "msrpc"]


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
    return Figures(
        total=int(total),
        interval=bootstrap_interval(_f1, counts),
        accuracy=accuracy,
        precision=hit / max(claimed, 1),
        recall=hit / max(total, 1),
        f1=_f1(counts),
    )


def classification(right: Array) -> Figures:
    return Figures(len(right), bootstrap_interval(np.mean, right), float(right.mean()))


def _f1(counts: Array) -> float:
    hit, claimed, total = counts.sum(axis=0).tolist()
    return float(2 * hit / max(claimed + total, 1))
