"""Where each passage stands, and a copy of the passages for a second reading."""

import marshal
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from wordpath import Progress
from wordpath.internal.arrays import Array
from wordpath_trainer._runtime.spool import Spool, copied
from wordpath_trainer._text.document import BLOCK, Passage


class Place(NamedTuple):
    """The `source` of "lines" is a file of plain text, and lacks the line. A "record" is a field
    or one of the user's own strings, and may be a sentence without a full stop. `path` tells
    apart two files of one name."""

    source: str
    kind: Literal["lines", "record", "prose"]
    path: str = ""


Placed = tuple[Place, Passage]


class Transcript:
    """It is in a temporary file without a name, and never in the cache."""

    def __init__(self) -> None:
        self.data: Array | None = None  # Until all the passages have gone by.
        self._ends = [0]

    def kept(self, passages: Iterable[Placed]) -> Iterator[Placed]:
        data, batch, length = Spool(np.uint8), list[object](), 0

        def write() -> None:
            data.append(np.frombuffer(marshal.dumps(batch), np.uint8))
            self._ends.append(len(data))
            batch.clear()

        for place, passage in passages:
            # marshal garbles a subclass, such as NumPy's strings.
            batch.append((*place, passage if isinstance(passage, str) else [*map(str, passage)]))
            if (length := length + len(passage) + len(place.source)) >= BLOCK:
                write()
                length = 0
            yield place, passage
        write()
        self.data = data.array()

    def replayed(self, stage: str, progress: Progress) -> Iterator[Placed]:
        assert self.data is not None
        progress.start(stage, len(self.data))
        for first, last in pairwise(self._ends):
            for *place, passage in marshal.loads(copied(self.data, first, last).data):
                yield Place(*place), passage
            progress.advance(last - first)
