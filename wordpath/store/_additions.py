"""Deleting wordpath's nodes without losing what users have added to them.

An addition is a label, a relationship or a value that wordpath did not write. Those on a word move
to the same word of the graph that replaces it. A node that still has any is not deleted: it becomes
a `FormerWord`, `FormerBuild` or `FormerGraph`.
"""

import logging

from neo4j.exceptions import ConstraintError

from neo4j import ManagedTransaction, Session
from wordpath.store._connection import run
from wordpath.store._layout import OWN_KEYS
from wordpath.store._ownership import EDGES, LOCK_WORDS, MARKED_KEYS, USERS_KEYS, WORDS, Ownership
from wordpath.store._relationships import IS_RELATION

_log = logging.getLogger("wordpath")

_SUCCESSOR = """
MATCH (b:Build {id: $build}), (g:Graph {name: b.graph}) WHERE g.current <> $build RETURN g.current
"""
_SAME_WORD = "MATCH (new:Word {build: $successor, name: n.name})"
# These two need no record. Mostly they find nothing, and then nothing has to be compared with it.
_WITH_MORE_THAN_SUCCESSOR = f"""
MATCH (n:Word {{build: $build}}) WITH n, keys(n) AS keys {_SAME_WORD} WITH n, keys, keys(new) AS has
WHERE any(key IN keys WHERE NOT key IN has) OR size(labels(n)) > 1
    OR EXISTS {{ (n)-[edge:!NEAR]-() WHERE NOT {IS_RELATION} }}
RETURN elementId(n)
"""
_WITH_MORE_ON_EDGES = f"""
MATCH (n:Word {{build: $build}})-[edge]->(other) WHERE edge:NEAR OR {IS_RELATION}
WITH n, other, keys(edge) AS keys, $keys + {MARKED_KEYS.format("edge")} AS ours
WHERE any(key IN keys WHERE NOT key IN ours)
UNWIND [n, other] AS end RETURN DISTINCT elementId(end)
"""

# Each is taken off before it is put on, since its owner may have a uniqueness constraint on it.
# Without a record, a value that the successor has too is one of the graph's own.
_MOVE_PROPERTIES = f"""
WITH *, [
    key IN {USERS_KEYS} WHERE new[key] IS NULL OR NOT $has_record AND new[key] = found[key]
] AS added
FOREACH (key IN added | REMOVE old[key])
FOREACH (key IN added | SET new[key] = found[key])
"""
_MOVE_FROM_WORDS = f"""
{WORDS} {_SAME_WORD} SET new.build = new.build
WITH n AS old, new, found, written {_MOVE_PROPERTIES}
WITH old, new, [label IN labels(old) WHERE label <> 'Word'] AS added
FOREACH (label IN added | REMOVE old:$(label) SET new:$(label))
"""
# A user's own `NEAR` stays behind, because paths in the new graph would run along it, and so
# does a relation of the old graph. Setting a property to itself takes the lock, even if there is no
# such property.
_MOVE_RELATIONSHIPS = [
    f"""
    {LOCK_WORDS} {_SAME_WORD} MATCH (n){left}[edge:!NEAR]{right}(other) WHERE NOT {IS_RELATION}
    SET edge.cost = edge.cost
    WITH new, other, edge, type(edge) AS kind, properties(edge) AS values
    DELETE edge CREATE (new){left}[moved:$(kind)]{right}(other) SET moved = values
    """
    for left, right in (("-", "->"), ("<-", "-"))
]
# Of two edges that agree with the record, the one with more on it is a user's. The zero node has no
# name.
_MOVE_FROM_EDGES = f"""
{EDGES} WITH * ORDER BY size(keys(found))
WITH n, other, which, written, collect(edge)[0] AS old
WITH *, properties(old) AS found WHERE {USERS_KEYS} <> [] {_SAME_WORD}
MATCH (new)-[edge]-(twin {{build: $successor}})
WHERE coalesce(twin.name, '') = coalesce(other.name, '')
    AND type(edge) = type(old) AND (edge:NEAR OR {IS_RELATION})
    AND (NOT edge:KIND_OF|PART_OF OR (startNode(edge) = new) = (startNode(old) = n))
WITH old, edge AS new, found, written {_MOVE_PROPERTIES}
"""

