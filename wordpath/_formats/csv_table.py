"""Tables in text files. The header is the first row that names the wanted columns."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from wordpath._formats.decimals import counts_up, number

# In order of trust: the later ones also occur inside cells.
SEPARATORS = "\t;|, "
PROSE_SEPARATORS = "\t;|,"
# Stands for the separator of a table that has none: no text holds this control character.
ONE_COLUMN = "\x1f"
LINES_TO_HEADER = 20
# Of columns that number the rows, as `column_name` spells them.
INDEX_NAMES = ("", "#", "id", "idx", "index", "no", "no.", "nr", "row", "unnamed:0", "pairid")

_LINES_NAMED = 5
# csv has one limit for the whole process. `read_rows` bounds each row in its place.
csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))

Line = tuple[int, str]
# What a column may be called. A pattern must match all of what `column_name` gives.
Names = Sequence[str | re.Pattern[str]]
Layout = Sequence[Names]


class Row(NamedTuple):
    line: int
    cells: list[str]  # As they were written, with any spaces around them.

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        """Without the empty cells that a spreadsheet adds at the end."""
        return next((at for at in range(len(self.cells), 0, -1) if self.cell(at - 1)), 0)


class Header(NamedTuple):
    row: Row
    separator: str
    columns: list[int]  # Where the wanted columns are.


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


def peek(lines: Iterable[Line], count: int = LINES_TO_HEADER) -> tuple[list[Line], Iterator[Line]]:
    """The first lines of a stream, and the whole stream still."""
    rest = iter(lines)
    head = list(islice(rest, count))
    return head, chain(head, rest)


def column_name(cell: str) -> str:
    """What names are compared by: "Word 1", "word_1" and "WORD1" are all "word1"."""
    return re.sub(r'[\s_"\ufeff-]', "", cell[:1000]).casefold()


def find_columns(cells: Sequence[str], *layouts: Layout) -> list[int]:
    """Where the columns of the first layout that fits are, or []. Earlier names are preferred."""
    plain = [column_name(cell) for cell in cells]

    def places(names: Names) -> Iterator[int]:
        for name in names:
            if isinstance(name, str):
                wanted = column_name(name)
                yield from (at for at, cell in enumerate(cells) if cell == name)
                yield from (at for at, cell in enumerate(plain) if cell == wanted)
            else:
                yield from (at for at, cell in enumerate(plain) if name.fullmatch(cell))

    for layout in layouts:
        columns: list[int] = []
        for names in layout:
            columns += islice((at for at in places(names) if at not in columns), 1)
        if len(columns) == len(layout):
            return columns
    return []


def find_header(
    head: Sequence[Line], layouts: Sequence[Layout], separators: str = SEPARATORS
) -> Header | None:
    """The first line that, under some separator, names every column of one of the layouts.

    Only titles may stand above it: below another row of the table, a name is just a word.
    """
    lines = [(line, text[:100_000]) for line, text in head[:LINES_TO_HEADER] if text.strip()]
    for at, (line, text) in enumerate(lines):
        header = _as_header(line, text, layouts, separators)
        if not header or any(_is_row(above, text, header.separator) for _, above in lines[:at]):
            continue
        if header.row.width == 1 and at > 1 and lines[at - 1][0] == line - 1:
            continue  # In one column any row looks like a title, unless an empty row follows it.
        below = [each for each in lines[at + 1 :] if each[1].strip(SEPARATORS)][:2]
        # A title may hold the names too: "Reviews", or "From source to target".
        if header.row.width == 1 and len(below) == 2:
            wider = _as_header(*below[0], layouts, separators.strip(" "))
            if wider and all(_shape(text, wider.separator)[0] > 1 for _, text in below):
                return wider
        if header.separator != " " or all(len(text.split()) > 1 for _, text in below[:1]):
            return header
    return None


def _as_header(line: int, text: str, layouts: Sequence[Layout], separators: str) -> Header | None:
    for separator in [mark for mark in separators if mark in text] + [ONE_COLUMN]:
        row = Row(line, split(text, separator))
        if columns := find_columns(row.cells, *layouts):
            # "from,to,7" and "1,text" are data, but pandas names columns 0, 1, 2.
            numbers = [cell for cell in row.cells if number(cell) is not None]
            may_be_data = numbers if len(columns) > 1 else row.cells[0] in numbers
            if not may_be_data or counts_up(numbers):
                return Header(row, separator, columns)
    return None


def _is_row(above: str, line: str, separator: str) -> bool:
    """Whether the line `above` is no title, because it has as many cells as `line`."""
    if separator == " " and len(above.split()) == len(line.split()):
        return True
    shapes = [(_shape(above, mark), _shape(line, mark)) for mark in PROSE_SEPARATORS]
    opens_a_cell = above.count('"') % 2 and re.search(f'(^|[{PROSE_SEPARATORS}])"', above)
    return bool(opens_a_cell) or any(a[0] >= max(b[0], 2) or a == b > (1, 0) for a, b in shapes)


def _shape(text: str, separator: str) -> tuple[int, int]:
    """A line's filled cells, and apart from them those after a space, as in "Cats, dogs"."""
    bare = re.sub('"[^"]*"', "x", text).rstrip(f"{separator} ")
    bare = re.sub(f"[{separator}]+", separator, bare)
    spaced = bare.count(f"{separator} ")
    return bare.count(separator) + 1 - spaced, spaced


def separator_of(head: Sequence[Line], columns: int, separators: str = SEPARATORS) -> str:
    """For a table without a header: the first separator that gives most lines `columns` cells.

    One that gives them a number after two cells goes before that, as the space in "a b 0,5".
    """
    texts = [text for _, text in head if text.strip(SEPARATORS)]
    half = (len(texts) + 1) // 2

    def fit(separator: str) -> tuple[bool, int]:
        rows = [cells for text in texts if len(cells := split(text, separator)) >= columns]
        rated = sum(any(number(cell) is not None for cell in cells[2:]) for cells in rows)
        return rated >= half, min(len(rows), half)

    return max(separators, key=fit)


def split(text: str, separator: str) -> list[str]:
    """The cells of a line that stands alone. Quotes are text unless the line is well quoted."""
    if separator == " ":
        text = " ".join(text.split())
    return ('"' in text and _parse([text], separator)) or text.split(separator)


def rows_below(
    header: Header,
    lines: Iterable[Line],
    source: Source,
    *,
    prose: bool = False,
    longest: int = 50_000_000,
) -> Iterator[Row]:
    """The rows under a header, without its repetitions, as in files that were joined."""
    names, first = [*map(column_name, header.row.cells)], header.columns[0]
    body = (line for line in lines if line[0] > header.row.line)
    for row in read_rows(body, header.separator, len(names), source, prose=prose, longest=longest):
        if column_name(row.cell(first)) != names[first] or [*map(column_name, row.cells)] != names:
            yield row


def read_rows(
    lines: Iterable[Line],
    separator: str,
    width: int,
    source: Source,
    *,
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
