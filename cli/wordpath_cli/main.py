"""The command's start, and the one place where a failure becomes a message."""

import logging
import re
import sys
import warnings
from io import TextIOWrapper

import typer

from wordpath import WordpathError
from wordpath_cli._commands import query

_OUT_OF_MEMORY = "Error: Out of memory. Lower --memory, --threads, --vocab or --limit."


def run() -> None:
    # The driver logs each retry; the one message below says what went wrong.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    warnings.showwarning = lambda message, *_: print(f"Note: {message}", file=sys.stderr)
    if isinstance(sys.stdout, TextIOWrapper):
        # Not every console can show every word.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _chosen_app()(prog_name="wordpath")
    except (WordpathError, OSError) as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit(_OUT_OF_MEMORY)
    except RuntimeError as error:
        if not re.search("out of memory|can't allocate memory", str(error)):  # As torch says it.
            raise
        sys.exit(_OUT_OF_MEMORY)


def _chosen_app() -> typer.Typer:
    """A query does not wait for the other commands and their settings models."""
    if sys.argv[1:2] == ["query"]:
        alone = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
        alone.add_typer(query.app, name="query")
        return alone
    from wordpath_cli._app import app

    return app
