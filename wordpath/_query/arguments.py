"""The kinds of argument that queries take, and their checks."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Annotated, TypeVar

from wordpath._wording import counted
from wordpath.errors import ArgumentError

# The service and the command line know these by their types. To them, a plain `str` is a word.
Text = Annotated[str, "a sentence or a document"]
Count = Annotated[int, "how many answers"]
OtherName = Annotated[int | None, "k for topn, or topn for k"]
Threshold = Annotated[float | None, "from 0 to 1"]
# A word, or any number of words, each with or without a weight.
Weighted = str | Iterable[str | tuple[str, float]]

_Count = TypeVar("_Count", int, int | None)


class Default(int):
    """A count that the caller did not give."""


def check_count(name: str, count: int) -> None:
    if not isinstance(count, Integral) or count < 1:
        message = f"{name} must be a whole number of at least 1, not {count!r}."
        if isinstance(count, list | tuple | str):
            message += " Give negative words as negative=[...]."
        raise ArgumentError(message)


def either_count(
    count: _Count, other: int | None, names: tuple[str, str] = ("topn", "k")
) -> _Count | int:
    """Two `names` for one count, of which the first has the default."""
    given = []
    for name, each in zip(names, (count, other), strict=True):
        if each is not None and not isinstance(each, Default):
            check_count(name, each)
            given.append(each)
    if len(set(given)) > 1:
        raise ArgumentError("k and topn mean the same. Give only one.")
    return given[0] if given else count


def listed(words: str | Iterable[str], least: int = 1) -> list[str]:
    found = [words] if isinstance(words, str) else list(words)
    if len(found) < least:
        raise ArgumentError(f"Give at least {counted(least, 'word')}, not {len(found)}.")
    return found


def weighted(words: Weighted | None, weight: float) -> list[tuple[str, float]]:
    """As in gensim, a weight that is given stands as it is, among the negative words too."""
    items = [] if words is None else [words] if isinstance(words, str) else list(words)
    pairs = [(item, weight) if isinstance(item, str) else item for item in items]
    for pair in pairs:
        is_pair = isinstance(pair, tuple | list) and len(pair) == 2
        if not (is_pair and isinstance(pair[1], Real) and abs(float(pair[1])) < 1e30):
            raise ArgumentError(f"Give words, or (word, weight) pairs, not {pair!r:.60}.")
    return pairs
