"""The evidence for a graph's edges. See docs/formats.md."""

import hashlib
import json
from dataclasses import dataclass

import numpy as np
from safetensors.numpy import load, save

from wordpath._contents import Contents
from wordpath._formats.parts import DAMAGE, deflate, inflate
from wordpath._numeric.compiled import Array

EVIDENCE_VERSION = 1


@dataclass(frozen=True)
class Evidence:
    """Safetensors bytes, which a graph file holds packed. They are unpacked and checked when first
    used. Old pickles name this class and its `data`."""

    data: bytes
    is_packed: bool = False

    @classmethod
    def of(cls, contents: Contents, table: Array) -> "Evidence":
        """A row of `table` for each edge: words' positions plus one, and then zeros."""
        table = np.ascontiguousarray(table, np.min_scalar_type(table.max(initial=0)))
        version = np.array([EVIDENCE_VERSION], np.uint8)
        return cls(save({"version": version, "digest": _digest(contents, table), "table": table}))

    def table(self, contents: Contents) -> Array | None:
        """None if it is damaged, of a newer version, or from a graph with other words or edges."""
        try:
            tensors = load(self.unpacked())
            table = tensors["table"]
            is_ours = (
                tensors["version"].tolist() == [EVIDENCE_VERSION]
                and table.dtype.kind == "u"
                and table.shape[:-1] == contents.tails.shape
                and table.max(initial=0) <= len(contents.words)
                and np.array_equal(tensors["digest"], _digest(contents, table))
            )
        except DAMAGE:
            return None
        table.flags.writeable = False
        return table if is_ours else None

    def belongs_to(self, contents: Contents) -> bool:
        return self.table(contents) is not None

    def packed(self) -> bytes:
        return self.data if self.is_packed else deflate(self.data)

    def unpacked(self) -> bytes:
        return inflate(self.data) if self.is_packed else self.data


def _digest(contents: Contents, table: Array) -> Array:
    digest = hashlib.sha256(json.dumps(contents.words).encode())
    for array in (contents.tails, contents.heads, table):
        digest.update(array.astype("<u4").tobytes())
    return np.frombuffer(digest.digest(), np.uint8)
