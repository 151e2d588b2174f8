"""What a page is sent for a move, and that a busy server treats all connections alike."""

import json
import socket
import sys
from contextlib import ExitStack

import psutil
from websockets.sync.client import connect

from tests.support.server import Server

TWO = ("human", "human")


def test_a_brief_move_gets_its_version_alone_and_the_socket_the_whole_table(server):
    table = server.open_table("digitalo", TWO)
    with table.live(0) as news:
        assert news() == table.see(0)
        for _move in range(4):
            seen = table.await_human()
            moved = table.post(
                "moves", seen["seat"], version=seen["version"], move=seen["legal"][0], brief=True
            )
            assert moved.json() == {"version": seen["version"] + 1}
            assert news() == table.see(0, after=seen["version"])


def test_a_socket_compresses_each_message_by_itself_if_the_client_can(server):
    table = server.open_table("binary", TWO)
    address, agreed = f"{server.url.replace('http', 'ws')}{table.path}/live", []
    for compression in ("deflate", None):
        with connect(address, compression=compression, proxy=None) as opened:
            opened.send('{"token": null}')
            assert json.loads(opened.recv(20)) == table.see()
            agreed.append(opened.response.headers.get("Sec-WebSocket-Extensions"))
    assert agreed == ["permessage-deflate; server_no_context_takeover; client_no_context_takeover", None]


# Each round of this server's event loop takes long, as under overload, and leaves a dot in the log.
SLOW_ROUNDS = """
import time
from bitdeck import cli
from bitdeck.web.http import chores

async def slow_round(*_):
    print(end=".", flush=True)
    time.sleep(0.02)

chores._measure_crowding = slow_round
cli.main()
"""


def test_a_busy_server_accepts_all_waiting_connections_at_once(tmp_path):
    crowd = 200
    with Server(tmp_path, command=[sys.executable, "-c", SLOW_ROUNDS]) as server, ExitStack() as stack:
        process = psutil.Process(server.process.pid)
        process.suspend()
        try:
            callers = [
                stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 20))
                for _caller in range(crowd)
            ]
            for caller in callers:
                caller.sendall(b"GET /api/nothing HTTP/1.1\r\nHost: localhost\r\n\r\n")
            before = server.log.read_text().count(".")
        finally:
            process.resume()
        assert all(caller.recv(12) == b"HTTP/1.1 404" for caller in callers)
        assert 0 < server.log.read_text().count(".") - before < crowd / 2
