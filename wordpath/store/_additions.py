"""Deleting wordpath's nodes without losing what users have added to them.

An addition is a label, a relationship or a value that wordpath did not write. Those on a word move
to the same word of the graph that replaces it. A node that still has any is not deleted: it becomes
a `FormerWord`, `FormerBuild` or `FormerGraph`.
"""

import logging
from typing import Any

from neo4j import ManagedTransaction, Session
from wordpath.store._connection import run
from wordpath.store._layout import BUILD_KEYS, GRAPH_KEYS
from wordpath.store._ownership import Ownership

_log = logging.getLogger("wordpath")

# With no index, which would miss a word whose `id` was removed.
_WORDS = "MATCH (n:Word {build: $build})"
_IN_BATCHES = "IN TRANSACTIONS OF 5000 ROWS"
_IS_OUR_KEY = "key IN $keys AND NOT key IN coalesce($edited[elementId(n)], [])"
_IS_OUR_EDGE = """
type(edge) = 'NEAR' AND other:Word AND other.build = $build
AND all(key IN keys(edge) WHERE key IN $edge_keys) AND $users_edges[elementId(edge)] IS NULL
"""
_HAS_ADDITIONS = f"""(
    size(labels(n)) > 1 OR any(key IN keys(n) WHERE NOT ({_IS_OUR_KEY}))
    OR EXISTS {{ MATCH (n)-[edge]-(other) WHERE NOT coalesce({_IS_OUR_EDGE}, false) }}
)"""
# Setting a property takes the word's lock, so nobody adds to it between a check and a change.
_LOCK = "SET n.build = n.build"

# Edges go first, so that a hub's cannot overfill one transaction.
_DELETE_EDGES = f"""
{_WORDS}-[edge:NEAR]->(other) WHERE {_IS_OUR_EDGE} CALL (edge) {{ DELETE edge }} {_IN_BATCHES}
"""
_DELETE_WORDS = f"""
{_WORDS} CALL (n) {{ {_LOCK} WITH n WHERE NOT {_HAS_ADDITIONS} DETACH DELETE n }} {_IN_BATCHES}
"""
_KEEP_WORDS = f"""
{_WORDS} CALL (n) {{
    REMOVE n:Word SET n:FormerWord
    FOREACH (key IN [key IN $keys WHERE key <> 'name' AND {_IS_OUR_KEY}] | REMOVE n[key])
}} {_IN_BATCHES}
RETURN count(*)
"""

_SUCCESSOR = """
MATCH (b:Build {id: $build}), (g:Graph {name: b.graph}) WHERE g.current <> $build RETURN g.current
"""
_WITH_ADDITIONS = f"{_WORDS} WHERE {_HAS_ADDITIONS} {_LOCK} RETURN elementId(n)"
_THESE_WORDS = "UNWIND $nodes AS node MATCH (n) WHERE elementId(n) = node"
_WITH_ADDITIONS_ON_EDGES = f"""
{_THESE_WORDS} AND EXISTS {{
    MATCH (n)-[edge:NEAR]->() WHERE any(key IN keys(edge) WHERE NOT key IN $edge_keys)
}}
RETURN node
"""
_SAME_WORDS = f"{_THESE_WORDS} MATCH (new:Word {{build: $successor, name: n.name}})"
# Each is taken off before it is put on, since its owner may have a uniqueness constraint on it.
# Without a record, a value that the successor has too is one of the graph's own.
_MOVE_PROPERTIES = """
WITH *, properties({old}) AS values, [
    key IN keys({old}) WHERE NOT ({is_ours})
    AND ({new}[key] IS NULL OR NOT $has_record AND {new}[key] = {old}[key])
] AS added
FOREACH (key IN added | REMOVE {old}[key])
FOREACH (key IN added | SET {new}[key] = values[key])
"""
_MOVE_LABELS = """
WITH n, new, [label IN labels(n) WHERE label <> 'Word'] AS added
FOREACH (label IN added | REMOVE n:$(label) SET new:$(label))
"""
# A user's own `NEAR` stays behind, because paths in the new graph would run along it.
_MOVE_RELATIONSHIPS = """
MATCH (n){0}[old]{1}(other) WHERE type(old) <> 'NEAR'
WITH new, other, old, type(old) AS kind, properties(old) AS values
DELETE old CREATE (new){0}[moved:$(kind)]{1}(other) SET moved = values
"""
# The zero node has no name.
_SAME_EDGES = """
MATCH (n)-[old:NEAR]->(other {build: $build})
WHERE any(key IN keys(old) WHERE NOT key IN $edge_keys) AND $users_edges[elementId(old)] IS NULL
WITH new, old, other
MATCH (new)-[same:NEAR]-(twin {build: $successor})
WHERE coalesce(twin.name, '') = coalesce(other.name, '')
"""
_MOVE_FROM_EDGES = _SAME_EDGES + _MOVE_PROPERTIES.format(
    old="old", new="same", is_ours="key IN $edge_keys"
)
_MOVES_FROM_WORDS = (
    _MOVE_PROPERTIES.format(old="n", new="new", is_ours=_IS_OUR_KEY) + _MOVE_LABELS,
    _MOVE_RELATIONSHIPS.format("-", "->"),
    _MOVE_RELATIONSHIPS.format("<-", "-"),
)


