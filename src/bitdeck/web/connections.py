"""uvicorn's HTTP, less patient: by itself it waits for ever for a client that trickles or never reads."""

from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 8000
STUCK_SECONDS = 20


class PromptClientsOnly(H11Protocol):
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
