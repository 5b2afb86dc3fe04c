"""A table's header is the first row that names the wanted columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import multimode

from wordpath._formats.csv_rows import Line, Row, Source, peek, read_rows, split
from wordpath._formats.decimals import counts_up, number

# In order of trust: the later ones also occur inside cells.
PROSE_SEPARATORS = "\t;|,"
SEPARATORS = f"{PROSE_SEPARATORS} "
# Stands for the separator of a table that has none: no text holds this control character.
ONE_COLUMN = "\x1f"
SAMPLE_LINES = 200
# Of columns that number the rows, as `column_name` spells them.
INDEX_NAMES = ("", "#", "id", "idx", "index", "no", "no.", "nr", "row", "unnamed:0", "pairid")

# These hold the header and show the separator.
_FIRST_LINES = 20

# What a column may be called. A pattern must match all of what `column_name` gives.
Names = Sequence[str | re.Pattern[str]]
Layout = Sequence[Names]


class Table:
    """Lines whose header has been looked for. Without one, rows have at `least` so many cells.

    `spaces` is whether those may part the cells, as they may not in sentences or phrases.

    Attributes:
        columns: Where the header has the columns of one of the layouts, or [].
        first: The header, or without one the first row.
        width: How many cells the header has, or without one most rows.
    """

    def __init__(
        self,
        source: Source,
        lines: Iterable[Line],
        layouts: Sequence[Layout],
        *,
        least: int = 2,
        spaces: bool = True,
    ) -> None:
        head, self._lines = peek(lines, _FIRST_LINES)
        head = [(line, text[:100_000]) for line, text in head if text.strip()]
        self.source, separators = source, SEPARATORS if spaces else PROSE_SEPARATORS
        if found := _find_header(head, layouts, separators):
            self.first, self.separator = found
            self.columns, self.width = find_columns(self.first.cells, *layouts), self.first.width
            self._cells = len(self.first.cells)
        else:
            self.separator = _separator_of([text for _, text in head], least, separators)
            rows = [Row(line, split(text, self.separator)) for line, text in head]
            self.first, self.columns = rows[0] if rows else Row(0, []), []
            self.width = usual(row.width for row in rows if row.width)
            self._cells = usual(len(row.cells) for row in rows if len(row.cells) >= least) or least

    def rows(self, *, prose: bool = False, longest: int = 50_000_000) -> Iterator[Row]:
        """Those below the header, without its repetitions, as in files that were joined."""
        lines = (line for line in self._lines if not self.columns or line[0] > self.first.line)
        names = [*map(column_name, self.first.cells)]
        for row in read_rows(lines, self.separator, self._cells, self.source, prose, longest):
            # One cell is compared first, because this is done for each row of a corpus.
            is_like = any(column_name(row.cell(at)) == names[at] for at in self.columns[:1])
            if not is_like or [*map(column_name, row.cells)] != names:
                yield row


def usual(widths: Iterable[int]) -> int:
    return max(multimode(widths), default=0)


def column_name(cell: str) -> str:
    """What names are compared by: "Word 1", "word_1" and "WORD1" are all "word1"."""
    return re.sub(r'[\s_"\ufeff-]', "", cell[:1000]).casefold()


def find_columns(cells: Sequence[str], *layouts: Layout) -> list[int]:
    """Where the columns of the first layout that fits are, or []. Earlier names are preferred."""
    plain = [column_name(cell) for cell in cells]

    def places(names: Names) -> Iterator[int]:
        for name in names:
            if isinstance(name, str):
                wanted = column_name(name)
                yield from (at for at, cell in enumerate(cells) if cell == name)
                yield from (at for at, cell in enumerate(plain) if cell == wanted)
            else:
                yield from (at for at, cell in enumerate(plain) if name.fullmatch(cell))

    for layout in layouts:
        columns: list[int] = []
        for names in layout:
            columns += [at for at in places(names) if at not in columns][:1]
        if len(columns) == len(layout):
            return columns
    return []


def _find_header(
    head: Sequence[Line], layouts: Sequence[Layout], separators: str
) -> tuple[Row, str] | None:
    """With its separator. Only titles may stand above it: below a row, a name is just a word."""
    for at, (line, text) in enumerate(head):
        found = _as_header(line, text, layouts, separators)
        if not found or any(_is_row(above, text) for _, above in head[:at]):
            continue
        header, separator = found
        if header.width == 1 and at > 1 and head[at - 1][0] == line - 1:
            continue  # In one column any row looks like a title, unless an empty row follows it.
        below = [each for each in head[at + 1 :] if each[1].strip(SEPARATORS)][:2]
        # A title may hold the names too: "Reviews", or "From source to target".
        if header.width == 1 and len(below) == 2:
            wider = _as_header(*below[0], layouts, PROSE_SEPARATORS)
            if wider and all(_shape(text, wider[1])[0] > 1 for _, text in below):
                return wider
        if separator != " " or _fits_between_spaces(
            head[:at], header, below[0][1] if below else text
        ):
            return found
    return None


def _as_header(
    line: int, text: str, layouts: Sequence[Layout], separators: str
) -> tuple[Row, str] | None:
    for separator in [mark for mark in separators if mark in text] + [ONE_COLUMN]:
        row = Row(line, split(text, separator))
        if columns := find_columns(row.cells, *layouts):
            # "from,to,7" and "1,text" are data, but pandas names columns 0, 1, 2.
            numbers = [cell for cell in row.cells if number(cell) is not None]
            may_be_data = numbers if len(columns) > 1 else row.cells[0] in numbers
            if not may_be_data or counts_up(numbers):
                return row, separator
    return None


def _is_row(above: str, line: str) -> bool:
    """Whether the line `above` is no title, because it has as many cells as `line`."""
    shapes = [(_shape(above, mark), _shape(line, mark)) for mark in PROSE_SEPARATORS]
    opens_a_cell = above.count('"') % 2 and re.search(f'(^|[{PROSE_SEPARATORS}])"', above)
    return bool(opens_a_cell) or any(a[0] >= max(b[0], 2) or a == b > (1, 0) for a, b in shapes)


def _fits_between_spaces(above: Sequence[Line], header: Row, below: str) -> bool:
    """A line of as many words as the header is a title only if it lacks the next row's numbers."""

    def has_number(text: str) -> bool:
        return any(number(word) is not None for word in text.split())

    alike = [text for _, text in above if len(split(text, " ")) == header.width]
    return len(below.split()) > 1 and all(has_number(below) > has_number(text) for text in alike)


def _shape(text: str, separator: str) -> tuple[int, int]:
    """A line's filled cells, and apart from them those after a space, as in "Cats, dogs"."""
    bare = re.sub('"[^"]*"', "x", text).rstrip(f"{separator} ")
    bare = re.sub(f"[{separator}]+", separator, bare)
    spaced = bare.count(f"{separator} ")
    return bare.count(separator) + 1 - spaced, spaced


def _separator_of(texts: Sequence[str], least: int, separators: str) -> str:
    """The first that gives most lines at `least` so many cells.

    One that gives them a number after two cells goes before that, as the space in "a b 0,5".
    """
    texts = [text for text in texts if text.strip(SEPARATORS)]
    half = (len(texts) + 1) // 2

    def fit(separator: str) -> tuple[bool, int]:
        rows = [cells for text in texts if len(cells := split(text, separator)) >= least]
        rated = sum(any(number(cell) is not None for cell in cells[2:]) for cells in rows)
        return rated >= half, min(len(rows), half)

    return max(separators, key=fit)
