"""The senses of all words, as the later stages see them."""

from typing import NamedTuple

from wordpath.internal.arrays import Array


class SenseTable(NamedTuple):
    """Word w has the rows from `starts[w]` to `starts[w + 1]`, commonest first, and none if the
    dictionary lacks it. `vectors` are unit vectors beside the teacher's. `definitions` holds all
    that a sense merges, commonest first, each with its headword. It is empty for a use that the
    dictionary lacks. `source` is the dictionary's name."""

    starts: Array
    vectors: Array
    shares: Array
    definitions: list[list[tuple[str, str]]]
    source: str
