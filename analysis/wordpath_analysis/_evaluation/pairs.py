"""Files of pairs of words, or of sentences as the STS tasks have, with a rating each."""

import re
from pathlib import Path
from statistics import median
from typing import NamedTuple

from wordpath.errors import BenchmarkError
from wordpath.internal.formats import Columns, Source, read_lines

_RATING = re.compile(r".*(score|sim|rating|mean|gold|human|avg|average|related).*")
_WORDS = Columns(("word1", "word2", "score"), numbers=["score", _RATING], others=True)
_SENTENCES = Columns(
    ("sentence1", "sentence2", "score"),
    [
        ([f"{stem}1", f"{stem}a", f"first{stem}"], [f"{stem}2", f"{stem}b", f"second{stem}"])
        for stem in ("sentence", "text", "sent", "question", "document", "s")
    ],
    numbers=["score", "similarity", _RATING, "label"],
    prose=True,
    others=True,
)
_LONGEST_PHRASE = 4


class PairSet(NamedTuple):
    name: str
    pairs: list[tuple[str, str]]
    ratings: list[float]

    @property
    def holds_sentences(self) -> bool:
        return median(len(text.split()) for pair in self.pairs for text in pair) > _LONGEST_PHRASE


def read_pairs(path: Path, *, sentences: bool = False) -> PairSet:
    """Rows without a rating are left out, and counted."""
    source, lines = Source(path, BenchmarkError), read_lines(path, comments=not sentences)
    rows = [*(_SENTENCES if sentences else _WORDS).read(source, lines)]
    if not (rated := [cells for _, cells in rows if cells[2]]):
        kind = "sentences" if sentences else "words"
        raise BenchmarkError(f"{path} has no row of two {kind} and a rating.")
    unrated = [line for line, cells in rows if not cells[2]]
    source.note("rows without a rating, which are not scored", unrated)
    return PairSet(path.stem, [(a, b) for a, b, _ in rated], [float(n) for *_, n in rated])
