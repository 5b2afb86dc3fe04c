"""A table's file: its comments and titles, and a header that is missing or has unknown names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from pathlib import Path
from statistics import multimode
from typing import NamedTuple

from wordpath._formats import csv_table
from wordpath._formats.csv_table import INDEX_NAMES, Layout, Line, Row, Source, column_name
from wordpath._formats.decimals import counts_up, is_numeric, number
from wordpath._formats.files import numbered_lines
from wordpath.errors import BenchmarkError

MAX_BYTES = 50_000_000
SAMPLE_LINES = 200
TOTAL_NAMES = ("total", "totals", "grandtotal", "sum")

# "#" and "#tag" may be words, so a comment needs the space.
is_comment = re.compile(r"\s*(#+ |###+$)").match
_MARKDOWN = re.compile(r"\s*(```\w*|\|? ?:?---+:? ?\|[-:| ]*)\s*")
_SEPARATOR_HINT = re.compile(r'"?sep=."?[,;]*')
# A number, or what a spreadsheet shows where one is missing or wrong.
_is_value = re.compile(
    r"(?i)n/?a|nan|null|none|-?inf(inity)?|[-?]|#.+|\W*\d.*|.*\d[.,]\d.*"
).fullmatch


class Table(NamedTuple):
    source: Source
    separator: str
    header: Row | None
    columns: list[int]  # Where the wanted columns are, if the header names them.
    sample: list[Row]  # The first of the rows.
    rows: Iterator[Row]

    @property
    def width(self) -> int:
        return self.header.width if self.header else usual(row.width for row in self.sample)

    def column(self, at: int) -> list[str]:
        return [row.cell(at) for row in self.sample]

    def holds_numbers(self, at: int) -> bool:
        return is_numeric([*filter(None, self.column(at))])


def is_markup(line: Line) -> bool:
    """Markdown's fences and rules, and the first line that tells Excel the separator."""
    at, text = line
    return bool(_MARKDOWN.fullmatch(text) or (at == 1 and _SEPARATOR_HINT.fullmatch(text)))


def usual(widths: Iterable[int]) -> int:
    return max(multimode(widths), default=0)


def read_lines(path: Path) -> list[Line]:
    """A test set's numbered lines, without those that are empty."""
    lines, size = [], 0
    for line, text in numbered_lines(path, BenchmarkError, MAX_BYTES):
        size += len(text) + 1
        if size > MAX_BYTES:
            limit = MAX_BYTES // 10**6
            raise BenchmarkError(f"{path} is over the limit of {limit} MB for a test set.")
        if text.strip().strip("#"):
            lines.append((line, text))
    return lines


def open_table(
    lines: Iterable[Line],
    source: Source,
    layouts: Sequence[Layout],
    least: int,
    *,
    separators: str = csv_table.SEPARATORS,
    prose: bool = False,
) -> Table:
    """Without a header that fits one of the layouts, the table has at `least` so many columns."""
    head, lines = csv_table.peek((line for line in lines if not is_markup(line)), SAMPLE_LINES)
    if header := csv_table.find_header(head, layouts, separators):
        rows = csv_table.rows_below(header, lines, source, prose=prose)
        sample = list(islice(rows, SAMPLE_LINES))
        rows = chain(sample, rows)
        return Table(source, header.separator, header.row, header.columns, sample, rows)
    separator = csv_table.separator_of(head, least, separators)
    widths = [len(csv_table.split(text, separator)) for _, text in head]
    width = usual(width for width in widths if width >= least) or least
    rows = csv_table.read_rows(lines, separator, width, source, prose=prose)
    sample = list(islice(rows, SAMPLE_LINES))
    above = _above_the_data(Table(source, separator, None, [], sample, rows), least)
    source.note("lines taken for a title or a header", [row.line for row in above])
    sample = sample[len(above) :]
    names = above[-1] if above and above[-1].width >= usual(row.width for row in sample) else None
    body = (row for row in chain(sample, rows) if not names or row.cells != names.cells)
    columns = csv_table.find_columns(names.cells, *layouts) if names else []
    return Table(source, separator, names, columns, sample, body)


def _above_the_data(table: Table, least: int) -> list[Row]:
    """The first rows, as long as they are too short or have names where the rest have numbers."""
    below = table._replace(sample=table.sample[1:])
    numeric = [at for at in range(max(below.width, least)) if below.holds_numbers(at)]
    usual_cells = usual(len(row.cells) for row in below.sample)

    has_ids = below.width > 2 and all(cell[-1:].isdecimal() for cell in below.column(0))

    def is_above(row: Row) -> bool:
        if numbers_its_columns(row):
            if not row.cell(0) or numeric[:2] != [0, 1]:
                return True
            # Over two columns of numbers, "0,1" is a pair like the others if they use 0 or 1.
            if table.separator == " " or {"0", "1"} & {*below.column(0), *below.column(1)}:
                if table.separator == ",":
                    table.source.note(
                        f"line {row.line} is read as data. If it is pandas's header, give the "
                        "columns names"
                    )
                return False
            return True
        if row.width < 2 or len(row.cells) < least:
            return True
        cells = [row.cell(at) for at in numeric]
        if any(map(_is_value, cells)) or any(number(cell) is not None for cell in row.cells):
            return False
        is_short = bool(numeric) and len(row.cells) < usual_cells
        return any(cells) or is_short or (has_ids and column_name(row.cell(0)) in INDEX_NAMES)

    above: list[Row] = []
    for row in takewhile(is_above, table.sample):
        above.append(row)
        if numbers_its_columns(row):
            break
    return above if len(above) < len(table.sample) else []


def numbers_its_columns(row: Row) -> bool:
    """Whether a row is like the header that pandas gives columns without names: 0, 1, 2."""
    names = [row.cell(at) for at in range(not row.cell(0), row.width)]
    return (names == ["0"] and row.width == 2) or (counts_up(names) and number(names[0]) == 0)
