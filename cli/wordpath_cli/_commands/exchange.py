"""`wordpath export` and `wordpath import`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from wordpath import ArgumentError, GraphFileError, load
from wordpath.internal.formats import inner_suffix, locate, numbered_lines
from wordpath.vector_file import writable_words
from wordpath_cli._shared import options
from wordpath_cli._shared.saving import save_graph, save_vectors

_ENDINGS = {
    "graphml": (".graphml", ".xml"),
    "edges": (".tsv", ".csv", ".edges", ".edgelist"),
    "word2vec": (".txt", ".vec", ".w2v", ".bin"),
}


def export(
    graph: options.GraphSource,
    output: Annotated[
        Path,
        Option(
            "--output", "-o", help="GraphML (.graphml), edges (.tsv, .csv), vectors (.txt, .bin)."
        ),
    ],
    form: Annotated[
        Literal["graphml", "edges", "word2vec", "gephi"] | None,
        Option(
            "--format",
            help="What to write. gephi is GraphML with labels, whose weights are strengths.",
            show_default="by the file's ending",
        ),
    ] = None,
    directed: Annotated[
        bool, Option("--directed", help="For GraphML of a kNN graph: its arcs, with their shares.")
    ] = False,
    dim: Annotated[int | None, Option(help="For vectors: dimensions.", show_default="300")] = None,
    underscores: options.Underscores = False,
    seed: options.Seed = 0,
) -> None:
    """Write a graph as GraphML, as an edge list, or as word2vec vectors."""
    chosen = form or _format_of(output)
    is_graphml = chosen in ("graphml", "gephi")
    if directed and not is_graphml:
        raise ArgumentError("--directed is for GraphML.")
    if (dim is not None or underscores) and chosen != "word2vec":
        raise ArgumentError("--dim and --underscores are for vectors.")
    options.check_output(output, locate(graph))
    from wordpath_analysis import exchange

    opened = load(graph)
    if chosen == "word2vec":
        writable_words(opened.words, underscores)
        save_vectors(exchange.graph_vectors(opened, dim, seed), output, underscores)
        return
    if is_graphml:
        exchange.write_graphml(opened, output, directed=directed, gephi=chosen == "gephi")
    else:
        exchange.write_edge_list(opened, output)
    print(f"Wrote {output}: {len(opened):,} words, {len(opened.contents.tails):,} edges.")


def import_edges(
    edges: Annotated[
        Path,
        Argument(help="GraphML (.graphml, .xml), or an edge list: two words and a length a row."),
    ],
    output: options.GraphOutput,
    allow_rounding: Annotated[
        bool,
        Option("--allow-rounding", help="Accept that lengths far below the longest are rounded."),
    ] = False,
) -> None:
    """Make a graph from GraphML or from an edge list."""
    options.check_output(output, edges)
    from wordpath_analysis.exchange import read_edge_list, read_graphml

    read = read_graphml if _is_graphml(edges) else read_edge_list
    save_graph(read(edges, allow_rounding=allow_rounding), output)


def _is_graphml(path: Path) -> bool:
    if inner_suffix(path) in _ENDINGS["graphml"]:
        return True
    # A pipe can be read only once.
    lines = numbered_lines(path, GraphFileError) if path.is_file() else iter([])
    return next(lines, (0, ""))[1].lstrip().startswith(("<?xml", "<graphml"))


def _format_of(output: Path) -> str:
    for form, endings in _ENDINGS.items():
        if inner_suffix(output) in endings:
            return form
    known = "; ".join(f"{' '.join(endings)} for {form}" for form, endings in _ENDINGS.items())
    raise ArgumentError(f"Give --format, or end {output.name} with {known}.")
