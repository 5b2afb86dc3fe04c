"""`wordpath second-order`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import wordpath
from wordpath import ArgumentError, vector_file
from wordpath.internal.arrays import has_knn_arcs
from wordpath.internal.formats import is_graph_file, locate
from wordpath.internal.support import require_training_extra
from wordpath_cli._shared import options
from wordpath_cli._shared.progress import ProgressBars
from wordpath_cli._shared.saving import save_graph, save_vectors
from wordpath_cli._shared.settings_flags import with_flags
from wordpath_trainer.settings import METHOD, WalkSettings


@with_flags(WalkSettings, omit=["weighted"])
def second_order(
    vectors: Annotated[
        list[Path], Argument(help="One or more samples of vectors, or one graph to walk as it is.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The word2vec file to write.")],
    *,
    k: Annotated[int | None, Option(min=1, help="Neighbours a word.", show_default="10")] = None,
    concatenate: Annotated[
        bool, Option("--concatenate", help="Put the first sample's vectors in front.")
    ] = False,
    graph: Annotated[Path | None, Option(help="Also write the kNN graph to this file.")] = None,
    unweighted: Annotated[
        bool, Option("--unweighted", help="Take all edges as equal.", rich_help_panel=METHOD)
    ] = False,
    limit: options.Limit = None,
    lenient: options.Lenient = False,
    underscores: options.Underscores = False,
    **chosen: Any,
) -> None:
    """Vectors from neighbourhoods alone: node2vec on the vectors' kNN graph, or on any graph.

    Only one thread gives the same vectors twice.
    """
    require_training_extra("node2vec", "gensim")
    settings = WalkSettings(weighted=not unweighted, **chosen)
    sources = [locate(path) for path in vectors]
    options.check_output(output, *sources)
    if any(map(is_graph_file, sources)):
        if len(sources) > 1 or k or concatenate or graph or limit:
            raise ArgumentError(
                "A graph is walked alone, without other files, --k, --concatenate, --graph "
                "or --limit."
            )
        walked = wordpath.load(sources[0])
        vector_file.writable_words(walked.words, underscores)
    else:
        from wordpath_analysis import induce

        if graph:
            _check_graph_output(graph, output, sources)
        samples = [vector_file.read(path, limit=limit, lenient=lenient) for path in sources]
        vector_file.writable_words(
            list(dict.fromkeys(w for s in samples for w in s.words)), underscores
        )
        with ProgressBars() as progress:
            progress.start("Finding neighbours", None)
            walked = induce(samples, k=k)
        if graph:
            save_graph(walked, graph)
    with ProgressBars() as progress:
        made = wordpath.node2vec(walked, progress=progress, **dict(settings))
    save_vectors(
        vector_file.concatenate(samples[0], made) if concatenate else made, output, underscores
    )


def _check_graph_output(graph: Path, output: Path, sources: list[Path]) -> None:
    options.check_output(graph, *sources)
    if graph.resolve() == output.resolve():
        raise ArgumentError("--graph and --output name the same file.")
    # Someone who meant to walk a trained graph must not lose it.
    if graph.exists() and not has_knn_arcs(wordpath.load(graph)):
        raise ArgumentError(
            f"--graph is where the kNN graph is written, and {graph} holds another kind. "
            "To walk that one, give it in place of the vectors."
        )
