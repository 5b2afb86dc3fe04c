"""The wanted columns of a table: by their names, or without a header by their order."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from statistics import mean
from typing import NamedTuple

from wordpath._formats.csv_rows import Line, Row, Source, is_markup, peek
from wordpath._formats.decimals import DecimalMarks, counts_up, is_numeric, number
from wordpath._formats.table import (
    INDEX_NAMES,
    SAMPLE_LINES,
    Layout,
    Names,
    Table,
    column_name,
    find_columns,
    usual,
)

# Enough to reach the ratings of a set in which few rows have one.
_SAMPLE_ROWS = 10_000
_PAIR_NAMES: list[Layout] = [
    (["word1", "worda", "firstword"], ["word2", "wordb", "secondword"]),
    *(([f"{stem}a"], [f"{stem}b"]) for stem in ("term", "node", "vertex", "entity", "item")),
    (["source", "src"], ["target", "dst", "dest", "destination"]),
]
_NUMBERED_NAME = re.compile(r"\b([^\W\d_]+)[ _-]?\d+\b")
# These are words too, so they name columns only beside the name of a column of numbers.
_PLAIN_NAMES = (["a", "u", "left", "first"], ["b", "v", "right", "second"])
# A part of speech, or an id such as "p17".
_is_label = re.compile(r"(?i)[nvajrs]|nouns?|verbs?|adj(ectives?)?|adv(erbs?)?|\D*\d+").fullmatch
# A mistyped number, or what a spreadsheet shows where one is missing or wrong.
_is_value = re.compile(r"(?i)n/?a|nan|null|none|-?inf|[-?]|#.+|\W*\d.*|.*\d[.,]\d.*").fullmatch


class Columns(NamedTuple):
    """What is wanted of a table: some columns of text, and then perhaps one of numbers."""

    names: Sequence[str]  # Those that messages advise.
    layouts: Sequence[Layout] = ()  # What the columns of text may be called.
    numbers: Names = ()  # What the column of numbers may be called.
    prose: bool = False  # The texts are sentences.
    others: bool = False  # There may be other columns, even without a header.
    optional: bool = False  # The numbers may be absent, and a row may be its first cell alone.

    @property
    def texts(self) -> int:
        return len(self.names) - bool(self.numbers)

    @property
    def least(self) -> int:
        return len(self.names) - self.optional

    def read(self, source: Source, lines: Iterable[Line]) -> Iterator[tuple[int, list[str]]]:
        """Each row's line and wanted cells. The number is as `float` reads it, or is empty."""
        return _cells(_open(source, lines, self), self)


class _Sample(list[Row]):
    """The first rows, which show what each column holds."""

    def column(self, at: int) -> list[str]:
        return [*islice(filter(None, (row.cell(at) for row in self)), SAMPLE_LINES)]

    def numeric(self, among: Iterable[int]) -> list[int]:
        return [at for at in among if is_numeric(self.column(at))]


def _cells(table: Table, wanted: Columns) -> Iterator[Row]:
    source, rows = table.source, table.rows(prose=wanted.prose)
    if not (sample := _Sample(islice(rows, _SAMPLE_ROWS))):
        return
    first_line = next((row.line for row in sample if row.width > 1), sample[0].line)
    if table.columns:
        width, columns = table.width, _by_name(table, sample, wanted)
    else:
        cells = usual(len(row.cells) for row in sample if len(row.cells) >= wanted.least)
        width = max([wanted.least, *(row.width for row in sample if len(row.cells) == cells)])
        columns = _by_order(table, sample, width, wanted)
    name_them = f"Name the columns {', '.join(wanted.names)} in a header"
    quote_it = f"Put quotes around a cell that holds {table.separator!r}, and # before a title"
    if not wanted.least <= len(columns) <= len(wanted.names):
        fault = f"it is not clear what each column is. {name_them}. {quote_it}"
        raise source.error(table.first.line if table.columns else first_line, fault)
    has_numbers, marks = len(columns) > wanted.texts, DecimalMarks(source.error)
    # HyperLex and RW end a row with each rater's number, and STS-B with the names of sources.
    is_ragged = table.separator == "\t" or columns[-1] == max(columns) < width - 1
    for row in chain(sample, rows):
        found = [row.cell(at) for at in columns]
        if row.width > width and not (is_ragged and has_numbers and wanted.others):
            raise source.error(row.line, f"there are more cells than columns. {quote_it}")
        # Between spaces, a row that lacks a number may lack any of its cells.
        needed = found if table.separator == " " else found[: wanted.texts]
        if "" in needed and not (wanted.optional and found[0] and not any(found[1:])):
            raise source.error(row.line, f"its {wanted.names[needed.index('')]} is missing")
        if has_numbers and found[-1]:
            if (value := number(found[-1])) is None:
                fault = f"the {wanted.names[-1]} {found[-1][:40]!r} is not a number"
                raise source.error(row.line, fault if table.columns else f"{fault}. {name_them}")
            marks.see(row.line, found[-1])
            found[-1] = repr(value)
        yield Row(row.line, found)
    marks.check()


