"""One column, or all the prose, of a table with commas, semicolons, bars or tabs."""

from collections.abc import Iterator
from itertools import chain, islice

from wordpath.errors import CorpusError
from wordpath.internal.formats import Row, Source, Table, read_rows
from wordpath_trainer._text.document import Document, Passage
from wordpath_trainer._text.formats.fields import (
    NoSuchFieldError,
    is_sentence,
    listed,
    note_missing,
    prose_in,
)

_SAMPLE = 20


def texts(document: Document) -> Iterator[Passage]:
    lines = enumerate((line.rstrip("\n") for line in document.lines()), 1)
    source = Source(document.name, CorpusError)
    if document.field:
        return _column(Table(source, lines, [[[document.field]]], spaces=False), document)
    head = [*islice(lines, _SAMPLE)]
    table = Table(source, head, [], spaces=False)
    lines_again = chain(head, lines)
    rows = read_rows(lines_again, table.separator, table.width, source, True, document.longest)
    return _prose(rows, table.width, document)


def _prose(rows: Iterator[Row], width: int, document: Document) -> Iterator[Passage]:
    """The first row of several cells may be a header, so down to there only sentences are read."""
    header = None
    for row in rows:
        document.place = f"line {row.line}"
        if header in (None, row.cells):
            yield from filter(is_sentence, row.cells)
            header = row.cells if row.width >= min(width, 2) else None
        else:
            for cell in row.cells:
                yield from prose_in(cell, document)


def _column(table: Table, document: Document) -> Iterator[str]:
    if not table.columns:
        raise NoSuchFieldError(
            f"{document.name} has no column {document.field!r}. Its first row is "
            f"{listed(table.first.cells)}."
        )
    width, rows = len(table.first.cells), table.rows(prose=True, longest=document.longest)
    head = [*islice(rows, _SAMPLE)]
    has_whole_rows = any(len(row.cells) == width for row in head)
    (place,), missing, broken, follows_short_row = table.columns, 0, list[int](), False
    for row in chain(head, rows):
        if row.width > width:
            raise CorpusError(
                f"Line {row.line} of {document.name} has {row.width} cells, and its header has "
                f"{width}. Put quotes around a text that holds {table.separator!r}."
            )
        is_short = len(row.cells) < width
        if place >= len(row.cells):
            missing += 1
        elif is_short and follows_short_row and place > 0:
            broken.append(row.line)
        else:
            document.place = f"line {row.line}"
            yield row.cells[place]
        has_whole_rows = has_whole_rows or not is_short
        # A line break without quotes leaves two short rows, and the second has its cells shifted.
        follows_short_row = is_short and has_whole_rows
    note_missing(document, missing)
    if broken:
        document.skipped["short rows that may be the rest of the row above"] += len(broken)
        table.source.note("short rows left out, as an unquoted line break shifts cells", broken)
