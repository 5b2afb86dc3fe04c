"""The application: its routes, and the status code for each failure."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse

from wordpath import ArgumentError, NotKnnGraphError, UnknownWordError, __version__
from wordpath_analysis import NotAnnotatedError
from wordpath_service import relation_routes, schemas, status_routes, structure_routes, word_routes
from wordpath_service.catalog import Catalog, NotReadyError, UnknownGraphError

_STATUS_CODES: dict[type[Exception], int] = {
    UnknownWordError: 404,
    UnknownGraphError: 404,
    NotAnnotatedError: 409,
    NotKnnGraphError: 409,
    ArgumentError: 422,
    NotReadyError: 503,
}
_FAILURES: dict[int | str, dict[str, Any]] = {
    404: {"model": schemas.NotFound, "description": "An unknown word or graph."},
    422: {"model": schemas.Problem, "description": "A bad argument."},
    503: {"model": schemas.Problem, "description": "No graph is loaded."},
}


def create_app(catalog: Catalog) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        catalog.start()
        yield
        catalog.stop()

    app = FastAPI(
        title="wordpath",
        summary="Two words are as close as the shortest path between them.",
        version=__version__,
        lifespan=lifespan,
    )
    app.state.catalog = catalog
    for routes in (word_routes, structure_routes, relation_routes, status_routes):
        app.include_router(routes.router, responses=_FAILURES)
    app.add_api_route("/", lambda: RedirectResponse("docs"), include_in_schema=False)
    for error_type in _STATUS_CODES:
        app.add_exception_handler(error_type, _explain)
    app.exception_handler(RequestValidationError)(_explain_arguments)
    return app


async def _explain(_: Request, error: Exception) -> JSONResponse:
    body: dict[str, Any] = {"detail": str(error)}
    if isinstance(error, UnknownWordError | UnknownGraphError):
        body["suggestions"] = error.suggestions
    return JSONResponse(body, _STATUS_CODES[type(error)])


async def _explain_arguments(_: Request, error: RequestValidationError) -> JSONResponse:
    faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
    return JSONResponse({"detail": "; ".join(faults)}, 422)
