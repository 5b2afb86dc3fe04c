"""The long stages' results, kept between runs under a digest of all that they depend on.

Not `joblib.Memory`: that unpickles whatever is in the folder, so a shared cache could run code, and
it checks no sums, so a damaged array would be trained on. It also keeps each call's arguments in
plain text, which here would be the user's words.
"""

import hashlib
import json
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from wordpath.internal.arrays import Array
from wordpath.internal.formats import reason
from wordpath_trainer import ranks
from wordpath_trainer._runtime.archive import ARCHIVE_ERRORS, read_archive, write_archive
from wordpath_trainer.settings import FilePath

# Raise it when a cached stage gives another result for the same inputs.
_RECIPES = 4
_MAX_BYTES = 4 * 10**9
_SUFFIX = ".wpcache"

# A JSON value and named arrays.
Entry = tuple[Any, dict[str, Array]]


class Cache:
    """With no `folder` it keeps nothing. The entries used longest ago make room for new ones."""

    def __init__(self, folder: FilePath | None) -> None:
        self.folder = None if folder is None else Path(folder)

    def read(self, stage: str, inputs: Any) -> Entry | None:
        if path := self._path(stage, inputs):
            with suppress(*ARCHIVE_ERRORS):
                entry = read_archive(path)
                with suppress(OSError):
                    path.touch()
                return entry
        return None

    def write(self, stage: str, inputs: Any, entry: Entry) -> None:
        if (path := self._path(stage, inputs)) and ranks.is_first_on_machine():
            _keep(path, stage, *entry)

    def _path(self, stage: str, inputs: Any) -> Path | None:
        digest = hashlib.sha256(json.dumps([_RECIPES, inputs]).encode()).hexdigest()
        return self.folder and self.folder / f"{stage}-{digest[:32]}{_SUFFIX}"


def _keep(path: Path, stage: str, header: Any, arrays: dict[str, Array]) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if _make_room(path.parent, sum(array.nbytes for array in arrays.values())):
            path.touch(0o600)  # It holds the user's text, and writing keeps these permissions.
            write_archive(path, header, arrays)
    except OSError as error:
        warnings.warn(f"Cannot keep the {stage} in {path.parent}: {reason(error)}.", stacklevel=1)


def _make_room(folder: Path, needed: int) -> bool:
    if needed > _MAX_BYTES:
        return False
    for path in sorted(folder.glob(f"*{_SUFFIX}"), key=lambda path: -path.stat().st_mtime):
        needed += path.stat().st_size
        if needed > _MAX_BYTES:
            path.unlink(missing_ok=True)
    return True
