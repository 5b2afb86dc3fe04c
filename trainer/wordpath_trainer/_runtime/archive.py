"""Named arrays and a JSON header in one `.npz` file, as checkpoints and the cache keep them."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from wordpath.internal.arrays import Array
from wordpath.internal.formats import replacing
from wordpath_trainer._runtime.spool import Spool, pieces

# What reading a missing or damaged archive raises. Zip checksums every array, and a changed flag
# asks for a password or an unknown compression, which are RuntimeErrors.
ARCHIVE_ERRORS = (OSError, EOFError, KeyError, TypeError, ValueError, RuntimeError, SyntaxError)
ARCHIVE_ERRORS += (zipfile.BadZipFile, zlib.error, TokenError)  # type: ignore[assignment]
_BYTES_AT_ONCE = 2**22


def write_archive(path: Path, header: Any, arrays: Mapping[str, Array]) -> None:
    """As `np.savez`, which would draw the whole of an array on disk into memory."""
    described = np.frombuffer(json.dumps(header).encode(), np.uint8)
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in {"header": described, **arrays}.items():
            array = np.ascontiguousarray(array)
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                npy.write_array_header_1_0(member, npy.header_data_from_array_1_0(array))
                for piece in pieces(array.ravel()):
                    member.write(piece.tobytes())


def read_archive(path: Path) -> tuple[Any, dict[str, Array]]:
    """Large arrays stay on disk."""
    arrays = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            with archive.open(name) as member:
                arrays[name.removesuffix(".npy")] = _read_array(member)
    return json.loads(arrays.pop("header").tobytes()), arrays


def _read_array(member: IO[bytes]) -> Array:
    """Nothing is allocated on the word of its header."""
    npy.read_magic(member)
    shape, is_by_columns, dtype = npy.read_array_header_1_0(member)
    values = Spool(dtype)
    while data := member.read(_BYTES_AT_ONCE):
        values.append(np.frombuffer(data, dtype))
    return values.array().reshape(shape, order="F" if is_by_columns else "C")
