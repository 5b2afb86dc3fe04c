"""The one reader of lists of words, whether they were typed or saved as a table."""

import math
import re
from collections.abc import Sequence
from itertools import dropwhile
from pathlib import Path

from wordpath._formats.csv_rows import Line, Row, Source, is_comment, is_markup, split
from wordpath._formats.decimals import is_numeric, number
from wordpath._formats.files import inner_suffix, numbered_lines
from wordpath._formats.table import (
    ONE_COLUMN,
    PROSE_SEPARATORS,
    SAMPLE_LINES,
    Names,
    Table,
    column_name,
    find_columns,
)
from wordpath.errors import ArgumentError, CorpusError, VectorFileError

_NAMES = "word term token phrase stopword keyword searchterm lemma".split()
WORD_COLUMNS = [name + ending for name in _NAMES for ending in ("", "s")]
# These are common words too, so a typed list is not taken for a table because it starts with one.
NAME_COLUMNS = [*WORD_COLUMNS, "label", "name", "key", "vocab"]
TOTAL_NAMES = ("total", "totals", "grandtotal", "sum")

_END_COMMENT = re.compile(r"(?<=\s)(#+ |#\w+ +[^\W\d]).*")
# Comments that might be entries: "#Stop words" beside "#tag", and Snowball's "me | object".
_OTHER_COMMENT = re.compile(r"^#[^\s,;|]+(, [^\s,;|]+)? +[^\W\d].*|(?<=\s)\|.*|^\|[\s\w].*")
_ENTRY = re.compile(r' *(?:"((?:[^"]|"")*)" *(?![^\t;,])|(\d+(?:,\d{3})+(?![^\t;,])|[^\t;,]+))')
# In a shorter list, "apollo 11" and "windows 10" may be in order by chance.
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
    kept = (line for line in lines if not is_comment(line[1]) and not is_markup(line[1]))
    lines = [(line, _without(_END_COMMENT, text)) for line, text in kept if text.strip()]
    lines = [*dropwhile(lambda line: not line[1].strip("# \t"), lines)]
    names = NAME_COLUMNS if is_table else WORD_COLUMNS
    if not ((table := _table(lines, source, names)) and table.separator == "|"):
        cut = [(line, _without(_OTHER_COMMENT, text)) for line, text in lines]
        changed = [line for line, _ in sorted({*lines} - {*cut})]
        source.note("lines with a comment that starts with # or |", changed)
        lines = [line for line in cut if line[1].strip()]
    if table := _table(lines, source, names):
        return _word_column(table)
    # In a typed list, "word" may well be one of the words.
    if is_table and (above := _above_one_column(lines, WORD_COLUMNS)):
        source.note("lines taken for a title or a header", [line for line, _ in lines[:above]])
        lines = lines[above:]
    if len(lines) >= _LINES_TO_BE_COUNTS and (words := _before_counts(lines, source)):
        return words
    return [entry for _, text in lines for entry in _split_entries(text)]


def _without(comment: re.Pattern[str], text: str) -> str:
    """Nothing between quotes is a comment, and nothing in a line of punctuation."""
    cut = comment.sub("", text)
    is_cut = not cut.count('"') % 2 and (re.search(r"\w", text) or not cut.strip())
    return cut if is_cut else text


def _split_entries(text: str) -> list[str]:
    """A line of punctuation is not split, so that "," and ";)" can be listed."""
    if not re.search(r'\w|".*"', text) and not re.fullmatch(r"[\t;, ]{2,}", text.strip()):
        return [text.strip()]
    cells = (quoted.replace('""', '"') or bare for quoted, bare in _ENTRY.findall(text))
    return [" ".join(cell.split()) for cell in cells if cell.strip()]


def _row_names(lines: list[Line], source: Source, count: int) -> list[str]:
    if len(lines := [line for line in lines if line[1]]) != count:
        lines = [line for line in lines if line[1].strip(" \t")]
    if table := _table(lines, source, NAME_COLUMNS):
        return _word_column(table)
    if lines and all("\t" in text.strip() for _, text in lines):
        # The Embedding Projector's metadata has a header, whatever its names, if it has columns.
        source.note("it is a table, and only its column 1 is read")
        return [split(text, "\t")[0] for _, text in lines[len(lines) == count + 1 :]]
    if len(lines) == count + 1 and _above_one_column(lines, NAME_COLUMNS) == 1:
        lines = lines[1:]
    if len(lines) == count and (words := _before_counts(lines, source)):
        return words
    words = [_without(_END_COMMENT, text).strip(" \t") or text for _, text in lines]
    if inner_suffix(Path(source.name)) == ".csv":
        return [split(word, ONE_COLUMN)[0] for word in words]
    return words


