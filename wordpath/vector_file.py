"""Word vectors in word2vec's text and binary formats, and GloVe's. See docs/formats.md."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from wordpath.compiled import Array
from wordpath.errors import VectorFileError
from wordpath.files import READ_ERRORS, UNPACKERS, packing, reason, replacing, unpacked

_ACCEPTED = "Give word2vec or GloVe text, or word2vec binary named .bin, plain or compressed."
_MAX_DIMENSIONS = 100_000
_OTHER_FORMATS = {b"PK\x03\x04": "a zip archive", b"\x80": "a pickle", b"<!doctype": "a web page"}
_OTHER_FORMATS[b"<html"] = _OTHER_FORMATS[b"<!doctype"]


class Vectors(NamedTuple):
    words: Sequence[str]
    values: Array


def write(vectors: Vectors, path: Path) -> None:
    """Whole or not at all. As in reading, the name says whether it is binary or compressed."""
    if spaced := next((word for word in vectors.words if re.search(r"[ \t\r\n]", word)), None):
        raise VectorFileError(f"A word2vec file cannot hold the space in {spaced!r}.")
    row, is_binary = b" ".join([b"%.7g"] * vectors.values.shape[1]), _is_binary(path)
    try:
        with replacing(path) as raw, packing(path, raw) as file:
            file.write(b"%d %d\n" % vectors.values.shape)
            for word, values in zip(*vectors, strict=True):
                data = values.astype("<f4").tobytes() if is_binary else row % (*values.tolist(),)
                file.write(b"%s %s\n" % (word.encode(), data))
    except OSError as error:
        raise VectorFileError(f"Cannot write {path}: {reason(error)}.") from error


def read(path: Path) -> Vectors:
    """Of a word that is given twice, the first row is kept."""
    found: dict[str, Array] = {}
    try:
        with path.open("rb") as raw, io.BufferedReader(unpacked(path, raw)) as file:
            start = file.peek(16).lower()
            for mark, kind in _OTHER_FORMATS.items():
                if start.startswith(mark.lower()):
                    raise ValueError(f"it looks like {kind}. {_ACCEPTED}")
            rows = _binary_rows(file) if _is_binary(path) else _text_rows(file)
            for place, word, values in rows:
                if not np.isfinite(values).all():
                    raise ValueError(f"{place} holds a number that is not finite")
                found.setdefault(word, values)
        if not found:
            raise ValueError("it holds no vectors")
    except UnicodeDecodeError as error:
        raise VectorFileError(f"{path} is not UTF-8. {_ACCEPTED}") from error
    except (*READ_ERRORS, ValueError) as error:
        raise VectorFileError(f"Cannot read {path}: {reason(error).rstrip('.')}.") from error
    return Vectors(list(found), np.array(list(found.values())))


def _is_binary(path: Path) -> bool:
    inner = Path(path.stem) if path.suffix.lower() in UNPACKERS else path
    return inner.suffix.lower() == ".bin"


def _text_rows(file: BinaryIO) -> Iterator[tuple[str, str, Array]]:
    lines = enumerate(io.TextIOWrapper(file, encoding="utf-8-sig"), 1)
    # Only ASCII spaces part fields: a word may hold a no-break space.
    split = ((n, line.rstrip("\n").replace("\t", " ").split(" ")) for n, line in lines)
    rows = ((n, fields) for n, parts in split if (fields := list(filter(None, parts))))
    opening = list(islice(rows, 2))
    if not opening:
        return
    promised, dimensions = None, len(opening[0][1]) - 1
    if len(opening[0][1]) == 2 and all(map(str.isdecimal, opening[0][1])):
        promised, dimensions = map(int, opening.pop(0)[1])
    count = 0
    for number, fields in chain(opening, rows):
        if not 0 < dimensions < len(fields):
            raise ValueError(f"line {number} is not a word and {dimensions or 'some'} numbers")
        try:
            with np.errstate(over="ignore"):
                values = np.array(fields[-dimensions:], np.float32)
        except ValueError:
            raise ValueError(f"line {number} is not a word and its numbers. {_ACCEPTED}") from None
        yield f"line {number}", " ".join(fields[:-dimensions]), values
        count += 1
    if promised not in (None, count):
        raise ValueError(
            f"its first line promises {promised:,} words and it holds {count:,}. "
            "To accept it as it is, delete that line"
        )


def _binary_rows(file: BinaryIO) -> Iterator[tuple[str, str, Array]]:
    sizes = file.readline(64).split()
    if len(sizes) != 2 or not all(map(bytes.isdigit, sizes)):
        raise ValueError(f"it does not start with two sizes. {_ACCEPTED}")
    promised, dimensions = map(int, sizes)
    if not 0 < dimensions <= _MAX_DIMENSIONS:
        raise ValueError(f"it must have from 1 to {_MAX_DIMENSIONS:,} dimensions")
    for record in range(1, promised + 1):
        offset, word = file.tell(), bytearray()
        while (byte := file.read(1)) not in (b" ", b""):
            word += byte
        data = file.read(4 * dimensions)
        if len(data) < 4 * dimensions:
            raise ValueError(f"record {record:,} of {promised:,}, at byte {offset:,}, is cut short")
        yield f"record {record:,}", word.decode().lstrip("\n"), np.frombuffer(data, "<f4")
