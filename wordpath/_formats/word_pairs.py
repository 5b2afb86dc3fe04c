"""Files of pairs, and of other tests, which are small enough to be read whole."""

from pathlib import Path

from wordpath._formats.columns import Columns
from wordpath._formats.csv_rows import Line, Source, is_comment, is_markup
from wordpath._formats.files import numbered_lines
from wordpath.errors import BenchmarkError

_MAX_BYTES = 50_000_000


def read_word_pairs(path: Path) -> list[tuple[str, str]]:
    """Each row's two words, whatever other columns there are."""
    wanted = Columns(("word1", "word2"), others=True)
    rows = wanted.read(Source(path, BenchmarkError), read_lines(path))
    if not (pairs := [(a, b) for _, (a, b) in rows]):
        raise BenchmarkError(f"{path} holds no pairs.")
    return pairs


def read_lines(path: Path, *, comments: bool = True) -> list[Line]:
    """The numbered lines, without those that are empty or, if it has `comments`, are such."""
    lines, size = [], 0
    for line, text in numbered_lines(path, BenchmarkError, _MAX_BYTES):
        size += len(text) + 1
        if size > _MAX_BYTES:
            limit = _MAX_BYTES // 10**6
            raise BenchmarkError(f"{path} is over the limit of {limit} MB for a test set.")
        if text.strip().strip("#") and not is_markup(text) and not (comments and is_comment(text)):
            lines.append((line, text))
    return lines
