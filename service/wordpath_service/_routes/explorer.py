"""The explorer, the routes that it needs, and the API's page. Neither page calls another host."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse
from pydantic import Field

from wordpath import Result
from wordpath.internal.arrays import MAX_WORD_LENGTH
from wordpath.internal.queries import Lookup, listed_words
from wordpath_service._limits import MAX_BODY_TEXT, MAX_COMPLETIONS, MAX_LISTED_WORDS
from wordpath_service._routes import cypher
from wordpath_service._routes.declaring import json_reply
from wordpath_service._routes.parameters import (
    ChosenStudy,
    GraphName,
    ServedCatalog,
    UnknownPolicy,
    count_query,
    example,
)
from wordpath_service._routes.schemas import Words

STATIC_FOLDER = Path(__file__).parent.with_name("static")
_LOCAL_BROWSER = "http://localhost:7474/browser/"
_POLICY = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'"
_ONLY_OUR_OWN = {"Content-Security-Policy": _POLICY}
_Lists = Annotated[
    list[Annotated[str, Field(max_length=MAX_BODY_TEXT)]], Field(max_length=MAX_LISTED_WORDS)
]


@dataclass(frozen=True)
class WordList:
    words: list[str]


@dataclass(frozen=True)
class Cypher(Result):
    """`url` opens Neo4j Browser with the query in its editor."""

    query: str
    url: str


router = APIRouter(tags=["explorer"])


@router.get("/", include_in_schema=False)
async def page() -> FileResponse:
    return FileResponse(STATIC_FOLDER / "index.html", headers=_ONLY_OUR_OWN)


@router.get("/docs", include_in_schema=False)
async def api_page() -> FileResponse:
    return FileResponse(STATIC_FOLDER / "docs/index.html", headers=_ONLY_OUR_OWN)


@router.get("/words")
def completions(
    study: ChosenStudy,
    prefix: Annotated[str, example("ca", max_length=MAX_WORD_LENGTH)] = "",
    k: Annotated[int, count_query("k", MAX_COMPLETIONS)] = 10,
) -> WordList:
    """The commonest words that start with a prefix, in any letter case."""
    return WordList(study.graph.completions(prefix, k))


@router.get("/split")
def split(
    study: ChosenStudy, text: Annotated[_Lists, example(["1. wine 2. new york cheese"])]
) -> WordList:
    """The words and known phrases of a list as people type it, without its bullets or numbers."""
    return WordList(listed_words(study.graph, text))


@router.get("/cypher", response_model=Cypher)
def cypher_query(
    request: Request,
    catalog: ServedCatalog,
    view: Annotated[cypher.ViewName, example("neighbors")],
    words: Annotated[Words | None, example(["cat"], "As many as the view takes.")] = None,
    level: Annotated[int, Query(ge=0, lt=2**31, description="For the view level.")] = 1,
    graph: GraphName = None,
    unknown: UnknownPolicy = "error",
) -> Response:
    """A query that shows a view in Neo4j Browser, once the graph is published under its name."""
    name, study = catalog.snapshot.find(graph)
    lookup = Lookup(study.graph, unknown)
    found = cypher.query(view, name, lookup.words(words or ()), level)
    url = cypher.browser_link(request.app.state.settings.browser_url or _LOCAL_BROWSER, found)
    return json_reply(Cypher(found, url, **lookup.report()))
