"""Writing what a command made, and saying what was written."""

import sys
from pathlib import Path

import numpy as np
from rich.filesize import decimal

from wordpath import Graph, vector_file
from wordpath.internal.arrays import DOWNLOAD_COMMAND
from wordpath.internal.formats import size_of_distances
from wordpath.internal.support import some_of


def save_vectors(vectors: vector_file.Vectors, output: Path, underscores: bool = False) -> None:
    vector_file.write(vectors, output, underscores=underscores)
    print(f"Wrote {output}: {len(vectors.words):,} words, {vectors.values.shape[1]} dimensions.")


def save_graph(graph: Graph, output: Path) -> None:
    """For a graph that was not trained. It is annotated where WordNet is installed."""
    from wordpath_analysis._lexical.annotation import annotate_if_possible

    graph = annotate_if_possible(graph)
    graph.save(output)
    report_graph(graph, output)
    report_lone_words(graph)


def report_graph(graph: Graph, output: Path) -> None:
    from wordpath_analysis._lexical.labels import DEPTH_ARRAY

    print(
        f"Wrote {output}: {len(graph):,} words, {len(graph.contents.tails):,} edges, "
        f"{graph.params:.4g} parameters a word."
    )
    whole, distances = output.stat().st_size, size_of_distances(output)
    print(f"The file takes {decimal(whole)}, of which the distances take {decimal(distances)}.")
    if DEPTH_ARRAY not in graph.contents.word_arrays:
        print(
            f"For hierarchy queries, run `{DOWNLOAD_COMMAND}` and `wordpath annotate {output}`.",
            file=sys.stderr,
        )


def report_lone_words(graph: Graph) -> None:
    lone = np.setdiff1d(range(len(graph)), graph.edges()[:2])
    for what, words in (
        ("with a vector of zeros", graph.info.get("zero_vectors")),
        ("with no edge", [graph.words[position] for position in lone]),
    ):
        if words:
            print(f"Words {what}: {some_of(words)}.", file=sys.stderr)
