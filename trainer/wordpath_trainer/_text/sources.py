"""The files that a corpus names, and those in its folders."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from wordpath.errors import CorpusError
from wordpath.internal.formats import UNPACKERS, inner_suffix
from wordpath_trainer._text.formats.known import BY_SUFFIX, Format

STANDARD_INPUT = Path("-")
_FILE_SUFFIXES = (".txt", *BY_SUFFIX, *UNPACKERS)
_OWN_SUFFIXES = (".checkpoint", ".contexts", ".glosses", ".partial", ".wpcache")
_HIDDEN_BY_WINDOWS = ("desktop.ini", "thumbs.db")


class File(NamedTuple):
    """A pipe has no `size`, and a file that the user named has no `name_in_folder`."""

    path: Path
    size: int | None
    name_in_folder: str = ""
    format: Format | None = None

    @property
    def name(self) -> str:
        return "standard input" if self.path == STANDARD_INPUT else str(self.path)

    @property
    def cited_name(self) -> str:
        """For a graph that others may read, so it tells nothing of the folders above."""
        is_outside = self.path.is_absolute() or ".." in self.path.parts
        return self.name_in_folder or (self.path.name if is_outside else self.name)


def named_files(corpus: Any, skipped: Counter[str]) -> list[File] | None:
    """None if the corpus is neither a path nor a list of paths."""
    if isinstance(corpus, str | os.PathLike):
        corpus = [Path(corpus)]
    if isinstance(corpus, list | tuple) and _are_paths(corpus):
        return [file for path in corpus for file in files_in(Path(path), skipped)]
    if not isinstance(corpus, Iterable):
        raise CorpusError(f"Cannot train on {type(corpus).__name__}: give paths or sentences.")
    return None


def files_in(path: Path, skipped: Counter[str]) -> list[File]:
    if path == STANDARD_INPUT:
        return [File(path, None)]
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on an overlong name
        raise CorpusError(f"There is no file or folder {str(path)[:200]!r}.")
    if path.name.startswith("~$"):  # The shell's *.docx finds these too.
        skipped["Office lock files"] += 1
        return []
    if not path.is_dir():
        return [File(path, path.stat().st_size if path.is_file() else None)]
    files = []
    for file in sorted(path.rglob("*")):
        parts = file.parts[len(path.parts) :]
        if not file.is_file():
            if file.is_symlink():
                skipped["links to folders or to nothing"] += 1
        elif kind := _passed_over(file, parts):
            skipped[kind] += 1
        else:
            files.append(File(file, file.stat().st_size, "/".join(parts)))
    if not files:
        raise CorpusError(f"The corpus is empty: the folder {path} holds no text files.")
    return files


def file_digests(corpus: Any, skipped: Counter[str]) -> list[str]:
    """All that the text of its files depends on. Empty unless each can be read twice."""
    return digests_of(named_files(corpus, skipped) or [])


def digests_of(files: list[File]) -> list[str]:
    if not all(file.size is not None and os.access(file.path, os.R_OK) for file in files):
        return []
    digests = []
    for path, _, name_in_folder, _ in files:
        with path.open("rb") as raw:
            digest = hashlib.file_digest(raw, "sha256").hexdigest()
        digests.append(f"{digest} {name_in_folder or inner_suffix(path) + path.suffix}")
    return digests


def _passed_over(file: Path, parts: Sequence[str]) -> str | None:
    if any(part.startswith(".") for part in parts) or file.name.lower() in _HIDDEN_BY_WINDOWS:
        return "hidden files"
    if ".wpg" in file.suffixes or file.suffix in _OWN_SUFFIXES:
        return "files that wordpath wrote"
    if file.name.startswith("~$"):
        return "Office lock files"
    # A browser saves page.html with a folder page_files.
    if len(parts) > 1 and parts[-2].endswith("_files"):
        page = str(file.parent).removesuffix("_files")
        if Path(f"{page}.html").exists() or Path(f"{page}.htm").exists():
            return "scripts, styles and pictures of saved web pages"
    return None


def _are_paths(items: Sequence[object]) -> bool:
    """Texts have spaces, so beside a path, a string without any is a misspelt path."""
    return any(map(_names_a_file, items)) and all(
        _names_a_file(item) or (isinstance(item, str) and len(item.split()) == 1) for item in items
    )


def _names_a_file(item: object) -> bool:
    if isinstance(item, str):
        return os.path.exists(item) or item.lower().endswith(_FILE_SUFFIXES)  # noqa: PTH110
    return isinstance(item, os.PathLike)
