"""Telling what wordpath wrote in a build from what users wrote under the same names.

Each build keeps a record of its words and edges as they were published. Whatever differs from the
record is a user's: a `level` on a word that was given none, a changed value, one more `NEAR` or
`KIND_OF`. Neo4j does the comparing, under its locks, so that no edit can come between a check and a
change.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from neo4j import ManagedTransaction, Session
from wordpath._contents import Contents
from wordpath._formats import graph_file, parts
from wordpath._formats.graph_parts import Stored
from wordpath._formats.reasons import Reasons
from wordpath.errors import GraphFileError
from wordpath.store._connection import run
from wordpath.store._layout import DERIVED_KEYS, Derived, word_rows
from wordpath.store._relationships import IS_RELATION, Relationships

# The arrays that wordpath itself makes, for a build whose `Build` node is lost.
_USUAL_ARRAYS = {
    "word_arrays": "bias pos text_count wordnet_depth wordnet_hypernym wordnet_senses".split(),
    "edge_arrays": ["share_backward", "share_forward"],
}
# The words and edges of one statement. A word and the edges from it are never divided.
_BATCH = 5_000

_RECORD = "MATCH (b:Build {id: $build}) RETURN b.written"
_DESCRIPTION = "MATCH (b:Build {id: $build}) RETURN [b.header, b.derived]"
# With no index, which would miss a word whose `id` was removed.
_WORDS = """
MATCH (n:Word {build: $build}) RETURN [elementId(n), n.name, n.id, COUNT { (n)-[:NEAR]->() }]
"""
# They are noted on the build, since degrees no longer show them once deleting has begun.
_NOTE_SPARE_EDGES = """
MATCH (b:Build {id: $build})
SET b.users_edges = coalesce(b.users_edges, []) + COLLECT {
    MATCH (n:Word {build: $build})
    WHERE COUNT { (n)-[:NEAR]-(other {build: $build}) WHERE other.name IS NOT NULL } > n.degree
    WITH collect(n) AS words UNWIND words AS n
    MATCH (n)-[edge:NEAR]->(other) WHERE other IN words RETURN elementId(edge)
}
RETURN b.users_edges
"""

# The words of a batch. Setting a property to itself takes the lock.
LOCK_WORDS = """
UNWIND $nodes AS node MATCH (n) WHERE elementId(n) = node SET n.build = n.build
WITH node, n WHERE n:Word AND n.build = $build
"""
# Each of these gives the properties that are `found` now, and those that were `written`.
WORDS = f"{LOCK_WORDS} WITH n, properties(n) AS found, $written[node] AS written"
# An edge's relationships go with its tail, whichever way they point. `which` tells them apart.
_WHICH = "type(edge) + CASE startNode(edge) WHEN n THEN '>' ELSE '<' END + elementId(other)"
EDGES = f"""{LOCK_WORDS}
MATCH (n)-[edge]-(other) WHERE edge:NEAR AND startNode(edge) = n
    OR {IS_RELATION} AND ($has_record OR coalesce(n.id < other.id, true))
SET edge.cost = edge.cost
WITH node, n, edge, other, {_WHICH} AS which
WITH n, edge, other, which, properties(edge) AS found, $written[node][which] AS written
WHERE CASE WHEN $has_record THEN found.cost = written.cost ELSE
    found.cost IS NOT NULL AND other:Word AND other.build = $build
    AND NOT elementId(edge) IN $spare_edges
END
"""
MARKED_KEYS = "coalesce(split(toStringOrNull({}.wordpath), ' ') + 'wordpath', [])"
# Only NaN differs from itself.
USERS_KEYS = f"""[key IN keys(found) WHERE NOT coalesce(
    found[key] = written[key] OR found[key] <> found[key] AND written[key] <> written[key]
    OR NOT $has_record AND (
        key IN $keys AND found[key] IS :: INTEGER | FLOAT | BOOLEAN
        OR key IN {MARKED_KEYS.format("found")}
    ), false
)]"""
_COUNT_INTACT = f"""
UNWIND keys($written) AS node MATCH (n) WHERE elementId(n) = node
MATCH (n)-[edge]-(other)
WITH node, edge, {_WHICH} AS which WITH *, $written[node][which] AS written
WHERE edge.cost = written.cost
    AND all(key IN {MARKED_KEYS.format("written")} WHERE edge[key] = written[key])
