"""Reading files that may be compressed, and writing files whole or not at all."""

import bz2
import errno
import gzip
import lzma
import os
import secrets
import stat
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO

if sys.platform != "win32":
    import fcntl

UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# What reading a missing, unreadable or badly compressed file raises.
READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error)
_ACCESS_LIST = "system.posix_acl_access"
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)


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


def numbered_lines(
    path: Path, fault: type[Exception], longest: int = 2**28
) -> Iterator[tuple[int, str]]:
    """The lines of a UTF-8 file, which may be compressed. A failure to read it is a `fault`."""
    try:
        with path.open("rb") as raw, TextIOWrapper(unpacked(path, raw), "utf-8-sig") as text:
            for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
                if len(line) > longest:
                    raise fault(
                        f"{path}, line {number}: it is over the limit of {longest:,} characters."
                    )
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
def replacing(path: Path, as_private_as: Sequence[Path] = ()) -> Iterator[BinaryIO]:
    """Write beside the file, then rename: whatever was there stays whole until this one is.

    A link is followed. An earlier file's permissions are kept, but let nobody read the new one
    who could not read the files `as_private_as`.
    """
    try:
        # This comes first, so that the system can refuse a link that it would not follow.
        earlier = path.stat()
    except FileNotFoundError:
        earlier = None
    if earlier and not stat.S_ISREG(earlier.st_mode):
        raise OSError(errno.EINVAL, "it is a folder or a device, not a file", str(path))
    target = path.resolve()
    with _claimed(target.parent, target.suffix, 0o600 if earlier else 0o666) as (partial, file):
        yield file
        file.flush()
        if earlier:
            _keep_permissions(file.fileno(), target, earlier, as_private_as)
        os.fsync(file.fileno())
        file.close()
        partial.replace(target)


def _keep_permissions(
    descriptor: int, path: Path, earlier: os.stat_result, as_private_as: Sequence[Path]
) -> None:
    """Whatever the system refuses leaves the new file more private than the earlier one."""
    if sys.platform == "win32":
        return
    for owner, group in ((-1, earlier.st_gid), (earlier.st_uid, -1)):
        with suppress(OSError):
            os.fchown(descriptor, owner, group)
    mode, group = earlier.st_mode & 0o777, os.fstat(descriptor).st_gid
    for other in (earlier, *map(Path.stat, as_private_as)):
        # To a file of another group, this one's group is among everyone else.
        for_group = other.st_mode & 0o070 if other.st_gid == group else (other.st_mode & 0o007) << 3
        mode &= 0o700 | for_group | other.st_mode & 0o007
    with suppress(OSError):
        if sys.platform == "linux":
            # A list that the folder handed down could let more people in.
            with suppress(OSError):
                os.removexattr(descriptor, _ACCESS_LIST)
            if _has_access_list(path):
                if mode == earlier.st_mode & 0o777 and group == earlier.st_gid:
                    os.setxattr(descriptor, _ACCESS_LIST, os.getxattr(path, _ACCESS_LIST))
                else:
                    mode &= 0o700
        os.fchmod(descriptor, mode)


def _has_access_list(path: Path) -> bool:
    try:
        return sys.platform == "linux" and _ACCESS_LIST in os.listxattr(path)
    except OSError:  # The file system has none.
        return False


@contextmanager
def scratch_path() -> Iterator[Path]:
    """A private temporary file, for a library that wants a name."""
    with _claimed(Path(tempfile.gettempdir()), ".wordpath", mode=0o600) as (path, _):
        yield path


@contextmanager
def _claimed(folder: Path, suffix: str, mode: int) -> Iterator[tuple[Path, BinaryIO]]:
    """A new file, locked while it is in use, so that one which a killed process left is known."""
    for other in folder.glob(f".{'[0-9a-f]' * 16}*.partial"):
        with suppress(OSError):
            _remove_unless_in_use(other)
    while True:
        path = folder / f".{secrets.token_hex(8)}{suffix[:20]}.partial"
        with ExitStack() as stack:
            descriptor = os.open(path, _NEW_FILE, mode)
            stack.callback(path.unlink, missing_ok=True)
            file = stack.enter_context(os.fdopen(descriptor, "wb"))
            if sys.platform != "win32":
                # Where a file system has no locks, nothing is taken for debris either.
                with suppress(OSError):
                    fcntl.flock(descriptor, fcntl.LOCK_EX)
                stack.callback(os.close, os.dup(descriptor))  # It keeps the lock until the rename.
            # Another writer may have taken it for debris just before it was locked.
            if path.exists():
                yield path, file
                return


def _remove_unless_in_use(path: Path) -> None:
    if sys.platform == "win32":
        path.unlink()  # Windows refuses while the file is open.
        return
    with path.open("r+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        path.unlink()
