"""`wordpath analyze`."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from wordpath import ArgumentError, load
from wordpath.internal.formats import SHIPPED_GRAPHS, graph_name, locate, replacing
from wordpath_cli._shared import options
from wordpath_cli._shared.printing import json_text, print_json
from wordpath_cli._shared.progress import ProgressBars


class SlowMeasure(StrEnum):
    closeness = "closeness"
    betweenness = "betweenness"


def analyze(
    graphs: Annotated[
        list[str] | None,
        Argument(help="Graph files, english or paper.", show_default="english and paper"),
    ] = None,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            help="The page to write. A name ending in .json gets the numbers.",
            show_default="report.html, or none with --json",
        ),
    ] = None,
    as_json: options.Json = False,
    measure: Annotated[
        list[SlowMeasure] | None, Option(help="A slower centrality to add. May be repeated.")
    ] = None,
    top: Annotated[int, Option(min=1, help="How many central words.")] = 200,
    root: Annotated[str, Option(help="The noun at the top of the hierarchy.")] = "entity",
    core: Annotated[int | None, Option(min=0, metavar="K", help="Add the K-core.")] = None,
    word: Annotated[
        list[str] | None, Option(help="Add a word's core, cluster and chains. May be repeated.")
    ] = None,
    seed: options.Seed = 0,
    pos: Annotated[
        list[str] | None,
        Option(help="Find cores and central words among this part of speech. May be repeated."),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        Option(metavar="numbers|names", help="Find them without these words. May be repeated."),
    ] = None,
) -> None:
    """Study graphs side by side: central words, cores, hierarchy, clusters and δ."""
    from wordpath_analysis import Study
    from wordpath_analysis._report.analysis import analysis
    from wordpath_analysis._report.page import render

    sources = list(dict.fromkeys(graphs or SHIPPED_GRAPHS))
    output = output or (None if as_json else Path("report.html"))
    if output:
        options.check_output(output, *map(locate, sources))
        if output.suffix.lower() == ".wpg":
            raise ArgumentError(f"{output} names a graph file. Write the page to an .html file.")
    studies = [Study(load(source), seed) for source in sources]
    slow: list[Any] = [each.value for each in dict.fromkeys(measure or ())]
    analyses = []
    with ProgressBars() as progress:
        for name, study in zip(distinct_names(sources), studies, strict=True):
            progress.start(f"Studying {name}", None)
            found = analysis(
                study,
                name,
                measures=["degree", "eigenvector", "pagerank", *slow],
                top=top,
                root=root,
                k=core,
                words=word or (),
                pos=pos,
                exclude=exclude,
            )
            analyses.append(found)
    if output:
        is_json = output.suffix.lower() == ".json"
        text = json_text(analyses) if is_json else render(studies, analyses)
        with replacing(output) as file:
            file.write(text.encode())
        print(f"Wrote {output}.", file=sys.stderr if as_json else sys.stdout)
    if as_json:
        print_json(analyses)


def distinct_names(sources: Sequence[str]) -> Sequence[str]:
    """After their files, unless two would then be named alike."""
    names = [graph_name(source) for source in sources]
    return names if len(set(names)) == len(names) else sources
