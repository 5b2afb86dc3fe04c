"""The Neo4j store's public face."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from itertools import chain, takewhile, zip_longest
from threading import Event
from typing import Any, Self

from neo4j.exceptions import Neo4jError

from neo4j import Session
from wordpath._formats import parts
from wordpath.errors import StoreError, UnreadableGraphError
from wordpath.graph import Graph
from wordpath.store._connection import Neo4jSettings, open_driver, open_session, run
from wordpath.store._layout import Derived, Published, checksum_of, definitions, layout_of
from wordpath.store._ownership import Ownership, Record, read_record
from wordpath.store._publishing import check_name, write_build
from wordpath.store._reading import current_builds, listing, read_build, read_derived
from wordpath.store._retiring import remove_abandoned, remove_retired, withdraw

_ADD_RECORD = "MATCH (b:Build {id: $build}) SET b.written = coalesce(b.written, $record)"


class Store:
    """Named graphs in one Neo4j database. Use it in a `with` block, or call `close`.

    Args:
        settings: Where Neo4j is. By default they come from the `WORDPATH_NEO4J_` variables.

    Examples:
        >>> with Store() as store:
        ...     list(store.builds())
        ['pets']
    """

    def __init__(self, settings: Neo4jSettings | None = None) -> None:
        settings = settings or Neo4jSettings.from_environment()
        if settings is None:
            raise StoreError(
                "No Neo4j is configured. Set WORDPATH_NEO4J_URI (such as bolt://localhost:7687) "
                "and WORDPATH_NEO4J_PASSWORD."
            )
        self.settings = settings
        self._driver = open_driver(settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections to Neo4j.

        Examples:
            >>> Store().close()
        """
        self._driver.close()

    def builds(self) -> dict[str, str]:
        """Each published name, oldest first, with an id that changes when its graph does.

        Examples:
            >>> list(store.builds())
            ['pets']
        """
        with self._session() as session:
            return {name: build.id for name, build in current_builds(session).items()}

    def graphs(self) -> list[Published]:
        """What is published, oldest first: each graph's name, words, edges, date and checksum.

        Examples:
            >>> [(each.name, each.words) for each in store.graphs()]
            [('pets', 4)]
        """
        with self._session() as session:
            return listing(session)

    def remove(self, name: str) -> None:
        """Take a name away at once, and then delete its words and edges.

        If that is broken off, removing the name again finishes it. Words that another name points
        at stay, and so does a node to which you have added something in Neo4j.

        Args:
            name: A published name.

        Examples:
            >>> store.remove("pets")
        """
        check_name(name)
        with self._session() as session:
            _add_missing_record(session, name)
            if not session.execute_write(withdraw, name):
                raise StoreError(f"No graph named {name!r} is published in Neo4j.")
            remove_retired(session, name)

    def load(self, name: str) -> Graph:
        """Read one whole graph, even if its name is published again meanwhile.

        Args:
            name: A published name.

        Examples:
            >>> store.load("pets")
            <wordpath.Graph: 4 words, 6 edges>
        """
        with self._session() as session:
            while build := current_builds(session).get(name):
                try:
                    return Graph(*read_build(session, name, build))
                # A build that is removed under a reader fails its checksum, or fails the query.
                except (UnreadableGraphError, Neo4jError):
                    if self.builds().get(name) == build.id:
                        raise
        raise StoreError(f"No graph named {name!r} is published in Neo4j.")

    def publish(
        self,
        graph: Graph,
        name: str,
        on_progress: Callable[[int], None] | None = None,
    ) -> bool:
        """Make a name stand for a graph. Return False if it already did.

        Each word also gets its definitions, degree, core, centrality, cluster and level. An edge
        gets its quote, and a second relationship, such as `KIND_OF`, if its relation has a name.
        What you have added in Neo4j to the words of the name's earlier graph moves to the same
        words of this one, at the moment when it becomes current.

        Args:
            graph: What to publish.
            name: From 1 to 100 printable characters.
            on_progress: Is called with the number of words or edges in each batch written.

        Examples:
            >>> store.publish(wordpath_analysis.induce(vectors, k=1), "pairs")
            True
        """
        check_name(name)
        with self._session() as session:
            remove_abandoned(session)
            changed = not _is_published(session, graph, name)
            if changed:
                _add_missing_record(session, name, graph)
                with self._session() as second, _in_background(_derive(graph)) as derived:
                    sessions, attached = [session, second], _attachments(graph)
                    report = on_progress or (lambda written: None)
                    write_build(sessions, name, graph, derived, attached, report)
            remove_retired(session, name)
        return changed

    def _session(self) -> AbstractContextManager[Session]:
        return open_session(self._driver, self.settings)