# wordpath wrote only one relationship of a type between two words.
_DELETE_EDGES = f"{EDGES} AND {USERS_KEYS} = [] WITH n, which, collect(edge)[0] AS edge DELETE edge"
_DELETE_WORDS = f"""
{WORDS} WITH n, {USERS_KEYS} <> [] OR size(labels(n)) > 1 OR EXISTS {{ (n)--() }} AS stays
WITH collect(CASE WHEN stays THEN elementId(n) END) AS staying,
    collect(CASE WHEN NOT stays THEN n END) AS going
FOREACH (n IN going | DELETE n)
RETURN staying
"""
_KEEP_WORDS = f"""
{WORDS} WITH n, found, {USERS_KEYS} + 'name' AS kept
REMOVE n:Word, n.build SET n:FormerWord
FOREACH (key IN [key IN keys(found) WHERE NOT key IN kept] | REMOVE n[key])
"""


def move_additions(transaction: ManagedTransaction, build: str) -> None:
    """From a retired build to the one that its name now points at, as far as they can go."""
    for successor in run(transaction, _SUCCESSOR, {"build": build}):
        ownership = Ownership(transaction, build)
        search = {"build": build, "successor": successor, "keys": ownership.edge_keys}
        for nodes in ownership.batches(run(transaction, _WITH_MORE_THAN_SUCCESSOR, search)):
            _move_from_words(transaction, ownership, nodes, successor)
        for nodes in ownership.batches(run(transaction, _WITH_MORE_ON_EDGES, search)):
            run(transaction, _MOVE_FROM_EDGES, ownership.of_edges(nodes) | {"successor": successor})


def delete_words(session: Session, build: str) -> None:
    """Each word goes in one transaction with the edges from it, so a kill leaves none half done.
    The edges to it have gone before."""
    ownership, kept = Ownership(session, build), 0
    for nodes in ownership.batches():
        try:
            kept += session.execute_write(_delete_batch, ownership, nodes)
        except ConstraintError:
            # A word got a new relationship, which its lock does not prevent.
            kept += session.execute_write(_delete_batch, ownership, nodes)
    _report("Word", kept)


def delete_node(transaction: ManagedTransaction, label: str, value: str) -> None:
    """A `Graph` by its name or a `Build` by its id, which it keeps if it has to stay."""
    key, *others = keys = OWN_KEYS[label]
    match, parameters = f"MATCH (n:{label} {{{key}: $value}})", {"value": value, "keys": keys}
    keep = f"""
    {match} SET n.{key} = n.{key} WITH n
    WHERE size(labels(n)) > 1 OR any(key IN keys(n) WHERE NOT key IN $keys) OR EXISTS {{ (n)--() }}
    REMOVE n:{label}, {", ".join(f"n.{other}" for other in others)} SET n:Former{label}
    RETURN count(*)
    """
    _report(label, *run(transaction, keep, parameters))
    run(transaction, f"{match} DELETE n", parameters)


def _move_from_words(
    transaction: ManagedTransaction, ownership: Ownership, nodes: list[str], successor: str
) -> None:
    run(transaction, _MOVE_FROM_WORDS, ownership.of_words(nodes) | {"successor": successor})
    for move in _MOVE_RELATIONSHIPS:
        run(transaction, move, {"build": ownership.build, "nodes": nodes, "successor": successor})


def _delete_batch(transaction: ManagedTransaction, ownership: Ownership, nodes: list[str]) -> int:
    """Return how many words are kept."""
    run(transaction, _DELETE_EDGES, ownership.of_edges(nodes))
    (nodes,) = run(transaction, _DELETE_WORDS, ownership.of_words(nodes))
    if nodes:
        # Some may have been added since the switch, or to a build that was never current.
        for successor in run(transaction, _SUCCESSOR, {"build": ownership.build}):
            _move_from_words(transaction, ownership, nodes, successor)
            (nodes,) = run(transaction, _DELETE_WORDS, ownership.of_words(nodes))
        run(transaction, _KEEP_WORDS, ownership.of_words(nodes))
    return len(nodes)


def _report(label: str, kept: int) -> None:
    if kept:
        message = "%s nodes kept as :Former%s, for what was added or changed in Neo4j: %d."
        _log.warning(message, label, label, kept)
