"""A real server process, and a client for its API."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from copy import copy
from http.cookiejar import CookieJar, DefaultCookiePolicy
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.support.forked import Forked

ENGLISH = os.environ | {"BITDECK_LANG": "en"}
BITDECK = [sys.executable, "-m", "bitdeck"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=20):
    """The first true result of `check`. The limit only keeps a broken test from hanging."""
    began = time.monotonic()
    while not (result := check()):
        waited = time.monotonic() - began
        assert waited < seconds, "it never happened"
        time.sleep(0.02 + min(waited / 8, 0.3))  # Asking takes the processor from what is awaited.
    return result


class Server:
    may_fork = False  # The tests turn this on. A benchmark measures a start from nothing.

    def __init__(self, folder, *flags, command=BITDECK, env=ENGLISH):
        self.folder, self.port = Path(folder), free_port()
        self.folder.mkdir(exist_ok=True)
        self.env = env
        is_our_code = command is BITDECK and env.get("PYTHONPATH") == os.environ.get("PYTHONPATH")
        self.forks = self.may_fork and is_our_code and env is ENGLISH and "--workers" not in flags
        self.command = [*command, "serve", "--port", str(self.port), "--data", str(folder), *flags]
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "server.log"
        # Tests share this client, so it keeps no cookie with one test's language.
        jar = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, cookies=jar)

    def start(self):
        with self.log.open("a") as log:
            if self.forks:
                self.process = Forked(self.command[len(BITDECK) :], log.name, self.folder, self.env)
            else:
                self.process = subprocess.Popen(
                    self.command, stdout=log, stderr=log, cwd=self.folder, env=self.env
                )
        eventually(self.is_ready, 60)
        return self

    def is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait(20)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.stop()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    def tamper(self, code, change):
        """Change the rows of a table or a class in its SQLite file, in place of waiting."""
        with closing(sqlite3.connect(self.folder / "bitdeck.sqlite3", timeout=20)) as database, database:
            database.execute(f"{change} WHERE code = ?", [code])

    def open_table(self, game, seats=("human", "bot:greedy"), join=True, pace=0, settings=(), **options):
        body = {"game": game, "options": options, "seats": list(seats), "pace": pace, **dict(settings)}
        opened = self.http.post("/api/tables", json=body).raise_for_status().json()
        table = TableClient(self.http, opened["code"], opened["host_token"])
        for _human in range(seats.count("human") if join else 0):
            table.join()
        return table

    def table(self, seated):
        """The table of a seat that has been given out."""
        table = TableClient(self.http, seated["code"], None)
        table.tokens[seated["seat"]] = seated["token"]
        return table


class TableClient:
    def __init__(self, http, code, host_token):
        self.http, self.code, self.host_token = http, code, host_token
        self.path = f"/api/tables/{code}"
        self.tokens, self.return_codes = {}, {}

    def headers(self, seat):
        token = self.host_token if seat == "host" else self.tokens.get(seat)
        return {"Authorization": f"Bearer {token}"} if token else {}

    def join(self, name=""):
        seated = self.post("seats", name=name).raise_for_status().json()
        self.tokens[seated["seat"]] = seated["token"]
        self.return_codes[seated["seat"]] = seated["return_code"]
        return seated["seat"]

    def get(self, seat=None, **query):
        return self.http.get(self.path, params=query, headers=self.headers(seat))

    def see(self, seat=None, **query):
        return self.get(seat, **query).raise_for_status().json()

    def post(self, action, seat=None, **body):
        return self.http.post(f"{self.path}/{action}", json=body, headers=self.headers(seat))

    def move(self, seat, move):
        return self.post("moves", seat, version=self.see(seat)["version"], move=move)

    def await_human(self):
        """The table as the human to move sees it, once the bots have moved; or the finished table."""
        anyone = next(iter(self.tokens), None)
        seen = self.see(anyone)
        while not seen["over"] and seen["turn"] not in self.tokens:
            seen = self.see(anyone, after=seen["version"])
        return seen if seen["over"] else self.see(seen["turn"])

    def play_one(self, choose=min):
        seen = self.await_human()
        if seen["over"]:
            return seen
        return (
            self.post("moves", seen["seat"], version=seen["version"], move=choose(seen["legal"]))
            .raise_for_status()
            .json()
        )

    def play_out(self, choose=min):
        while not (seen := self.play_one(choose))["over"]:
            pass
        return seen

    def record(self):
        return self.http.get(f"{self.path}/record")

    @contextmanager
    def live(self, seat=None, **hello):
        """A socket that has said hello; call it for the next message."""
        address = str(self.http.base_url.copy_with(scheme="ws", path=f"{self.path}/live"))
        with connect(address, proxy=None) as opened:
            opened.send(json.dumps({"token": self.tokens.get(seat)} | hello))
            yield lambda: json.loads(opened.recv(20))

    def via(self, server):
        """The same table and seats, through another server."""
        other = copy(self)
        other.http = server.http
        return other


def refused(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]
