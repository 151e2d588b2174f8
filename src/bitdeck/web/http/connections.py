"""uvicorn's connections, with limits for slow clients and with cheap compression for sockets."""

from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

MOST_CONNECTIONS = 8000
MOST_HEADER_BYTES = 64 * 1024
STUCK_SECONDS = 20

_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True, client_no_context_takeover=True, compress_settings={"level": 1}
)


class CompressedSocket(WebSocketsSansIOProtocol):
    """Each message is compressed by itself. uvicorn would keep a compressor for every open socket."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.conn.available_extensions = [_DEFLATE]


class PromptClientsOnly(HttpToolsProtocol):
    """uvicorn takes headers of any size, and waits for ever for a client that trickles or never reads."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._head_bytes, self._arriving = 0, True
        self._look_again(stuck_at=None)
        # uvicorn answers 503 from MOST_CONNECTIONS on, but only to those who finish a request.
        if len(self.connections) > MOST_CONNECTIONS + 100:
            transport.abort()

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._arriving and self._head_bytes > MOST_HEADER_BYTES:
            self.send_400_response("Headers too large.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._arriving = True

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        self._head_bytes = 0

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._head_bytes, self._arriving = 0, False

    def _look_again(self, stuck_at: object) -> None:
        self._watcher = self.loop.call_later(STUCK_SECONDS, self._look, stuck_at)

    def _look(self, stuck_at: object) -> None:
        """Drop a client that is stuck at the same request as at the last look."""
        if self not in self.connections:  # it has become a WebSocket
            return
        stuck = self._arriving or self.flow.write_paused or not self.cycle or self.cycle.response_complete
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
