"""The one reader of lists of words, whether they were typed or saved as a table."""

import math
import re
from collections.abc import Sequence
from itertools import dropwhile
from pathlib import Path

from wordpath._formats.csv_table import (
    ONE_COLUMN,
    PROSE_SEPARATORS,
    Line,
    Row,
    Source,
    column_name,
    find_header,
    separator_of,
    split,
)
from wordpath._formats.decimals import number
from wordpath._formats.files import inner_suffix, numbered_lines
from wordpath._formats.table_files import TOTAL_NAMES, Table, is_comment, is_markup, open_table
from wordpath.errors import ArgumentError, CorpusError, VectorFileError

WORD_COLUMNS = [re.compile(r"(word|term|token|phrase|stopword|keyword|searchterm|lemma)s?")]
# These are common words too, so a typed list is not taken for a table because it starts with one.
NAME_COLUMNS = [*WORD_COLUMNS, *map(re.compile, ("label", "name", "key", "vocab"))]

_END_COMMENT = re.compile(r"(?<=\s)(#+ |#\w+ +[^\W\d]).*")
# Comments that might be entries: "#Stop words" beside "#tag", and Snowball's "me | object".
_OTHER_COMMENT = re.compile(r"^#[^\s,;|]+(, [^\s,;|]+)? +[^\W\d].*|(?<=\s)\|.*|^\|[\s\w].*")
_ENTRY = re.compile(r' *(?:"((?:[^"]|"")*)" *(?![^\t;,])|(\d+(?:,\d{3})+(?![^\t;,])|[^\t;,]+))')
_LINES_TO_BE_COUNTS = 5


def read_words(file: Path, count: int | None = None) -> list[str]:
    """A list's words and phrases, in order and as they were typed.

    `count` is how many rows of vectors there are, if the words name such rows. A file with a line
    for each is taken at its word, because a vocabulary may well hold "# a" or "a,b".
    """
    source = Source(file, CorpusError if count is None else VectorFileError)
    lines, is_table = [*numbered_lines(file, source.fault)], inner_suffix(file) in (".csv", ".tsv")
    if count is not None and len(words := _row_names(lines, source, count)) == count:
        return words
    return _entries(lines, source, is_table)


def read_terms(file: Path) -> list[str]:
    """The same, for a list that may not be empty."""
    if not (terms := [word for word in read_words(file) if word.strip(",; ")]):
        raise CorpusError(f"{file} holds no terms. Put a phrase on each line.")
    return terms


def words_in(text: str, option: str) -> list[str]:
    """The same, for a list that is an option's value."""
    return _entries([*enumerate(text.splitlines(), 1)], Source(option, ArgumentError), False)


def _entries(lines: list[Line], source: Source, is_table: bool) -> list[str]:
    lines = [*dropwhile(lambda line: not line[1].strip("# \t"), _without_comments(lines))]
    header = find_header(lines, [[NAME_COLUMNS if is_table else WORD_COLUMNS]], PROSE_SEPARATORS)
    if not header or header.separator != "|":
        cut = [(line, _OTHER_COMMENT.sub("", text)) for line, text in lines]
        changed = [line for line, _ in sorted({*lines} - {*cut})]
        source.note("lines with a comment that starts with # or |", changed)
        lines = [line for line in cut if line[1].strip()]
    if header and header.row.width == 1 and is_table:
        lines = [line for line in lines if line[0] > header.row.line]
    elif header and header.row.width > 1 and len(lines) > 1:
        return _word_column(_table(lines, source))
    elif is_table and lines and lines[0][1] == "0" and lines[1:2] and not lines[1][1].isdecimal():
        lines = lines[1:]  # pandas's name for a column that has none.
    elif _has_numbers(lines):
        return _word_column(_table(lines, source))
    if len(lines) >= _LINES_TO_BE_COUNTS and (words := _before_counts(lines, source)):
        return words
    return [entry for _, text in lines for entry in _split_entries(text)]


def _without_comments(lines: list[Line]) -> list[Line]:
    kept = (line for line in lines if not is_comment(line[1]) and not is_markup(line))
    return [(line, _without_end_comment(text)) for line, text in kept if text.strip()]


