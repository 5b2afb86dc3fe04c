"""Beginning a build, and switching its name over once it is whole.

Of two publishers of one name, the first to finish wins and the other is told so. A publish that
died is the same as one that lost, so the next publish of its name removes what it left.
"""

import json
import re
import uuid
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import Any

from neo4j.exceptions import Neo4jError

from neo4j import ManagedTransaction, Session
from wordpath.errors import ArgumentError, GraphFileError, StoreError
from wordpath.graph import Graph
from wordpath.store._additions import move_additions
from wordpath.store._connection import run
from wordpath.store._layout import CONSTRAINTS, Derived, checksum_of, layout_of
from wordpath.store._ownership import Record
from wordpath.store._retiring import discard, retire_replaced
from wordpath.store._writing import BuildWriter, claim

_NAME = re.compile(r"[^\x00-\x1f\x7f\ud800-\udfff]{1,100}")

_BEGIN = """
MERGE (b:Build {id: $build})
SET b += $description, b.graph = $name, b.state = 'loading', b.touched = timestamp()
"""
_LOCK_NAME = """
MERGE (g:Graph {name: $name}) ON CREATE SET g.created = timestamp() SET g.published = datetime()
RETURN g.current
"""
_ONCE_CURRENT = "MATCH (b:Build {graph: $name, state: 'ready'}) RETURN b.id"
_SWITCH = """
MATCH (g:Graph {name: $name}), (b:Build {id: $build})
SET g.current = $build, b += $rest, b.state = 'ready'
"""


def check_name(name: str) -> None:
    """Raise `ArgumentError` unless a graph can be published under this name.

    Args:
        name: From 1 to 100 printable characters, with no space at either end.

    Examples:
        >>> wordpath.store.check_name("news 2024")
    """
    if not _NAME.fullmatch(name) or name != name.strip():
        raise ArgumentError(
            f"{name[:120]!r} cannot name a graph: use 1 to 100 printable characters, with no "
            "space at either end."
        )


def write_build(
    sessions: Sequence[Session],
    name: str,
    graph: Graph,
    derived: Future[Derived],
    attachments: Mapping[str, bytes],
    on_progress: Callable[[int], None],
) -> None:
    """`derived` is needed only after the edges."""
    session, contents = sessions[0], graph.contents
    for constraint in CONSTRAINTS:
        session.execute_write(run, constraint, {})
    build = uuid.uuid4().hex
    description = {
        "layout": layout_of(graph),
        "checksum": contents.checksum,
        "header": json.dumps(contents.header()),
        "words": len(contents.words),
        "edges": len(contents.tails),
    }
    session.execute_write(run, _BEGIN, {"build": build, "name": name, "description": description})
    writer = BuildWriter(sessions, name, build, graph, on_progress)
    try:
        writer.write_words()
        writer.write_edges()
        found = derived.result()
        writer.write_derived(found)
        # The megabytes of evidence come last, or Neo4j might log them again with each batch.
        rest = {
            **attachments,
            "written": Record(contents, found, graph.reasons.parts).encode(),
            "derived": list(found),
            "derived_checksum": checksum_of(found),
        }
        session.execute_write(_switch, name, build, rest)
    except (Neo4jError, StoreError, GraphFileError):
        # A server that is full must not stay so.
        discard(session, build)
        raise


def _switch(transaction: ManagedTransaction, name: str, build: str, rest: dict[str, Any]) -> None:
    """Users' additions move in the same transaction, so the current build always has them."""
    former = run(transaction, _LOCK_NAME, {"name": name})
    claim(transaction, name, build)
    once_current = run(transaction, _ONCE_CURRENT, {"name": name})
    run(transaction, _SWITCH, {"name": name, "build": build, "rest": rest})
    for retired in dict.fromkeys(retire_replaced(transaction, name, former)):
        if retired in (*former, *once_current):
            move_additions(transaction, retired)
