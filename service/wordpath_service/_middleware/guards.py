"""What is refused before a route sees it: a request without the key, and a body over the limit."""

from secrets import compare_digest

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordpath_service._limits import MAX_BODY_BYTES
from wordpath_service._middleware import route_path

KEY_HEADER = "X-API-Key"
# Probes and pages, which hold nothing from a graph.
OPEN_PATHS = ("/", "/live", "/ready", "/health", "/docs", "/openapi.json")
_TOO_LARGE = f"The body is over the limit of {MAX_BODY_BYTES:,} bytes."


class RequireKey:
    def __init__(self, app: ASGIApp, key: str) -> None:
        self._app, self._key = app, key.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or self._admits(scope):
            await self._app(scope, receive, send)
            return
        body = {"detail": f"Send the API key in the header {KEY_HEADER}, or as a Bearer token."}
        await JSONResponse(body, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)

    def _admits(self, scope: Scope) -> bool:
        path = route_path(scope)
        if path in OPEN_PATHS or path.startswith("/static/"):
            return True
        headers = Headers(scope=scope)
        scheme, _, token = headers.get("Authorization", "").partition(" ")
        given = headers.get(KEY_HEADER, token if scheme.lower() == "bearer" else "")
        return compare_digest(given.encode("latin-1"), self._key)


class LimitBody:
    """By the declared length before anything is read, and by the count where none is declared."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if int(Headers(scope=scope).get("Content-Length", 0)) > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            message = await receive()
            if (received := received + len(message.get("body", b""))) > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        await self._app(scope, receive_within_limit if scope["type"] == "http" else receive, send)
