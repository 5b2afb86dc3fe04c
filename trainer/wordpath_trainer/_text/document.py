"""One open file of a corpus, as the reader of its format sees it."""

import codecs
import dataclasses
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from io import BufferedReader, TextIOWrapper
from typing import Any, BinaryIO

from wordpath.errors import CorpusError

# A text, or one sentence's tokens.
Passage = str | list[str]

BLOCK = 2**16
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Bad bytes become a lone surrogate, which no sound text holds. "replace" could not be told from a
# U+FFFD in the text, and "surrogateescape" fails on UTF-16.
_BAD, _MARK_BAD = "\udfff", "wordpath.mark"
codecs.register_error(_MARK_BAD, lambda error: (_BAD, error.end))
# Without those that lay out text, colour a log or part fields.
_CONTROLS = bytes([*range(7), *range(14, 26), 127])
_FORMATS = "It reads text, HTML, PDF, .docx, SubRip, WebVTT, CSV, JSON and Parquet"
_LIGATURES = dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", "ff fi fl ffi ffl st st".split(), strict=True))
_TYPESETTING = str.maketrans(_LIGATURES | {"\xad": "", "\u2060": "", "\u2011": "-"})


class UnreadError(CorpusError):
    """Raised before any of a file's text is given, so that a folder can do without the file."""

    def __init__(self, name: str, kind: str, advice: str = _FORMATS) -> None:
        super().__init__(name, kind, advice)
        self.kind = kind

    def __str__(self) -> str:
        return "{} is {}, which wordpath does not read. {}.".format(*self.args)


@dataclasses.dataclass
class Document:
    """`data` is not compressed, and starts with `head`. At most `longest` characters are held at
    once. A reader counts in `skipped` what it leaves out, and may say in `place` where the record
    that it gives next stands."""

    name: str
    data: Any
    head: bytes
    field: str | None
    encoding: str | None
    lenient: bool
    longest: int
    processes: int
    skipped: Counter[str] = dataclasses.field(default_factory=Counter)
    line_breaks: int = 0
    place: str = ""

    def read(self, size: int) -> str:
        return self._checked(self._text.read(size))

    def lines(self) -> Iterator[str]:
        while line := self._checked(self._text.readline(self.longest + 1)):
            if len(line) > self.longest:
                number = self.line_breaks + (not line.endswith("\n"))
                raise self.too_long(f"Line {number} of {self.name}")
            yield line

    def whole(self) -> str:
        pieces: list[str] = []
        while piece := self.read(BLOCK):
            if len(pieces) * BLOCK + len(piece) > self.longest:
                raise self.too_long(self.name)
            pieces.append(piece)
        return "".join(pieces)

    @contextmanager
    def on_disk(self) -> Iterator[BinaryIO]:
        """For a format that is read out of order, which a pipe or compressed data cannot be."""
        if isinstance(self.data, BufferedReader) and self.data.seekable():
            yield self.data
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(self.data, copy)
            copy.seek(0)
            yield copy

    def too_long(self, what: str) -> CorpusError:
        return CorpusError(
            f"{what} is over {self.longest:,} characters. It is read whole, and may take a "
            "sixteenth of --memory. Raise that."
        )

    @cached_property
    def _text(self) -> TextIOWrapper:
        is_utf8 = codecs.lookup(self.encoding or "utf-8").name == "utf-8"
        if is_utf8 and self.head.startswith(UTF16_MARKS):  # `lenient` would learn single letters.
            raise CorpusError(
                f"{self.name} is not UTF-8 text. If it is UTF-16, give --encoding utf-16."
            )
        return TextIOWrapper(self.data, "utf-8-sig" if is_utf8 else self.encoding, _MARK_BAD)

    def _checked(self, text: str) -> str:
        # Zero bytes alone may be the hole that a crash left in a log.
        before, _, after = text.partition("\0")
        if after and is_binary(after.replace("\0", "")[:1024].encode(errors="replace")):
            line = self.line_breaks + before.count("\n") + 1
            raise CorpusError(f"{self.name} holds binary data at line {line}.")
        if _BAD in text:
            encoding = self.encoding or "UTF-8"
            if not self.lenient:
                line = self.line_breaks + text.count("\n", 0, text.index(_BAD)) + 1
                raise CorpusError(
                    f"{self.name} is not {encoding} text at line {line}. Give --encoding with its "
                    "encoding, such as cp1252, or --lenient to skip such bytes."
                )
            self.skipped[f"bytes that are not {encoding}"] += text.count(_BAD)
            text = text.replace(_BAD, "\ufffd")
        self.line_breaks += text.count("\n")
        return text


def is_binary(data: bytes) -> bool:
    """Compressed bytes are 8% control characters, and a binary format's first few are more so."""
    return any(
        len(part) - len(part.translate(None, _CONTROLS)) > 3 + len(part) // 50
        for part in (data[:64], data)
    )


def paragraphs(text: str) -> Iterator[str]:
    """The lines that hold anything, without the ligatures and soft hyphens of typeset text."""
    return filter(None, map(str.strip, text.translate(_TYPESETTING).split("\n")))
