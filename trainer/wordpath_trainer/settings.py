"""What a user can choose about training, checked before any work starts."""

import math
import os
from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

from wordpath.errors import ArgumentError
from wordpath.limits import MAX_WORDS

ObjectiveName = Literal["distil", "distance", "dot"]
PruningName = Literal["usage", "gates"]
PresetName = Literal["paper"]
MethodName = Literal["svd", "skipgram", "glove", "poincare"]
LinkName = Literal["cosh2", "d2"]

# A tree, the least that keeps words connected, has just under three parameters a word.
_MIN_PARAMS = 3


@dataclass(frozen=True, kw_only=True)
class CorpusSettings:
    """What graphs and vectors have in common. None leaves the choice to the trainer, which goes by
    the corpus and the method. `cache` is a folder in which the long stages' results are kept."""

    vocab: int = 50_000
    min_count: int | None = None
    window: int | None = None
    lr: float | None = None
    cased: bool = False
    pretokenized: bool = False
    exclude: Collection[str] = ()
    seed: int = 0
    threads: int | None = None
    cache: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        self._check_whole("vocab", 2, MAX_WORDS)
        self._check_whole("min_count", 1, 2**62)
        self._check_whole("window", 1, 100)
        self._check_whole("seed", 0, 2**63 - 1)
        self._check_whole("threads", 1, 1024)
        if self.lr is not None and not (_is_finite(self.lr) and self.lr > 0):
            raise ArgumentError(f"lr must be above 0, not {self.lr!r}.")
        if isinstance(self.exclude, str) or not isinstance(self.exclude, Collection):
            raise ArgumentError("exclude must be a list or set of words.")
        self._check_path("cache")

    def _is_left_open(self, name: str) -> bool:
        return getattr(self, name) is None and getattr(type(self), name) is None

    def _check_whole(self, name: str, low: int, high: int) -> None:
        if self._is_left_open(name):
            return
        value = getattr(self, name)
        if not isinstance(value, Integral) or not low <= int(value) <= high:
            raise ArgumentError(
                f"{name} must be a whole number from {low} to {high:,}, not {value!r}."
            )
        object.__setattr__(self, name, int(value))

    def _check_choice(self, name: str, choices: object) -> None:
        value = getattr(self, name)
        if not self._is_left_open(name) and value not in get_args(choices):
            raise ArgumentError(f"{name} must be {' or '.join(get_args(choices))}, not {value!r}.")

    def _check_path(self, name: str) -> None:
        if not isinstance(getattr(self, name), str | os.PathLike | None):
            raise ArgumentError(f"{name} must be a path, not {getattr(self, name)!r}.")


@dataclass(frozen=True, kw_only=True)
class Settings(CorpusSettings):
    """For a graph. The run is saved to the file `checkpoint`, and `resume` goes on from there."""

    params: float = 20
    objective: ObjectiveName | None = None
    pruning: PruningName | None = None
    preset: PresetName | None = None
    steps: int | None = None
    checkpoint: str | os.PathLike[str] | None = None
    resume: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_whole("steps", 0, 10**7)
        self._check_choice("objective", ObjectiveName)
        self._check_choice("pruning", PruningName)
        self._check_choice("preset", PresetName)
        self._check_path("checkpoint")
        if not _is_finite(self.params) or self.params < _MIN_PARAMS:
            raise ArgumentError(
                f"params must be at least {_MIN_PARAMS}, which a connected graph needs, "
                f"not {self.params!r}."
            )
        if self.preset == "paper" and self.objective == "distil":
            raise ArgumentError("The paper preset takes the objective distance or dot.")
        if self.resume and self.checkpoint is None:
            raise ArgumentError("resume needs the checkpoint to go on from.")
        if self.objective is None:
            object.__setattr__(self, "objective", "distance" if self.preset else "distil")


@dataclass(frozen=True, kw_only=True)
class VectorSettings(CorpusSettings):
    """For vectors. `link` is Poincaré GloVe's function of distance: cosh^2 d or d^2."""

    method: MethodName = "svd"
    dim: int = 100
    epochs: int | None = None
    link: LinkName | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_whole("dim", 1, 4096)
        self._check_whole("epochs", 1, 10_000)
        self._check_choice("method", MethodName)
        self._check_choice("link", LinkName)
        if self.link is not None and self.method != "poincare":
            raise ArgumentError("link is only for the method poincare.")


def _is_finite(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)
