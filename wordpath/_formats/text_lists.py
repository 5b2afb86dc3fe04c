"""A file of texts with ids."""

from pathlib import Path

from wordpath._formats.csv_rows import Source
from wordpath._formats.files import inner_suffix, numbered_lines
from wordpath._formats.table import Table
from wordpath.errors import CorpusError


def read_texts(file: Path) -> dict[str | int, str]:
    """A table's columns `id` and `text`, or else each line of a file under its number."""
    lines, source = numbered_lines(file, CorpusError), Source(file, CorpusError)
    if inner_suffix(file) not in (".csv", ".tsv"):
        return {line: text for line, text in lines if text.strip()}
    table = Table(source, lines, [[["id"], ["text"]]], spaces=False)
    if not table.columns:
        raise CorpusError(f"{file} needs a header that names the columns id and text.")
    texts: dict[str | int, str] = {}
    for row in table.rows(prose=True):
        name, text = map(row.cell, table.columns)
        if row.width > table.width:
            raise source.error(row.line, "it has more cells than the header. Quote the text")
        if not name or name in texts:
            raise source.error(row.line, "its id is missing, or is that of an earlier row")
        texts[name] = text
    return texts
