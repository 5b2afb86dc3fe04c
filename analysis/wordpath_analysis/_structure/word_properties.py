"""What publishing writes onto each word's Neo4j node, beside what the graph itself holds."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from wordpath import ArgumentError, Graph, UnknownWordError
from wordpath.errors import NotAnnotatedError
from wordpath_analysis.study import Study


def each_word_property(graph: Graph) -> Iterator[tuple[str, list[Any]]]:
    """Each has one value for each word. They come one at a time, so that a caller can stop between
    them. Only the nouns that the root reaches have a level."""
    study = Study(graph)
    yield "degree", study.scores("degree").tolist()
    yield "core", study.core_numbers().tolist()
    yield "centrality", study.scores("pagerank").tolist()
    yield "eigenvector", study.scores("eigenvector").tolist()
    yield "cluster", study.cluster_numbers().tolist()
    with suppress(NotAnnotatedError, UnknownWordError, ArgumentError):
        yield "level", [None if level < 0 else level for level in study.levels().tolist()]
