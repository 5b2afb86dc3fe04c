"""One column of a table whose cells are parted by commas, semicolons, bars or tabs."""

from collections.abc import Iterator
from itertools import chain, islice

from wordpath._formats.csv_rows import Source
from wordpath._formats.table import Table
from wordpath.errors import CorpusError
from wordpath_trainer._text.document import Document
from wordpath_trainer._text.formats.fields import NoSuchFieldError, listed, note_missing


def column(document: Document) -> Iterator[str]:
    lines = enumerate((line.rstrip("\n") for line in document.lines()), 1)
    source = Source(document.name, CorpusError)
    table = Table(source, lines, [[[document.field or ""]]], spaces=False)
    if not table.columns:
        raise NoSuchFieldError(
            f"{document.name} has no column {document.field!r}. Its first row is "
            f"{listed(table.first.cells)}."
        )
    width, rows = len(table.first.cells), table.rows(prose=True, longest=document.longest)
    head = [*islice(rows, 20)]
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
            yield row.cells[place]
        has_whole_rows = has_whole_rows or not is_short
        # A line break without quotes leaves two short rows, and the second has its cells shifted.
        follows_short_row = is_short and has_whole_rows
    note_missing(document, missing)
    if broken:
        document.skipped["short rows that may be the rest of the row above"] += len(broken)
        source.note("short rows left out, since a line break without quotes shifts cells", broken)
