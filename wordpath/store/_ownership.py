"""Telling what wordpath wrote in a build from what users wrote under the same names.

Each build keeps a record of its words and edges as they were published. Whatever differs from the
record is a user's: a `level` on a word that was given none, a changed value, one more `NEAR`.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from neo4j import ManagedTransaction, Session
from wordpath._contents import Contents
from wordpath._formats import graph_file, parts
from wordpath._formats.graph_parts import Stored
from wordpath.errors import GraphFileError
from wordpath.store._connection import run
from wordpath.store._layout import DERIVED_KEYS, EDGE_KEYS, WORD_KEYS, Derived

# The arrays that wordpath itself makes, for a build whose `Build` node is lost.
_USUAL_ARRAYS = {
    "word_arrays": ["bias", "pos", "wordnet_depth", "wordnet_hypernym", "wordnet_senses"],
    "edge_arrays": ["share_backward", "share_forward"],
}

_RECORD = "MATCH (b:Build {id: $build}) RETURN b.written"
_DESCRIPTION = "MATCH (b:Build {id: $build}) RETURN [b.header, b.derived]"
_NOTED_EDGES = "MATCH (b:Build {id: $build}) UNWIND b.users_edges AS edge RETURN toString(edge)"
_NOTE_EDGES = "MATCH (b:Build {id: $build}) SET b.users_edges = $edges"
_WORDS = "MATCH (n:Word {build: $build}) RETURN [elementId(n)] + [key IN $keys | n[key]]"
# Of two edges that both agree with the record, the one that has more on it is the user's.
_EDGES = """
UNWIND $nodes AS node MATCH (n) WHERE elementId(n) = node
RETURN node, COLLECT {
    MATCH (n)-[edge:NEAR]->(other)
    RETURN [elementId(edge), elementId(other)] + [key IN $edge_keys | edge[key]]
    ORDER BY size(keys(edge))
}
"""
_BETWEEN_WORDS_WITH_SPARE_EDGES = """
MATCH (n:Word {build: $build})
WHERE COUNT { (n)-[:NEAR]-(other {build: $build}) WHERE other.name IS NOT NULL } > n.degree
WITH collect(n) AS words UNWIND words AS n
MATCH (n)-[edge:NEAR]->(other) WHERE other IN words RETURN elementId(edge)
"""


class Record(NamedTuple):
    contents: Contents
    derived: Derived

    def encode(self) -> bytes:
        more = {"derived": parts.of_json(self.derived)}
        return graph_file.encode(Stored(self.contents, unknown_parts=more))


def read_record(where: ManagedTransaction | Session, build: str) -> Record | None:
    for data in run(where, _RECORD, {"build": build}):
        if isinstance(data, bytes | bytearray):
            with suppress(GraphFileError, *parts.DAMAGE):
                stored = graph_file.decode(bytes(data), build)
                return Record(stored.contents, parts.as_json(stored.unknown_parts["derived"]))
    return None


class Ownership:
    """Nodes and edges go by their element ids.

    A build has no record if it was never finished, or if its `Build` node is lost. Then a number
    under a name that the build uses is taken for wordpath's.

    Attributes:
        keys: The names of the properties that wordpath wrote on the build's words.
        edge_keys: The same for its edges.
        edited: For a word, those of `keys` under which it has a value of the user's.
    """

    def __init__(self, where: ManagedTransaction | Session, build: str) -> None:
        self._where, self._build = where, build
        self.record = read_record(where, build)
        word_names, edge_names = self._names()
        self.keys, self.edge_keys = [*WORD_KEYS, *word_names], [*EDGE_KEYS, *edge_names]
        words = run(where, _WORDS, {"build": build, "keys": self.keys})
        self._found = {node: dict(zip(self.keys, row, strict=True)) for node, *row in words}
        self._vertices = self._locate(self.record.contents) if self.record else {}
        self.edited = self._edited()

    def users_edges(self, nodes: Sequence[str] | None = None) -> dict[str, bool]:
        """The `NEAR` from these words, or from all, that wordpath did not write as they are."""
        found = dict.fromkeys(run(self._where, _NOTED_EDGES, {"build": self._build}), True)
        if self.record is None:
            spare = run(self._where, _BETWEEN_WORDS_WITH_SPARE_EDGES, {"build": self._build})
            return found | dict.fromkeys(spare, True)
        nodes = [*self._found] if nodes is None else nodes
        contents = self.record.contents
        columns = [contents.heads, contents.weights * contents.step, *contents.edge_arrays.values()]
        starts = np.searchsorted(contents.tails, np.arange(contents.vertices + 1))
        for node, edges in self._where.run(_EDGES, nodes=nodes, edge_keys=self.edge_keys):
            tail = self._vertices.get(node)
            span = slice(0) if tail is None else slice(*starts[tail : tail + 2])
            rows = zip(*(column[span].tolist() for column in columns), strict=True)
            written = {head: values for head, *values in rows}
            for edge, other, *values in edges:
                head = self._vertices.get(other)
                if edge not in found and _is_same(values, written.get(head)):
                    del written[head]
                else:
                    found[edge] = True
        return found

    def note_users_edges(self) -> dict[str, bool]:
        """Note them on the build, since they may pass for wordpath's once its own are deleted."""
        if found := self.users_edges():
            run(self._where, _NOTE_EDGES, {"build": self._build, "edges": [*found]})
        return found

    def _names(self) -> tuple[list[str], list[str]]:
        """Of the arrays and derived properties of the words, and of the arrays of the edges."""
        if self.record:
            contents, derived = self.record
            return [*contents.word_arrays, *derived], [*contents.edge_arrays]
        described = run(self._where, _DESCRIPTION, {"build": self._build})
        header, listed = described[0] if described else ("", None)
        names = [key for key in DERIVED_KEYS if not isinstance(listed, list) or key in listed]
        try:
            arrays = {kind: [*json.loads(header)[kind].keys()] for kind in _USUAL_ARRAYS}
        except parts.DAMAGE:
            arrays = _USUAL_ARRAYS
        return [*dict.fromkeys([*arrays["word_arrays"], *names])], arrays["edge_arrays"]

    def _locate(self, contents: Contents) -> dict[str, int]:
        """Each node's vertex, by its name, or else by its `id`. A user's own node has none."""
        numbers = {word: at for at, word in enumerate(contents.words)}
        nodes = {
            numbers[values["name"]]: node
            for node, values in self._found.items()
            if isinstance(values["name"], str) and values["name"] in numbers
        }
        named = {*nodes.values()}
        for node, values in self._found.items():
            at = values["id"]
            if node not in named and isinstance(at, int) and 0 <= at < contents.vertices:
                nodes.setdefault(at, node)
        return {node: at for at, node in nodes.items()}

    def _edited(self) -> dict[str, list[str]]:
        columns = _word_columns(self.record) if self.record else {}
        edited: dict[str, list[str]] = {}
        for node, values in self._found.items():
            at = self._vertices.get(node)
            for key, value in values.items():
                if value is None or key == "build":
                    continue
                if self.record is None:
                    is_ours = key == "name" or isinstance(value, int | float)
                else:
                    # The zero node has only an id.
                    column = columns[key]
                    is_ours = at is not None and at < len(column) and _is_same(value, column[at])
                if not is_ours:
                    edited.setdefault(node, []).append(key)
        return edited


def _word_columns(record: Record) -> dict[str, Sequence[Any]]:
    contents = record.contents
    arrays = {"id": np.arange(contents.vertices), "count": contents.counts, **contents.word_arrays}
    return {"name": contents.words, **record.derived, **{k: a.tolist() for k, a in arrays.items()}}


def _is_same(found: Any, written: Any) -> bool:
    """NaN is not equal to itself, but is spelt the same."""
    return bool(found == written) or repr(found) == repr(written)
