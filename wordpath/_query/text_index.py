"""Texts that are read once, and then searched many times. docs/formats.md describes the file."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from wordpath._formats import parts
from wordpath._formats.files import reason, replacing
from wordpath._query.arguments import Default, OtherName, Text, either_count
from wordpath._query.declaring import method
from wordpath._query.result import Result
from wordpath._texts.postings import Postings
from wordpath._texts.scoring import links_to, score
from wordpath._texts.terms import Reader, Reading
from wordpath.errors import ArgumentError, IndexFileError

if TYPE_CHECKING:
    from wordpath.graph import Graph

_VERSION = 1
# Such words as "of" meet something in every text.
_LEAST_GAIN = 0.1


@dataclass(frozen=True)
class Hit:
    """A text that a search found.

    Attributes:
        id: The id that it was given.
        similarity: Its `text_similarity` to the query.
        matches: Words of the query, each with the word of the text that it met. The pair that
            adds most comes first, and those that add under a tenth as much are left out.
        text: The text.
    """

    id: str | int
    similarity: float
    matches: dict[str, str]
    text: str


@dataclass(frozen=True)
class Hits(Result):
    """The most similar first. The query's words in `unknown` were compared by spelling alone."""

    hits: list[Hit]
    unknown: list[str]

    def plain(self) -> list[Hit]:
        return self.hits


def search(
    index: "TextIndex", query: Text, topn: int = Default(10), *, k: OtherName = None
) -> Hits:
    """The texts that `rank_texts` would put first, but for those in which no word matches.

    Args:
        query: The text to compare the others with.
        topn: How many, at most.
        k: Another name for `topn`.

    Examples:
        >>> wordpath.TextIndex(g, ["a volcano", "a physician"]).search("a doctor")[0].id
        1
    """
    count, reader = either_count(topn, k), Reader(index.graph)
    ours = reader.read(query)
    ceilings = index._postings.ceilings(ours)
    waiting = np.argsort(-ceilings, kind="stable")[: np.count_nonzero(ceilings)]
    best: list[tuple[int, Hit]] = []
    size = count
    while len(waiting):
        batch, waiting, size = waiting[:size].tolist(), waiting[size:], 2 * size
        best += zip(batch, _hits(index, ours, batch), strict=True)
        best = sorted(best, key=lambda each: (-each[1].similarity, each[0]))[:count]
        waiting = waiting[ceilings[waiting] >= best[-1][1].similarity]
    return Hits([hit for _, hit in best], reader.kept, **reader.lookup.report())


def _hits(index: "TextIndex", ours: Reading, batch: list[int]) -> Iterator[Hit]:
    found = links_to(Reader(index.graph), ours, [index._texts[at] for at in batch])
    for at, (theirs, forth, back) in zip(batch, found, strict=True):
        gains = sorted(((e.weight * e.similarity, e) for e in forth), key=lambda pair: -pair[0])
        matches = {
            ours.terms[link.term].word: theirs.terms[link.partner].word
            for gain, link in gains
            if link.partner is not None and gain >= _LEAST_GAIN * gains[0][0]
        }
        yield Hit(index._ids[at], score(forth, back), matches, index._texts[at])


class TextIndex:
    """Texts with ids, which a graph has read once so that each search is quick.

    It never changes, and threads may share one.

    Args:
        graph: The graph that reads and compares the texts.
        texts: A dict or a pandas series from each id to its text. An id is a string or a whole
            number. The ids of a list are its positions.

    Examples:
        >>> index = wordpath.TextIndex(g, {"a": "a volcano", "b": "a physician"})
        >>> index.save("texts.index")
        >>> hit = wordpath.TextIndex.open("texts.index", g).search("doctor")[0]
        >>> hit.id, hit.matches
        ('b', {'doctor': 'physician'})
    """

    def __init__(self, graph: "Graph", texts: Mapping[Any, str] | Iterable[str]) -> None:
        if isinstance(texts, str | bytes | os.PathLike) or getattr(texts, "ndim", 1) != 1:
            raise ArgumentError("Give a dict or a list of texts, or one column of a data frame.")
        given = list(texts.items() if hasattr(texts, "items") else enumerate(texts))
        self.graph, self._texts = graph, [text for _, text in given]
        self._ids = _checked_ids(name for name, _ in given)
        self._postings = Postings.of_readings(graph, self._readings())

    search = method(search)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the index, with its texts but without its graph.

        Args:
            path: The file. It is replaced whole or not at all.
        """
        listed = parts.of_json({"version": _VERSION, "ids": self._ids, "texts": self._texts})
        own = {"texts": listed, **self._postings.to_parts()}
        # A required part would make `load` take the file for a graph of a later release.
        stored = {name: part._replace(required=False) for name, part in own.items()}
        try:
            with replacing(Path(path)) as file:
                file.write(parts.join(stored, self.graph.contents.checksum))
        except OSError as error:
            raise IndexFileError(f"Cannot write {path}: {reason(error)}.") from error

    @classmethod
    def open(cls, path: str | os.PathLike[str], graph: "Graph") -> Self:
        """Open a saved index. Nothing in the file is run.

        Args:
            path: The file that `save` wrote.
            graph: The graph that it was made with. Any other is refused.
        """
        index = cls.__new__(cls)
        try:
            if not Path(path).is_file():
                raise IndexFileError(f"There is no index file {path}.")
            data = Path(path).read_bytes()
            stored = parts.split(data)
            listed = parts.as_json(stored["texts"])
            if listed["version"] > _VERSION:
                raise IndexFileError(f"{path} is from a later release. Upgrade wordpath.")
            if parts.header_of(data)["checksum"] != graph.contents.checksum:
                raise IndexFileError(
                    f"{path} was made with another graph. Give that one, or index the texts again."
                )
            index.graph, index._ids, index._texts = graph, listed["ids"], listed["texts"]
            if len(_checked_ids(index._ids)) != len(index):
                raise ValueError("its ids and texts differ in number")
            index._postings = Postings.of_parts(graph, len(index), stored)
        except OSError as error:
            raise IndexFileError(f"Cannot read {path}: {reason(error)}.") from error
        except parts.DAMAGE as error:
            raise IndexFileError(f"{path} is damaged or is not an index of texts.") from error
        return index

    def __len__(self) -> int:
        return len(self._texts)

    def __repr__(self) -> str:
        return f"<wordpath.TextIndex of {len(self):,} texts>"

    def _readings(self) -> Iterator[Reading]:
        reader = Reader(self.graph)
        with reader.lookup:
            for name, text in zip(self._ids, self._texts, strict=True):
                try:
                    yield reader.read(text)
                except ArgumentError as error:
                    raise ArgumentError(f"At the id {name!r:.60}: {error}") from None


def _checked_ids(given: Iterable[Any]) -> list[str | int]:
    ids = [int(name) if isinstance(name, Integral) else name for name in given]
    if wrong := [name for name in ids if not isinstance(name, str | int)]:
        raise ArgumentError(f"An id must be a string or a whole number, not {wrong[0]!r:.60}.")
    if repeated := [name for name, count in Counter(ids).items() if count > 1]:
        raise ArgumentError(f"More than one text has the id {repeated[0]!r:.60}.")
    return ids