def _table(lines: Sequence[Line], source: Source, names: Names) -> Table | None:
    """A list is one if most lines have several cells, under a header or with numbers in some."""
    table = Table(source, lines, [[names]], spaces=False)
    head = "\n".join(text for line, text in lines[:SAMPLE_LINES] if line >= table.first.line)
    head = re.sub('"[^"]*"', lambda cell: cell[0].replace("\n", " "), head)
    rows = [Row(0, split(text, table.separator)) for text in head.split("\n")]
    wide = [row for row in rows if len(row.cells) > 1]
    if len(wide) < 2 or 2 * len(wide) <= len(rows):
        return None
    if table.columns and number(table.first.cell(1)):  # "word,9" is a word with its count.
        return _table(lines, source, [])
    kinds = {is_numeric([row.cell(at) for row in wide]) for at in range(table.width)}
    is_counted = len(kinds) == 2 and table.separator != "|"
    return table if table.width > 1 and (table.columns or is_counted) else None


def _word_column(table: Table) -> list[str]:
    """The column that the header names, or else the first that does not hold numbers."""
    source, rows = table.source, [*table.rows()]
    if not table.columns:
        rows = [*dropwhile(_is_title, rows)]
    cells = ([row.cell(at) for row in rows[:SAMPLE_LINES]] for at in range(table.width))
    column, *_ = table.columns or [at for at, c in enumerate(cells) if not is_numeric(c)] or [0]
    name = repr(table.first.cell(column)) if table.columns else column + 1
    start = f", from line {rows[0].line} on" if rows else ""
    source.note(f"it is a table, and only its column {name} is read{start}")
    if rows and _is_total(rows[-1], rows[:-1]):
        source.note(f"line {rows.pop().line} is a total, and is left out")
    if long := [row.line for row in rows if row.width > table.width]:
        advice = f"Put quotes around an entry that holds {table.separator!r}"
        raise source.error(long[0], f"there are more cells than columns. {advice}")
    source.note("rows without a word", [row.line for row in rows if not row.cell(column)])
    return [re.sub(r"[ \t\n]+", " ", row.cell(column)) for row in rows if row.cell(column)]


def _is_title(row: Row) -> bool:
    """Or a header of unknown names, or pandas's ",0", over rows with numbers."""
    return row.cells[:2] == ["", "0"] or all(number(cell) is None for cell in row.cells)


def _above_one_column(lines: Sequence[Line], names: Names) -> int:
    """How many lines the header takes, with a title that an empty row parts from it."""
    for at, (line, text) in enumerate(lines[:2]):
        is_name = find_columns([text.rstrip(PROSE_SEPARATORS)], [names])
        # pandas calls a column without a name 0.
        if (is_name or (text == "0" and at == 0)) and (at == 0 or line > lines[0][0] + 1):
            return at + 1
    return 0


def _before_counts(lines: Sequence[Line], source: Source) -> list[str]:
    """GloVe's and gensim's vocabularies have a word and its count a line, the commonest first."""
    rows = [found for _, text in lines if (found := re.fullmatch(r"([^ ]+) (\d{1,18})", text))]
    words, counts = [row[1] for row in rows], [int(row[2]) for row in rows]
    if len({*words}) < max(len(lines), 2) or counts != sorted(counts, reverse=True):
        return []
    source.note("each line ends in a number, which is taken for the word's count")
    return words


def _is_total(last: Row, rows: Sequence[Row]) -> bool:
    return any(column_name(cell) in TOTAL_NAMES for cell in last.cells) and any(
        math.isclose(total, sum(number(row.cell(at)) or 0 for row in rows), rel_tol=1e-3)
        for at, cell in enumerate(last.cells)
        if (total := number(cell))
    )