def move_additions(transaction: ManagedTransaction, build: str) -> None:
    """From a retired build to the one that its name now points at, as far as they can go."""
    for successor in run(transaction, _SUCCESSOR, {"build": build}):
        ownership = Ownership(transaction, build)
        parameters = _parameters(build, ownership, users_edges={})
        if not (nodes := run(transaction, _WITH_ADDITIONS, parameters)):
            return
        parameters |= {"nodes": nodes, "successor": successor}
        for move in _MOVES_FROM_WORDS:
            run(transaction, _SAME_WORDS + move, parameters)
        if nodes := run(transaction, _WITH_ADDITIONS_ON_EDGES, parameters):
            parameters |= {"nodes": nodes, "users_edges": ownership.users_edges(nodes)}
            run(transaction, _SAME_WORDS + _MOVE_FROM_EDGES, parameters)


def delete_words(session: Session, build: str) -> None:
    """These statements commit their own batches, so they run outside any transaction."""
    ownership = Ownership(session, build)
    parameters = _parameters(build, ownership, ownership.note_users_edges())
    for query in (_DELETE_EDGES, _DELETE_WORDS):
        run(session, query, parameters)
    if run(session, f"{_WORDS} RETURN true LIMIT 1", {"build": build}):
        # Some may have been added since the switch, or to a build that was never current.
        session.execute_write(move_additions, build)
        for query in (_DELETE_EDGES, _DELETE_WORDS):
            run(session, query, parameters)
        _report("Word", *run(session, _KEEP_WORDS, parameters))


def delete_build_node(transaction: ManagedTransaction, build: str) -> None:
    _delete_or_keep(transaction, "Build", BUILD_KEYS, build)


def delete_graph_node(transaction: ManagedTransaction, name: str) -> None:
    _delete_or_keep(transaction, "Graph", GRAPH_KEYS, name)


def _delete_or_keep(
    transaction: ManagedTransaction, label: str, keys: tuple[str, ...], value: str
) -> None:
    """The first of `keys` finds the node, and is the one that it keeps."""
    match, parameters = f"MATCH (n:{label} {{{keys[0]}: $value}})", {"value": value, "keys": keys}
    keep = f"""
    {match}
    WHERE size(labels(n)) > 1 OR any(key IN keys(n) WHERE NOT key IN $keys) OR EXISTS {{ (n)--() }}
    REMOVE n:{label}, {", ".join(f"n.{key}" for key in keys[1:])} SET n:Former{label}
    RETURN count(*)
    """
    _report(label, *run(transaction, keep, parameters))
    run(transaction, f"{match} DETACH DELETE n", parameters)


def _parameters(build: str, ownership: Ownership, users_edges: dict[str, bool]) -> dict[str, Any]:
    return {
        "build": build,
        "has_record": ownership.record is not None,
        "keys": ownership.keys,
        "edge_keys": ownership.edge_keys,
        "edited": ownership.edited,
        "users_edges": users_edges,
    }


def _report(label: str, kept: int) -> None:
    if kept:
        message = "%s nodes kept as :Former%s, for what was added or changed in Neo4j: %d."
        _log.warning(message, label, label, kept)
