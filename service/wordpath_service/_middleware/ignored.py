"""FastAPI passes in silence over an unknown parameter, and over a second value for one."""

import json
from collections.abc import Iterable
from urllib.parse import quote

from fastapi.dependencies.utils import get_flat_params
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders, QueryParams
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordpath_service._middleware import route_path
from wordpath_service._routes.declaring import is_list

IGNORED_HEADER = "X-Ignored-Parameters"
# Proxies refuse a reply with long headers.
_HEADER_LENGTH = 1000


class _Parameters:
    """Those of one route. Only a count has several names."""

    def __init__(self, route: APIRoute) -> None:
        fields = {field.alias: field.field_info for field in get_flat_params(route.dependant)}
        aliases = (field.validation_alias for field in fields.values())
        self.counts = {name for alias in aliases for name in getattr(alias, "choices", ())}
        self.lists = {name for name, field in fields.items() if is_list(field.annotation)}
        self.names = {*fields, *self.counts}

    def ignored(self, query: QueryParams) -> list[str]:
        found = []
        for name, value in query.multi_items():
            if name not in self.names:
                found.append(name)
            elif name not in self.lists and value != query[name]:
                found.append(f"{name}={value}")
        return list(dict.fromkeys(found))


class NameIgnored:
    """The reply names what its route ignored. Two different counts are refused."""

    def __init__(self, app: ASGIApp, routes: Iterable[APIRoute]) -> None:
        self._app = app
        self._routes = {
            (method, route.path): _Parameters(route)
            for route in routes
            for method in route.methods or ()
            if route.include_in_schema
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if parameters := self._routes.get((scope.get("method", ""), route_path(scope))):
            query = QueryParams(scope["query_string"])
            counts = {v: f"{n}={v:.40}" for n, v in query.multi_items() if n in parameters.counts}
            if len(counts) > 1:
                first, second, *_ = counts.values()
                detail = f"{first} and {second} are different counts. Give only one."
                app = JSONResponse({"detail": detail}, 422)
            elif ignored := parameters.ignored(query):
                send = _naming(ignored, send)
        await app(scope, receive, send)


def _naming(ignored: list[str], send: Send) -> Send:
    """Adds the header to a reply, and the field too if it is a JSON object."""
    start: Message = {}

    async def send_with_names(message: Message) -> None:
        if message["type"] == "http.response.start":
            start.update(message)
            return
        if start:
            headers, body = MutableHeaders(scope=start), message.get("body", b"")
            names = ", ".join(quote(name, safe="=") for name in ignored)
            headers[IGNORED_HEADER] = names[:_HEADER_LENGTH].strip()
            is_whole = body.endswith(b"}") and not message.get("more_body")
            if is_whole and headers.get("Content-Type") == "application/json":
                # Spliced in, since a batch's reply is too large to parse again here.
                message["body"] = body[:-1] + f',"ignored":{json.dumps(ignored)}}}'.encode()
                headers["Content-Length"] = str(len(message["body"]))
            await send({**start})
            start.clear()
        await send(message)

    return send_with_names
