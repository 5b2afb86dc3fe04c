"""Starting the server. Each worker builds its own application from the launch that it inherits."""

import asyncio
import gc
import json
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from copy import deepcopy
from logging.config import dictConfig
from math import ceil
from threading import Thread
from typing import Any

import uvicorn
from fastapi import FastAPI
from fastapi.middleware import Middleware
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.config import LOGGING_CONFIG

from wordpath import ArgumentError, StoreError
from wordpath.errors import StoreLoginError
from wordpath_service._app import create_app
from wordpath_service._catalog import Catalog, FileCatalog
from wordpath_service._limits import RETRY_AFTER
from wordpath_service._metrics import shared_by_workers
from wordpath_service._neo4j_catalog import Neo4jCatalog
from wordpath_service._settings import ServiceSettings

_LAUNCH = "_WORDPATH_LAUNCH"
# After this long, the service starts without knowing whether Neo4j takes its password.
_SECONDS_TO_LOG_IN = 10
# Each search gives up the interpreter, and would wait 5 ms to have it back from a slow request.
_SWITCH_SECONDS = 0.0002


def run(
    graphs: Sequence[str],
    settings: ServiceSettings,
    host: str,
    port: int,
    workers: int,
    log_level: str,
) -> None:
    logs = deepcopy(LOGGING_CONFIG)
    logs["loggers"]["wordpath"] = {"handlers": ["default"], "level": log_level.upper()}
    for formatter in logs["formatters"].values():
        formatter["fmt"] = f"%(asctime)s [%(process)d] {formatter['fmt']}"
    dictConfig(logs)
    # Here first, so that a bad file or password is one message and not a worker that keeps dying.
    catalog = _open_catalog(graphs)
    if catalog.source == "neo4j":
        _check_password()
    app: Any = f"{__name__}:worker_app"
    if workers == 1:
        app = lambda: _app(catalog, settings)  # noqa: E731
    else:
        catalog.stop()
        del catalog
        gc.enable()
        os.environ[_LAUNCH] = json.dumps([[*graphs], vars(settings)])
    with shared_by_workers() if workers > 1 else nullcontext():
        uvicorn.run(
            app,
            factory=True,
            host=host,
            port=port,
            workers=workers,
            log_config=logs,
            log_level=log_level,
            access_log=log_level in ("debug", "info"),
            timeout_graceful_shutdown=ceil(settings.shutdown_seconds),
            # A worker answers no ping while it compiles.
            timeout_worker_healthcheck=120,
        )


def worker_app() -> FastAPI:
    graphs, settings = json.loads(os.environ[_LAUNCH])
    return _app(_open_catalog(graphs), ServiceSettings(**settings))


def _app(catalog: Catalog, settings: ServiceSettings) -> FastAPI:
    sys.setswitchinterval(_SWITCH_SECONDS)
    app = create_app(catalog, settings)
    # Innermost, so that its reply gets CORS headers.
    app.user_middleware.append(Middleware(_refusing_if_cancelled))
    # Modules and routes live for good, and collecting among them would stall requests.
    gc.freeze()
    gc.enable()
    return app


def _refusing_if_cancelled(app: ASGIApp) -> ASGIApp:
    """uvicorn cancels the requests that outlast its shutdown, and would answer them with 500."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        except asyncio.CancelledError:
            if scope["type"] != "http":
                raise
            body = {"detail": "The service is shutting down. Send the request again."}
            await JSONResponse(body, 503, RETRY_AFTER)(scope, receive, send)

    return answer


def _open_catalog(graphs: Sequence[str]) -> Catalog:
    # Neo4jSettings would load the driver, which a service of files can start without.
    if not os.environ.get("WORDPATH_NEO4J_URI"):
        return FileCatalog(graphs)
    if graphs:
        raise ArgumentError(
            "With WORDPATH_NEO4J_URI set, graphs come from Neo4j alone. Publish the files with "
            "`wordpath publish`, or unset the variable."
        )
    from wordpath.store import Store

    return Neo4jCatalog(Store(), owns_store=True, wait=False)


def _check_password() -> None:
    """Waiting does not mend a wrong one. Any other fault is for /health to report."""
    from wordpath.store import Store

    refusals: list[StoreLoginError] = []

    def log_in() -> None:
        with suppress(StoreError), Store() as store:
            try:
                store.builds()
            except StoreLoginError as error:
                refusals.append(error)

    thread = Thread(target=log_in, daemon=True)
    thread.start()
    thread.join(_SECONDS_TO_LOG_IN)
    if refusals:
        raise refusals[0]
