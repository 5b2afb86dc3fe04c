"""The training loop that the two neural models share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from wordpath import Progress
from wordpath.errors import ArgumentError, TrainingError
from wordpath.internal.arrays import Array
from wordpath.internal.support import first_line

_GRADIENT_LIMIT = 5.0


@dataclass(frozen=True)
class Run:
    epochs: int
    seed: int
    threads: int
    progress: Progress | None
    device: str

    def __post_init__(self) -> None:
        try:
            torch.ones(1, device=self.device).cpu()
        except (RuntimeError, AssertionError, ImportError) as error:
            raise ArgumentError(
                f"torch cannot use the device {self.device!r}: {first_line(error)}."
            ) from error

    @contextmanager
    def settings(self) -> Iterator[None]:
        """torch's seed and threads are global, so they are put back afterwards."""
        threads = torch.get_num_threads()
        torch.set_num_threads(self.threads)
        try:
            # A default device slows every call a little.
            placed = nullcontext() if self.device == "cpu" else torch.device(self.device)
            with torch.random.fork_rng(devices=[]), placed:
                torch.manual_seed(self.seed)
                yield
        finally:
            torch.set_num_threads(threads)

    def fit(
        self,
        model: nn.Module,
        groups: Sequence[Array],
        size: int,
        loss_of: Callable[[Array], Tensor],
        rate: float,
    ) -> None:
        """Adam, at a rate that falls to 0 over the second half. Batches keep within a group."""
        random = np.random.default_rng(self.seed)
        steps = self.epochs * len(batches_of(groups, size))
        optimiser = torch.optim.Adam(model.parameters(), rate, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda s: min(1, 2 - 2 * s / steps))
        if self.progress:
            self.progress.start("Training the task's model", steps)
        for _ in range(self.epochs):
            batches = batches_of([random.permutation(group) for group in groups], size)
            for batch in random.permutation(len(batches)):
                optimiser.zero_grad()
                loss = loss_of(batches[batch])
                if not loss.isfinite():
                    raise TrainingError("The task's model diverged on these vectors.")
                torch.autograd.backward(loss)
                nn.utils.clip_grad_norm_(model.parameters(), _GRADIENT_LIMIT)
                optimiser.step()
                schedule.step()
                if self.progress:
                    self.progress.advance(loss=loss.item())
        model.eval()


def batches_of(groups: Sequence[Array], size: int) -> list[Array]:
    return [part for group in groups for part in np.array_split(group, -(-len(group) // size))]


def padded(rows: Sequence[Array], filler: int = 0) -> Tensor:
    table = np.full((len(rows), max(1, *map(len, rows))), filler)
    for line, row in zip(table, rows, strict=True):
        line[: len(row)] = row
    return torch.as_tensor(table)
