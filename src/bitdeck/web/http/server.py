"""Running the app under uvicorn, in one process or several."""

import errno
import socket
import sys
from collections.abc import Callable
from functools import partial

import uvicorn
from uvicorn.supervisors import Multiprocess

from bitdeck.core.errors import BitdeckError
from bitdeck.storage.engine import open_engine
from bitdeck.text import _
from bitdeck.web.http.app import create_app
from bitdeck.web.http.connections import MOST_CONNECTIONS, CompressedSocket, PromptClientsOnly
from bitdeck.web.http.guard import MOST_BYTES
from bitdeck.web.settings import Settings

SHARES_PORTS = sys.platform != "linux"
_TWIN = {"127.0.0.1": "0.0.0.0", "localhost": "0.0.0.0", "0.0.0.0": "127.0.0.1"}
_WSAEACCES = 10013


class CannotServe(BitdeckError):
    pass


def listen(host: str, ports: range) -> socket.socket:
    """A socket on the first of these ports that is free."""
    for port in ports:
        try:
            _check_unshared(host, port)
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = socket.create_server((host, port), family=family, backlog=2048)
        except (TypeError, ValueError) as error:
            raise _cannot_listen(host, port, _("That is no name or address of a computer.")) from error
        except OSError as error:
            # Windows reserves whole blocks of ports, for Hyper-V among others.
            reserved = error.errno in (errno.EACCES, _WSAEACCES) and port != ports[-1]
            if error.errno != errno.EADDRINUSE and not reserved:
                raise _cannot_listen(host, port, error.strerror) from error
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise CannotServe(
        _("Port {port} is in use, perhaps by another Bitdeck. Choose another with --port.", port=ports[0])
    )


def _check_unshared(host: str, port: int) -> None:
    """macOS and Windows let the two addresses share a port, and the browser would open the wrong server."""
    if SHARES_PORTS and host in _TWIN:
        # It never listens, so no firewall asks about it.
        with socket.socket() as twin:
            # A server that has just stopped must not count. On Windows the option means something else.
            twin.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            twin.bind((_TWIN[host], port))


def _cannot_listen(host: str, port: int, cause: str | None) -> CannotServe:
    return CannotServe(_("Cannot listen on {host}, port {port}: {cause}", host=host, port=port, cause=cause))


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_000)), hard))


def run(listener: socket.socket, settings: Settings, workers: int, ready: Callable[[], None]) -> None:
    engine = open_engine(settings.database, look_for_damage=True)
    engine.dispose()
    if workers > 1 and engine.dialect.name == "sqlite":
        raise CannotServe(_("Several workers need PostgreSQL: add --database postgresql://…"))
    _allow_many_sockets()
    config = uvicorn.Config(
        partial(create_app, settings),
        factory=True,
        workers=workers,
        # Several workers share the listener, which on Windows only uvicorn's selector loop can do.
        # uvloop is no choice: it accepts one connection in each round of the loop, so on a busy server
        # a move on a new connection waits for hundreds of rounds.
        loop="bitdeck.web.http.windows:new_loop" if sys.platform == "win32" and workers == 1 else "asyncio",
        http=PromptClientsOnly,
        ws=CompressedSocket,
        ws_max_size=MOST_BYTES,
        ws_ping_interval=10,
        ws_ping_timeout=10,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_keep_alive=15,
        timeout_graceful_shutdown=3,
        server_header=False,
        # Below this level uvicorn logs callers' addresses.
        log_level="warning",
        access_log=False,
    )
    ready()
    if workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        Multiprocess(config, sockets=[listener]).run()
