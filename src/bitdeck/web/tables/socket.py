"""News of a table as it happens, over a WebSocket."""

import asyncio
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from bitdeck.chores import first_of
from bitdeck.core.errors import BitdeckError
from bitdeck.problems import Problem, body_of
from bitdeck.tables.table import Table
from bitdeck.text import _
from bitdeck.web.http.adapter import call_from
from bitdeck.web.tables.visit import Visit

HELLO_SECONDS = 10
PING_SECONDS = 0.25  # the least between two answers
_FIELDS = TypeAdapter(dict[str, Any])  # writes JSON faster than `as_json`


class Hello(BaseModel):
    token: str | None = None
    after: int | None = None
    facing: int | None = Field(default=None, ge=0)
    picture: bool = True


async def _hello(socket: WebSocket) -> Hello:
    try:
        message = await asyncio.wait_for(socket.receive(), HELLO_SECONDS)
        return Hello.model_validate_json(message.get("text") or "")
    except (TimeoutError, ValidationError):
        raise Problem(
            "bad_request", 422, _("The first message must be like {example}.", example='{"token": null}')
        ) from None


async def _send_changes(socket: WebSocket, visit: Visit, table: Table, hello: Hello) -> None:
    # Nothing is queued: a client that reads slowly skips to the latest version.
    while True:
        fields = vars(visit.body(table, hello.picture, hello.after, hello.facing))
        await socket.send_text(_FIELDS.dump_json(fields).decode())
        del fields  # or thousands of waiting sockets would each keep a drawing
        hello.after = table.version
        table = await visit.app.tables.after(visit.code, table.version)


async def _answer_pings(socket: WebSocket, visit: Visit) -> None:
    """A page cannot see the protocol's pings, so it sends its own to find a dead socket."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        table = await visit.app.tables.recent(visit.code)
        await socket.send_json({"pong": True, "away": visit.app.presence.away(table)})
        await asyncio.sleep(PING_SECONDS)


async def live(socket: WebSocket, code: str) -> None:
    await socket.accept()
    # Starlette raises RuntimeError for a send that crosses the client's goodbye.
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            hello = await _hello(socket)
            visit = Visit(call_from(socket), code, hello.token or "")
            table = await visit.table()
            with visit.waiting(table):
                await first_of(_send_changes(socket, visit, table, hello), _answer_pings(socket, visit))
        except BitdeckError as error:
            await socket.send_json(body_of(error))
            await socket.close(1008, error.code)
