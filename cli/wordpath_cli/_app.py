"""All the commands, in the groups that `wordpath --help` shows.

Each command imports its heavy libraries when it runs, so that none waits for another's.
"""

from collections.abc import Callable
from typing import Annotated

import typer

from wordpath import __version__
from wordpath_cli._commands import query
from wordpath_cli._commands.add import add
from wordpath_cli._commands.analyze import analyze
from wordpath_cli._commands.annotate import annotate
from wordpath_cli._commands.changes import changes
from wordpath_cli._commands.compare import compare
from wordpath_cli._commands.distil import distil
from wordpath_cli._commands.evaluate import evaluate
from wordpath_cli._commands.exchange import export, import_edges
from wordpath_cli._commands.hypernymy import hypernymy
from wordpath_cli._commands.index import index, search
from wordpath_cli._commands.induce import induce
from wordpath_cli._commands.neighborhoods import neighborhoods
from wordpath_cli._commands.publish import graphs, publish, remove
from wordpath_cli._commands.second_order import second_order
from wordpath_cli._commands.serve import serve
from wordpath_cli._commands.thesaurus import thesaurus
from wordpath_cli._commands.train import train
from wordpath_cli._commands.vectors import vectors
from wordpath_cli._commands.weat import weat

_MAIN_JOBS = "Main jobs"
_PANELS: dict[str, list[Callable[..., None]]] = {
    _MAIN_JOBS: [train, thesaurus, distil, serve, evaluate, analyze, changes],
    "Searching texts": [index, search],
    "Graph files": [export, import_edges, add, annotate],
    "Neo4j": [publish, graphs, remove],
    "Research: the papers' baselines and studies": [
        vectors,
        induce,
        second_order,
        neighborhoods,
        compare,
        hypernymy,
        weat,
    ],
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(query.app, name="query", rich_help_panel=_MAIN_JOBS)
for panel, commands in _PANELS.items():
    for command in commands:
        app.command("import" if command is import_edges else None, rich_help_panel=panel)(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"wordpath {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Word embeddings that are weighted graphs: two words are as close as the path between them."""
