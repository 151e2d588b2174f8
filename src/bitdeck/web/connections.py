"""Two changes to how uvicorn treats a connection."""

from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

MOST_CONNECTIONS = 8000
STUCK_SECONDS = 20


class PromptClientsOnly(H11Protocol):
    """By itself, uvicorn waits for ever for a client that trickles or never reads."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._look_again(stuck_at=None)
        # uvicorn answers 503 from MOST_CONNECTIONS on, but only to those who finish a request.
        if len(self.connections) > MOST_CONNECTIONS + 100:
            transport.abort()

    def _look_again(self, stuck_at: object) -> None:
        self._watcher = self.loop.call_later(STUCK_SECONDS, self._look, stuck_at)

    def _look(self, stuck_at: object) -> None:
        """Drop a client that is stuck at the same request as at the last look."""
        if self not in self.connections:  # it has become a WebSocket
            return
        stuck = self.conn.their_state in (h11.IDLE, h11.SEND_BODY) or self.flow.write_paused
        if stuck and self.cycle is stuck_at:
            self.transport.abort()
        else:
            self._look_again(self.cycle if stuck else False)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watcher.cancel()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        # A GET may be waiting for a move, and would hold the server up.
        if self.cycle and self.cycle.scope["method"] == "GET":
            self.transport.close()
        else:
            super().shutdown()


class LightlyCompressed(WebSocketsSansIOProtocol):
    """uvicorn has no setting for the level, and its usual one is slow."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        deflate = ServerPerMessageDeflateFactory(
            server_max_window_bits=13,
            client_max_window_bits=10,
            compress_settings={"level": 1, "memLevel": 6},
        )
        self.conn.available_extensions = [deflate]
