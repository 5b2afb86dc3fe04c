"""CSV for people, who open it in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

# Apostrophes count too, so that a reader can tell which one to take off again.
_LIKE_A_FORMULA = re.compile(r"'*[-=+@\uff0d\uff1d\uff0b\uff20]|\s")


def csv_text(rows: Iterable[Iterable[str | float]]) -> str:
    """The whole file, to be encoded as UTF-8. No text in it is run as a formula."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(
        (_as_text(cell) if isinstance(cell, str) else cell for cell in row) for row in rows
    )
    # Excel reads UTF-8 only after a byte order mark. Python's csv takes the mark for a part of the
    # first name, so a file that has no need of it has none.
    text = file.getvalue()
    return text if text.isascii() else f"\ufeff{text}"


def _as_text(cell: str) -> str:
    return f"'{cell}" if _LIKE_A_FORMULA.match(cell) else cell


def as_given(cell: str) -> str:
    """Without the apostrophe that `csv_text` put before a formula."""
    return cell[1:] if cell.startswith("'") and _LIKE_A_FORMULA.match(cell) else cell
