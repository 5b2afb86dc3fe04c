"""A query as a route. FastAPI reads an endpoint's signature, so one is made from the query's."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, get_args, get_origin
from urllib.parse import parse_qs

from fastapi import APIRouter, Response
from pydantic import AliasChoices, ConfigDict, Field, create_model
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from wordpath import Graph
from wordpath.internal.queries import (
    Count,
    Parameter,
    Query,
    Text,
    Threshold,
    as_json,
    parameters,
    query_of,
    summary,
)
from wordpath_analysis import Study
from wordpath_service._limits import MAX_ANSWERS, MAX_URL_TEXT
from wordpath_service._routes.parameters import COUNT_HINT, ChosenStudy, count_names, example
from wordpath_service._routes.queues import in_turn
from wordpath_service._routes.schemas import COUNT_NAMES, Body, Problem, Word, Words


def up_to(most: int) -> Any:
    """The type of a count."""
    return Annotated[int, Field(ge=1, le=most)]


def list_of(item: Any, most: int, least: int = 0) -> Any:
    return Annotated[list[item], Field(min_length=least, max_length=most)]


# What a request may hold for each type of a query's parameter, unless its route says otherwise.
_LIMITED: dict[Any, Any] = {
    str: Word,
    str | None: Word,
    list[str]: Words,
    Text: Annotated[str, Field(max_length=MAX_URL_TEXT)],
    Count: up_to(MAX_ANSWERS),
    Threshold: Annotated[float, Field(ge=0, le=1)],
}
_BODY_FAILURES = {400: "The body cannot be read.", 413: "The body is too large."}


def json_reply(result: Any) -> Response:
    return Response(to_json(as_json(result)), media_type="application/json")


class QueryRouter(APIRouter):
    """Both methods take the same options.

    `names` gives a parameter another name than it has in Python, and `types` gives it other limits,
    or None to leave it out. Slow work names the `queue` in which it waits, or for a GET gives a
    function of the arguments that names it. `conflict` says when the graph lacks what it needs.
    """

    def get_query(
        self,
        request: str,
        query: Query,
        *,
        names: Mapping[str, str] = {},
        types: Mapping[str, Any] = {},
        queue: str | Callable[[dict[str, Any]], str] | None = None,
        conflict: str | None = None,
    ) -> None:
        """`request` is an example that works on `english`, such as "/rank?a=cat&b=dog"."""
        query = query_of(query)
        path, _, values = request.partition("?")
        examples, taken = parse_qs(values), [_keyword("study", ChosenStudy)]
        for each in _served(query, types):
            name = names.get(each.name, each.name)
            shown = examples.get(name) if is_list(each.type) else examples.get(name, [None])[0]
            aliases = _accepted_names(query, each, name)
            field = example(shown, _description(query, each), alias=name, validation_alias=aliases)
            default = each.default if each.is_required or not is_list(each.type) else None
            taken.append(_keyword(each.name, Annotated[each.type, field], default))

        async def endpoint(study: Study, **arguments: Any) -> Response:
            # The JSON is made in the request's own turn too, and not among the quick requests.
            def work() -> Response:
                return json_reply(_ask(query, study, arguments))

            if queue is None:
                return await run_in_threadpool(work)
            return await in_turn(study, queue(arguments) if callable(queue) else queue, work)

        self._add("GET", path, query, endpoint, taken, {409: conflict})

    def post_query(
        self,
        path: str,
        query: Query,
        shown: dict[str, Any],
        *,
        names: Mapping[str, str] = {},
        types: Mapping[str, Any] = {},
        queue: str,
        conflict: str | None = None,
        check: Callable[[Graph, dict[str, Any]], None] | None = None,
        reply: Callable[[Any], Response] = json_reply,
    ) -> None:
        """`shown` is an example of a body. `check` may refuse the arguments, in their turn."""
        query = query_of(query)
        fields: dict[str, Any] = {}
        for each in _served(query, types):
            aliases = _accepted_names(query, each, names.get(each.name, each.name))
            field = Field(description=_description(query, each), validation_alias=aliases)
            default = ... if each.is_required else each.default
            # A body, unlike a URL, can say null.
            kind = each.type | None if default is None else each.type
            fields[each.name] = Annotated[kind, field], default
        body = create_model(
            f"{query.__name__.title().replace('_', '')}Body",
            __base__=Body,
            __config__=ConfigDict(json_schema_extra={"examples": [shown]}),
            **fields,
        )

        async def endpoint(study: Study, body: Body) -> Response:
            def work() -> Response:
                if check:
                    check(study.graph, dict(body))
                return reply(_ask(query, study, dict(body)))

            return await in_turn(study, queue, work)

        taken = [_keyword("study", ChosenStudy), _keyword("body", body)]
        failures = {409: conflict, **_BODY_FAILURES}
        self._add("POST", path, query, endpoint, taken, failures, is_json=reply is json_reply)

    def _add(
        self,
        method: str,
        path: str,
        query: Query,
        endpoint: Callable[..., Any],
        taken: list[inspect.Parameter],
        failures: Mapping[int, str | None],
        is_json: bool = True,
    ) -> None:
        vars(endpoint)["__signature__"] = inspect.Signature(taken)
        responses: dict[int | str, dict[str, Any]] = {
            code: {"model": Problem, "description": text} for code, text in failures.items() if text
        }
        result = inspect.signature(query).return_annotation
        if is_json:
            responses[200] = {"model": result, "description": inspect.getdoc(result)}
        else:
            responses[200] = {"content": {"text/csv": {}}}
        self.add_api_route(
            path,
            endpoint,
            methods=[method],
            name=query.__name__,
            description=summary(query),
            responses=responses,
            **({} if is_json else {"response_class": Response}),  # type: ignore[arg-type]
        )


def _served(query: Query, types: Mapping[str, Any]) -> list[Parameter]:
    limited = [
        each._replace(type=types.get(each.name, _LIMITED.get(each.type, each.type)))
        for each in parameters(query)
    ]
    return [each for each in limited if each.type is not None]


def _is_count(query: Query, parameter: Parameter) -> bool:
    """A `k` is one only if its type says so, since that of a k-core is a degree."""
    if parameter.name == "k":
        return query.__annotations__["k"] in (Count, Count | None)
    return parameter.name in COUNT_NAMES


def _accepted_names(query: Query, parameter: Parameter, name: str) -> str | AliasChoices:
    return count_names(name) if _is_count(query, parameter) else name


def _description(query: Query, parameter: Parameter) -> str:
    return parameter.description + (f" {COUNT_HINT}" if _is_count(query, parameter) else "")


def is_list(annotation: Any) -> bool:
    return get_origin(annotation) is list or any(map(is_list, get_args(annotation)))


def _keyword(
    name: str, annotation: Any, default: Any = inspect.Parameter.empty
) -> inspect.Parameter:
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default
    )


def _ask(query: Query, study: Study, arguments: dict[str, Any]) -> Any:
    given = {name: value for name, value in arguments.items() if value is not None}
    return query(study if _takes_study(query) else study.graph, **given)


@cache
def _takes_study(query: Query) -> bool:
    return next(iter(inspect.signature(query).parameters)) == "study"
