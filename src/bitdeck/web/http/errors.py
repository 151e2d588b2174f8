"""FastAPI's own errors in our words, and every error as an answer."""

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from starlette.exceptions import HTTPException

from bitdeck.core.errors import BitdeckError
from bitdeck.problems import Problem
from bitdeck.text import _
from bitdeck.web.http.adapter import call_from, response
from bitdeck.web.routing import bad_argument, not_found


def _as_ours(error: Exception) -> BitdeckError:
    if isinstance(error, BitdeckError):
        return error
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        if first["type"] != "json_invalid" and len(first["loc"]) > 1:
            return bad_argument(".".join(map(str, first["loc"][1:])))
    elif isinstance(error, HTTPException) and error.status_code == 404:
        return not_found()
    elif isinstance(error, HTTPException) and error.status_code == 405:
        return Problem("wrong_method", 405, _("This address does not take that HTTP method."))
    return Problem("bad_request", 422, _("The body must be a JSON object, sent as application/json."))


async def answer(request: Request, error: Exception) -> Response:
    ours = _as_ours(error)
    reply = call_from(request).refuse(ours)
    if reply.status == 401:
        reply.headers["WWW-Authenticate"] = "Bearer"
    if reply.status == 429 or ours.code == "server_busy":
        reply.headers["Retry-After"] = "10"
    return response(reply)
