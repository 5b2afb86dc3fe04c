"""All that a run needs to go on from a step. See docs/formats.md."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from wordpath.errors import CheckpointError
from wordpath.internal.arrays import Array
from wordpath.internal.formats import reason
from wordpath_trainer import ranks
from wordpath_trainer._fit.edges import Edges
from wordpath_trainer._objectives.base import Objective
from wordpath_trainer._plan import FitPlan
from wordpath_trainer._runtime.archive import ARCHIVE_ERRORS, read_archive, write_archive
from wordpath_trainer.settings import DistilSettings

CHECKPOINT_VERSION = 1
# A run that diverged may go on at a lower rate. Coverage gives one graph on any number of threads.
_FREE_TO_CHANGE, _FREE_IN_COVERAGE = ("lr",), ("lr", "threads", "batches")


class Checkpoint:
    """Where the settings name no file, it saves nothing. To resume, it reads and checks the file at
    once, so that a wrong one is refused before the long stages. Only the leading rank has it."""

    def __init__(self, settings: DistilSettings, plan: FitPlan, corpus_digest: str) -> None:
        path = self.path = None if settings.checkpoint is None else Path(settings.checkpoint)
        self._run = {**asdict(plan), "corpus": corpus_digest}
        self._saved = ranks.from_leader(
            lambda: self._read(path) if path and settings.resume and path.exists() else None
        )

    def vertex_order(self, fresh: Array) -> Array:
        """The word at each vertex. The saved edges are numbered by the saved order."""
        if self._saved is None:
            self._order = ranks.from_leader(lambda: fresh)
        else:
            self._order = self._saved_like("order", fresh)
            self.require(np.array_equal(np.sort(self._order), np.arange(len(fresh))))
        return self._order

    def begin(self, edges: Edges, objective: Objective) -> list[float]:
        """Restore what was saved, or save the start. Return the losses of the steps so far."""
        if self._saved is None:
            self.save(edges, objective, [])
            return []
        size = len(self._saved_like("edge.keys", edges.columns["keys"], any_length=True))
        edges.columns = {
            name: self._saved_like(f"edge.{name}", np.empty((size, *like.shape[1:]), like.dtype))
            for name, like in edges.columns.items()
        }
        # The kernels check no bounds.
        keys = edges.columns["keys"]
        tails, heads = np.divmod(keys, edges.vertices)
        self.require(np.all((tails >= 0) & (tails < heads)) and np.all(np.diff(keys) > 0))
        for name, array in objective.state.items():
            array[:] = self._saved_like(f"objective.{name}", array)
        losses: list[float] = self._saved_like("losses", np.empty(0), any_length=True).tolist()
        return losses

    def save(self, edges: Edges, objective: Objective, losses: list[float]) -> None:
        if self.path is None or not ranks.is_leader():
            return
        arrays = {
            "order": self._order,
            "losses": np.array(losses),
            **{f"edge.{name}": array for name, array in edges.columns.items()},
            **{f"objective.{name}": array for name, array in objective.state.items()},
        }
        header = {"version": CHECKPOINT_VERSION, "run": self._run}
        try:
            write_archive(self.path, header, arrays)
        except OSError as error:
            raise CheckpointError(f"Cannot write {self.path}: {reason(error)}.") from error

    def _saved_like(self, name: str, like: Array, any_length: bool = False) -> Array:
        saved = np.array((self._saved or {}).get(name))
        self.require(
            (saved.dtype, saved.ndim) == (like.dtype, like.ndim)
            and (any_length or saved.shape == like.shape)
            and np.isfinite(saved).all()
        )
        return saved

    def require(self, is_sound: object) -> None:
        if not is_sound:
            raise self._damaged()

    def _damaged(self) -> CheckpointError:
        return CheckpointError(
            f"{self.path} is damaged or is not a wordpath checkpoint. Leave out --resume to start "
            "again."
        )

    def _read(self, path: Path) -> dict[str, Array]:
        try:
            header, arrays = read_archive(path)
            version, run = int(header["version"]), dict(header["run"])
        except ARCHIVE_ERRORS as error:
            raise self._damaged() from error
        if version > CHECKPOINT_VERSION:
            raise CheckpointError(f"{path} has the newer format {version}. Upgrade wordpath.")
        free = _FREE_IN_COVERAGE if self._run["pruning"] == "coverage" else _FREE_TO_CHANGE
        for name, value in self._run.items():
            if run.get(name) != value and name not in free:
                other = f"{name} {run.get(name)}, not {value}"
                raise CheckpointError(
                    f"{path} is from a run with "
                    f"{'another text, vocabulary or vectors' if name == 'corpus' else other}. "
                    "Repeat that run's options, or leave out --resume to start again."
                )
        return arrays
