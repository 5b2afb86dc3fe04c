"""`wordpath induce`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from wordpath import ArgumentError, Graph, load, vector_file
from wordpath.graph_file import check_writable
from wordpath.loading import locate
from wordpath_cli import options
from wordpath_cli.printing import report_graph

_EXAMPLES = 5


def induce(
    vectors: Annotated[
        list[Path],
        Argument(help="word2vec or GloVe files. Several give the union of their graphs."),
    ],
    output: Annotated[Path, Option("--output", "-o", help="The graph file to write.")],
    method: Annotated[
        Literal["knn", "threshold"],
        Option(help="Join each word to its nearest words, or join the nearest pairs of all."),
    ] = "knn",
    geometry: Annotated[
        Literal["cosine", "euclidean", "poincare"], Option(help="How vectors are compared.")
    ] = "cosine",
    k: Annotated[
        int | None,
        Option(help="Neighbours a word. threshold takes as many edges as knn.", show_default="10"),
    ] = None,
    params: Annotated[float | None, Option(help="The density, in parameters a word.")] = None,
    match: Annotated[
        str | None, Option(metavar="GRAPH", help="Take the density of this graph.")
    ] = None,
    threshold: Annotated[float | None, Option(help="For threshold: the longest edge.")] = None,
) -> None:
    """Make a graph from vectors without training: the paper's KNN and THR graphs."""
    from wordpath_analysis import annotation, inducing

    check_writable(output)
    options.check_not_an_input(output, *vectors, None if match is None else locate(match))
    if match is not None:
        if params is not None:
            raise ArgumentError("Give --match or --params, not both.")
        params = load(match).params
    inducing.check_choices(method, k, params, threshold)
    samples = [vector_file.read(path) for path in vectors]
    graph = inducing.induce(
        samples, method, geometry=geometry, k=k, params=params, threshold=threshold
    )
    if annotation.data_is_installed():
        graph = annotation.annotate(graph)
    graph.save(output)
    report_graph(graph, output)
    _report_lone_words(graph)


def _report_lone_words(graph: Graph) -> None:
    tails, heads, _ = graph.edges()
    joined = {*tails.tolist(), *heads.tolist()}
    lone = [word for position, word in enumerate(graph.words) if position not in joined]
    for what, words in (
        ("with a vector of zeros", graph.info["zero_vectors"]),
        ("with no edge", lone),
    ):
        if words:
            examples = ", ".join(map(repr, words[:_EXAMPLES])) + ", …" * (len(words) > _EXAMPLES)
            print(f"Words {what}: {len(words):,} ({examples}).", file=sys.stderr)