RETURN count(DISTINCT [node, which])
"""


class Record(NamedTuple):
    contents: Contents
    derived: Derived
    reasons: parts.Parts

    def encode(self) -> bytes:
        # The senses are among the derived properties.
        more = {name: part for name, part in self.reasons.items() if name != "senses"}
        more["derived"] = parts.of_json(self.derived)
        return graph_file.encode(Stored(self.contents, more_parts=more))


def read_record(where: ManagedTransaction | Session, build: str) -> Record | None:
    for data in run(where, _RECORD, {"build": build}):
        if isinstance(data, bytes | bytearray):
            with suppress(GraphFileError, *parts.DAMAGE):
                stored = graph_file.decode(bytes(data), build)
                more = dict(stored.more_parts)
                return Record(stored.contents, parts.as_json(more.pop("derived")), more)
    return None


class _Word(NamedTuple):
    name: Any
    id: Any
    edges: int


class Ownership:
    """The parameters of the statements above, for one build. Nodes go by their element ids.

    A build has no record if it was never finished, or if its `Build` node is lost. Then a number
    under a name that the build uses is taken for wordpath's, and so is a `NEAR` between its words,
    unless both have more edges than their `degree`. So is what the property `wordpath` marks.
    """

    def __init__(self, where: ManagedTransaction | Session, build: str) -> None:
        self._where, self.build = where, build
        self._record = read_record(where, build)
        self._parameters: dict[str, Any] = {
            "build": build,
            "has_record": self._record is not None,
            "spare_edges": [],
        }
        word_keys: list[str] = []
        if self._record:
            contents, _, reasons = self._record
            edge_keys = [*contents.edge_arrays]
            self._relationships = Relationships(contents, Reasons(contents, reasons))
        else:
            word_keys, edge_keys = _likely_keys(where, build)
            for noted in run(where, _NOTE_SPARE_EDGES, {"build": build}):
                self._parameters["spare_edges"] = noted
        self._word_keys, self.edge_keys = ["id", "count", *word_keys], ["cost", *edge_keys]

    def batches(self, nodes: list[str] | None = None) -> Iterator[list[str]]:
        """These words or all, in the graph's order, so that a tail comes before its heads."""
        if nodes == []:  # The words need not be listed.
            return
        known = self._found.keys() if nodes is None else self._found.keys() & nodes
        batch, size = [], 0
        for node in sorted(known, key=lambda node: self._vertices.get(node, -1)):
            batch.append(node)
            size += 1 + self._found[node].edges
            if size >= _BATCH:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def of_words(self, nodes: list[str]) -> dict[str, Any]:
        written = {node: {"build": self.build, "name": self._found[node].name} for node in nodes}
        if self._record:
            ours = [node for node in nodes if node in self._vertices]
            vertices = np.array([self._vertices[node] for node in ours], int)
            rows = word_rows(self.build, self._record.contents, self._record.derived, vertices)
            written = dict(zip(ours, rows, strict=True))
        return {**self._parameters, "nodes": nodes, "written": written, "keys": self._word_keys}

    def of_edges(self, nodes: list[str]) -> dict[str, Any]:
        """Of the edges from these words."""
        written: dict[str, dict[str, Any]] = {}
        if self._record:
            contents = self._record.contents
            tails = np.array([self._vertices.get(node, -1) for node in nodes], contents.tails.dtype)
            starts, stops = np.searchsorted(contents.tails, [tails, tails + 1])
            edges = np.fromiter(chain.from_iterable(map(range, starts, stops)), int)
            for tail, head, kind, is_turned, row in self._relationships.of(edges):
                if head in self._nodes:
                    which = kind + ("<" if is_turned else ">") + self._nodes[head]
                    written.setdefault(self._nodes[tail], {})[which] = row
        return {**self._parameters, "nodes": nodes, "written": written, "keys": self.edge_keys}

    def has_its_reasons(self) -> bool:
        """Whether each relation and quote is still there. The graph's checksum covers neither."""
        if self._record is None:
            return False
        for parameters in map(self.of_edges, self.batches()):
            marked = {
                node: {which: row for which, row in rows.items() if "wordpath" in row}
                for node, rows in parameters["written"].items()
            }
            wanted = sum(map(len, marked.values()))
            if run(self._where, _COUNT_INTACT, {"written": marked}) != [wanted]:
                return False
        return True

    @cached_property
    def _found(self) -> dict[str, _Word]:
        return {node: _Word(*row) for node, *row in run(self._where, _WORDS, {"build": self.build})}

    @cached_property
    def _nodes(self) -> dict[int, str]:
        """Each vertex's node, by its name, or else by its `id`."""
        words = self._record.contents.words if self._record else ()
        vertices = self._record.contents.vertices if self._record else np.inf
        numbers, by_name, by_id = {word: at for at, word in enumerate(words)}, {}, {}
        for node, (name, at, _) in self._found.items():
            if isinstance(name, str) and name in numbers:
                by_name[numbers[name]] = node
            elif isinstance(at, int) and 0 <= at < vertices:
                by_id[at] = node
        return by_id | by_name

    @cached_property
    def _vertices(self) -> dict[str, int]:
        return {node: at for at, node in self._nodes.items()}


def _likely_keys(where: ManagedTransaction | Session, build: str) -> tuple[list[str], list[str]]:
    """The arrays and derived properties of the words, and the arrays of the edges."""
    header, listed = next(iter(run(where, _DESCRIPTION, {"build": build})), ("", None))
    derived = [key for key in DERIVED_KEYS if not isinstance(listed, list) or key in listed]
    try:
        arrays = {kind: [*json.loads(header)[kind].keys()] for kind in _USUAL_ARRAYS}
    except parts.DAMAGE:
        arrays = _USUAL_ARRAYS
    return [*arrays["word_arrays"], *derived], arrays["edge_arrays"]
