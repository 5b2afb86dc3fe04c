"""The explorer's page, and the routes that it needs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse

from wordpath import Result
from wordpath.internal.arrays import MAX_WORD_LENGTH
from wordpath.internal.queries import Lookup, Unknown
from wordpath_service._limits import MAX_COMPLETIONS, MAX_LISTED_WORDS
from wordpath_service._routes import cypher
from wordpath_service._routes.declaring import json_reply
from wordpath_service._routes.parameters import (
    ChosenStudy,
    GraphName,
    ServedCatalog,
    count_query,
)
from wordpath_service._routes.schemas import Word

STATIC_FOLDER = Path(__file__).parent.with_name("static")
_ONLY_OUR_OWN = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'"
_ViewWords = Annotated[
    list[Word] | None,
    Query(
        max_length=MAX_LISTED_WORDS,
        description="As many as the view takes.",
        json_schema_extra={"example": ["cat"]},
    ),
]


@dataclass(frozen=True)
class Completions:
    words: list[str]


@dataclass(frozen=True)
class Cypher(Result):
    """`url` opens Neo4j Browser with the query in its editor."""

    query: str
    url: str


router = APIRouter(tags=["explorer"])


@router.get("/", include_in_schema=False)
async def page() -> FileResponse:
    headers = {"Content-Security-Policy": _ONLY_OUR_OWN}
    return FileResponse(STATIC_FOLDER / "index.html", headers=headers)


@router.get("/words")
def completions(
    study: ChosenStudy,
    prefix: Annotated[
        str, Query(max_length=MAX_WORD_LENGTH, json_schema_extra={"example": "ca"})
    ] = "",
    k: Annotated[int, count_query("k", MAX_COMPLETIONS)] = 10,
) -> Completions:
    """The commonest words that start with a prefix, in any letter case."""
    return Completions(words=study.graph.completions(prefix, k))


@router.get("/cypher", response_model=Cypher)
def cypher_query(
    request: Request,
    catalog: ServedCatalog,
    view: Annotated[cypher.ViewName, Query(json_schema_extra={"example": "neighbors"})],
    words: _ViewWords = None,
    level: Annotated[int, Query(ge=0, lt=2**31, description="For the view level.")] = 1,
    graph: GraphName = None,
    unknown: Annotated[Unknown, Query(description="What to do with an unknown word.")] = "error",
) -> Response:
    """A query that shows a view in Neo4j Browser, once the graph is published under its name."""
    name, study = catalog.snapshot.find(graph)
    lookup = Lookup(study.graph, unknown)
    found = cypher.query(view, name, lookup.words(words or ()), level)
    url = cypher.browser_link(request.app.state.settings.browser_url, found)
    return json_reply(Cypher(found, url, **lookup.report()))
