"""A load test on one worker with SQLite. Clients play real games as the page does: a socket for
each seat that offers compression, moves by POST, and the drawn table in every answer.
"""

import asyncio
import gc
import json
import resource
import tempfile
import time
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

import aiohttp
import uvloop
from common import Server, bare_server, megabytes, percentile, report

TABLES, BEAT, PACED_SECONDS = 500, 3, 60
BUSY_TABLES, BUSY_SECONDS, BUSY_RUNS = 30, 6, 3
GAMES = [("digitalo", {"level": "hard"}), ("binary", {"play_to": 1000}), ("digit", {"variant": "plus"})]


class Table:
    """Two players. When their game ends, they open another."""

    def __init__(self, http, game, options, picture=True):
        self.http, self.rng, self.picture = http, Random(0), picture
        self.wanted = {"game": game, "options": options, "seats": ["human", "human"]}
        self.sockets, self.acknowledged = [], {}

    async def post(self, path, body, headers=None):
        async with self.http.post(path, json=body, headers=headers, raise_for_status=True) as answer:
            return json.loads(await answer.read())

    async def open(self):
        await self.close()
        self.path = f"/api/tables/{(await self.post('/api/tables', self.wanted))['code']}"
        tokens = [(await self.post(f"{self.path}/seats", {}))["token"] for _seat in range(2)]
        self.headers = [{"Authorization": f"Bearer {token}"} for token in tokens]
        self.sockets = [await self.http.ws_connect(f"{self.path}/live", compress=15) for _token in tokens]
        for socket, token in zip(self.sockets, tokens, strict=True):
            await socket.send_json({"token": token, "picture": self.picture})
        self.news = [asyncio.Queue() for _socket in self.sockets]
        self.readers = [
            asyncio.create_task(self.read(*pair)) for pair in zip(self.sockets, self.news, strict=True)
        ]
        await self.hear()
        return self

    async def read(self, socket, news):
        async for message in socket:
            news.put_nowait({"heard": time.perf_counter()} | message.json())

    async def hear(self):
        async with asyncio.timeout(60):
            self.seen = [await news.get() for news in self.news]

    async def move(self):
        """Seconds from sending a move until the opponent's socket has it."""
        if self.seen[0]["over"]:
            await self.open()
        mine = self.seen[self.seen[0]["turn"]]
        body = {"version": mine["version"], "move": self.rng.choice(mine["legal"])}
        started = time.perf_counter()
        path = f"{self.path}/moves" + ("" if self.picture else "?picture=false")
        answer = await self.post(path, body, self.headers[mine["seat"]])
        await self.hear()
        assert [seen["version"] for seen in self.seen] == [answer["version"]] * 2
        self.acknowledged[self.path] = answer["version"]
        return self.seen[1 - mine["seat"]]["heard"] - started

    async def lost(self):
        missing = 0
        for path, version in self.acknowledged.items():
            async with self.http.get(f"{path}?picture=false") as answer:
                missing += version - (await answer.json())["version"]
        return missing

    async def close(self):
        for socket in self.sockets:
            await socket.close()


def client(server):
    return aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0))


async def paced(server):
    async def play(table, due):
        delays = []
        for beat in range(PACED_SECONDS // BEAT):
            await asyncio.sleep(due + beat * BEAT - time.perf_counter())
            # A move that could not be sent on time has waited too.
            late = time.perf_counter() - due - beat * BEAT
            delays.append(late + await table.move())
        return delays

    async with client(server) as http:
        tables = [Table(http, *game) for game, _number in zip(cycle(GAMES), range(TABLES))]
        await asyncio.gather(*(table.open() for table in tables))
        rng, start = Random(0), time.perf_counter() + 1
        delays = await asyncio.gather(*(play(table, start + BEAT * rng.random()) for table in tables))
        memory = megabytes(server)
        # What is read after this comes from the disk.
        server.kill()
        server.start()
        return (
            [delay for each in delays for delay in each],
            memory,
            sum([await table.lost() for table in tables]),
        )


async def rate(actions):
    """Calls a second, with each action repeated as fast as it is answered."""

    async def repeat(action):
        calls = 0
        while time.perf_counter() < start + BUSY_SECONDS:
            await action()
            calls += 1
        return calls

    start = time.perf_counter()
    return sum(await asyncio.gather(*map(repeat, actions))) / (time.perf_counter() - start)


async def busy(server, picture):
    async with client(server) as http:
        tables = [await Table(http, *game, picture).open() for game in GAMES * (BUSY_TABLES // len(GAMES))]
        return await rate([table.move for table in tables])


async def busy_bare(server):
    async with client(server) as http:
        poster = Table(http, *GAMES[0])
        return await rate([lambda: poster.post("/rows", {"version": 1, "move": "stop"})] * BUSY_TABLES)


async def late_against_early(server):
    """Moves late in a match to 1000 against those at its start, in turns so that both meet the same load."""
    async with client(server) as http:
        long = await Table(http, *GAMES[1]).open()
        for _move in range(500):
            await long.move()
        short = await Table(http, *GAMES[1]).open()
        pairs = [(await long.move(), await short.move()) for _move in range(78)]
        return median(late for late, _early in pairs) / median(early for _late, early in pairs)


async def main(folder):
    with Server(folder / "bitdeck") as server, bare_server(folder / "bare") as bare:
        delays, memory, lost = await paced(server)
        runs = [
            (await busy_bare(bare), await busy(server, True), await busy(server, False))
            for _ in range(BUSY_RUNS)
        ]
        growth = await late_against_early(server)
    p50, p99 = (1000 * percentile(delays, percent) for percent in (50, 99))
    rows, drawn, undrawn = map(median, zip(*runs, strict=True))
    report(
        [
            (f"{TABLES} tables: a move arrives in {p50:.0f} ms, p99 {p99:.0f} ms (goal: 100 ms)", p99 <= 100),
            (f"{memory:.0f} MB with {2 * TABLES} sockets (goal: under 500 MB)", memory < 500),
            (f"{lost} of {len(delays)} moves lost", lost == 0),
            (
                f"pages: {drawn:.0f} moves/s, {drawn / rows:.2f} × the bare {rows:.0f} (goal: 0.33)",
                3 * drawn >= rows,
            ),
            (
                f"programs: {undrawn:.0f} moves/s, {undrawn / rows:.2f} × the bare (goal: 0.33)",
                3 * undrawn >= rows,
            ),
            (f"a move after 500 others takes {growth:.2f} × an early one (goal: under 1.2)", growth < 1.2),
        ]
    )


if __name__ == "__main__":
    gc.disable()  # the clients' own pauses would count against the server
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory() as scratch:
        uvloop.run(main(Path(scratch)))
