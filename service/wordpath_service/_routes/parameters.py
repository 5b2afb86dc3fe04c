"""The parameters and refusals that several routes share."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request
from pydantic import AliasChoices

from wordpath.internal.queries import Unknown
from wordpath_analysis import Study
from wordpath_service._catalog import Catalog
from wordpath_service._routes.queues import current_request
from wordpath_service._routes.schemas import COUNT_NAMES

COUNT_HINT = "It may be called `k`, `topn` or `top`."


def count_names(own: str) -> AliasChoices:
    return AliasChoices(own, *(other for other in COUNT_NAMES if other != own))


def count_query(own: str, most: int) -> Any:
    description = f"How many words. {COUNT_HINT}"
    return Query(ge=1, le=most, description=description, validation_alias=count_names(own))


def example(value: Any, description: str | None = None, **more: Any) -> Any:
    """Swagger UI fills a field from `example`, and not from `examples`."""
    extra = {"example": value} if value else None
    return Query(description=description, json_schema_extra=extra, **more)


async def _catalog(request: Request) -> Catalog:
    current_request.set(request)
    catalog: Catalog = request.app.state.catalog
    return catalog


ServedCatalog = Annotated[Catalog, Depends(_catalog)]
GraphName = Annotated[
    str | None, Query(max_length=255, description="A name from /graphs; by default the first.")
]


async def _study(request: Request, graph: GraphName = None) -> Study:
    # Called, because FastAPI would solve one more dependency on every quick request.
    return (await _catalog(request)).get(graph)


ChosenStudy = Annotated[Study, Depends(_study)]
UnknownPolicy = Annotated[Unknown, Query(description="What to do with an unknown word.")]
NOT_ANNOTATED = "The graph has no relations, or for pos, is not annotated or not English."
A_AND_B = {"first": "a", "second": "b"}