def _open(source: Source, lines: Iterable[Line], wanted: Columns) -> Table:
    head, lines = peek((line for line in lines if not is_markup(line[1])), SAMPLE_LINES)
    layouts: list[Layout] = [*wanted.layouts, (*_PLAIN_NAMES, wanted.numbers)]
    if wanted.texts == 2 and not wanted.prose:
        # "gene1,gene2" is a header too, unless other rows have words like those.
        texts = dict.fromkeys(text[:1000].casefold() for _, text in head)
        stems = [stem for text in texts for stem in dict.fromkeys(_NUMBERED_NAME.findall(text))]
        for stem in dict.fromkeys(stems[:20]):
            numbered = [[f"{stem}1"], [f"{stem}2"]]
            layouts.append(numbered if stems.count(stem) == 1 else [*numbered, wanted.numbers])
        layouts = [*_PAIR_NAMES, *layouts]
    return Table(source, lines, layouts, least=wanted.least, spaces=not wanted.prose)


def _by_name(table: Table, sample: _Sample, wanted: Columns) -> list[int]:
    """Numbers that are needed may have any name, if no other column has numbers."""
    header, texts = table.first, table.columns[: wanted.texts]
    left = [at for at in range(table.width) if column_name(header.cell(at)) not in INDEX_NAMES]
    left = [at for at in left if at not in texts and wanted.numbers]
    numeric = sample.numeric(left)
    for among in (numeric, left):
        if named := find_columns([*map(header.cell, among)], [wanted.numbers]):
            return [*texts, among[named[0]]]
    if numeric and wanted.optional:
        table.source.note(f"no column is named {wanted.names[-1]}, so no numbers are read")
        return texts
    return [*texts, *numeric]


def _by_order(table: Table, sample: _Sample, width: int, wanted: Columns) -> list[int]:
    """The columns, or none if they are in doubt. What is no data is taken off the sample."""
    titles = [*takewhile(lambda row: row.width < 2, sample)]
    if len(titles) < len(sample):
        table.source.note("lines taken for a title", [row.line for row in titles])
        del sample[: len(titles)]
    first, below, every = sample[0], _Sample(sample[1:]), [*range(width)]
    numeric, names = below.numeric(every), [at for at in every if at or first.cell(0)]
    if below and first.cell(names[0]) == "0" and counts_up([*map(first.cell, names)]):
        if names[0] or numeric[:2] != [0, 1]:  # pandas numbers columns that have no names.
            del sample[0]
            return names
        # Between numbered nodes it may as well be an edge, as in many files with tabs or spaces.
        is_used = not {"0", "1"}.isdisjoint([*below.column(0), *below.column(1)])
        if table.separator != " " and not (table.separator == "\t" and is_used):
            return []
    is_header = any(map(first.cell, numeric)) or (
        width > wanted.texts == wanted.least and column_name(first.cell(0)) in INDEX_NAMES
    )
    if is_header and all(number(cell) is None for cell in first.cells):
        del sample[0]
        return _under_other_names(first, table, sample, wanted)
    if wanted.others and width > wanted.texts:
        return _among_others(table, sample, width, wanted)
    if width > len(wanted.names) and counts_up(sample.column(0)):
        return every[1:]
    # Beside words, ids or fractions show that a column of words is missing.
    is_odd = any(counts_up(cells) or "." in "".join(cells) for cells in map(sample.column, numeric))
    return [] if is_odd and len(numeric) < width == wanted.texts and not wanted.prose else every


def _under_other_names(header: Row, table: Table, sample: _Sample, wanted: Columns) -> list[int]:
    """Text above numbers is a header. The columns go in order, if just the wanted ones are left."""
    left = [at for at in range(header.width) if column_name(header.cell(at)) not in INDEX_NAMES]
    numeric = sample.numeric(left)
    if not sample or any(_is_value(header.cell(at)) for at in numeric):
        return []
    named = [numeric[at] for at in find_columns([*map(header.cell, numeric)], [wanted.numbers])]
    texts = [at for at in left if at not in numeric] if wanted.others else left
    if len(texts) > wanted.texts and wanted.others:
        texts = [at for at in texts if not all(map(_is_label, sample.column(at)))]
    elif wanted.numbers:
        texts = [at for at in texts if at not in named] if named else texts[: wanted.texts]
    numbers = named or [at for at in (numeric if wanted.others else left) if at not in texts]
    if len(texts) != wanted.texts:
        return []
    table.source.note(f"line {header.line} is taken for a header, and the columns go in order")
    return [*texts, *numbers] if wanted.numbers else texts


def _among_others(table: Table, sample: _Sample, width: int, wanted: Columns) -> list[int]:
    """The two columns of sentences or the first two of words, and the rating."""
    numbers = sample.numeric(range(width))
    texts = [at for at in range(width) if at not in numbers and sample.column(at)]
    whole = [at for at in numbers if all(map(str.isdecimal, sample.column(at)))]
    fractions = [at for at in numbers if at not in whole]
    if len(texts) < 2:
        return []
    if wanted.prose:
        lengths = {at: mean(map(len, sample.column(at))) for at in texts}
        texts = [at for at in texts if 2 * lengths[at] > sorted(lengths.values())[-2]]
        ratings = fractions or [at for at in numbers if at or not counts_up(sample.column(0))]
        return [*texts, *ratings] if len(texts) == 2 else []
    words = [at for at in texts if not all(map(_is_label, sample.column(at)))]
    first, second, *more = words if len(words) >= 2 else texts
    if second + 1 in more:
        if table.separator == " ":  # It may be a phrase without its quotes.
            return []
        table.source.note(f"the words are taken from columns {first + 1} and {second + 1}")
    after = [at for at in numbers if at > second]
    may_be_halves = table.separator == "," and len(after) == 2 and {*after} <= {*whole}
    ratings = after if may_be_halves else after[:1] or fractions
    return [first, second, *ratings] if wanted.numbers else [first, second]
