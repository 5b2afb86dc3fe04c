"""How training tells its caller where it is."""

from typing import Protocol


class Progress(Protocol):
    def start(self, stage: str, total: int | None) -> None:
        """A stage of `total` units of work begins, and the one before it is over."""

    def advance(self, units: int = 1, loss: float | None = None) -> None:
        """More of the current stage is done."""


class Silence:
    def start(self, stage: str, total: int | None) -> None:
        pass

    def advance(self, units: int = 1, loss: float | None = None) -> None:
        pass
