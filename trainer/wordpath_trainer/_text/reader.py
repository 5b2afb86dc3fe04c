"""Files, standard input and Python iterables as one stream of passages of a bounded size."""

import dataclasses
import io
import os
import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from wordpath import Progress, TextSummary
from wordpath.errors import CorpusError
from wordpath.internal.formats import READ_ERRORS, reason, unpacked
from wordpath_trainer._text.document import BLOCK, Document, Passage, UnreadError
from wordpath_trainer._text.formats import known
from wordpath_trainer._text.formats.fields import DEFAULT_FIELD, NoSuchFieldError
from wordpath_trainer._text.formats.web_pages import without_tags
from wordpath_trainer._text.places import Place, Placed, Transcript
from wordpath_trainer._text.sources import STANDARD_INPUT, File, files_in, named_files

STAGE = "Reading text"
_RECORDS_IN_MEMORY = 16
# What a process that parses a dump's articles takes.
_BYTES_PER_PROCESS = 125 * 10**6


@dataclasses.dataclass(frozen=True)
class Reader:
    """`summary` is told of the files and records, and of what is passed over. `transcript` keeps
    the passages."""

    field: str | None
    encoding: str | None
    lenient: bool
    memory: int
    threads: int
    progress: Progress
    summary: TextSummary = dataclasses.field(default_factory=TextSummary)
    transcript: Transcript | None = None

    def files(self, corpus: Any) -> list[File] | None:
        """The files that will be read, or None for an iterable. A format that is refused, or whose
        library is missing, is found here, before any long work."""
        files = named_files(corpus, self.summary.skipped)
        return None if files is None else [*self._identified(files)]

    def passages(self, items: Iterable[Any]) -> Iterator[Passage]:
        """Of files, paths, texts or token lists. In a text, a line break ends a word's context."""
        placed = self.placed(items)
        return (text for _, text in (self.transcript.kept(placed) if self.transcript else placed))

    def placed(self, items: Iterable[Any]) -> Iterator[Placed]:
        for number, item in enumerate(items, 1):
            if isinstance(item, File):
                yield from self._read(item)
            elif isinstance(item, os.PathLike):
                yield from self.placed(files_in(Path(item), self.summary.skipped))
            else:
                self.summary.records += 1
                passage = item if isinstance(item, str) else _token_list(item)
                yield from _in_blocks(passage, Place(f"text {number}", "record"))

    def _identified(self, files: list[File]) -> Iterator[File]:
        for file in files:
            if file.size is None:  # A pipe can be read only once.
                yield file
                continue
            with self._unless_unread(file), self._opened(file) as (document, _):
                yield file._replace(format=known.identify(file.path, document))

    def _read(self, file: File) -> Iterator[Placed]:
        with self._unless_unread(file):
            try:
                yield from self._read_field(file, self.field or DEFAULT_FIELD)
            except NoSuchFieldError as error:
                if self.field or file.size is None:
                    raise NoSuchFieldError(f"{error} Name one with --field.") from None
                records = self.summary.records
                yield from self._read_field(file, None)
                if self.summary.records == records:
                    advice = f"{error} Name one with --field"
                    raise UnreadError(file.name, "data with no prose", advice) from None
                note = "Each value of two words or more is read; --field picks one field."
                warnings.warn(f"{error} {note}", stacklevel=1)
            self.summary.files += 1

    def _read_field(self, file: File, field: str | None) -> Iterator[Placed]:
        with self._opened(file) as (document, raw):
            format = file.format or known.identify(file.path, document)
            document.field, reported = field, 0
            for placed in self._parsed(document, format, file):
                yield placed
                if file.size and (read := raw.tell()) > reported:
                    self.progress.advance(read - reported)
                    reported = read
            self.progress.advance(max((file.size or 0) - reported, 0))
            self.summary.skipped.update(document.skipped)

    def _parsed(self, document: Document, format: known.Format, file: File) -> Iterator[Placed]:
        name = file.cited_name
        if format.read is None:
            has_last_line = yield from _blocks(document.read, Place(name, "lines", file.name))
            self.summary.records += document.line_breaks + has_last_line
            return
        has_fields, prefix = (
            format in known.WITH_FIELDS,
            "" if format is known.DUMP else f"{name}, ",
        )
        for number, record in enumerate(format.read(document), 1):
            self.summary.records += 1
            if has_fields and isinstance(record, str):
                record = without_tags(record, document.skipped)
            source = prefix + (document.place or f"paragraph {number}")
            yield from _in_blocks(record, Place(source, "record" if has_fields else "prose"))

    @contextmanager
    def _opened(self, file: File) -> Iterator[tuple[Document, Any]]:
        is_piped, longest = file.path == STANDARD_INPUT, self.memory // _RECORDS_IN_MEMORY
        processes = max(min(self.threads, self.memory // _BYTES_PER_PROCESS), 1)
        how = self.field, self.encoding, self.lenient, longest, processes
        try:
            with nullcontext(sys.stdin.buffer) if is_piped else file.path.open("rb") as raw:
                data = unpacked(file.path, raw)
                head = data.read(known.HEAD)
                if file.size is None:
                    data = io.BufferedReader(_Rewound(head, data))
                else:
                    data.seek(0)
                yield Document(file.name, data, head, *how), raw
        except UnicodeError as error:
            raise CorpusError(f"{file.name} is not {self.encoding} text: {error}.") from error
        except READ_ERRORS as error:
            raise CorpusError(f"Cannot read {file.name}: {reason(error)}.") from error

    @contextmanager
    def _unless_unread(self, file: File) -> Iterator[None]:
        """Folders of documents hold pictures and spreadsheets too, which are only named."""
        try:
            yield
        except UnreadError as error:
            if not file.name_in_folder:
                raise
            self.summary.unread_files.setdefault(error.kind, []).append(file.name_in_folder)


class _Rewound(io.RawIOBase):
    """A pipe, with the `head` that was taken from it put back."""

    def __init__(self, head: bytes, rest: Any) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto(buffer)


def _token_list(item: object) -> list[str]:
    tokens: list[Any] = list(item) if isinstance(item, Iterable) else [item]
    for token in tokens:
        if not isinstance(token, str):
            raise CorpusError(f"A sentence must be a text or a list of strings, not {item!r:.60}.")
    return tokens


def _in_blocks(passage: Passage, place: Place) -> Iterable[Placed]:
    if not isinstance(passage, str):
        return [(place, passage)]
    if len(passage) > BLOCK:
        return _blocks(io.StringIO(passage).read, place)
    return [(place, passage + "\n")]


def _blocks(read: Callable[[int], str], place: Place) -> Generator[Placed, None, bool]:
    """Yield blocks that end between words, so that a line of any length is streamed. Return
    whether text follows the last line break."""
    rest, last = "", "\n"
    while more := read(BLOCK):
        block, last = rest + more, more[-1]
        cut = max(map(block.rfind, " \t\n")) + 1
        if not cut and len(block) > BLOCK:
            cut = max(map(block.rfind, ",;.|\u00a0\u3000\u3002\uff0c")) + 1 or len(block)
        yield place, block[:cut]
        rest = block[cut:]
    yield place, rest + "\n"
    return last != "\n"
