"""What a user can choose about training, checked before any work starts."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

from wordpath.errors import ArgumentError
from wordpath.limits import MAX_WORDS

ObjectiveName = Literal["distil", "distance"]

# A tree, the least that keeps words connected, has just under three parameters a word.
_MIN_PARAMS = 3
_WHOLE_NUMBERS = {
    "vocab": (2, MAX_WORDS),
    "min_count": (1, 2**62),
    "window": (1, 100),
    "steps": (0, 10**7),
    "seed": (0, 2**63 - 1),
    "threads": (1, 1024),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """None leaves the choice to the trainer, which goes by the corpus and the objective."""

    vocab: int = 50_000
    params: float = 20
    objective: ObjectiveName = "distil"
    min_count: int | None = None
    window: int | None = None
    lr: float | None = None
    steps: int | None = None
    cased: bool = False
    pretokenized: bool = False
    exclude: Collection[str] = ()
    seed: int = 0
    threads: int | None = None

    def __post_init__(self) -> None:
        for name, (low, high) in _WHOLE_NUMBERS.items():
            value = getattr(self, name)
            if value is None and getattr(Settings, name) is None:
                continue
            if not isinstance(value, Integral) or not low <= int(value) <= high:
                raise ArgumentError(
                    f"{name} must be a whole number from {low} to {high:,}, not {value!r}."
                )
            object.__setattr__(self, name, int(value))
        if not _is_finite(self.params) or self.params < _MIN_PARAMS:
            raise ArgumentError(
                f"params must be at least {_MIN_PARAMS}, which a connected graph needs, "
                f"not {self.params!r}."
            )
        if self.lr is not None and not (_is_finite(self.lr) and self.lr > 0):
            raise ArgumentError(f"lr must be above 0, not {self.lr!r}.")
        if self.objective not in get_args(ObjectiveName):
            raise ArgumentError(
                f"objective must be {' or '.join(get_args(ObjectiveName))}, not {self.objective!r}."
            )
        if isinstance(self.exclude, str) or not isinstance(self.exclude, Collection):
            raise ArgumentError("exclude must be a list or set of words.")


def _is_finite(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)
