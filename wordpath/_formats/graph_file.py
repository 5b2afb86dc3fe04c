"""Reading and writing the `.wpg` file. See docs/formats.md."""

import os
from contextlib import suppress
from pathlib import Path

from wordpath._formats import early_formats, parts
from wordpath._formats.files import reason, replacing
from wordpath._formats.graph_parts import RequiredPartError, Stored, from_parts, to_parts
from wordpath.errors import GraphFileError


def encode(stored: Stored) -> bytes:
    return parts.join(to_parts(stored), stored.contents.checksum)


def decode(data: bytes, source: Path | str) -> Stored:
    """`source` names the bytes in a message."""
    try:
        header = parts.header_of(data)
        if header["version"] > parts.FORMAT_VERSION:
            raise GraphFileError(
                f"{source} has format version {header['version']}, and this wordpath reads up "
                f"to {parts.FORMAT_VERSION}. Upgrade wordpath."
            )
        is_early = header["version"] in early_formats.VERSIONS
        stored = early_formats.decode(data, header) if is_early else from_parts(parts.split(data))
        if stored.contents.checksum != header["checksum"]:
            raise ValueError("its checksum does not match")
    except RequiredPartError as error:
        raise GraphFileError(
            f"{source} needs {error}, which this wordpath cannot read. Upgrade wordpath."
        ) from error
    except parts.DAMAGE as error:
        raise GraphFileError(
            f"{source} is damaged or is not a wordpath graph file ({str(error).rstrip('.'):.200})."
        ) from error
    return stored


def read(path: Path) -> Stored:
    """The bytes are read at once, so nothing that later happens to the file reaches the graph."""
    try:
        if not path.is_file():
            raise GraphFileError(f"There is no graph file {path}.")
        # Another kind of file may be too large to read.
        if not _starts_as_graph(path):
            raise GraphFileError(f"{path} is damaged or is not a wordpath graph file.")
        data = path.read_bytes()
        stored = decode(data, path)
        if parts.header_of(data)["version"] in early_formats.VERSIONS:
            return early_formats.with_side_files(stored, path)
    except OSError as error:
        raise GraphFileError(f"Cannot read {error.filename or path}: {reason(error)}.") from error
    return stored


def write(stored: Stored, path: Path) -> None:
    data = encode(stored)
    check_writable(path)
    try:
        side_files = _side_files_replaced(path)
        with replacing(path, as_private_as=side_files) as file:
            file.write(data)
    except OSError as error:
        raise GraphFileError(f"Cannot write {path}: {reason(error)}.") from error
    for side_file in side_files:
        # One that stays does no harm, since format 3 never looks at it.
        with suppress(OSError):
            side_file.unlink()


def check_writable(path: Path) -> None:
    """Fail now, not after the work that was to be saved."""
    if path.exists() and not path.is_file():
        raise GraphFileError(f"Cannot write {path}: it is a folder or a device, not a file.")
    folder = (Path(os.path.realpath(path)) if path.is_symlink() else path).parent
    if not folder.is_dir():
        raise GraphFileError(f"Cannot write {path}: there is no folder {folder}.")
    if not os.access(folder, os.W_OK):
        raise GraphFileError(f"Cannot write {path}: the folder {folder} is read-only.")


def is_graph_file(path: Path) -> bool:
    """Whether it is named or starts as one. It may still be damaged."""
    return path.suffix.lower() == ".wpg" or (path.is_file() and _starts_as_graph(path))


def size_of_distances(path: Path) -> int:
    """The bytes of a file of format 3 without its optional parts, such as evidence and glosses."""
    data = path.read_bytes()
    optional = (part for part in parts.split(data).values() if not part.required)
    return len(data) - sum(len(part.data) for part in optional)


def _starts_as_graph(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(10)[6:] == b'\0\0{"'


def _side_files_replaced(path: Path) -> list[Path]:
    """Those that are provably of the graph that the file holds now."""
    if path.is_file() and (candidates := early_formats.side_files(path)):
        with suppress(GraphFileError, OSError):
            earlier = decode(path.read_bytes(), path).contents
            return [side for side in candidates if early_formats.belongs_to(side, earlier)]
    return []
