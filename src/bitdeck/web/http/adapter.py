"""Our plain routes as FastAPI's, which checks their input and describes them in OpenAPI."""

import inspect
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, Any, get_args, get_origin

from fastapi import Depends, FastAPI, Query, Request
from fastapi.requests import HTTPConnection
from fastapi.responses import Response, StreamingResponse
from fastapi.security import HTTPBearer

from bitdeck import codes
from bitdeck.web.routing import Call, Reply, Route, as_events, as_json

_SALT = secrets.token_hex(16)
_TOKEN = Depends(
    HTTPBearer(scheme_name="Token", auto_error=False, description="See docs/reference/api.md for whose.")
)


@dataclass
class Problem:
    code: str
    message: str
    picture: str | None = None
    finding: dict[str, str] | None = None


def call_from(connection: HTTPConnection) -> Call:
    scope, host = connection.scope, connection.client.host if connection.client else ""

    async def gone() -> None:
        assert isinstance(connection, Request)
        while (await connection.receive())["type"] != "http.disconnect":
            pass

    return Call(
        scope["app"].state.app,
        scope["path"],
        connection.query_params,
        connection.headers,
        connection.cookies,
        scope.get("body", b""),
        # Relative, so that the pages work under any path prefix.
        "../" * (scope["path"].count("/") - 1) or "./",
        gone,
        codes.hashed(_SALT + host),
        bool(host) and host != scope["server"][0],
    )


def response(reply: Reply) -> Response:
    return Response(reply.content, reply.status, reply.headers, reply.media_type)


def _for_fastapi(parameter: inspect.Parameter) -> inspect.Parameter:
    if parameter.annotation is Call:
        return parameter.replace(annotation=Request)
    if get_origin(parameter.annotation) is Annotated:
        kind, limits = get_args(parameter.annotation)
        return parameter.replace(annotation=Annotated[kind, Query(**limits)])
    return parameter


def add_route(api: FastAPI, route: Route, *first: Callable[..., Awaitable[None]]) -> None:
    """What comes `first` runs before the input is checked."""

    @wraps(route.handler)
    async def endpoint(call: Request, **arguments: Any) -> Response:
        answer = await route.handler(call_from(call), **arguments)
        if isinstance(answer, Reply):
            return response(answer)
        if isinstance(answer, AsyncIterator):
            unbuffered = {"X-Accel-Buffering": "no"}
            return StreamingResponse(as_events(answer), headers=unbuffered, media_type="text/event-stream")
        return Response(as_json(answer), route.status, media_type="application/json")

    signature = inspect.signature(route.handler)
    vars(endpoint)["__signature__"] = signature.replace(
        parameters=list(map(_for_fastapi, signature.parameters.values()))
    )
    gives, public = signature.return_annotation, route.path.startswith(("/api/", "/healthz"))
    api.add_api_route(
        route.path,
        endpoint,
        methods=[route.method],
        status_code=route.status,
        response_model=gives
        if public and (get_origin(gives) or gives) not in (Reply, AsyncIterator)
        else None,
        responses={"4XX": {"model": Problem}, 503: {"model": Problem}} if public else None,
        dependencies=[_TOKEN, *map(Depends, first)] if public and "{code}" in route.path else None,
        include_in_schema=public,
    )
