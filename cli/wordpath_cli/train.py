"""`wordpath train`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wordpath
from wordpath.extras import require_trainer
from wordpath.graph_file import check_writable
from wordpath_cli.progress import ProgressBars
from wordpath_cli.publish import publish_graph
from wordpath_trainer.settings import ObjectiveName, Settings
from wordpath_trainer.sources import read_word_list

_ADAPTS = "adapts to the corpus"


def train(
    corpus: Annotated[
        list[Path], Argument(help="UTF-8 text files (plain, .gz, .bz2, .xz) and folders of them.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The graph file to write.")],
    vocab: Annotated[int, Option(help="Keep this many of the commonest words.")] = Settings.vocab,
    params: Annotated[
        float, Option(help="Parameters a word: (words + 2 × edges) / words.")
    ] = Settings.params,
    objective: Annotated[
        ObjectiveName,
        Option(help="distil fits a teacher's cosines; distance is GraphGlove's loss."),
    ] = Settings.objective,
    min_count: Annotated[
        int | None, Option(help="Leave out rarer words.", show_default=_ADAPTS)
    ] = None,
    window: Annotated[
        int | None, Option(help="Context words on each side.", show_default="by objective")
    ] = None,
    lr: Annotated[float | None, Option(help="Learning rate.", show_default="by objective")] = None,
    steps: Annotated[
        int | None,
        Option(help="Fitting steps; 0 gives the untrained neighbour graph.", show_default=_ADAPTS),
    ] = None,
    cased: Annotated[bool, Option("--cased", help="Keep capital letters.")] = False,
    pretokenized: Annotated[
        bool, Option("--pretokenized", help="Split words at white space only.")
    ] = False,
    exclude: Annotated[Path | None, Option(help="A file of words to leave out.")] = None,
    seed: Annotated[int, Option(help="Seeds every random choice.")] = Settings.seed,
    threads: Annotated[int | None, Option(help="Threads to use.", show_default="all cores")] = None,
    publish: Annotated[
        str | None, Option(metavar="NAME", help="Also publish to Neo4j under this name.")
    ] = None,
) -> None:
    """Learn a graph from text."""
    require_trainer()
    check_writable(output)
    inputs = [*corpus, *filter(None, [exclude])]
    if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
        raise wordpath.ArgumentError(f"{output} is an input. Write the graph to another file.")
    with ExitStack() as stack:
        if publish is not None:
            from wordpath.store import Store, check_name

            check_name(publish)
            store = stack.enter_context(Store())
            store.builds()  # A wrong address or password is better found before training.
        with ProgressBars() as progress:
            graph = wordpath.train(
                corpus,
                vocab=vocab,
                params=params,
                objective=objective,
                min_count=min_count,
                window=window,
                lr=lr,
                steps=steps,
                cased=cased,
                pretokenized=pretokenized,
                exclude=read_word_list(exclude, pretokenized) if exclude else (),
                seed=seed,
                threads=threads,
                progress=progress,
            )
        graph.save(output)
        _report(graph, output, params)
        if publish is not None:
            publish_graph(store, graph, publish)


def _report(graph: wordpath.Graph, output: Path, budget: float) -> None:
    from wordpath_analysis.labels import DEPTH_ARRAY, DOWNLOAD_COMMAND

    print(
        f"Wrote {output}: {len(graph):,} words, {len(graph.contents.tails):,} edges, "
        f"{graph.params:.4g} parameters a word."
    )
    if graph.params < budget - 2 / len(graph):
        print(f"That is under --params {budget:g}: these words allow no more.", file=sys.stderr)
    if outside := graph.info["words_outside_main_component"]:
        print(
            f"Words outside the main component: {outside:,}. They share no context with the rest.",
            file=sys.stderr,
        )
    if DEPTH_ARRAY not in graph.contents.word_arrays:
        print(
            f"For hierarchy queries, run `{DOWNLOAD_COMMAND}` and `wordpath annotate {output}`.",
            file=sys.stderr,
        )
