"""The status code and the `detail` of each failure."""

import re
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from wordpath import ArgumentError, NoEvidenceError, NotKnnGraphError, UnknownWordError
from wordpath_analysis import NotAnnotatedError
from wordpath_service._catalog import NotReadyError, UnknownGraphError
from wordpath_service._limits import MAX_BODY_BYTES, RETRY_AFTER

_STATUS_CODES: dict[type[Exception], int] = {
    UnknownWordError: 404,
    UnknownGraphError: 404,
    NotAnnotatedError: 409,
    NotKnnGraphError: 409,
    NoEvidenceError: 409,
    ArgumentError: 422,
    NotReadyError: 503,
}
_FAULTS_SHOWN = 5
# By pydantic's type of error. All other types keep pydantic's own words.
_SENTENCES = {
    "missing": "{name} is required.",
    "extra_forbidden": "This route takes no field named {name}.",
    "greater_than_equal": "{name} must be at least {ge:,.10g}, not {input!s:.40}.",
    "less_than_equal": "{name} must be at most {le:,.10g}, not {input!s:.40}.",
    "json_invalid": "The body is not valid JSON: {error}, at character {loc[1]:,}.",
    "value_error": "{error}",
}


def explain_failures(app: FastAPI) -> None:
    for error_type in _STATUS_CODES:
        app.add_exception_handler(error_type, _explain)
    app.exception_handler(RequestValidationError)(_explain_arguments)
    app.add_exception_handler(413, lambda *_: too_large())


def too_large() -> JSONResponse:
    return JSONResponse({"detail": f"The body is over the limit of {MAX_BODY_BYTES:,} bytes."}, 413)


async def _explain(_: Request, error: Exception) -> JSONResponse:
    body: dict[str, Any] = {"detail": str(error)}
    if isinstance(error, UnknownWordError | UnknownGraphError):
        body["suggestions"] = error.suggestions
    if isinstance(error, UnknownWordError):
        body["word"] = error.word
    code = next(code for kind, code in _STATUS_CODES.items() if isinstance(error, kind))
    return JSONResponse(body, code, RETRY_AFTER if code == 503 else None)


async def _explain_arguments(_: Request, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own `detail` is a list of objects, and that of every other failure is text."""
    return JSONResponse({"detail": " ".join(map(_sentence, error.errors()[:_FAULTS_SHOWN]))}, 422)


def _sentence(fault: Mapping[str, Any]) -> str:
    _, *place = fault["loc"]
    if not place and fault["type"] not in ("value_error", "string_unicode"):
        return "Send a JSON object as the body, with the header Content-Type: application/json."
    name = "".join(f"[{part}]" if at else str(part)[:40] for at, part in enumerate(place))
    if sentence := _SENTENCES.get(fault["type"]):
        return sentence.format(name=name, **fault, **fault.get("ctx", {}))
    # As in "Input should be a valid integer" and "List should have at most 50 items".
    message = re.sub(r"^\w+ (?=should)| after validation", "", fault["msg"])
    return f"{name or 'The body'} {message}."
