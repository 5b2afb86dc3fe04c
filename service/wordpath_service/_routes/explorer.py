"""The explorer's page, and the routes that it needs."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import FileResponse

from wordpath._limits import MAX_WORD_LENGTH
from wordpath._lookup.resolving import Lookup
from wordpath_service._limits import MAX_COMPLETIONS
from wordpath_service._routes import cypher, schemas
from wordpath_service._routes.parameters import (
    ChosenStudy,
    GraphName,
    ServedCatalog,
    UnknownWords,
    Words,
    list_query,
)

STATIC_FOLDER = Path(__file__).parent.with_name("static")
_ONLY_OUR_OWN = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'"

router = APIRouter(tags=["explorer"])


@router.get("/", include_in_schema=False)
async def page() -> FileResponse:
    headers = {"Content-Security-Policy": _ONLY_OUR_OWN}
    return FileResponse(STATIC_FOLDER / "index.html", headers=headers)


@router.get("/words")
def completions(
    study: ChosenStudy,
    prefix: Annotated[str, Query(max_length=MAX_WORD_LENGTH, examples=["ca"])] = "",
    k: Annotated[int, Query(ge=1, le=MAX_COMPLETIONS, description="How many words.")] = 10,
) -> schemas.Completions:
    """The commonest words that start with a prefix, in any letter case."""
    return schemas.Completions(words=study.graph.completions(prefix, k))


@router.get("/cypher")
def cypher_query(
    request: Request,
    catalog: ServedCatalog,
    view: cypher.ViewName,
    words: Annotated[Words | None, list_query("As many as the view takes.", "cat")] = None,
    level: Annotated[int, Query(ge=0, lt=2**31, description="For the view level.")] = 1,
    graph: GraphName = None,
    unknown: UnknownWords = "error",
) -> schemas.Cypher:
    """A query that shows a view in Neo4j Browser, once the graph is published under its name."""
    name, study = catalog.snapshot.find(graph)
    lookup = Lookup(study.graph, unknown)
    found = cypher.query(view, name, lookup.words(words or ()), level)
    url = cypher.browser_link(request.app.state.settings.browser_url, found)
    return schemas.Cypher(query=found, url=url, **lookup.report())
