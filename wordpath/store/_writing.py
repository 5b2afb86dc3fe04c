"""Sending a build's words and edges to Neo4j, in batches, from two writers at once."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from neo4j.exceptions import Neo4jError

from neo4j import ManagedTransaction, Session
from wordpath._numeric.compiled import Array
from wordpath.errors import StoreError
from wordpath.graph import Graph
from wordpath.store._connection import run
from wordpath.store._layout import Derived, word_rows
from wordpath.store._partition import partition_edges, partition_words
from wordpath.store._relationships import Relationships

# Larger batches live long enough to keep the server's garbage collector busy.
_WORD_BATCH, _EDGE_BATCH = 1_000, 5_000

# A write takes the build's lock, and only then is its state safe to read.
_CLAIM = """
MATCH (b:Build {id: $build}) SET b.touched = timestamp()
WITH b WHERE b.state = 'loading' RETURN b.id
"""
_ADD_WORDS = """
UNWIND $rows AS row CREATE (w:Word) SET w = row
WITH w, row.id AS id ORDER BY id RETURN collect(elementId(w))
"""
# Each word is fetched once, with no index. Neo4j reuses a deleted node's id, hence the check.
_FIND_WORDS = """
UNWIND range(0, size($nodes) - 1) AS at
MATCH (w) WHERE elementId(w) = $nodes[at] AND w.build = $build
WITH w ORDER BY at
WITH collect(w) AS words WHERE size(words) = size($nodes)
"""
_ADD_EDGES = """
UNWIND range(0, size($rows) - 1) AS i
WITH words[$starts[i]] AS start, words[$ends[i]] AS end, $types[i] AS kind, $rows[i] AS row
CREATE (start)-[edge:$(kind)]->(end) SET edge = row
"""
_SET_DERIVED = "UNWIND range(0, size(words) - 1) AS i WITH i, words[i] AS w SET w += $rows[i]"

# Writes the words or edges at some positions.
_Write = Callable[[Session, Array], None]


def claim(transaction: ManagedTransaction, name: str, build: str) -> None:
    """Show that the build's publisher is alive, and raise if the build has been retired."""
    if not run(transaction, _CLAIM, {"build": build}):
        raise StoreError(
            f"Another publish of {name!r} finished first, and its graph is the current one, or "
            "the name was removed. Publish again to replace it."
        )


class BuildWriter:
    """Each of the two sessions is a writer. `on_progress` is called in the caller's own thread."""

    def __init__(
        self,
        sessions: Sequence[Session],
        name: str,
        build: str,
        graph: Graph,
        on_progress: Callable[[int], None],
    ) -> None:
        self._sessions, self._name, self._build = sessions, name, build
        self._contents = contents = graph.contents
        self._relationships, self._on_progress = Relationships(contents, graph.reasons), on_progress
        self._nodes = np.empty(contents.vertices, object)
        if len(contents.tails) > _EDGE_BATCH:
            self._parts = partition_words(contents)
        else:
            self._parts = [np.arange(contents.vertices)]

    def write_words(self) -> None:
        self._write_at_once(self._add_words, self._parts, _WORD_BATCH, self._on_progress)

    def write_edges(self) -> None:
        """Writers that keep to their own words share no lock, so they cannot deadlock. The edges
        between their parts come afterwards, from one writer."""
        within, between = partition_edges(self._contents, self._parts)
        for shares in (within, [between]):
            self._write_at_once(self._add_edges, shares, _EDGE_BATCH, self._on_progress)

    def write_derived(self, derived: Derived) -> None:
        def write(session: Session, words: Array) -> None:
            rows = [{key: values[at] for key, values in derived.items()} for at in words.tolist()]
            self._change(session, _SET_DERIVED, words, rows=rows)

        parts = [part[part < len(self._contents.words)] for part in self._parts]
        self._write_at_once(write, parts, _WORD_BATCH, lambda _: None)

    def _add_words(self, session: Session, vertices: Array) -> None:
        vertices = np.sort(vertices)
        rows = word_rows(self._build, self._contents, {}, vertices)
        self._nodes[vertices] = session.execute_write(run, _ADD_WORDS, {"rows": rows})[0]

    def _add_edges(self, session: Session, edges: Array) -> None:
        tails, heads, types, are_turned, rows = zip(*self._relationships.of(edges), strict=True)
        vertices = np.where(are_turned, [heads, tails], [tails, heads])
        words, places = np.unique(vertices, return_inverse=True)
        starts, ends = places.reshape(2, -1).tolist()
        self._change(session, _ADD_EDGES, words, starts=starts, ends=ends, types=types, rows=rows)

    def _change(self, session: Session, change: str, words: Array, **parameters: Any) -> None:
        parameters |= {"build": self._build, "nodes": self._nodes[words].tolist()}
        if session.execute_write(run, f"{_FIND_WORDS}{change} RETURN count(*)", parameters) == [0]:
            raise StoreError(
                f"Words of {self._name!r} were changed in Neo4j while it was being published. "
                "Publish it again."
            )

    def _write_at_once(
        self, write: _Write, shares: list[Array], size: int, on_progress: Callable[[int], None]
    ) -> None:
        """Each share goes to one writer, a batch at a time."""
        under_way: dict[Future[int], tuple[Session, Iterator[Array]]] = {}
        with ThreadPoolExecutor(len(shares), "neo4j-writer") as pool:

            def send_next(session: Session, batches: Iterator[Array]) -> None:
                if (batch := next(batches, None)) is not None:
                    under_way[pool.submit(self._send, write, session, batch)] = session, batches

            for session, share in zip(self._sessions, shares, strict=False):
                send_next(session, _batches(share, size))
            while under_way:
                for finished in wait(under_way, return_when=FIRST_COMPLETED).done:
                    on_progress(finished.result())
                    send_next(*under_way.pop(finished))

    def _send(self, write: _Write, session: Session, batch: Array) -> int:
        # The claim has its own transaction, or its lock would make the writers take turns.
        try:
            write(session, batch)
        except (Neo4jError, StoreError):
            # If the build was retired under the batch, that is the better reason.
            session.execute_write(claim, self._name, self._build)
            raise
        session.execute_write(claim, self._name, self._build)
        return len(batch)


def _batches(positions: Array, size: int) -> Iterator[Array]:
    return (positions[first : first + size] for first in range(0, len(positions), size))
