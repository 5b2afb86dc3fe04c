"""`wordpath distil`."""

from pathlib import Path
from typing import Annotated, Any

from rich.filesize import decimal
from typer import Argument, Option

import wordpath
from wordpath import ArgumentError, vector_file
from wordpath.internal.formats import read_words
from wordpath.internal.support import require_trainer
from wordpath_cli._shared import options
from wordpath_cli._shared.progress import ProgressBars
from wordpath_cli._shared.saving import report_graph, report_lone_words
from wordpath_cli._shared.settings_flags import with_flags
from wordpath_trainer.settings import DistilSettings


@with_flags(DistilSettings, omit=["checkpoint"])
def distil(
    vectors: Annotated[
        Path | None,
        Argument(help="word2vec, GloVe, fastText .vec, a table or a .npy, commonest words first."),
    ] = None,
    *,
    output: options.GraphOutput,
    limit: options.Limit = None,
    lenient: options.Lenient = False,
    words: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="The words to encode, or those of a .npy's rows: one a line, commonest first.",
        ),
    ] = None,
    cache: options.Cache = None,
    no_cache: options.NoCache = False,
    **chosen: Any,
) -> None:
    """Learn a graph from your own vectors or from an encoder."""
    require_trainer()
    encoder, dictionary = chosen["encoder"], chosen["dictionary"]
    if (vectors is None) == (not encoder) or (encoder and not (words or dictionary)):
        raise ArgumentError("Give either a file of vectors, or both --encoder and --words.")
    checkpoint = options.checkpoint_beside(
        output, chosen["resume"], vectors, words, dictionary and Path(dictionary)
    )
    # A bad value is refused here, before a large file is read.
    settings = DistilSettings(
        checkpoint=checkpoint,
        words=read_words(words)[:limit] if encoder and words else (),
        cache=options.cache_folder(cache, no_cache),
        **chosen,
    )
    with ProgressBars() as progress:
        given = None
        if vectors:
            progress.start("Reading the vectors", None)
            given = vector_file.read(vectors, limit=limit, lenient=lenient, words=words)
        graph = wordpath.distil(given, progress=progress, **dict(settings))
    graph.save(output)
    checkpoint.unlink(missing_ok=True)
    report_graph(graph, output)
    report_lone_words(graph)
    if given and len(graph) == len(given.words):
        _compare(given, graph, output.stat().st_size)


def _compare(given: vector_file.Vectors, graph: wordpath.Graph, size: int) -> None:
    from wordpath_analysis._knn.fidelity import neighbors_kept

    theirs, kept = given.values.nbytes, neighbors_kept(given, graph)
    print(
        f"Size: {decimal(size)}, against {decimal(theirs)} for the vectors' "
        f"{given.values.shape[1]} dimensions as 32-bit floats ({size / theirs:.1%})."
    )
    print(
        f"Neighbours kept: {kept.share:.1%} of each word's {kept.k} nearest, "
        f"measured on {kept.words:,} words."
    )
