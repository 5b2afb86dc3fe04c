"""What is refused before its body is read: a request without the key, or one that is too large."""

from secrets import compare_digest

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from wordpath_service._limits import MAX_BODY_BYTES
from wordpath_service._middleware import route_path
from wordpath_service._refusals import too_large

KEY_HEADER = "X-API-Key"
# Probes and pages, which hold nothing from a graph.
_OPEN_PATHS = ("/", "/live", "/ready", "/health", "/docs", "/openapi.json")


class Guard:
    """FastAPI's security schemes would check the key only after parsing the body."""

    def __init__(self, app: ASGIApp, key: str | None) -> None:
        self._app, self._key = app, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers, path = Headers(scope=scope), route_path(scope)
        is_open = path in _OPEN_PATHS or path.startswith("/static/")
        if self._key and not is_open and not compare_digest(_given(headers), self._key.encode()):
            detail = f"Send the API key in the header {KEY_HEADER}, or as a Bearer token."
            return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        # Starlette's limit would refuse a declared length in plain text, with no `detail`.
        if int(headers.get("Content-Length", 0)) > MAX_BODY_BYTES:
            return too_large()
        return None


def _given(headers: Headers) -> bytes:
    scheme, _, token = headers.get("Authorization", "").partition(" ")
    return headers.get(KEY_HEADER, token if scheme.lower() == "bearer" else "").encode("latin-1")
