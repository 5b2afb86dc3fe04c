"""Where each passage stands, and a copy of the passages for a second reading."""

import marshal
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from wordpath import Progress
from wordpath_trainer._runtime.spool import Spool, copied
from wordpath_trainer._text.document import BLOCK, Passage


class Place(NamedTuple):
    """The `source` of "lines" is a file of plain text, and lacks the line. A "record" is a field
    or one of the user's own strings, and may be a sentence without a full stop."""

    source: str
    kind: Literal["lines", "record", "prose"]


Placed = tuple[Place, Passage]


class Transcript:
    """It is in a temporary file without a name, and never in the cache."""

    def __init__(self) -> None:
        self._data, self._ends, self.is_whole = Spool(np.uint8), [0], False

    def kept(self, passages: Iterable[Placed]) -> Iterator[Placed]:
        batch, length = [], 0
        for place, passage in passages:
            # marshal refuses a subclass, such as NumPy's strings.
            batch.append((*place, passage if isinstance(passage, str) else [*map(str, passage)]))
            if (length := length + len(passage) + len(place.source)) >= BLOCK:
                self._write(batch)
                batch, length = [], 0
            yield place, passage
        self._write(batch)
        self.is_whole = True

    def replayed(self, stage: str, progress: Progress) -> Iterator[Placed]:
        data = self._data.array()
        progress.start(stage, len(data))
        for first, last in pairwise(self._ends):
            for source, kind, passage in marshal.loads(copied(data, first, last).data):
                yield Place(source, kind), passage
            progress.advance(last - first)

    def _write(self, batch: Sequence[tuple[str, str, Passage]]) -> None:
        self._data.append(np.frombuffer(marshal.dumps(batch), np.uint8))
        self._ends.append(len(self._data))
