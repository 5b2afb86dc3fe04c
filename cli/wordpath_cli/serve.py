"""`wordpath serve`."""

import logging
from contextlib import ExitStack
from typing import Annotated

from typer import Argument, Option

from wordpath import ArgumentError


def serve(
    graphs: Annotated[
        list[str] | None,
        Argument(help="Graph files; the first is the default.", show_default="the shipped graphs"),
    ] = None,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="The port to listen on.")] = 8000,
) -> None:
    """Answer queries over HTTP, from files or, if WORDPATH_NEO4J_URI is set, from Neo4j."""
    import uvicorn

    from wordpath.store import Neo4jSettings, Store
    from wordpath_service import Catalog, FileCatalog, Neo4jCatalog, create_app

    _log_to_stderr()
    settings = Neo4jSettings.from_environment()
    if settings and graphs:
        raise ArgumentError(
            "With WORDPATH_NEO4J_URI set, graphs come from Neo4j alone. Publish the files with "
            "`wordpath publish`, or unset the variable."
        )
    with ExitStack() as stack:
        catalog: Catalog = (
            Neo4jCatalog(stack.enter_context(Store(settings)))
            if settings
            else FileCatalog(graphs or ())
        )
        uvicorn.run(create_app(catalog), host=host, port=port)


def _log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(levelname)s:\t  %(message)s"))
    log = logging.getLogger("wordpath")
    log.addHandler(handler)
    log.setLevel(logging.INFO)
