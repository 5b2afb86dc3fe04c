"""Numbered lines become rows of cells, and a message names the file and the line."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

_LINES_NAMED = 5
# csv has one limit for the whole process. `read_rows` bounds each row in its place.
csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))

Line = tuple[int, str]

# "#" and "#tag" may be words, so a comment needs the space.
is_comment = re.compile(r"\s*(#+ |###+$)").match
# Markdown's fences and rules, and the line that tells Excel the separator.
_MARKDOWN = r"\s*(```\w*|\|? ?:?---+:? ?\|[-:| ]*)\s*"
is_markup = re.compile(rf'{_MARKDOWN}|sep=\W[,;]*|"sep=\W"[,;]+').fullmatch


class Row(NamedTuple):
    line: int
    cells: list[str]  # As they were written, with any spaces around them.

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        """Without the empty cells that a spreadsheet adds at the end."""
        return next((at for at in range(len(self.cells), 0, -1) if self.cell(at - 1)), 0)


class Source(NamedTuple):
    """What messages call a table, and the error that is raised for its faults."""

    name: str | Path
    fault: type[Exception]

    def error(self, line: int, reason: str) -> Exception:
        return self.fault(f"{self.name}, line {line}: {reason}.")

    def note(self, text: str, lines: Sequence[int] | None = None) -> None:
        """A note about `lines` counts them, as in "2 (lines 4, 9)". About none, it is not made."""
        if lines:
            named = ", ".join(map(str, lines[:_LINES_NAMED])) + ", …" * (len(lines) > _LINES_NAMED)
            text = f"{text}: {len(lines):,} ({'line' if len(lines) == 1 else 'lines'} {named})"
        if lines or lines is None:
            warnings.warn(f"{self.name}: {text}.", stacklevel=2)


def peek(lines: Iterable[Line], count: int) -> tuple[list[Line], Iterator[Line]]:
    """The first lines of a stream, and the whole stream still."""
    rest = iter(lines)
    head = list(islice(rest, count))
    return head, chain(head, rest)


def split(text: str, separator: str) -> list[str]:
    """The cells of a line that stands alone. Quotes are text unless the line is well quoted."""
    if separator == " ":
        text = " ".join(text.split())
    return ('"' in text and _parse([text], separator)) or text.split(separator)


def read_rows(
    lines: Iterable[Line],
    separator: str,
    width: int,
    source: Source,
    prose: bool = False,
    longest: int = 50_000_000,
) -> Iterator[Row]:
    """The rows that are not empty. One may take several lines, of `longest` characters in all.

    csv alone would let a stray quotation mark swallow the rows after it, and files with tabs are
    full of those. So a row should have `width` cells, and lines that each have so many are rows.
    The exception is `prose` between commas or semicolons, which often holds them too.
    """
    lines, again, stray = iter(lines), None, list[int]()
    is_strict = prose and separator in ",;"
    while first := again or next(lines, None):
        (line, text), again = first, None
        if '"' not in text or separator == " ":
            if text.replace(separator, "").strip():
                yield Row(line, split(text, separator))
            continue
        taken = [first]
        cells = _parse(_feed(taken, lines, longest), separator)
        filled = [part for _, part in taken if part.strip()]
        # An indented line of a text starts with a tab.
        whole = [part.count(separator) == width - 1 and part[0] != "\t" for part in filled]
        if len(taken) == 1 and cells:
            is_text = whole[0] and len(cells) != width and separator in "\t|"
            rows = [Row(line, text.split(separator) if is_text else cells)]
        elif cells and (is_strict or width == 1):
            rows = [Row(line, cells)]
        elif cells and not all(whole):
            if len(cells) != width or sum(whole[1:]) > max(len(whole) / 2, 1):
                raise source.error(
                    line,
                    f"a quote opens here and closes in line {taken[-1][0]}, and the lines between "
                    "are neither one row nor all whole rows. Remove the quote, or save it as CSV",
                )
            rows = [Row(line, cells)]
        elif is_strict and (text.count('"') % 2 or not whole[0]):
            raise source.error(
                line, f"a quote is not doubled, or not closed within {longest:,} characters"
            )
        else:
            stray += [line] if cells else []
            again = taken.pop() if len(taken) > 1 else None
            rows = [Row(at, split(part, separator)) for at, part in taken]
        yield from (row for row in rows if row.width)
    source.note("quotes read as text, because the lines between them are whole rows", stray)


def _feed(taken: list[Line], lines: Iterator[Line], longest: int) -> Iterator[str]:
    """The line in `taken`, and then as many more as csv asks for, which are added to it."""
    size = len(taken[0][1])
    yield taken[0][1]
    while size <= longest and (line := next(lines, None)):
        taken.append(line)
        size += len(line[1]) + 1
        yield line[1]


def _parse(texts: Iterable[str], separator: str) -> list[str] | None:
    """The first row, if it is well quoted."""
    # csv allows spaces before a quoted cell, but not after it.
    padding = re.compile(rf'(?<=[^"{separator} ])((?:"")*") +(?=[{separator}]|$)')
    lines = ((padding.sub(r"\1", text) if '" ' in text else text) + "\n" for text in texts)
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
