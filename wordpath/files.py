"""Reading files that may be compressed, and writing files whole or not at all."""

import bz2
import gzip
import lzma
import os
import secrets
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from io import TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO

UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# What reading a missing, unreadable or badly compressed file raises.
READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error)


def unpacked(path: Path, raw: BinaryIO) -> Any:
    """The bytes of `raw`, which was opened from `path`, without their compression."""
    unpacker = UNPACKERS.get(path.suffix.lower())
    return unpacker(raw) if unpacker else raw


def packing(path: Path, raw: BinaryIO) -> Any:
    """A context in which bytes go to `raw` with the compression that `path` names."""
    packer = UNPACKERS.get(path.suffix.lower())
    return packer(raw, "wb") if packer else nullcontext(raw)


def inner_suffix(path: Path) -> str:
    """The ending that names the format: "V.BIN.gz" -> ".bin"."""
    return (Path(path.stem) if path.suffix.lower() in UNPACKERS else path).suffix.lower()


def numbered_lines(path: Path, fault: type[Exception]) -> Iterator[tuple[int, str]]:
    """The lines of a UTF-8 file, which may be compressed. A failure to read it is a `fault`."""
    try:
        with path.open("rb") as raw, TextIOWrapper(unpacked(path, raw), "utf-8-sig") as text:
            for number, line in enumerate(text, 1):
                if "\0" in line:
                    raise UnicodeError
                yield number, line.rstrip("\n")
    except UnicodeError as error:
        raise fault(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except READ_ERRORS as error:
        raise fault(f"Cannot read {path}: {reason(error)}.") from error


def reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


@contextmanager
def replacing(path: Path, partial: Path | None = None) -> Iterator[BinaryIO]:
    """Write beside `path`, then rename: whatever was there stays whole until this one is.

    A sole writer can name the `partial` file, so that a rerun clears what a killed run left.
    """
    partial = partial or path.with_name(f".{secrets.token_hex(8)}{path.suffix}.partial")
    try:
        partial.unlink(missing_ok=True)
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
