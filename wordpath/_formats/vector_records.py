"""The records of a vector file, one at a time. A fault is a ValueError that names its place.

A byte that is not UTF-8 arrives in its word as a surrogate, for the caller to refuse or replace.
"""

import io
import re
from collections.abc import Callable, Iterator
from itertools import count
from tokenize import TokenError
from typing import Any

import numpy as np

from wordpath._formats.csv_rows import Line, Source
from wordpath._formats.vector_text import ACCEPTED, VALUE, Record, TextVectors
from wordpath._limits import MAX_WORD_LENGTH
from wordpath._numeric.compiled import Array
from wordpath._wording import first_line

_MAX_DIMENSIONS = 100_000
_NUMPY = b"\x93NUMPY"
_SAVE_A_MATRIX = "Save its matrix of word vectors with numpy.save, and give that with --words"
_FASTTEXT = (
    "a whole fastText model. Give its .vec file, or in Python what gensim's "
    "load_facebook_vectors returns"
)
# What other files start with, what they are, and the way in.
_OTHER_FORMATS = {
    rb"PK\x03\x04": f"a zip archive, as .npz, .pt and .xlsx files are. {ACCEPTED}",
    rb"\x80[\x02-\x05]": f"a pickle, which is never opened. {ACCEPTED}",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html[ >]\D|\?xml)": f"a web page. {ACCEPTED}",
    rb"\xba\x16\x4f\x2f": _FASTTEXT,
    # Older ones have no mark, and start with their settings as small 32-bit numbers.
    rb"(?s)(..\0\0){6}[\1-\4]\0\0\0[\1-\3]\0\0\0": _FASTTEXT,
    _NUMPY: "a NumPy array, which holds no words. Give them with --words",
    rb"\x1f\x8b|\xfd7zXZ|BZh\d1AY": "a compressed file without its ending. Add .gz, .bz2 or .xz",
    rb"\xff\xfe|\xfe\xff": "UTF-16. Save it as UTF-8",
    rb'(?s).{6}\0\0\{"__metadata__":\{"wordpath"': f"a graph file. {ACCEPTED}",
    rb'(?s).{6}\0\0\{\s*"': f"a model's weights in safetensors. {_SAVE_A_MATRIX}",
    rb"\x89HDF|GGUF.\0": f"a model's weights. {_SAVE_A_MATRIX}",
    rb"PAR1\x15": "a Parquet table. Read it with pandas, and give wordpath.distil the data frame",
    rb"version https://git-lfs": "a Git LFS pointer. Fetch the file itself with git lfs pull",
}


def records(file: Any, named_binary: bool, source: Source) -> Iterator[Record]:
    """The content decides between text and binary, and the name only where it is unclear."""
    start = file.peek(4096)
    _refuse_other_formats(start)
    if sizes := re.match(rb"(\d{1,18}) (\d{1,18}) ?\r?\n", start):
        promised, dimensions, rest = int(sizes[1]), int(sizes[2]), start[sizes.end() :]
        row = rf"\s*[^\0\n]+?(?:[ \t]+{VALUE}){{{min(dimensions, 20)}}}(\s|$)".encode()
        is_text = re.match(row, rest[:1024], re.IGNORECASE)
        if not is_text and (named_binary or re.search(rb"[\0-\x08\x0e-\x1f]", rest)):
            file.readline()
            return _counted(_binary_records(file, dimensions, promised), lambda: promised)
    text = TextVectors(_lines(file), source)
    return _counted(text.records(), lambda: text.promised)


def read_matrix(file: Any, source: Source) -> Array:
    """Vectors without their words: NumPy's .npy, or a row of numbers on each line."""
    start = file.peek(4096)
    if start.startswith(_NUMPY):
        return _read_npy(file)
    _refuse_other_formats(start)
    return np.array(list(TextVectors(_lines(file), source).matrix()), "<f4", ndmin=2)


def _read_npy(file: Any) -> Array:
    try:
        if isinstance(file, io.BufferedReader) and file.seekable():
            # Mapped, so that a limit spares the rest of a large file.
            matrix: Array = np.load(file.name, mmap_mode="r", allow_pickle=False)
        else:
            matrix = np.load(io.BytesIO(file.read()), allow_pickle=False)
    except (ValueError, MemoryError, OverflowError, SyntaxError, TypeError, TokenError) as error:
        raise ValueError(
            f"it is damaged, or is not an array of plain numbers ({first_line(error)})"
        ) from error
    if matrix.ndim != 2 or not matrix.shape[1] or matrix.dtype.kind not in "fiub":
        raise ValueError(
            f"it must be a matrix of numbers with a row for each word, and it holds "
            f"{matrix.dtype.name} in the shape {matrix.shape}"
        )
    return matrix


def _refuse_other_formats(start: bytes) -> None:
    for mark, kind in _OTHER_FORMATS.items():
        if re.match(mark, start):
            raise ValueError(f"it looks like {kind}")


def _lines(file: Any) -> Iterator[Line]:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="surrogateescape")
    try:
        for number, line in enumerate(text, 1):
            yield number, line.rstrip("\n")
    finally:
        if not text.closed:
            text.detach()  # The file is its opener's to close.


def _counted(found: Iterator[Record], promised: Callable[[], int | None]) -> Iterator[Record]:
    held = 0
    for record in found:
        held += 1
        yield record
    if held and promised() not in (None, held):
        raise ValueError(
            f"its first line promises {promised():,} words and it holds {held:,}. "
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
