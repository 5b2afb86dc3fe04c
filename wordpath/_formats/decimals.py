"""Numbers in tables, whose decimal mark may be a point or a comma."""

import math
import re
from collections.abc import Callable, Sequence

NUMBER = r"[-+−]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,3})?"

_is_number = re.compile(NUMBER).fullmatch
_may_be_thousands = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}").fullmatch


def number(cell: str) -> float | None:
    """Not `float`, to which the words "nan" and "infinity" are numbers."""
    cell = cell.strip()
    value = float(with_point(cell)) if _is_number(cell) else math.inf
    return value if math.isfinite(value) else None


def with_point(cell: str) -> str:
    """A number as Python spells it: "−0,5" -> "-0.5"."""
    return cell.replace(",", ".").replace("−", "-")


def is_numeric(cells: Sequence[str]) -> bool:
    """Whether most of a column's cells are numbers."""
    return 2 * sum(number(cell) is not None for cell in cells) > len(cells)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether cells only count, from 0 or from 1, as an index or pandas's column names do."""
    first = int(bool(cells) and cells[0].strip() == "1")
    return len(cells) > 1 and all(cell.strip() == str(n) for n, cell in enumerate(cells, first))


class DecimalMarks:
    """Watches a table's numbers for one that can be read two ways.

    "1,250" is 1.25 only if another number shows that the comma is the decimal mark, as "0,5" does,
    and none shows that the point is. "1.250" is 1.25 unless the comma is shown to be.
    """

    def __init__(self, error: Callable[[int, str], Exception]) -> None:
        self._error = error
        self._shown: set[str] = set()
        self._in_doubt: dict[str, tuple[int, str]] = {}

    def see(self, line: int, cell: str) -> None:
        mark = "," if "," in cell else "."
        if mark in cell and _may_be_thousands(cell):
            self._in_doubt.setdefault(mark, (line, cell))
        elif mark in cell:
            self._shown.add(mark)

    def check(self) -> None:
        for mark, (line, cell) in self._in_doubt.items():
            is_decimal = self._shown == {","} if mark == "," else "," not in self._shown
            if not is_decimal:
                raise self._error(
                    line,
                    f"{cell!r} is ambiguous: it may be {number(cell):g} or "
                    f"{cell.replace(mark, '')}. Write numbers with a decimal point, and with no "
                    "mark between thousands",
                )
