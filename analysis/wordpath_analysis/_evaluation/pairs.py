"""Files of word pairs with a rating each."""

import re
from pathlib import Path
from typing import NamedTuple

from wordpath._formats.csv_table import INDEX_NAMES, Row, column_name
from wordpath._formats.decimals import DecimalMarks, counts_up, number
from wordpath._formats.table_files import Table
from wordpath._formats.word_pairs import read_pair_table
from wordpath.errors import BenchmarkError

_RATING_NAME = re.compile(r"score|sim|rating|mean|gold|human|avg|average|related", re.IGNORECASE)
_QUOTE_IT = "Put quotes around a cell that holds the separator, also as a decimal mark"
_QUOTE_A_PHRASE = "Put quotes around a phrase, and # before a title"


class PairSet(NamedTuple):
    name: str
    pairs: list[tuple[str, str]]
    ratings: list[float]


def read_pairs(path: Path) -> PairSet:
    table = read_pair_table(path, 3, "has no row of two words and a rating")
    rating = _rating_column(table)
    # HyperLex and RW end a row with each rater's number, and not all rows have as many raters.
    is_ragged = rating < table.width - 1 or table.separator not in ", "
    return rated_pairs(table._replace(columns=[*table.columns, rating]), "words", is_ragged)


def rated_pairs(table: Table, kind: str, is_ragged: bool) -> PairSet:
    """The table's `columns` are those of the pair and its rating. Rows without one are counted."""
    source, width, unrated = table.source, max(table.width, max(table.columns) + 1), []
    found, marks = PairSet(Path(source.name).stem, [], []), DecimalMarks(source.error)
    for row in table.rows:
        first, second, cell = map(row.cell, table.columns)
        if row.width > width and not is_ragged:
            advice = _QUOTE_IT if table.separator != " " else _QUOTE_A_PHRASE
            raise source.error(row.line, f"there are more cells than columns. {advice}")
        # Between spaces, a short row may lack any of its cells.
        if not (first and second) or (not cell and table.separator == " "):
            raise source.error(row.line, f"two {kind} and a rating are needed")
        if not cell:
            unrated.append(row.line)
        elif (rating := number(cell)) is None:
            raise source.error(row.line, f"the rating {cell[:40]!r} is not a number")
        else:
            marks.see(row.line, cell)
            found.pairs.append((first, second))
            found.ratings.append(rating)
    marks.check()
    if not found.pairs:
        raise BenchmarkError(f"{source.name} has no row of two {kind} and a rating.")
    source.note("rows without a rating, which are not scored", unrated)
    return found


def _rating_column(table: Table) -> int:
    """The column that is named like a rating, or else the first of numbers after the words."""
    path, header = table.source.name, table.header or Row(0, [])
    others = [at for at in range(max(table.width, 3)) if at not in table.columns]
    named = [at for at in others if _RATING_NAME.search(header.cell(at))]
    if named_numeric := [at for at in named if table.holds_numbers(at)]:
        return named_numeric[0]
    numeric = [at for at in others if table.holds_numbers(at) and not _holds_ids(table, at)]
    if not numeric and not named:
        raise BenchmarkError(f"{path} needs two columns of words and one of ratings.")
    after = [at for at in numeric if at > max(table.columns)]
    if len(numeric) > 1 and (not after or (table.header and len(after) > 1)):
        raise BenchmarkError(
            f'{path} has several columns of numbers. Name the ratings\' column "score".'
        )
    halves = [cell for at in after for cell in table.column(at) if cell]
    if table.separator == "," and len(after) == 2 and all(map(str.isdecimal, halves)):
        raise table.source.error(
            table.sample[0].line, f'it ends in two whole numbers. Name one "score". {_QUOTE_IT}'
        )
    return (after or numeric or named)[0]


def _holds_ids(table: Table, column: int) -> bool:
    if table.header:
        return column_name(table.header.cell(column)) in INDEX_NAMES
    return column == 0 and counts_up(table.column(0))
