"""`wordpath induce`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from wordpath import ArgumentError, load, vector_file
from wordpath.internal.formats import locate
from wordpath_cli._shared import options
from wordpath_cli._shared.saving import save_graph


def induce(
    vectors: Annotated[
        list[Path],
        Argument(help="word2vec or GloVe files. Several give the union of their graphs."),
    ],
    output: options.GraphOutput,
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
    limit: options.Limit = None,
    lenient: options.Lenient = False,
    words: options.Words = None,
) -> None:
    """Make a graph from vectors without training: the paper's KNN and THR graphs."""
    from wordpath_analysis._knn.induce import check_choices, induce

    options.check_output(output, *vectors, words, None if match is None else locate(match))
    if match is not None:
        if params is not None:
            raise ArgumentError("Give --match or --params, not both.")
        params = load(match).params
    check_choices(method, k, params, threshold)
    samples = [
        vector_file.read(path, limit=limit, lenient=lenient, words=words) for path in vectors
    ]
    graph = induce(samples, method, geometry=geometry, k=k, params=params, threshold=threshold)
    save_graph(graph, output)
