"""A guide for Neo4j Browser's `:play`, with a page for each query. The classic Browser reads
HTML, and the new one AsciiDoc."""

from html import escape

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from wordpath.internal.formats import DEFAULT_GRAPH
from wordpath_service._routes import cypher

_HINT = (
    "Click the query, and run it. If the picture is a tangle, untick Connect result nodes in "
    "Browser's settings."
)


def _pages(request: Request) -> list[tuple[str, str]]:
    graph = request.query_params.get("graph", DEFAULT_GRAPH)
    views = cypher.VIEWS.items()
    return [(view.title, cypher.query(name, graph, view.example)) for name, view in views]


async def _html(request: Request) -> HTMLResponse:
    slides = (
        f'<slide><h3>{title}</h3><p>{_HINT}</p><pre class="runnable">{escape(query)}</pre></slide>'
        for title, query in _pages(request)
    )
    return HTMLResponse(f'<article class="guide">{"".join(slides)}</article>')


async def _asciidoc(request: Request) -> PlainTextResponse:
    # A graph's name cannot end its block, because a query holds its line breaks as escapes.
    sections = (
        f"== {title}\n\n{_HINT}\n\n[source,cypher]\n----\n{query}\n----\n"
        for title, query in _pages(request)
    )
    return PlainTextResponse("\n".join(["= Word graphs\n", *sections]))


_GUIDES = {"/guide": _html, "/guide.adoc": _asciidoc}


class ServeGuide:
    """Browser fetches it from another origin. It holds nothing from a graph, so it stands outside
    the service's CORS list and its key."""

    def __init__(self, app: ASGIApp) -> None:
        anyone = Middleware(CORSMiddleware, allow_origins=["*"], allow_headers=["*"])
        self._app = app
        routes = [Route(path, endpoint) for path, endpoint in _GUIDES.items()]
        self._guide = Starlette(routes=routes, middleware=[anyone])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._guide if scope.get("path") in _GUIDES else self._app)(scope, receive, send)
