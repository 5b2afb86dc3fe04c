"""What each edge is, the sentence that shows it, and the senses that it joins. See
docs/formats.md."""

import bz2
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load, save

from wordpath._contents import Contents
from wordpath._formats.parts import DAMAGE, TENSORS, Part, Parts, deflate, inflate
from wordpath._numeric.compiled import Array
from wordpath._relations import NAMERS, RELATIONS, inverted
from wordpath.errors import GraphFileError

_BLOCKS = "safetensors+json+bzip2"
ENCODINGS = {"labels": TENSORS, "quotes": _BLOCKS, "senses": _BLOCKS}
# A list is packed in blocks of so many items, so that reading one takes milliseconds.
_BLOCK = 4096
_MOST_BLOCK_BYTES = 2**26
_BLOCKS_KEPT = 128


@dataclass(frozen=True)
class Quote:
    """A sentence that holds both words of an edge.

    Attributes:
        text: The sentence.
        source: Where it stands: an article, a file and line, or a dictionary.
    """

    text: str
    source: str


class Meaning(NamedTuple):
    """A word's sense. Its definition is None if it is a use that the dictionary lacks."""

    definition: str | None
    share: float


class Labels(NamedTuple):
    """Arrays with a number for each edge, in which 0 says that nothing is known.

    `relations` are positions in RELATIONS, and read from tail to head. `namers` are positions in
    NAMERS. `quotes` are positions in the list of quotes, plus one. The senses are positions in
    each end's list of senses, so an edge belongs to the commonest unless it says otherwise.
    """

    relations: Array
    namers: Array
    quotes: Array
    tail_senses: Array
    head_senses: Array

    @classmethod
    def blank(cls, edges: int) -> "Labels":
        return cls(*(np.zeros(edges, dtype) for dtype in ("u1", "u1", "u4", "u1", "u1")))

    def subset(self, chosen: Array) -> "Labels":
        return Labels(*(array[chosen] for array in self))

    def followed_by(self, other: "Labels") -> "Labels":
        return Labels(*map(np.append, self, other))

    def turned(self, is_turned: Array) -> "Labels":
        """For the same edges, where those have changed tail for head."""
        return self._replace(
            relations=np.where(is_turned, inverted(self.relations), self.relations),
            tail_senses=np.where(is_turned, self.head_senses, self.tail_senses),
            head_senses=np.where(is_turned, self.tail_senses, self.head_senses),
        )


class Reasons:
    """The parts stay packed until they are used. Without any, every edge is only `related`."""

    def __init__(self, contents: Contents, parts: Parts) -> None:
        self._edges, self._words = len(contents.tails), len(contents.words)
        self.parts = {name: part for name, part in parts.items() if is_reason(name, part)}
        self._block = lru_cache(_BLOCKS_KEPT)(self._read_block)

    def __bool__(self) -> bool:
        return "labels" in self.parts

    @cached_property
    def labels(self) -> Labels:
        if not self:
            return Labels.blank(self._edges)
        with _reading("labels"):
            found = Labels(*(self._array(name, self._edges) for name in Labels._fields))
            for codes, names in ((found.relations, RELATIONS), (found.namers, NAMERS)):
                codes[codes >= len(names)] = 0  # A later wordpath may have more names.
        return found

    @cached_property
    def singulars(self) -> Array:
        """For each word, the word whose plural or possessive it is, or else itself."""
        found = np.arange(self._words)
        if self:
            with _reading("labels"):
                listed = self._array("singulars", self._words)
                found[listed > 0] = found[listed[listed > 0] - 1]
        return found

    def quote(self, edge: int) -> Quote | None:
        if not (number := int(self.labels.quotes[edge])):
            return None
        with _reading("quotes"):
            text, source = self._item("quotes", number - 1)
            return Quote(str(text), str(source))

    def quotes(self) -> list[Quote]:
        """In the order of their numbers, up to the last that an edge has."""
        with _reading("quotes"):
            found = (self._item("quotes", at) for at in range(self.labels.quotes.max(initial=0)))
            return [Quote(str(text), str(source)) for text, source in found]

    def senses(self, word: int) -> list[Meaning]:
        """Commonest first. There are none unless a dictionary taught the word."""
        with _reading("senses"):
            listed = self._listed_senses(self.sense_owner(word))
            return [Meaning(text and str(text), float(share)) for text, share in listed]

    def sense_owner(self, word: int) -> int:
        """A mere form, such as "banks", has the senses of its base word."""
        with _reading("senses"):
            listed = self._listed_senses(word)
            return range(self._words)[listed] if isinstance(listed, int) else word

    def _listed_senses(self, word: int) -> Any:
        try:
            return self._item("senses", word)
        except LookupError:  # Words may have been added since.
            return []

    def _array(self, name: str, length: int) -> Array:
        planes = self._tensors[name]
        if planes.dtype != np.uint8 or planes.shape not in ((1, length), (4, length)):
            raise ValueError(f"{name} has the wrong shape")
        return np.ascontiguousarray(planes.T).view(f"<u{len(planes)}").ravel()

    @cached_property
    def _tensors(self) -> dict[str, Array]:
        return load(inflate(self.parts["labels"].data))

    def _item(self, name: str, position: int) -> Any:
        return self._block(name, position // _BLOCK)[position % _BLOCK]

    def _read_block(self, name: str, number: int) -> Any:
        packed = self._packed_blocks[name][str(number)].tobytes()
        return json.loads(bz2.BZ2Decompressor().decompress(packed, _MOST_BLOCK_BYTES))

    @cached_property
    def _packed_blocks(self) -> dict[str, dict[str, Array]]:
        return {n: load(part.data) for n, part in self.parts.items() if part.encoding == _BLOCKS}


def is_reason(name: str, part: Part) -> bool:
    return ENCODINGS.get(name) == part.encoding


def labels_part(labels: Labels, singulars: Array) -> dict[str, Part]:
    """`labels` is in the order of the graph's edges, and `singulars` is as in `Reasons`."""
    listed = np.where(singulars == np.arange(len(singulars)), 0, singulars + 1)
    arrays: Mapping[str, Array] = {
        **{name: array.astype("u1") for name, array in labels._asdict().items()},
        "quotes": labels.quotes.astype("<u4"),
        "singulars": listed.astype("<u4"),
    }
    planes = {
        name: np.ascontiguousarray(array.view(np.uint8).reshape(-1, array.itemsize).T)
        for name, array in arrays.items()
    }
    return {"labels": Part(deflate(save(planes)), TENSORS)}


def quotes_part(quotes: Sequence[Quote]) -> dict[str, Part]:
    return {"quotes": _in_blocks([(each.text, each.source) for each in quotes])} if quotes else {}


def senses_part(senses: Sequence[Sequence[Meaning] | int]) -> dict[str, Part]:
    """For each word, its senses or the position of the word whose senses it has."""
    rounded = [
        each if isinstance(each, int) else [(text, round(share, 2)) for text, share in each]
        for each in senses
    ]
    return {"senses": _in_blocks(rounded)} if any(senses) else {}


def _in_blocks(items: Sequence[Any]) -> Part:
    blocks = {}
    for number, first in enumerate(range(0, len(items), _BLOCK)):
        text = json.dumps(items[first : first + _BLOCK], ensure_ascii=False, separators=(",", ":"))
        blocks[str(number)] = np.frombuffer(bz2.compress(text.encode(errors="replace")), np.uint8)
    return Part(save(blocks), _BLOCKS)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, OSError) as error:
        raise GraphFileError(f"This graph's part {name!r} is damaged ({error!s:.200}).") from error
