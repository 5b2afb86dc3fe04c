"""The records of a vector file, one at a time. A fault is a ValueError that names its place.

A byte that is not UTF-8 arrives in its word as a surrogate, for the caller to refuse or replace.
"""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, count, islice, takewhile
from statistics import mode
from typing import Any, NamedTuple

import numpy as np

from wordpath.compiled import Array
from wordpath.limits import MAX_WORD_LENGTH

ACCEPTED = "Give word2vec text or binary, GloVe text or fastText .vec, plain or as .gz, .bz2 or .xz"
_MAX_DIMENSIONS = 100_000
_SAMPLE_LINES = 100
_SEPARATORS = " ,;"
_NUMBER = r"[-+]?(?:\d+\.?\d*(?:e[-+]?\d+)?|\.\d+(?:e[-+]?\d+)?|nan|inf|infinity)"
_IS_NUMBER = re.compile(_NUMBER, re.IGNORECASE).fullmatch
# "web 2.0" is a phrase, but "cat 0.418" is a row with a number too many.
_ENDS_IN_A_VALUE = re.compile(r" -?\d\.\d{3,}(e-?\d+)?$").search
_OTHER_FORMATS = {
    rb"PK\x03\x04": "a zip archive",
    rb"\x80[\x02-\x05]": "a pickle, which is never opened",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html[ >]\D|\?xml)": "a web page",
    rb"\xba\x16\x4f\x2f": "a whole fastText model",
    rb"\x93NUMPY": "a NumPy array",
    rb"\x1f\x8b|\xfd7zXZ|BZh\d1AY": "a compressed file without its ending",
    rb"\xff\xfe|\xfe\xff": "UTF-16, not UTF-8",
    rb'(?s).{6}\0\0\{"': "a graph file",
    rb"version https://git-lfs": "a Git LFS pointer",
}


class Record(NamedTuple):
    place: str
    word: str
    values: Array


def records(file: Any, named_binary: bool) -> Iterator[Record]:
    """The content decides between text and binary, and the name only where it is unclear."""
    start = file.peek(4096)
    for mark, kind in _OTHER_FORMATS.items():
        if re.match(mark, start):
            raise ValueError(f"it looks like {kind}. {ACCEPTED}")
    if sizes := re.match(rb"(\d{1,18}) (\d{1,18}) ?\r?\n", start):
        promised, dimensions, rest = int(sizes[1]), int(sizes[2]), start[sizes.end() :]
        row = rf"\s*[^\0\n]+?(?:[ \t]+{_NUMBER}){{{min(dimensions, 20)}}}(\s|$)".encode()
        is_text = re.match(row, rest[:1024], re.IGNORECASE)
        if not is_text and (named_binary or re.search(rb"[\0-\x08\x0e-\x1f]", rest)):
            file.readline()
            return _counted(_binary_records(file, dimensions, promised), promised)
    return _text_records(file)


def _counted(found: Iterator[Record], promised: int | None) -> Iterator[Record]:
    held = 0
    for record in found:
        held += 1
        yield record
    if held and promised not in (None, held):
        raise ValueError(
            f"its first line promises {promised:,} words and it holds {held:,}. "
            f"To accept it as it is, give --limit {held}"
        )


def _binary_records(file: Any, dimensions: int, promised: int) -> Iterator[Record]:
    if not 0 < dimensions <= _MAX_DIMENSIONS:
        raise ValueError(f"it must have from 1 to {_MAX_DIMENSIONS:,} dimensions")
    for number in count(1):
        offset, word = file.tell(), bytearray()
        while (byte := file.read(1)) not in (b" ", b"") and len(word) <= 4 * MAX_WORD_LENGTH:
            word += byte
        data = file.read(4 * dimensions)
        if not data and not word.strip():
            return
        place = f"record {number:,} of {promised:,}, at byte {offset:,},"
        if len(data) < 4 * dimensions:
            raise ValueError(f"{place} is cut short")
        text = word.lstrip(b"\n").decode(errors="surrogateescape")
        yield Record(place, text, np.frombuffer(data, "<f4"))


def _text_records(file: Any) -> Iterator[Record]:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="surrogateescape")
    lines = ((n, line) for n, line in enumerate(text, 1) if line.strip(" \t\n,;"))
    sample = list(islice(lines, _SAMPLE_LINES))
    if not sample:
        return
    tails = {s: [_numbers_at_end(_fields(line, s)) for _, line in sample] for s in _SEPARATORS}
    separator = max(tails, key=lambda candidate: sum(tails[candidate]))
    first = next((at for at, numbers in enumerate(tails[separator]) if numbers), None)
    if first is None:
        raise ValueError(f"line {sample[0][0]} is not a word and its numbers. {ACCEPTED}")
    # What stands above the first number is a title or the names of columns.
    opening, promised = _fields(sample[first][1], separator), None
    dimensions = mode(filter(None, tails[separator]))
    if len(opening) == 2 and all(map(str.isdecimal, opening)) and separator == " ":
        (promised, dimensions), first = map(int, opening), first + 1
    elif separator != " " and opening[1:] == [*map(str, range(max(dimensions, 3)))]:
        first += 1  # pandas numbers its columns.
    rows = chain(sample[first:], lines)
    parsed = (_parse(n, _fields(line, separator), dimensions) for n, line in rows)
    yield from _counted(parsed, promised)


def _fields(line: str, separator: str) -> list[str]:
    if separator == " ":
        # Only ASCII spaces part fields: a word may hold a no-break space.
        return list(filter(None, line.rstrip("\n").replace("\t", " ").split(" ")))
    try:
        cells = next(csv.reader([line.rstrip(f"\n {separator}")], delimiter=separator), [""])
    except csv.Error:
        return []
    return [cells[0].strip(" "), *(cell.strip().replace(",", ".") for cell in cells[1:])]


def _numbers_at_end(fields: list[str]) -> int:
    return len(list(takewhile(_IS_NUMBER, reversed(fields[1:]))))


def _parse(number: int, fields: list[str], dimensions: int) -> Record:
    word = " ".join(fields[:-dimensions])
    try:
        if word and not _ENDS_IN_A_VALUE(word):
            with np.errstate(over="ignore"):
                return Record(f"line {number}", word, np.array(fields[-dimensions:], "<f4"))
    except ValueError:
        pass
    raise ValueError(f"line {number} is not a word and {dimensions} numbers")
