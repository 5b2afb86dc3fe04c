"""Reading several files side by side. Each thread of each rank numbers its own run of them.

The runs are then joined in order, so the corpus is the one that a single reader would give.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, takewhile
from threading import Event, Lock
from typing import Any

import numpy as np

from wordpath import Progress, TextSummary
from wordpath.errors import WordpathError
from wordpath.internal.support import NullProgress
from wordpath.tokens import TokenRule
from wordpath_trainer import ranks
from wordpath_trainer._text.document import Passage
from wordpath_trainer._text.formats.known import DUMP
from wordpath_trainer._text.reader import STAGE, Reader
from wordpath_trainer._text.segments import Segment, StoredSegments, numbered
from wordpath_trainer._text.sources import File, digests_of
from wordpath_trainer._text.unspaced import refusing_clauses

# Each reader learns the common words anew, which a smaller share does not repay.
_LEAST_SHARE = 10**6
# Readers take turns at Python's lock for a third of their work, so more would only wait.
_MOST_THREADS = 3
_LEAST_MEMORY = 10**8

_Share = tuple[StoredSegments, TextSummary]


@dataclass(frozen=True)
class Reading:
    rule: TokenRule
    reader: Reader

    def segments(self, source: Any, shared: list[File], spare_threads: int) -> Iterator[Segment]:
        """Every rank must call this, and the leader gets the whole text. Unless the `shared` files
        are enough for several, it reads alone, with `spare_threads`."""
        if len(_runs(shared, 2)) > 1:
            return self._among_ranks(shared)
        if not ranks.is_leader():
            return iter(())
        reading = Reading(self.rule, replace(self.reader, threads=spare_threads))
        return reading.alone(source, shared)

    def alone(self, source: Any, listed: list[File] | None = None) -> Iterator[Segment]:
        files = listed or self.reader.files(source)
        size = _total_size(files or [])
        if files and size and len(runs := self._runs_for_threads(files)) > 1:
            yield from _joined(self._in_threads(runs), self.reader.summary)
            return
        self.reader.progress.start(STAGE, size)
        text = self.reader.passages(source if files is None else files)
        yield from numbered(refusing_clauses(text, self.rule), self.rule, self.reader.memory)

    def shared_files(self, source: Any) -> list[File]:
        """Empty unless there are several ranks, which all have the same names and bytes."""
        files, listing = list[File](), TextSummary()
        with suppress(WordpathError):  # The leader reports it when it reads.
            if ranks.count() > 1:
                files = replace(self.reader, summary=listing).files(source) or []
        if not all(ranks.gathered(bool(_total_size(files)))):
            return []
        seen = ranks.gathered((digests_of(files), [file.cited_name for file in files]))
        if not seen[0][0] or any(each != seen[0] for each in seen):
            return []
        _add(self.reader.summary, listing)
        return files

    def _among_ranks(self, files: list[File]) -> Iterator[Segment]:
        runs = _runs(files, ranks.count())
        mine = runs[ranks.own()] if ranks.own() < len(runs) else []
        failure = None
        try:
            shares = self._in_threads(self._runs_for_threads(mine))
        except WordpathError as error:
            failure = error
        for each in filter(None, ranks.gathered(failure)):
            raise each
        for summary in chain(*ranks.gathered([summary for _, summary in shares])):
            _add(self.reader.summary, summary)
        own = chain.from_iterable(segments for segments, _ in shares)

        def received() -> Iterator[Segment]:
            for rank in range(1, ranks.count()):
                while segment := ranks.from_rank(rank, partial(next, own, None)):
                    if ranks.is_leader():
                        yield segment

        return chain(own, StoredSegments(received()))

    def _runs_for_threads(self, files: list[File]) -> list[list[File]]:
        """A dump is parsed by processes, which already use every core."""
        threads = min(self.reader.threads, _MOST_THREADS, self.reader.memory // _LEAST_MEMORY)
        runs = _runs(files, max(threads, 1))
        return [files] if len(runs) > 1 and max(files, key=_size).format is DUMP else runs

    def _in_threads(self, runs: list[list[File]]) -> list[_Share]:
        self.reader.progress.start(STAGE, sum(map(_size, chain(*runs))))
        progress, is_over = _SharedProgress(self.reader.progress), Event()

        def read(files: list[File]) -> _Share:
            threads, memory = self.reader.threads // len(runs), self.reader.memory // len(runs)
            reader = replace(self.reader, threads=threads, progress=progress)
            reader = replace(reader, summary=TextSummary(), transcript=None)
            text: Iterable[Passage] = reader.passages(files)
            if ranks.is_leader() and files is runs[0]:
                text = refusing_clauses(text, self.rule)
            text = takewhile(lambda _: not is_over.is_set(), text)
            return StoredSegments(numbered(text, self.rule, memory)), reader.summary

        with ThreadPoolExecutor(max(len(runs), 1)) as pool:
            try:
                return list(pool.map(read, runs))
            finally:
                is_over.set()  # After an error or Ctrl-C, the other readers stop too.


def files_to_read_again(shared: list[File]) -> list[File] | None:
    """This rank's, or None if the leader must read them all. What the leader numbers alone goes to
    the next rank, unless it is a dump, which keeps every core busy."""
    runs = _runs(shared, ranks.count())
    if len(runs) == 1 and all(file.format is not DUMP for file in shared):
        runs.insert(0, [])
    if len(runs) < 2:
        return None
    return runs[ranks.own()] if ranks.own() < len(runs) else []


class _SharedProgress(NullProgress):
    def __init__(self, progress: Progress) -> None:
        self._progress, self._lock = progress, Lock()

    def advance(self, units: int = 1, loss: float | None = None) -> None:
        with self._lock:
            self._progress.advance(units)


def _runs(files: list[File], most: int) -> list[list[File]]:
    """The files in order, in up to `most` runs of about equal size."""
    sizes = np.array([*map(_size, files)], np.int64)
    count = max(min(most, int(sizes.sum()) // _LEAST_SHARE), 1)
    # A file goes to the run in which its middle falls.
    owners = (np.cumsum(sizes) - sizes / 2) * count // (sizes.sum() + 1)
    runs = [[files[at] for at in np.flatnonzero(owners == run)] for run in range(count)]
    return [run for run in runs if run]


def _joined(shares: list[_Share], summary: TextSummary) -> Iterator[Segment]:
    for segments, theirs in shares:
        _add(summary, theirs)
        yield from segments


def _add(summary: TextSummary, part: TextSummary) -> None:
    summary.files += part.files
    summary.records += part.records
    summary.skipped.update(part.skipped)
    for kind, names in part.unread_files.items():
        summary.unread_files.setdefault(kind, []).extend(names)


def _size(file: File) -> int:
    return file.size or 0


def _total_size(files: list[File]) -> int | None:
    """None if a pipe is among them."""
    return None if any(file.size is None for file in files) else sum(map(_size, files)) or None
