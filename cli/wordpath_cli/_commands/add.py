"""`wordpath add`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wordpath import CorpusError, add_word, load
from wordpath.internal.formats import locate, numbered_lines
from wordpath_cli._shared import options
from wordpath_cli._shared.saving import report_graph


def add(
    graph: options.GraphSource,
    word: Annotated[str, Argument(help="The new word or phrase.")],
    output: options.GraphOutput,
    related: Annotated[
        list[str] | None, Option(help="A known word that it is close to. May be repeated.")
    ] = None,
    example: Annotated[
        list[str] | None, Option(help="A sentence that uses it. May be repeated.")
    ] = None,
    examples: Annotated[Path | None, Option(help="A text file of such sentences.")] = None,
) -> None:
    """Attach a new word to a graph without retraining, and write the result as a new graph."""
    options.check_output(output, locate(graph), examples)
    lines = [line for _, line in numbered_lines(examples, CorpusError)] if examples else []
    grown = add_word(load(graph), word, related=related or (), examples=[*(example or ()), *lines])
    grown.save(output)
    report_graph(grown, output)
    added = grown.words[-1]
    print(f"Nearest to {added}: {', '.join(near for near, _ in grown.most_similar(added))}.")
