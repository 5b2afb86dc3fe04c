"""What readers and publishers agree on.

A `:Graph` names its current `:Build`. A build never changes once it is current, because Neo4j has
no snapshots: a new version of a graph is a new build, and the name is then pointed at it.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

# The newest that can be read. A graph is published in the oldest that can hold it.
LAYOUT_VERSION = 2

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

# The properties that wordpath writes, beside a graph's own arrays and derived properties.
GRAPH_KEYS = ("name", "current", "created", "published")
BUILD_KEYS = (
    *("id", "graph", "state", "touched", "layout", "checksum", "header", "words", "edges"),
    *("derived", "derived_checksum", "written", "users_edges"),
    *("contexts", "glosses", "unknown_parts"),
)
WORD_KEYS = ("build", "id", "name", "count")
DERIVED_KEYS = ("degree", "core", "centrality", "eigenvector", "cluster", "level")
EDGE_KEYS = ("cost",)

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


def checksum_of(derived: Derived) -> str:
    return hashlib.sha256(json.dumps(derived, sort_keys=True, default=repr).encode()).hexdigest()
