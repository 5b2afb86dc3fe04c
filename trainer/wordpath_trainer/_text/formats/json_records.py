"""JSON Lines, JSON arrays and nested documents. A value that is too large is read member by member.

`json` does the parsing. ijson would stream by itself, but refuses what real exports hold: the NaN
that Python writes, and half an emoji where a text was cut.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from wordpath.errors import CorpusError
from wordpath_trainer._text.document import BLOCK, Document, Passage
from wordpath_trainer._text.formats.fields import Field, NotTextError, below

_decode = json.JSONDecoder(strict=False).raw_decode
# Files that were joined have a byte order mark between them.
_next_mark = re.compile(r"[^\s\ufeff]").search
# A number, a constant or an escape that is cut off fails this near to the end.
_LONGEST_ATOM = 32
_TOO_LARGE = object()
_KEYS_KEPT = 20


def texts(document: Document) -> Iterator[Passage]:
    cursor, field = _Cursor(document), Field(document)

    def in_each_value() -> Iterator[Passage]:
        for number, mark in enumerate(iter(cursor.peek, ""), 1):
            record, is_list = f"record {number}", mark == "[" and number == 1
            for at, text in enumerate(_texts(cursor, field, document.field), 1):
                document.place = f"text {at}" if is_list else record + f", text {at}" * (at > 1)
                yield text

    try:
        yield from field.checked(in_each_value())
    except NotTextError as error:
        raise CorpusError(f"{cursor.where()}: {error}") from None
    except RecursionError:
        raise CorpusError(f"{cursor.where()} is nested too deeply.") from None


def _texts(cursor: "_Cursor", field: Field, rest: str | None) -> Iterator[Passage]:
    """The texts of the value at the cursor. A list of tokens is kept whole if memory allows."""
    mark = cursor.peek()
    value = cursor.value(is_needed_whole=rest == "" or mark not in "[{")
    if value is not _TOO_LARGE:
        yield from field.texts(value, rest)
    elif mark == "[":
        for _ in cursor.members("]"):
            yield from _texts(cursor, field, rest)
    elif mark == "{" and rest != "":
        yield from _texts_of_object(cursor, field, rest)
    else:
        raise cursor.document.too_long(cursor.where())


def _texts_of_object(cursor: "_Cursor", field: Field, rest: str | None) -> Iterator[Passage]:
    keys, is_found = dict[str, None](), False
    for _ in cursor.members("}"):
        if not isinstance(key := cursor.value(is_needed_whole=False), str):
            raise cursor.invalid("a name in quotes is expected")
        cursor.take(":")
        left = rest and below(key, rest)
        for text in _texts(cursor, field, left):
            if left is not None or rest is None:
                yield text
        is_found = is_found or left is not None
        if len(keys) < _KEYS_KEPT:
            keys[key] = None
    if rest and not is_found:
        field.miss(keys, rest)


class _Cursor:
    """A place in the file, with the text from there to as far as has been read."""

    def __init__(self, document: Document) -> None:
        self.document, self._text, self._at = document, "", 0

    def peek(self) -> str:
        """Go on to the next character that is not a space. It is "" at the end of the file."""
        while not (mark := _next_mark(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = mark.start()
        return mark[0]

    def take(self, marks: str) -> str:
        if not (mark := self.peek()) or mark not in marks:
            raise self.invalid(f"{' or '.join(map(repr, marks))} is expected")
        self._at += 1
        return mark

    def members(self, closing: str) -> Iterator[None]:
        """Stop before each member of the list or object that opens here."""
        self.take("[{")
        if self.peek() != closing:
            yield
            while self.peek() != closing:
                self.take("," + closing)
                yield
        self.take(closing)

    def value(self, is_needed_whole: bool) -> Any:
        """Read one value, or stay before it and return _TOO_LARGE."""
        self.peek()
        longest = self.document.longest if is_needed_whole else min(self.document.longest, BLOCK)
        while True:
            try:
                value, end = _decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = "Unterminated" in error.msg or len(self._text) - error.pos < _LONGEST_ATOM
                if is_cut and len(self._text) - self._at > longest:
                    return _TOO_LARGE
                if not (is_cut and self._read_more()):
                    cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
                    raise self.invalid(f"{cause} in line {self._line(error.pos)}") from None
            except ValueError:
                raise self.invalid("a number is too long") from None
            else:
                if len(self._text) - end >= _LONGEST_ATOM or not self._read_more():
                    self._at = end
                    return value

    def where(self) -> str:
        return f"Line {self._line(self._at)} of {self.document.name}"

    def invalid(self, cause: str) -> CorpusError:
        return CorpusError(f"{self.where()} is not valid JSON: {cause}.")

    def _line(self, at: int) -> int:
        return self.document.line_breaks - self._text.count("\n", at) + 1

    def _read_more(self) -> bool:
        """What is held doubles, so that a long value is not parsed many times."""
        held = len(self._text) - self._at
        more = self.document.read(min(max(held, BLOCK), max(self.document.longest - held, 0) + 64))
        if more:
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
