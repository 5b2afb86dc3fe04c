"""Reading published graphs back into arrays."""

import json
from itertools import chain
from typing import Any

import numpy as np

from neo4j import ManagedTransaction, Session
from wordpath._contents import ARRAY_TYPES, Contents
from wordpath._formats import parts
from wordpath._formats.evidence import Evidence
from wordpath._formats.glosses import Glosses
from wordpath._formats.graph_parts import Stored
from wordpath._limits import MAX_WEIGHT
from wordpath._numeric.compiled import Array
from wordpath.errors import UnreadableGraphError
from wordpath.store._layout import BUILD_ID, LAYOUT_VERSION, Build, Derived, Published

# A name whose `Build` node was deleted still counts, so that its readers are told what is wrong.
_NAMES = f"""
MATCH (g:Graph) WHERE g.name IS :: STRING NOT NULL AND g.current =~ '{BUILD_ID}'
OPTIONAL MATCH (b:Build {{id: g.current}})
WITH g, b ORDER BY g.created, g.name
"""
_CURRENT_BUILDS = f"""{_NAMES}
RETURN g.name, g.current, b.layout, b.checksum, b.header, b.words, b.derived, b.derived_checksum,
    b.edges
"""
_LISTING = f"""{_NAMES}
RETURN g.name, coalesce(toIntegerOrNull(b.words), 0), coalesce(toIntegerOrNull(b.edges), 0),
    coalesce(toStringOrNull(g.published), ''), coalesce(toStringOrNull(b.checksum), '')
"""
_ATTACHMENTS = "MATCH (b:Build {id: $build}) RETURN b {.contexts, .glosses, .more_parts}"
_DERIVED = """
MATCH (w:Word {build: $build}) WHERE 0 <= w.id < $words
WITH w ORDER BY w.id
UNWIND $keys AS key
RETURN key, collect([w[key]])
"""
_WORDS = """
MATCH (w:Word {build: $build}) WHERE w.id >= 0
CALL (w) {
    MATCH (w)-[edge:NEAR]->(other)
    WHERE CASE WHEN $only_inside THEN other.build = $build AND other.id IS NOT NULL ELSE true END
    RETURN collect(other.id) AS heads, collect(edge.cost) AS costs,
        collect(CASE WHEN size($edge_arrays) > 0 THEN [key IN $edge_arrays | edge[key]] END) AS more
}
RETURN w.id, w.name, w.count, [key IN $word_arrays | w[key]], heads, costs, more
"""


def current_builds(session: Session) -> dict[str, Build]:
    """Each published name's build, in the order in which the names were first published."""
    rows = session.execute_read(_fetch, _CURRENT_BUILDS, {})
    return {name: Build(*build) for name, *build in rows}


def listing(session: Session) -> list[Published]:
    return [Published(*row) for row in session.execute_read(_fetch, _LISTING, {})]


def read_derived(session: Session, build: Build) -> Derived:
    keys = [*map(str, build.derived)] if isinstance(build.derived, list) else []
    parameters = {"build": build.id, "words": build.words, "keys": keys}
    rows = session.execute_read(_fetch, _DERIVED, parameters)
    # Each value is in a list of its own, because `collect` leaves out nulls.
    return {key: [value for (value,) in values] for key, values in rows}


def read_build(session: Session, name: str, build: Build) -> Stored:
    # First, so that a whole graph after them shows that the build was still there.
    attached = {
        key: bytes(value)
        for (found,) in session.execute_read(_fetch, _ATTACHMENTS, {"build": build.id})
        for key, value in found.items()
        if isinstance(value, bytes | bytearray)
    }
    try:
        if build.layout > LAYOUT_VERSION:
            raise UnreadableGraphError(
                f"The graph {name!r} in Neo4j has layout version {build.layout}, and this "
                f"wordpath reads up to {LAYOUT_VERSION}. Upgrade wordpath."
            )
        try:
            contents = _read(session, build, only_inside=False)
        except (TypeError, ValueError, OverflowError):
            # An edge that leaves the build is a user's own. Few graphs have one, and telling
            # them apart slows reading by a fifth.
            contents = _read(session, build, only_inside=True)
        return Stored(
            contents,
            Evidence(attached["contexts"]) if "contexts" in attached else None,
            Glosses(attached["glosses"]) if "glosses" in attached else None,
            more_parts=parts.split(data) if (data := attached.get("more_parts")) else {},
        )
    except parts.DAMAGE as error:
        raise UnreadableGraphError(
            f"The graph {name!r} in Neo4j is not as it was published. Undo the edit, or publish "
            "it again."
        ) from error


def _read(session: Session, build: Build, only_inside: bool) -> Contents:
    header = json.loads(build.header)
    arrays = {kind: [*map(str, header[kind])] for kind in ("word_arrays", "edge_arrays")}
    parameters = {"build": build.id, "only_inside": only_inside, **arrays}
    contents = _assemble(header, build, session.execute_read(_fetch, _WORDS, parameters))
    if contents.checksum != build.checksum:
        raise ValueError("the checksum does not match")
    return contents


def _fetch(transaction: ManagedTransaction, query: Any, parameters: dict[str, Any]) -> list[Any]:
    return [tuple(record) for record in transaction.run(query, parameters)]


def _assemble(header: dict[str, Any], build: Build, rows: list[Any]) -> Contents:
    rows.sort(key=lambda row: row[0])
    ids, names, counts, word_values, heads, costs, edge_values = zip(*rows, strict=True)
    tails = np.repeat(ids, [len(row) for row in heads])
    all_heads = np.fromiter(chain.from_iterable(heads), np.int64)
    with np.errstate(all="ignore"):
        steps = np.fromiter(chain.from_iterable(costs), np.float64) / header["step"]
    are_whole = np.all((np.abs(steps) <= MAX_WEIGHT) & (steps == np.rint(steps)))
    if not are_whole or len(steps) != len(tails):
        raise ValueError("a cost is not a whole number of steps")
    order = np.lexsort((all_heads, tails))
    edge_arrays = _columns(header["edge_arrays"], list(chain.from_iterable(edge_values)))
    return Contents.from_header(
        header,
        words=names[: build.words],
        counts=np.array(counts[: build.words]),
        tails=tails[order],
        heads=all_heads[order],
        weights=steps[order].astype(np.int64),
        word_arrays=_columns(header["word_arrays"], word_values[: build.words]),
        edge_arrays={name: array[order] for name, array in edge_arrays.items()},
    )


def _columns(types: dict[str, str], rows: Any) -> dict[str, Array]:
    # A type's name can ask for any amount of memory.
    if not ARRAY_TYPES.issuperset(dict(types).values()):
        raise ValueError("an array has an unknown type")
    return {
        name: np.array([row[column] for row in rows], dtype)
        for column, (name, dtype) in enumerate(types.items())
    }
