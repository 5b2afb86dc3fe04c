"""What readers and publishers agree on.

A `:Graph` names its current `:Build`. A build never changes once it is current, because Neo4j has
no snapshots: a new version of a graph is a new build, and the name is then pointed at it.

Wherever wordpath writes text under a name that a user might choose too, such as `quote`, it lists
those names in the property `wordpath`.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from wordpath._contents import Contents
from wordpath._numeric.compiled import Array
from wordpath.graph import Graph

# The newest that can be read. A graph is published in the oldest that can hold it.
LAYOUT_VERSION = 3

CONSTRAINTS = (
    "CREATE CONSTRAINT wordpath_graph IF NOT EXISTS FOR (g:Graph) REQUIRE g.name IS UNIQUE",
    "CREATE CONSTRAINT wordpath_build IF NOT EXISTS FOR (b:Build) REQUIRE b.id IS UNIQUE",
    "CREATE CONSTRAINT wordpath_word_id IF NOT EXISTS "
    "FOR (w:Word) REQUIRE (w.build, w.id) IS UNIQUE",
    "CREATE CONSTRAINT wordpath_word_name IF NOT EXISTS "
    "FOR (w:Word) REQUIRE (w.build, w.name) IS UNIQUE",
)

# Tells wordpath's builds and words from nodes to which a user has given the same labels.
BUILD_ID = "[0-9a-f]{32}"

# The properties that wordpath writes on these nodes. The first is unique.
OWN_KEYS = {
    "Graph": ("name", "current", "created", "published"),
    "Build": (
        *("id", "graph", "state", "touched", "layout", "checksum", "header", "words", "edges"),
        *("derived", "derived_checksum", "written", "users_edges"),
        *("contexts", "glosses", "more_parts"),
    ),
}
DERIVED_KEYS = ("degree", "core", "centrality", "eigenvector", "cluster", "level")

# The word properties that are worked out from a graph: a value for each word, under each name.
Derived = Mapping[str, list[Any]]


class Build(NamedTuple):
    """As it stands in Neo4j, where any field but the id may have been edited or removed."""

    id: str
    layout: int
    checksum: str
    header: str
    words: int
    # The names of the word properties that were worked out from the graph. None in early builds.
    derived: list[str] | None = None
    derived_checksum: str | None = None
    edges: int | None = None


class Published(NamedTuple):
    """A graph in Neo4j: its name, its numbers of words and edges, its date and its checksum."""

    name: str
    words: int
    edges: int
    published: str
    checksum: str


def word_rows(
    build: str, contents: Contents, derived: Derived, vertices: Array
) -> list[dict[str, Any]]:
    """The properties of these vertices. The zero node has only the first two."""
    arrays = {"count": contents.counts, **contents.word_arrays}
    rows = []
    for at in vertices.tolist():
        row: dict[str, Any] = {"build": build, "id": at}
        if at < len(contents.words):
            row["name"] = contents.words[at]
            row |= {key: array.item(at) for key, array in arrays.items()}
            row |= {key: values[at] for key, values in derived.items()}
        rows.append(row)
    return rows


def definitions(graph: Graph) -> Derived:
    """Each word's, commonest first. Nothing if no dictionary taught the graph."""
    owners = [*map(graph.reasons.sense_owner, range(len(graph)))]
    # In their order, since each is packed with thousands of others.
    senses = {word: graph.reasons.senses(word) for word in sorted({*owners})}
    found = [[text for text, _ in senses[word] if text] or None for word in owners]
    marks = [each and "definitions" for each in found]
    return {"definitions": found, "wordpath": marks} if any(found) else {}


def layout_of(graph: Graph) -> int:
    return 3 if graph.reasons else graph.contents.version


def checksum_of(derived: Derived) -> str:
    return hashlib.sha256(json.dumps(derived, sort_keys=True, default=repr).encode()).hexdigest()
