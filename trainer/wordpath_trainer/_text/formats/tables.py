"""One column of a table whose cells are parted by commas, semicolons, bars or tabs."""

from collections.abc import Iterator

from wordpath._formats.csv_table import (
    PROSE_SEPARATORS,
    Source,
    find_header,
    peek,
    rows_below,
    separator_of,
    split,
)
from wordpath.errors import CorpusError
from wordpath_trainer._text.document import Document
from wordpath_trainer._text.formats.fields import NoSuchFieldError, listed, note_missing


def column(document: Document) -> Iterator[str]:
    head, lines = peek(enumerate((line.rstrip("\n") for line in document.lines()), 1))
    header = find_header(head, [[[document.field or ""]]], PROSE_SEPARATORS)
    if header is None:
        first = next((text for _, text in head if text.strip()), "")
        cells = split(first[:100_000], separator_of(head, 2, PROSE_SEPARATORS))
        raise NoSuchFieldError(
            f"{document.name} has no column {document.field!r}. Its first row is {listed(cells)}."
        )
    source, width = Source(document.name, CorpusError), len(header.row.cells)
    below = [split(text, header.separator) for line, text in head if line > header.row.line]
    has_whole_rows = any(len(cells) == width for cells in below)
    (place,), missing, broken, follows_short_row = header.columns, 0, list[int](), False
    for row in rows_below(header, lines, source, prose=True, longest=document.longest):
        if row.width > width:
            raise CorpusError(
                f"Line {row.line} of {document.name} has {row.width} cells, and its header has "
                f"{width}. Put quotes around a text that holds {header.separator!r}."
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
