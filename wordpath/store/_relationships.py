"""The relationships that stand for an edge: a `NEAR`, and one of its relation if it has a name."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wordpath._contents import Contents
from wordpath._formats.reasons import Reasons
from wordpath._numeric.compiled import Array
from wordpath._relations import INVERSES, NAMERS, RELATIONS, Relation

_TYPES: dict[Relation, str] = {
    "form": "FORM",
    "synonym": "SYNONYM",
    "opposite": "OPPOSITE",
    "kind_of": "KIND_OF",
    "part_of": "PART_OF",
    "sibling": "SIBLING",
}
# Users have relationships of these types too, but theirs lack the property `wordpath`.
IS_RELATION = f"(edge:{'|'.join(_TYPES.values())} AND edge.wordpath IS NOT NULL)"


class Relationship(NamedTuple):
    """`tail` and `head` are the edge's. It leads from head to tail if it `is_turned`."""

    tail: int
    head: int
    type: str
    is_turned: bool
    properties: dict[str, Any]


class Relationships:
    def __init__(self, contents: Contents, reasons: Reasons) -> None:
        self._contents, self._reasons = contents, reasons

    def of(self, edges: Array) -> Iterator[Relationship]:
        contents, labels = self._contents, self._reasons.labels
        arrays = {key: array[edges].tolist() for key, array in contents.edge_arrays.items()}
        columns = [contents.tails, contents.heads, contents.weights]
        columns += [labels.relations, labels.namers, labels.quotes]
        rows = zip(*(column[edges].tolist() for column in columns), strict=True)
        for at, (tail, head, weight, code, namer, quote) in enumerate(rows):
            cost, texts = {"cost": weight * contents.step}, self._quotes.get(quote, {})
            numbers = {key: values[at] for key, values in arrays.items()}
            yield Relationship(tail, head, "NEAR", False, cost | _marked(texts) | numbers)
            if (relation := RELATIONS[code]) != "related":
                is_turned = relation not in _TYPES
                kind = _TYPES[INVERSES[relation] if is_turned else relation]
                named = _marked({"named_by": NAMERS[namer], **texts})
                yield Relationship(tail, head, kind, is_turned, cost | named)

    @cached_property
    def _quotes(self) -> dict[int, dict[str, Any]]:
        """All at once and in their order, since each is packed with thousands of others."""
        numbers, edges = np.unique(self._reasons.labels.quotes, return_index=True)
        found = zip(numbers.tolist(), map(self._reasons.quote, edges.tolist()), strict=True)
        return {at: {"quote": each.text, "source": each.source} for at, each in found if each}


def _marked(texts: dict[str, Any]) -> dict[str, Any]:
    return texts and texts | {"wordpath": " ".join(texts)}