def _derive(graph: Graph) -> Iterator[tuple[str, list[Any]]]:
    """Where names clash, the graph's own arrays win."""
    from wordpath._upward import word_properties  # Slow to import.

    for key, values in chain(word_properties(graph), definitions(graph).items()):
        if key not in graph.contents.word_arrays:
            yield key, values


@contextmanager
def _in_background(properties: Iterator[tuple[str, list[Any]]]) -> Iterator[Future[Derived]]:
    """Work them out while Neo4j takes the edges. A publish that fails does not wait for them."""
    has_ended, pool = Event(), ThreadPoolExecutor(1, "word-properties")
    try:
        yield pool.submit(lambda: dict(takewhile(lambda _: not has_ended.is_set(), properties)))
    finally:
        has_ended.set()
        pool.shutdown(wait=False)


def _attachments(graph: Graph) -> dict[str, bytes]:
    found = {}
    if graph.contexts:
        found["contexts"] = graph.contexts.unpacked()
    if graph.glosses:
        found["glosses"] = graph.glosses.data
    if graph.more_parts:
        found["more_parts"] = parts.join(graph.more_parts, graph.contents.checksum)
    return found


def _add_missing_record(session: Session, name: str, graph: Graph | None = None) -> None:
    """Earlier releases kept no record of what they wrote, but their checksums can prove one. If the
    build has been edited, `graph` may still be the one that it was."""
    build = current_builds(session).get(name)
    if build is None or read_record(session, build.id):
        return
    if graph is None or graph.contents.checksum != build.checksum:
        try:
            graph = Graph(*read_build(session, name, build))
        except UnreadableGraphError:
            return
    derived = read_derived(session, build)
    if checksum_of(derived) != build.derived_checksum:
        derived = {
            key: [_as_written(*pair) for pair in zip_longest(derived.get(key, ()), values)]
            for key, values in _derive(graph)
        }
    reasons = graph.reasons.parts if build.layout == layout_of(graph) else {}
    record = Record(graph.contents, derived, reasons).encode()
    session.execute_write(run, _ADD_RECORD, {"build": build.id, "record": record})


def _as_written(found: Any, worked_out: Any) -> Any:
    """The machine that published it may have had other last digits."""
    are_floats = isinstance(found, float) and isinstance(worked_out, float)
    return found if are_floats and math.isclose(found, worked_out, abs_tol=1e-9) else worked_out


def _is_published(session: Session, graph: Graph, name: str) -> bool:
    """It is all read back, so that publishing again mends a graph that someone has edited."""
    build, contents = current_builds(session).get(name), graph.contents
    description = layout_of(graph), contents.checksum, len(contents.words), len(contents.tails)
    if build is None or (build.layout, build.checksum, build.words, build.edges) != description:
        return False
    derived = dict(read_derived(session, build))
    if record := read_record(session, build.id):
        # Where wordpath wrote no value, such as a verb's level, a user's own is no edit.
        for key in derived.keys() & record.derived.keys():
            pairs = zip(derived[key], record.derived[key], strict=False)
            derived[key] = [None if written is None else value for value, written in pairs]
    # An early build has no checksum of its derived properties, so they are worked out again.
    if checksum_of(derived) != (build.derived_checksum or checksum_of(dict(_derive(graph)))):
        return False
    try:
        found = Graph(*read_build(session, name, build))
    except UnreadableGraphError:
        return False
    if not _attachments(graph).items() <= _attachments(found).items():
        return False
    return not graph.reasons or Ownership(session, build.id).has_its_reasons()
