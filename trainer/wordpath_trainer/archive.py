"""Named arrays and a JSON header in one `.npz` file, as checkpoints and the cache keep them."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from wordpath.compiled import Array
from wordpath.files import replacing

# What reading a missing or damaged archive raises. Zip checksums every array.
ARCHIVE_ERRORS = (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile)


def write_archive(
    path: Path, header: Any, arrays: Mapping[str, Any], partial: Path | None = None
) -> None:
    with replacing(path, partial) as file:
        np.savez(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)


def read_archive(path: Path) -> tuple[Any, dict[str, Array]]:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
        arrays = dict(archive)
    return json.loads(arrays.pop("header").tobytes()), arrays
