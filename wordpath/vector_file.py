"""Word vectors, from files and from Python's own containers. See docs/vectors.md."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordpath._formats.csv_rows import Source
from wordpath._formats.files import READ_ERRORS, inner_suffix, packing, reason, replacing, unpacked
from wordpath._formats.table import INDEX_NAMES, column_name
from wordpath._formats.vector_records import read_matrix, records
from wordpath._formats.vector_text import Record
from wordpath._formats.word_lists import TOTAL_NAMES, read_words
from wordpath._limits import MAX_WORD_LENGTH
from wordpath._numeric.compiled import Array
from wordpath._wording import first_line, some_of
from wordpath.errors import ArgumentError, VectorFileError

__all__ = ["Vectors", "as_vectors", "concatenate", "read", "write"]

_SPACE = re.compile(r"[ \t\r\n]")


class Vectors(NamedTuple):
    """Words and their vectors.

    Attributes:
        words: The vocabulary, best with the commonest word first.
        values: An array with a row for each word.

    Examples:
        >>> wordpath.Vectors(vectors.words[:2], vectors.values[:2]).words
        ['cat', 'dog']
    """

    words: Sequence[str]
    values: Array


def as_vectors(source: Any) -> Vectors:
    """Checked `Vectors`, from any of the forms in which people keep them.

    Args:
        source: A vector file's path, `Vectors`, a pair `(words, array)`, a dict from each word to
            its vector, a data frame indexed by word, or gensim's `KeyedVectors`.

    Examples:
        >>> wordpath.vector_file.as_vectors({"cat": [1, 0], "dog": [1, 1]}).values.shape
        (2, 2)
    """
    if isinstance(source, str | os.PathLike):
        return read(source)
    words, rows = _words_and_rows(source)
    for word in words:
        if not isinstance(word, str):
            raise ArgumentError(
                f"Each word of the vectors must be a string, not {word!r:.40}. The words of a data "
                "frame are its index: use set_index, and keep_default_na=False in read_csv."
            )
    values = _matrix(rows)
    if values.ndim != 2 or len(values) != len(words):
        raise ArgumentError(
            f"Vectors need one row of numbers for each word. There are {len(words):,} words, and "
            f"the numbers have the shape {values.shape}."
        )
    if repeated := [word for word, times in Counter(words).items() if times > 1]:
        raise ArgumentError(f"Vectors may have no word twice. Repeated: {some_of(repeated)}.")
    if not (is_finite := np.isfinite(values).all(axis=1)).all():
        word = words[is_finite.argmin()]
        raise ArgumentError(f"The vectors hold a number that is not finite, for {word!r}.")
    return Vectors([str(word) for word in words], values)


def _words_and_rows(source: Any) -> tuple[list[Any], Any]:
    if hasattr(source, "to_numpy") and hasattr(source, "index"):  # pandas, without importing it.
        if ids := [c for c in getattr(source, "columns", ()) if column_name(str(c)) in INDEX_NAMES]:
            raise ArgumentError(f"The column {ids[0]!r} is no dimension. Drop it from the frame.")
        rows = source.to_numpy()
        return list(source.index), list(rows) if rows.ndim == 1 else rows
    if hasattr(source, "index_to_key"):
        # For each word that a file repeats, gensim leaves a row without a key.
        kept = [row for row, key in enumerate(source.index_to_key) if key is not None]
        values = source.vectors if len(kept) == len(source.vectors) else source.vectors[kept]
        return [source.index_to_key[row] for row in kept], values
    if isinstance(source, Mapping):
        return list(source), list(source.values())
    is_pair = isinstance(source, tuple | list) and len(source) == 2
    # A set has no order, and a string's letters are no words.
    if (
        is_pair
        and isinstance(source[0], Iterable)
        and not isinstance(source[0], str | set | frozenset)
    ):
        words = source[0]
        if isinstance(words, Mapping):  # A vocabulary such as {"cat": 0} gives each word's row.
            return sorted(words, key=words.__getitem__), source[1]
        return list(words), source[1]
    raise ArgumentError(
        "Give a vector file's path, Vectors, (words, array), a dict of vectors, a data frame "
        "indexed by word, or gensim's KeyedVectors."
    )


def _matrix(rows: Any) -> Array:
    try:
        values = np.asarray(rows)
        if values.dtype.kind not in "fiubO":
            raise TypeError(f"they are {values.dtype.name}")
        return values if values.dtype in (np.float32, np.float64) else values.astype(np.float32)
    except (TypeError, ValueError, RuntimeError) as error:
        raise ArgumentError(
            f"Vectors must be rows of numbers, all of one length: {first_line(error)}."
        ) from error


def concatenate(first: Vectors, second: Vectors) -> Vectors:
    """Each word's two vectors end to end, for the words that both sets have.

    Args:
        first: The vectors that go in front. The words keep their order.
        second: The vectors that follow.

    Examples:
        >>> wordpath.vector_file.concatenate(vectors, vectors).values.shape
        (4, 4)
    """
    rows = {word: row for row, word in enumerate(second.words)}
    shared = [row for row, word in enumerate(first.words) if word in rows]
    words = [first.words[row] for row in shared]
    if left_out := sorted({*first.words, *second.words} - {*words}):
        warnings.warn(f"Words left out for want of one half: {some_of(left_out)}.", stacklevel=2)
    halves = first.values[shared], second.values[[rows[word] for word in words]]
    return Vectors(words, np.hstack(halves))


def writable_words(words: Sequence[str], underscores: bool = False) -> list[str]:
    """The words as a word2vec file can hold them. Call it before the work that is to be saved."""
    written = [_SPACE.sub("_", word) for word in words]
    times = Counter(written)
    for word, name in zip(words, written, strict=True):
        if word != name and not underscores:
            raise VectorFileError(
                f"A word2vec file cannot hold the space in {word!r}. "
                f"--underscores writes it as {name!r}."
            )
        if word != name and times[name] > 1:
            raise VectorFileError(f"{word!r} cannot be written as {name!r}, which is another word.")
    return written


def write(vectors: Vectors, path: str | os.PathLike[str], *, underscores: bool = False) -> None:
    """Write vectors in word2vec's format, whole or not at all.

    Args:
        vectors: What to write.
        path: A name that ends in `.bin` gets the binary format. It may add `.gz`, `.bz2` or
            `.xz`.
        underscores: Write the spaces in a phrase as underscores, where it would be refused.

    Examples:
        >>> wordpath.vector_file.write(vectors, "pets.bin")
    """
    path, words = Path(path), writable_words(vectors.words, underscores)
    _write_records(words, vectors.values, path, is_binary=inner_suffix(path) == ".bin")


def _write_records(words: Sequence[str], matrix: Array, path: Path, is_binary: bool) -> None:
    row = b" ".join([b"%.7g"] * matrix.shape[1])
    try:
        with replacing(path) as raw, packing(path, raw) as file:
            file.write(b"%d %d\n" % matrix.shape)
            for word, values in zip(words, matrix, strict=True):
                data = values.astype("<f4").tobytes() if is_binary else row % (*values.tolist(),)
                file.write(b"%s %s\n" % (word.encode(), data))
    except OSError as error:
        raise VectorFileError(f"Cannot write {path}: {reason(error)}.") from error


def read(
    path: str | os.PathLike[str],
    *,
    limit: int | None = None,
    lenient: bool = False,
    words: str | os.PathLike[str] | None = None,
) -> Vectors:
    """Read a file of vectors. Of a word that is given twice the first is kept, with a warning.

    Args:
        path: word2vec text or binary, GloVe text, fastText's `.vec`, or a table. With `words`,
            NumPy's `.npy` or a table of numbers alone. It may be compressed.
        limit: Read only this many rows.
        lenient: Replace a byte that is not UTF-8 with U+FFFD, where it would be refused.
        words: A file with the word of each row: one a line, or the Embedding Projector's metadata.

    Examples:
        >>> wordpath.vector_file.write(vectors, "pets.txt")
        >>> wordpath.vector_file.read("pets.txt", limit=2).words
        ['cat', 'dog']
    """
    if limit is not None and not (isinstance(limit, Integral) and 1 <= limit < 2**63):
        raise ArgumentError(f"limit must be a whole number of at least 1, not {limit!r}.")
    source = Source(path := Path(path), VectorFileError)
    try:
        found = islice(_records(path, words, source), limit)
        names, values = _collect(found, lenient, source)
    except (OSError, ValueError) as error:
        raise VectorFileError(f"Cannot read {path}: {reason(error).rstrip('.')}.") from error
    if _ends_in_a_total(names, values):
        source.note(f"the last row, {names[-1]!r}, is the sum of the others, and is left out")
        return Vectors(names[:-1], values[:-1])
    return Vectors(names, values)


def _records(path: Path, words: str | os.PathLike[str] | None, source: Source) -> Iterator[Record]:
    with path.open("rb") as raw:
        data, count = unpacked(path, raw), 0
        try:
            if words is None:
                found = records(data, inner_suffix(path) == ".bin", source)
            else:
                found = _named_rows(read_matrix(data, source), Path(words))
            for record in found:
                count += 1
                yield record
        except READ_ERRORS as error:
            raise ValueError(
                f"it breaks off at record {count + 1:,} or soon after, near byte "
                f"{raw.tell():,} ({reason(error)})"
            ) from error


def _ends_in_a_total(words: list[str], values: Array) -> bool:
    if len(words) < 3 or column_name(words[-1]) not in TOTAL_NAMES:
        return False
    return np.allclose(values[:-1].sum(axis=0, dtype=float), values[-1], rtol=0.01, atol=0.01)


def _named_rows(matrix: Array, file: Path) -> Iterator[Record]:
    words = read_words(file, len(matrix))
    if len(words) != len(matrix):
        raise ValueError(
            f"it has {len(matrix):,} rows of {matrix.shape[1]:,} numbers, and {file} has "
            f"{len(words):,} words. Each row needs one word, in the same order"
        )
    for row, word in enumerate(words):
        with np.errstate(over="ignore"):
            values = np.ascontiguousarray(matrix[row], "<f4")
        yield Record(f"row {row + 1:,}", word, values)


def _collect(found: Iterable[Record], lenient: bool, source: Source) -> tuple[list[str], Array]:
    """The matrix grows with what is read, so nothing is allocated on a header's word."""
    data, words, mended, repeated = bytearray(), dict[str, None](), [], []
    for place, given, values in found:
        word = given.encode(errors="surrogateescape").decode(errors="replace")
        if word != given and not lenient:
            raise ValueError(f"{place} is not UTF-8. --lenient replaces the bad bytes")
        if not 0 < len(word) <= MAX_WORD_LENGTH:
            raise ValueError(f"{place} has no word of 1 to {MAX_WORD_LENGTH:,} characters")
        if not np.isfinite(values).all():
            raise ValueError(f"{place} holds a number that is not finite, for {word!r}")
        if word != given:
            mended.append(word)
        if word in words:
            repeated.append(word)
        else:
            words[word] = None
            data += values.data
    if not words:
        raise ValueError("it holds no vectors")
    if mended:
        source.note(f"words that had bytes that are not UTF-8: {some_of(mended)}")
    if repeated:
        source.note(f"words that collided with an earlier one, which is kept: {some_of(repeated)}")
    return [*words], np.frombuffer(data, "<f4").reshape(len(words), -1)
