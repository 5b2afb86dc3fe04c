"""Files, folders and Python iterables as one stream of passages."""

import hashlib
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

from wordpath.errors import CorpusError
from wordpath.files import READ_ERRORS, UNPACKERS, reason, unpacked
from wordpath.tokens import TokenRule
from wordpath_trainer.progress import Progress, Silence

# A text, in which a line break ends a word's context, or one sentence's tokens.
Passage = str | list[str]

_BLOCK = 1 << 20
_FILE_SUFFIXES = (".txt", *UNPACKERS)
_STAGE = "Reading text"


def passages(corpus: Any, progress: Progress) -> Iterator[Passage]:
    """Stream a path, several paths, or an iterable of texts or token lists, once."""
    if files := _named_files(corpus):
        progress.start(_STAGE, sum(file.stat().st_size for file in files))
        for file in files:
            yield from _read(file, progress)
        return
    if not isinstance(corpus, Iterable):
        raise CorpusError(f"Cannot train on {type(corpus).__name__}: give paths or sentences.")
    progress.start(_STAGE, None)
    for item in corpus:
        if isinstance(item, os.PathLike):
            for file in _files_in(Path(item)):
                yield from _read(file, progress)
        elif isinstance(item, str):
            yield item + "\n"
        else:
            yield _token_list(item)


def file_digests(corpus: Any) -> list[str]:
    """What the corpus's files hold. Empty unless all of it is files that can be read twice."""
    files, digests = _named_files(corpus), []
    if all(file.is_file() and os.access(file, os.R_OK) for file in files):
        for file in files:
            with file.open("rb") as raw:
                digests.append(hashlib.file_digest(raw, "sha256").hexdigest() + file.suffix)
    return digests


def read_word_list(file: Path, pretokenized: bool) -> list[str]:
    """The words in a file, split as a corpus is: lines, commas or spaces may part them."""
    return TokenRule(cased=True, pretokenized=pretokenized).split("".join(_read(file, Silence())))


def _named_files(corpus: Any) -> list[Path]:
    if isinstance(corpus, str | os.PathLike):
        corpus = [Path(corpus)]
    if isinstance(corpus, list | tuple) and _are_paths(corpus):
        return [file for path in corpus for file in _files_in(Path(path))]
    return []


def _are_paths(items: Sequence[object]) -> bool:
    """Texts have spaces, so beside a path, a string without any is a misspelt path."""
    return any(map(_names_a_file, items)) and all(
        _names_a_file(item) or (isinstance(item, str) and len(item.split()) == 1) for item in items
    )


def _names_a_file(item: object) -> bool:
    if isinstance(item, str):
        return os.path.exists(item) or item.lower().endswith(_FILE_SUFFIXES)  # noqa: PTH110
    return isinstance(item, os.PathLike)


def _token_list(item: object) -> list[str]:
    tokens: list[Any] = list(item) if isinstance(item, Iterable) else [item]
    for token in tokens:
        if not isinstance(token, str):
            raise CorpusError(f"A sentence must be a text or a list of strings, not {item!r:.60}.")
    return tokens


def _files_in(path: Path) -> list[Path]:
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on an overlong name
        raise CorpusError(f"There is no file or folder {str(path)[:200]!r}.")
    if not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and ".wpg" not in file.suffixes
        and file.suffix not in (".checkpoint", ".contexts", ".partial", ".wpcache")
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )
    if not files:
        raise CorpusError(f"The corpus is empty: the folder {path} holds no text files.")
    return files


def _read(file: Path, progress: Progress) -> Iterator[str]:
    try:
        with (
            file.open("rb") as raw,
            io.TextIOWrapper(unpacked(file, raw), encoding="utf-8-sig") as text,
        ):
            reported = 0
            for block in _blocks(text):
                yield block
                if raw.seekable():
                    progress.advance(raw.tell() - reported)
                    reported = raw.tell()
    except UnicodeDecodeError as error:
        raise CorpusError(
            f"{file} is not UTF-8 text. Save it as UTF-8, plain or as .gz, .bz2 or .xz."
        ) from error
    except READ_ERRORS as error:
        raise CorpusError(f"Cannot read {file}: {reason(error)}.") from error


def _blocks(text: TextIO) -> Iterator[str]:
    """Yield blocks that end between words, so that a line of any length is streamed."""
    rest = ""
    while block := text.read(_BLOCK):
        cut = max(map(block.rfind, " \t\n")) + 1 or len(block)
        yield rest + block[:cut]
        rest = block[cut:]
    yield rest + "\n"
