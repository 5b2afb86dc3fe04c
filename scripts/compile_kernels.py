"""Fill numba's cache with all that serving needs, by asking a real server every kind of question.

The Dockerfile runs it, so that no answer in a container waits for the compiler. The questions are
the examples of the API's own description, with each value of each of their choices.
"""

import json
import socket
import sys
from collections.abc import Iterator
from http.client import HTTPConnection
from threading import Thread
from typing import Any
from urllib.parse import urlencode

import numba  # noqa: F401 - Until it is loaded, the short searches run as plain Python.
import uvicorn

from wordpath_service import FileCatalog, create_app

# What no example or choice leads to.
_MORE = ("/neighbors?word=kittten&unknown=guess", "/hyperbolicity", "/hyperbolicity?word=cat")


def choices(schema: dict[str, Any]) -> list[Any]:
    if schema.get("type") == "boolean":
        return [not schema.get("default")]
    inner = [value for each in schema.get("anyOf", ()) for value in choices(each)]
    return [value for value in (*schema.get("enum", ()), *inner) if value != schema.get("default")]


def variants(example: dict[str, Any], schemas: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield example
    for name, schema in schemas.items():
        yield from (example | {name: value} for value in choices(schema))


def requests(api: dict[str, Any]) -> Iterator[tuple[str, str, str | None]]:
    """Each one's method, address and body."""
    for path, methods in api["paths"].items():
        if "get" in methods:
            schemas = {
                each["name"]: each["schema"] for each in methods["get"].get("parameters", ())
            }
            example = {name: each["example"] for name, each in schemas.items() if "example" in each}
            for query in variants(example, schemas):
                yield "GET", f"{path}?{urlencode(query, doseq=True)}", None
        if "post" in methods:
            name = methods["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"]
            schema = api["components"]["schemas"][name.rpartition("/")[2]]
            for body in variants(schema["examples"][0], schema["properties"]):
                yield "POST", path, json.dumps(body)
    yield from (("GET", address, None) for address in _MORE)


def main() -> None:
    app, listener = create_app(FileCatalog()), socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    Thread(target=server.run, args=([listener],), daemon=True).start()
    for method, address, body in requests(app.openapi()):
        connection = HTTPConnection(*listener.getsockname())
        connection.request(method, address, body, {"Content-Type": "application/json"})
        reply = connection.getresponse()
        print(reply.status, method, address, body or "")
        # A choice may not go with the rest of its example, and is then refused.
        if reply.status >= 500:
            sys.exit(reply.read().decode())


if __name__ == "__main__":
    main()
