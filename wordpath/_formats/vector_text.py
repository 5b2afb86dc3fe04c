"""Vectors as text: word2vec's and GloVe's lines, and tables with or without a column of words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from statistics import mode
from typing import NamedTuple

import numpy as np

from wordpath._formats.csv_rows import Line, Row, Source, is_markup, peek, read_rows, split
from wordpath._formats.decimals import NUMBER, DecimalMarks, counts_up, is_numeric, with_point
from wordpath._formats.table import INDEX_NAMES, column_name, find_columns, usual
from wordpath._formats.word_lists import NAME_COLUMNS
from wordpath._numeric.compiled import Array
from wordpath._wording import some_of

ACCEPTED = (
    "Give word2vec text or binary, GloVe text, fastText .vec, a table, or a .npy with --words"
)
# What is not finite counts as a value, so that it is refused by its word.
VALUE = rf"(?:{NUMBER}|[-+]?(?:nan|inf|infinity))"

_SAMPLE_LINES = 100
_NOT_DIMENSIONS = (*INDEX_NAMES, "count", "freq", "frequency", "rank", "cluster", "label")
# A column that counts this many rows is no dimension. With fewer it may be chance.
_SURELY_AN_INDEX = 10
_is_value = re.compile(rf"\s*{VALUE}\s*", re.IGNORECASE).fullmatch
_is_whole = re.compile(r"\s*[-+]?\d+\s*").fullmatch
_ends_in_a_cell = re.compile(rf".*[^\d,;][,;]\W*{NUMBER},?").fullmatch
_SIZES = re.compile(r"\s*(\d{1,18})[ \t]+(\d{1,18})\s*")
# "web 2.0" is a phrase, but "cat 0.418" is a row with a number too many.
_ends_in_a_value = re.compile(r" -?\d\.\d{3,}(e-?\d+)?$").search


class Record(NamedTuple):
    place: str
    word: str
    values: Array


class _Layout(NamedTuple):
    width: int
    word: int  # The column of the words.
    values: Sequence[int]


class TextVectors:
    """A fault is a ValueError that names its line. `promised` is a first line's count of words."""

    def __init__(self, lines: Iterable[Line], source: Source) -> None:
        self._source, self._marks = source, DecimalMarks(source.error)
        self.promised: int | None = None
        self._dimensions, self._has_noted_phrase = 0, False
        filled = (line for line in lines if line[1].strip(" \t,;|") and not is_markup(line[1]))
        self._head, lines = peek(filled, _SAMPLE_LINES)
        self._separator = separator = max("\t;,| ", key=self._values_under)
        if separator == " ":  # These formats know no quotes, and a word may hold a no-break space.
            rows = (Row(n, [*filter(None, t.replace("\t", " ").split(" "))]) for n, t in lines)
        else:
            width = usual(len(split(text, separator)) for _, text in self._head)
            found = read_rows(lines, separator, width, source)
            rows = (Row(row.line, row.cells[: row.width]) for row in found)
        self._sample, self._rest = list(islice(rows, _SAMPLE_LINES)), rows

    def _values_under(self, separator: str) -> int:
        # Titles and headers are in the first half, and a row may have thousands of cells.
        texts = [text for _, text in self._head[len(self._head) // 2 :]]
        ends = (split(text, separator)[1:][-20:] for text in texts)
        return sum(1 for cells in ends for cell in cells if _is_value(cell))

    def records(self) -> Iterator[Record]:
        """Each row's word and numbers."""
        if not self._sample:
            return
        header, body = self._header_and_body(has_words=True)
        layout = self._layout(header, body)
        if body and not layout.values:
            raise ValueError(
                f"line {body[0].line} has no column that is read as a dimension. Name the "
                "dimensions 0, 1, 2"
            )
        for row in body:  # Now, because a limit may end the reading at any row.
            for cell in _picked(row.cells, layout.values) if len(row.cells) == layout.width else ():
                self._marks.see(row.line, cell.strip())
        self._marks.check()
        for row in chain(body, self._rest):
            if row.cells != header:
                yield self._record(row, layout)
        self._marks.check()

    def matrix(self) -> Iterator[Array]:
        """Each row's numbers, where the words are in another file."""
        if not self._sample:
            return
        header, body = self._header_and_body(has_words=False)
        width = usual(len(row.cells) for row in body)
        columns = self._dimensions_among(header, body) if len(header) == width else range(width)
        for line, cells in chain(body, self._rest):
            values = self._numbers(line, _picked(cells, columns)) if len(cells) == width else None
            if values is None or not columns:
                raise ValueError(
                    f"line {line} is not {len(columns) or 'a row of'} numbers. --words is for a "
                    "file that has no words of its own"
                )
            yield values
        self._marks.check()

    def _header_and_body(self, has_words: bool) -> tuple[list[str], list[Row]]:
        """What stands above the first number is a title or the names of columns."""
        rows = self._sample
        sizes = {n: found for n, text in self._head if (found := _SIZES.fullmatch(text))}
        is_data = [row.line in sizes or any(map(_is_value, row.cells[1:])) for row in rows]
        if not any(is_data):
            raise ValueError(f"line {rows[0].line} is not a word and its numbers. {ACCEPTED}")
        header, titles, body = [], rows[: is_data.index(True)], rows[is_data.index(True) :]
        if has_words and body[0].line in sizes:
            self.promised, self._dimensions = map(int, sizes[body.pop(0).line].groups())
        elif len(body) > 1 and _numbers_its_columns(body[0], body[1:], self._separator):
            self._source.note(f"line {body[0].line} is taken for the names of the columns")
            header = body.pop(0).cells
        elif wide := [r for r in titles if len(r.cells) == usual(len(b.cells) for b in body)]:
            names = next((row for row in wide if find_columns(row.cells, [NAME_COLUMNS])), wide[-1])
            header = names.cells
            titles.remove(names)
        self._source.note("lines taken for a title", [row.line for row in titles])
        return header, body

    def _layout(self, header: list[str], rows: list[Row]) -> _Layout:
        if self.promised is not None:
            return _Layout(self._dimensions + 1, 0, range(1, self._dimensions + 1))
        width = usual(len(row.cells) for row in rows)
        if len(header) == width:
            (word,) = find_columns(header, [NAME_COLUMNS]) or [self._unnamed_word_column(rows)]
            return _Layout(width, word, self._dimensions_among(header, rows, word))
        word = self._unnamed_word_column(rows)
        if self._separator == " ":
            sizes = [len([*takewhile(_is_value, row.cells[:word:-1])]) for row in rows]
            width = word + 1 + mode(filter(None, sizes)) if any(sizes) else width
        may_count = len(rows) >= _SURELY_AN_INDEX and not all(_is_whole(r.cells[-1]) for r in rows)
        if may_count and counts_up([row.cell(word + 1) for row in rows]):
            raise ValueError(f"column {word + 2} counts the rows. Name it id or x in a header")
        return _Layout(width, word, range(word + 1, width))

    def _dimensions_among(self, header: list[str], rows: list[Row], word: int = -1) -> list[int]:
        """Beside a series such as x, y or d0, d1, a column of whole numbers is a label."""
        names = {at: column_name(cell) for at, cell in enumerate(header) if at != word}
        stems = {at: re.sub(r"^\w$|\d+", "0", name) for at, name in names.items()}
        times = Counter(stems.values())
        series = {at for at, stem in stems.items() if times[stem] > 1}

        def is_dimension(at: int) -> bool:
            cells = [row.cell(at) for row in rows]
            if names[at] in _NOT_DIMENSIONS and (names[at] or at == 0):
                return False
            if series and at not in series and all(map(_is_whole, cells)):
                return False
            return any(map(_is_value, [header[at], *cells]))

        taken = [*filter(is_dimension, names)]
        left_out = [header[at].strip() for at in sorted({*names} - {*taken}) if names[at]]
        if taken and (left_out or not series.issuperset(taken)):
            note = f"columns read as dimensions: {some_of([header[at].strip() for at in taken])}"
            self._source.note(f"{note}. Not read: {some_of(left_out)}" if left_out else note)
        return taken

    def _unnamed_word_column(self, rows: list[Row]) -> int:
        firsts, seconds = ([row.cell(at) for row in rows] for at in (0, 1))
        if self._separator == " " and all(map(_ends_in_a_cell, firsts)):
            raise ValueError(f"line {rows[0].line} mixes separators. Give each number its own cell")
        if not all(map(_is_value, firsts)):
            return 0
        are_ids = all(map(_is_whole, firsts))
        if len(rows) > 1 and are_ids and not is_numeric(seconds):
            self._source.note("column 1 only numbers the rows, so the words are those of column 2")
            return 1
        if not are_ids or len(set(firsts)) < len(firsts):
            raise ValueError(
                f"line {rows[0].line} starts with a number, as all lines do, so there is no "
                "column of words. Give the words in a file of their own with --words"
            )
        if len(rows) > 1:
            self._source.note("its words are all numbers. If they are not words, give --words")
        return 0

    def _record(self, row: Row, layout: _Layout) -> Record:
        cells, extra = row.cells, len(row.cells) - layout.width
        if extra > 0 and self._separator == " ":  # A phrase.
            end = layout.word + extra + 1
            cells = [*cells[: layout.word], " ".join(cells[layout.word : end]), *cells[end:]]
            if _ends_in_a_value(cells[layout.word]):
                cells = []
            elif _is_value(row.cells[end - 1]) and not self._has_noted_phrase:
                self._has_noted_phrase = True
                self._source.note(
                    f"a number too many is taken for the end of a phrase, first in line "
                    f"{row.line}: {cells[layout.word]!r}"
                )
        if len(cells) == layout.width:
            values = self._numbers(row.line, _picked(cells, layout.values))
            if values is not None:
                return Record(f"line {row.line}", cells[layout.word].strip(" "), values)
        raise ValueError(f"line {row.line} is not a word and {len(layout.values)} numbers")

    def _numbers(self, line: int, cells: list[str]) -> Array | None:
        with np.errstate(over="ignore"):
            try:
                return np.array(cells, "<f4")
            except ValueError:
                if not all(map(_is_value, cells)):
                    return None
            for cell in cells:
                self._marks.see(line, cell.strip())
            return np.array([with_point(cell) for cell in cells], "<f4")


def _numbers_its_columns(row: Row, below: list[Row], separator: str) -> bool:
    """Whether a row is a header like pandas's "word,0,1,2", and not a word's own numbers."""
    numbers = [cell.strip() for cell in row.cells if _is_value(cell)]
    names = [cell for cell in row.cells if cell.strip() and not _is_value(cell)]
    are_fractions = not any(_is_whole(other.cells[-1]) for other in below)
    if numbers[:3] == ["0", "1", "2"] and (are_fractions or separator in ",;"):
        is_header = True
    elif names:
        is_header = bool(find_columns(names[:1], [[*NAME_COLUMNS, *_NOT_DIMENSIONS]]))
    else:
        is_header = are_fractions or not row.cell(0)
    return is_header and counts_up(numbers)


def _picked(cells: list[str], columns: Sequence[int]) -> list[str]:
    if isinstance(columns, range):
        return cells[columns.start : columns.stop]
    return [cells[at] for at in columns]
