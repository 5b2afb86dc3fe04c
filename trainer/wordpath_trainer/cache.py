"""The long stages' results, kept between runs under a digest of all that they depend on."""

import hashlib
import json
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from wordpath.compiled import Array
from wordpath.files import reason
from wordpath_trainer.archive import ARCHIVE_ERRORS, read_archive, write_archive
from wordpath_trainer.progress import Progress

# Raise it when a cached stage gives another result for the same inputs.
_RECIPES = 1
_MAX_BYTES = 4 * 10**9
_SUFFIX = ".wpcache"

Entry = tuple[Any, dict[str, Array]]


class Cache:
    """With no `folder` it keeps nothing. The entries used longest ago make room for new ones."""

    def __init__(self, folder: Path | None, progress: Progress) -> None:
        self.folder, self._progress = folder, progress

    def get(self, stage: str, inputs: Any, make: Callable[[], Entry]) -> Entry:
        """A JSON value and named arrays: from an earlier run, or else from `make`."""
        if self.folder is None:
            return make()
        digest = hashlib.sha256(json.dumps([_RECIPES, inputs]).encode()).hexdigest()
        path = self.folder / f"{stage}-{digest[:32]}{_SUFFIX}"
        with suppress(*ARCHIVE_ERRORS):
            entry = read_archive(path)
            with suppress(OSError):
                path.touch()
            self._progress.start(f"Reusing the {stage} of an earlier run", None)
            return entry
        header, arrays = make()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if _make_room(self.folder, sum(array.nbytes for array in arrays.values())):
                write_archive(path, header, arrays)
        except OSError as error:
            warnings.warn(
                f"Cannot keep the {stage} in {self.folder}: {reason(error)}.", stacklevel=1
            )
        return header, arrays


def _make_room(folder: Path, needed: int) -> bool:
    if needed > _MAX_BYTES:
        return False
    ours = [*folder.glob(f"*{_SUFFIX}"), *folder.glob(f".*{_SUFFIX}.partial")]
    for path in sorted(ours, key=lambda path: -path.stat().st_mtime):
        needed += path.stat().st_size
        if needed > _MAX_BYTES:
            path.unlink(missing_ok=True)
    return True