def _without_end_comment(text: str) -> str:
    cut = _END_COMMENT.sub("", text)
    return cut if re.search(r"\w", text) and not cut.count('"') % 2 else text


def _split_entries(text: str) -> list[str]:
    """A line of punctuation is not split, so that "," and ";)" can be listed."""
    if not re.search(r'\w|".*"', text) and not re.fullmatch(r"[\t;, ]{2,}", text.strip()):
        return [text.strip()]
    cells = (quoted.replace('""', '"') or bare for quoted, bare in _ENTRY.findall(text))
    return [" ".join(cell.split()) for cell in cells if cell.strip()]


def _row_names(lines: list[Line], source: Source, count: int) -> list[str]:
    if len(lines := [line for line in lines if line[1]]) != count:
        lines = [line for line in lines if line[1].strip(" \t")]
    header = find_header(lines, [[NAME_COLUMNS]], PROSE_SEPARATORS)
    has_tabs = all("\t" in text.strip() for _, text in lines)
    if len(lines) > 1 and (has_tabs or (header and header.row.width > 1) or _has_numbers(lines)):
        words = _word_column(_table(lines, source))
        return words[1:] if has_tabs and len(words) == len(lines) == count + 1 else words
    if len(lines) == count + 1 and (
        lines[0][1] == "0" or (header and header.row.line == lines[0][0])
    ):
        lines = lines[1:]
    if len(lines) == count and (words := _before_counts(lines, source)):
        return words
    words = [_without_end_comment(text).strip(" \t") or text for _, text in lines]
    if inner_suffix(Path(source.name)) == ".csv":
        return [split(word, ONE_COLUMN)[0] for word in words]
    return words


def _has_numbers(lines: Sequence[Line]) -> bool:
    """Whether the rows have ids or counts beside their words, below any title and header."""
    separator = separator_of(lines[:200], 2, "\t;,")
    rows = [Row(line, split(text, separator)) for line, text in lines]
    body = [*dropwhile(lambda row: row.width < 2, (row for row in rows if row.width))]
    if (
        len(body) < 2
        or len(body) < len(rows) / 2
        or len({row.width for row in body[1:-1] or body}) > 1
    ):
        return False
    columns = [[row.cell(at) for row in body[1:-1] or body[1:]] for at in range(body[1].width)]
    return len({all(number(cell) is not None for cell in cells) for cells in columns}) == 2


def _before_counts(lines: Sequence[Line], source: Source) -> list[str]:
    """GloVe's and gensim's vocabularies have a word and its count a line, the commonest first."""
    rows = [found for _, text in lines if (found := re.fullmatch(r"([^ ]+) (\d{1,18})", text))]
    words, counts = [row[1] for row in rows], [int(row[2]) for row in rows]
    if len({*words}) < max(len(lines), 2) or counts != sorted(counts, reverse=True):
        return []
    source.note("each line ends in a number, which is taken for the word's count")
    return words


def _table(lines: list[Line], source: Source) -> Table:
    return open_table(lines, source, [[NAME_COLUMNS]], 2, separators=PROSE_SEPARATORS)


def _word_column(table: Table) -> list[str]:
    """The column that the header names, or else the first that does not hold numbers."""
    text = [at for at in range(table.width) if not table.holds_numbers(at)]
    (column, *_), rows, width = table.columns or text or [0], list(table.rows), table.width
    name = repr(table.header.cell(column)) if table.header else column + 1
    table.source.note(f"it is a table, and only its column {name} is read")
    if rows and _is_total(rows[-1], rows[:-1]):
        table.source.note(f"line {rows.pop().line} is a total, and is left out")
    for row in rows:
        if row.width > width:
            raise table.source.error(
                row.line,
                f"there are more cells than columns. Put quotes around an entry that holds "
                f"{table.separator!r}",
            )
    table.source.note("rows without a word", [row.line for row in rows if not row.cell(column)])
    return [row.cell(column) for row in rows if row.cell(column)]


def _is_total(last: Row, rows: Sequence[Row]) -> bool:
    return any(column_name(cell) in TOTAL_NAMES for cell in last.cells) and any(
        math.isclose(total, sum(number(row.cell(at)) or 0 for row in rows), rel_tol=1e-3)
        for at, cell in enumerate(last.cells)
        if (total := number(cell))
    )
