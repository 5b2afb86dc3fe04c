"""Retiring the builds that no name points at, and deleting them.

People rename, copy and delete nodes in Browser. So a build is in use if any `Graph` node points at
it, whatever its own `graph` and `state` say. Words whose `Build` node was deleted get a retired
one, and then go the same way as all others.
"""

from typing import Any

from neo4j.exceptions import Neo4jError

from neo4j import ManagedTransaction, Session
from wordpath.store._additions import delete_node, delete_words
from wordpath.store._connection import run
from wordpath.store._layout import BUILD_ID

# A live publisher touches its build with every batch.
_IDLE_MILLISECONDS = 5 * 60 * 1000
# What deleting a build raises when another publisher is deleting it too.
_COLLISIONS = ("DeadlockDetected", "EntityNotFound")


def _is_unused(build_id: str) -> str:
    return f"{build_id} =~ '{BUILD_ID}' AND NOT EXISTS {{ (:Graph {{current: {build_id}}}) }}"


_RETIRE = f"""
UNWIND $builds AS id WITH id WHERE {_is_unused("id")}
MERGE (b:Build {{id: id}}) SET b.graph = $name, b.state = 'retired', b.touched = timestamp()
RETURN id
"""
_PUBLISHED_AS = "MATCH (b:Build {graph: $name}) RETURN b.id"
# Setting a property takes the name's lock, as a publisher does.
_LOCK_NAME = """
MATCH (g:Graph {name: $name}) WHERE g.current IS NOT NULL OR g.created IS NOT NULL
SET g.published = datetime() RETURN g.current
"""
_RETIRED = f"""
MATCH (b:Build {{graph: $name, state: 'retired'}}) WHERE {_is_unused("b.id")} RETURN b.id
"""
_IS_ABANDONED = f"""
b.state IN ['loading', 'retired'] AND coalesce(b.touched, 0) < timestamp() - $idle
AND {_is_unused("b.id")}
"""
# It is asked again once a write has taken the build's lock.
_RETIRE_ABANDONED = f"""
MATCH (b:Build) WHERE {_IS_ABANDONED} SET b.graph = b.graph
WITH b WHERE {_IS_ABANDONED} SET b.state = 'retired', b.touched = timestamp() RETURN b.id
"""
_WITHOUT_BUILD_NODE = """
MATCH (w:Word) WHERE w.build IS NOT NULL AND w.id IS NOT NULL
WITH DISTINCT w.build AS id WHERE NOT EXISTS { (:Build {id: id}) } RETURN id
"""


def retire_replaced(transaction: ManagedTransaction, name: str, former: list[Any]) -> list[str]:
    """Retire what the name pointed at and what was published under it, unless that is in use."""
    builds = [*former, *run(transaction, _PUBLISHED_AS, {"name": name})]
    return run(transaction, _RETIRE, {"name": name, "builds": builds})


def remove_retired(session: Session, name: str) -> None:
    _remove(session, session.execute_write(run, _RETIRED, {"name": name}))


def remove_abandoned(session: Session) -> None:
    """What killed publishers and deleted `Build` nodes left, under any name."""
    _remove(session, session.execute_write(run, _RETIRE_ABANDONED, {"idle": _IDLE_MILLISECONDS}))
    discard(session, *session.execute_write(run, _WITHOUT_BUILD_NODE, {}))


def discard(session: Session, *builds: str) -> None:
    """Retire and delete builds that replace nothing, unless they are in use."""
    _remove(session, session.execute_write(run, _RETIRE, {"name": None, "builds": [*builds]}))


def withdraw(transaction: ManagedTransaction, name: str) -> bool:
    """Take the name away. Return whether there was anything."""
    former = run(transaction, _LOCK_NAME, {"name": name})
    if former:
        delete_node(transaction, "Graph", name)
    return bool(retire_replaced(transaction, name, former) or former)


def _remove(session: Session, builds: list[str]) -> None:
    for build in builds:
        try:
            delete_words(session, build)
            session.execute_write(delete_node, "Build", build)
        except Neo4jError as error:
            if not str(error.code).endswith(_COLLISIONS):
                raise
