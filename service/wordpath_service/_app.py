"""The application: its routes, and what sees a request before them."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.routing import APIRoute
from fastapi.security import APIKeyHeader
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from wordpath import __version__
from wordpath_service._catalog import Catalog
from wordpath_service._limits import MAX_BODY_BYTES, RETRY_AFTER
from wordpath_service._metrics import Metrics
from wordpath_service._middleware.counting import CountRequests
from wordpath_service._middleware.guards import KEY_HEADER, Guard
from wordpath_service._middleware.guide import ServeGuide
from wordpath_service._middleware.ignored import IGNORED_HEADER, NameIgnored
from wordpath_service._refusals import explain_failures
from wordpath_service._routes import (
    batches,
    explorer,
    gensim,
    relations,
    status,
    structure,
    texts,
    words,
)
from wordpath_service._routes.schemas import NotFound, Problem
from wordpath_service._settings import ServiceSettings

_DESCRIPTION = f"""Open a route and press **Execute**. Its example is for the graph `english`.

If a route does not use a parameter that you sent, its reply names that parameter in the field
`ignored` and in the header `{IGNORED_HEADER}`."""
_FAILURES: dict[int | str, dict[str, Any]] = {
    400: {"content": {"text/plain": {}}, "description": "Not valid HTTP, or a URL of over 64 KB."},
    404: {"model": NotFound, "description": "An unknown word or graph."},
    422: {"model": Problem, "description": "A bad argument. `detail` says which, and why."},
    503: {"model": Problem, "description": "Not loaded yet, busy, or shutting down."},
}
_NO_KEY: dict[int | str, dict[str, Any]] = {
    401: {"model": Problem, "description": "The API key is missing or wrong."}
}
_ROUTES = (words, status, gensim, texts, batches, structure, relations, explorer)
# Python takes these from Windows' registry, which may call a script text. Browsers then refuse it.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}


def create_app(catalog: Catalog, settings: ServiceSettings | None = None) -> FastAPI:
    """The service as a FastAPI application, to run or to mount in your own.

    Args:
        catalog: The graphs that it answers from.
        settings: The API key, CORS and the like.

    Examples:
        >>> wordpath_service.create_app(wordpath_service.FileCatalog(["paper"])).title
        'wordpath'
    """

    settings = settings or ServiceSettings()
    metrics = Metrics(catalog)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        catalog.start()
        yield
        catalog.stop()

    app = FastAPI(
        title="wordpath",
        summary="Two words are as close as the shortest path between them.",
        description=_DESCRIPTION,
        version=__version__,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    app.state.catalog, app.state.settings, app.state.metrics = catalog, settings, metrics
    _add_routes(app, needs_key=bool(settings.api_key))
    explain_failures(app)
    routes = [r for module in _ROUTES for r in module.router.routes if isinstance(r, APIRoute)]
    # The last that is added sees a request first.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)
    app.add_middleware(NameIgnored, routes=routes)
    app.add_middleware(Guard, key=settings.api_key)
    if origins := settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=[*RETRY_AFTER, IGNORED_HEADER],
        )
    app.add_middleware(ServeGuide)
    paths = ["/guide", "/openapi.json", *(route.path for route in routes)]
    app.add_middleware(CountRequests, metrics=metrics, paths=paths)
    return app


def _add_routes(app: FastAPI, needs_key: bool) -> None:
    # This only tells /docs of the key. Guard checks it.
    key = [Depends(APIKeyHeader(name=KEY_HEADER, auto_error=False))] if needs_key else []
    failures = _FAILURES | (_NO_KEY if key else {})
    for routes in _ROUTES:
        app.include_router(routes.router, responses=failures, dependencies=key)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=explorer.STATIC_FOLDER))
