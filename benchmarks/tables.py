"""A load test. Clients play real games as the page does: for each seat a compressed socket that pings
when it is quiet, and brief moves by POST.
"""

import asyncio
import gc
import json
import resource
import tempfile
import time
from contextlib import asynccontextmanager
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median

import aiohttp
import psutil
import uvloop
from common import Server, bare_server, megabytes, percentile, report
from websockets.asyncio.client import ClientConnection, connect

from tests.support.postgres import Postgres
from tests.support.server import ENGLISH

TABLES, BEAT, PACED_SECONDS = 1000, 3, 45
RUSH_SECONDS = 20
BUSY_TABLES, BUSY_SECONDS, BUSY_RUNS = 30, 3, 3
ARRIVING_SECONDS, CROWD_SECONDS = 25, 45
PING_SECONDS = 4
GAMES = [("digitalo", {"level": "hard"}), ("binary", {"play_to": 1000}), ("digit", {"variant": "plus"})]


def bitdeck(folder, *flags):
    """No bot plays here. The processes that prepare the search would count as the tables' time and memory."""
    return Server(folder, *flags, env=ENGLISH | {"BITDECK_WARM_UP": "0"})


class CountingSocket(ClientConnection):
    received = 0  # bytes as they were sent, before they are decompressed

    def data_received(self, data):
        self.received += len(data)
        super().data_received(data)


class Table:
    """Two players: pages, or programs that want no picture. When their game ends, they play a rematch."""

    def __init__(self, url, http, rng, game, options, pages):
        self.url, self.http, self.rng, self.pages = url.replace("http", "ws"), http, rng, pages
        self.wanted = {"game": game, "options": options, "seats": ["human", "human"]}
        self.sockets, self.tasks, self.acknowledged, self.sizes, self.refusals = [], [], {}, [], 0
        self.rematch_seconds = []

    async def post(self, path, body, headers=None):
        """If the server is busy, wait as long as it asks."""
        while True:
            async with self.http.post(path, json=body, headers=headers) as response:
                answer = json.loads(await response.read())
            if answer.get("code") != "server_busy":
                response.raise_for_status()
                return answer
            self.refusals += 1
            await asyncio.sleep(int(response.headers["Retry-After"]))

    async def open(self):
        code = (await self.post("/api/tables", self.wanted))["code"]
        self.tokens = [(await self.post(f"/api/tables/{code}/seats", {}))["token"] for _seat in range(2)]
        self.headers = [{"Authorization": f"Bearer {token}"} for token in self.tokens]
        await self.sit_at(code)
        return self

    async def rematch(self):
        started = time.perf_counter()
        await self.sit_at((await self.post(f"{self.path}/rematch", {}, self.headers[0]))["code"])
        self.rematch_seconds.append(time.perf_counter() - started)

    async def sit_at(self, code):
        self.path, self.seen, self.news = f"/api/tables/{code}", [{}, {}], [asyncio.Queue(), asyncio.Queue()]
        await asyncio.gather(self.close(), *map(self.follow, self.tokens, self.news))
        await self.hear()

    async def follow(self, token, news):
        socket = await connect(
            f"{self.url}{self.path}/live",
            create_connection=CountingSocket,
            compression="deflate" if self.pages else None,
            proxy=None,
            open_timeout=60,
            ping_interval=None,
        )
        self.sockets.append(socket)
        await socket.send(json.dumps({"token": token, "picture": self.pages}))
        self.tasks.append(asyncio.create_task(self.read(socket, news)))

    async def read(self, socket, news):
        while True:
            try:
                async with asyncio.timeout(PING_SECONDS if self.pages else None):
                    message = await socket.recv()
            except TimeoutError:
                await socket.send('{"ping": true}')
                continue
            if "pong" not in (heard := json.loads(message)):
                news.put_nowait(heard | {"heard": time.perf_counter(), "bytes": socket.received})
                socket.received = 0

    async def hear(self):
        async with asyncio.timeout(60):
            for seen, news in zip(self.seen, self.news, strict=True):
                seen |= await news.get()

    async def move(self):
        """Seconds from sending a move until the opponent's socket has it."""
        if self.seen[0]["over"]:
            await self.rematch()
        mover = [seen["seat"] for seen in self.seen].index(self.seen[0]["turn"])
        mine = self.seen[mover]
        body = {"version": mine["version"], "move": self.rng.choice(mine["legal"]), "brief": self.pages}
        started = time.perf_counter()
        path = f"{self.path}/moves" + ("" if self.pages else "?picture=false")
        answer = await self.post(path, body, self.headers[mover])
        await self.hear()
        assert [seen["version"] for seen in self.seen] == [answer["version"]] * 2
        self.acknowledged[self.path] = answer["version"]
        self.sizes += [seen["bytes"] + len(json.dumps(answer)) * (seen is mine) for seen in self.seen]
        return self.seen[1 - mover]["heard"] - started

    async def lost(self):
        missing = 0
        for path, version in self.acknowledged.items():
            async with self.http.get(f"{path}?picture=false") as answer:
                # A rematch gives the finished table one more version.
                missing += max(version - (await answer.json())["version"], 0)
        return missing

    async def close(self):
        for task in self.tasks:
            task.cancel()
        sockets, self.sockets, self.tasks = self.sockets, [], []
        await asyncio.gather(*(socket.close() for socket in sockets))


@asynccontextmanager
async def tables_at(server, count, pages=True):
    # Idle connections are given up before the server closes them, since aiohttp does not repeat a POST.
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=5)
    async with aiohttp.ClientSession(server.url, connector=connector) as http:
        tables = [
            Table(server.url, http, Random(number), *GAMES[number % len(GAMES)], pages)
            for number in range(count)
        ]
        yield tables
        await asyncio.gather(*(table.close() for table in tables))


async def paced_then_rushed(server):
    """The delays at the beat, past capacity and of rematches; the sizes, the memory, and the moves lost."""

    async def play(table, due):
        delays = []
        for beat in range(PACED_SECONDS // BEAT):
            await asyncio.sleep(due + beat * BEAT - time.perf_counter())
            # A move that could not be sent on time has waited too.
            late = time.perf_counter() - due - beat * BEAT
            delays.append(late + await table.move())
        return delays

    async def rush(table, end):
        delays = []
        while time.perf_counter() < end:
            await asyncio.sleep(table.rng.random())
            delays.append(await table.move())
        return delays

    async with tables_at(server, TABLES) as tables:
        for table in tables:
            await table.open()
        rng, start = Random(0), time.perf_counter() + 1
        delays = await asyncio.gather(*(play(table, start + BEAT * rng.random()) for table in tables))
        rushed = await asyncio.gather(*(rush(table, time.perf_counter() + RUSH_SECONDS) for table in tables))
        memory = megabytes(server)
        # What is read after this comes from the disk.
        for task in [task for table in tables for task in table.tasks]:
            task.cancel()
        server.kill()
        server.start()
        lost = sum([await table.lost() for table in tables])
    rematches = [seconds for table in tables for seconds in table.rematch_seconds]
    sizes = [size for table in tables for size in table.sizes]
    return [*chain(*delays)], [*chain(*rushed)], rematches, sizes, memory, lost


def processor_seconds(server):
    process = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in [process, *process.children(recursive=True)])


async def rate(server, actions):
    """Calls a second, each action repeated as fast as it is answered; and the processor's ms for one."""

    async def repeat(action):
        calls = 0
        while time.perf_counter() < start + BUSY_SECONDS:
            await action()
            calls += 1
        return calls

    start, used = time.perf_counter(), processor_seconds(server)
    calls = sum(await asyncio.gather(*map(repeat, actions)))
    return calls / (time.perf_counter() - start), 1000 * (processor_seconds(server) - used) / calls


async def busy(server, pages=True):
    async with tables_at(server, BUSY_TABLES, pages) as tables:
        return await rate(server, [(await table.open()).move for table in tables])


async def busy_bare(server):
    async with tables_at(server, 1) as (poster,):
        return await rate(
            server, [lambda: poster.post("/rows", {"version": 1, "move": "stop"})] * BUSY_TABLES
        )


def medians(runs):
    return [median(figures) for figures in zip(*runs, strict=True)]


async def on_postgres(folder):
    """The highest rate with one worker, and with two."""
    rates = []
    with Postgres() as postgres:
        for workers in "12":
            with bitdeck(
                folder / workers, "--database", postgres.new_database(), "--workers", workers
            ) as server:
                await busy(server)  # until every worker is up, and has drawn the cards
                rates.append(medians([await busy(server) for _run in range(BUSY_RUNS)])[0])
    return rates


async def crowd(server, highest_rate):
    """Tables arrive that want twice the highest rate. The delays, and the tables let in and told to wait."""
    thinking, delays, rng = TABLES / (2 * highest_rate), [], Random(0)

    async def play(table):
        await asyncio.sleep(ARRIVING_SECONDS * rng.random())
        await table.open()
        while True:
            await asyncio.sleep(thinking * (0.5 + rng.random()))
            delays.append(await table.move())

    async with tables_at(server, TABLES) as tables:
        playing = [asyncio.create_task(play(table)) for table in tables]
        failed, _playing = await asyncio.wait(playing, timeout=CROWD_SECONDS)
        await asyncio.gather(*failed)
        for task in playing:
            task.cancel()
    return delays, sum(bool(table.acknowledged) for table in tables), sum(bool(t.refusals) for t in tables)


async def late_against_early(server):
    """Moves late in a match to 1000 against those at its start, in turns so that both meet the same load."""
    async with tables_at(server, 5) as tables:
        long, short = await tables[1].open(), await tables[4].open()
        for _move in range(500):
            await long.move()
        pairs = [(await long.move(), await short.move()) for _move in range(78)]
        return median(late for late, _early in pairs) / median(early for _late, early in pairs)


def against_bare(who, figures, bare, goal):
    (moves, ms), (rows, _ms) = figures, bare
    line = f"{who}: {moves:.0f} moves/s at {ms:.2f} ms of processor time"
    return f"{line}, {moves / rows:.2f} × the bare {rows:.0f} (goal: {goal})", moves >= goal * rows


async def main(folder):
    with bitdeck(folder / "paced") as server:
        delays, rushed, rematches, sizes, memory, lost = await paced_then_rushed(server)
    with bitdeck(folder / "busy") as server, bare_server(folder / "bare") as baseline:
        growth = await late_against_early(server)
        runs = [
            (await busy_bare(baseline), await busy(server), await busy(server, False))
            for _run in range(BUSY_RUNS)
        ]
    bare, pages, programs = map(medians, zip(*runs, strict=True))
    with bitdeck(folder / "crowd") as server:
        crowded, let_in, told = await crowd(server, pages[0])
    one, two = await on_postgres(folder)
    p50, p99, slow = (1000 * percentile(*each) for each in ((delays, 50), (delays, 99), (crowded, 99)))
    usual, worst = median(rushed), percentile(rushed, 99)
    report(
        [
            (f"{TABLES} tables: a move arrives in {p50:.0f} ms, p99 {p99:.0f} ms (goal: 100 ms)", p99 <= 100),
            (f"a page is sent {median(sizes):.0f} bytes a move (goal: under 4,500)", median(sizes) < 4500),
            (f"{memory:.0f} MB with {2 * TABLES} sockets (goal: under 400 MB)", memory < 400),
            (
                f"past capacity: a move arrives in {usual:.1f} s, p99 {worst:.1f} s (goal: within 3 ×)",
                worst <= 3 * usual,
            ),
            (f"the slowest of {len(rematches)} rematches opened in {max(rematches, default=0):.1f} s", True),
            (f"{lost} of {len(delays) + len(rushed)} moves lost", lost == 0),
            against_bare("pages", pages, bare, 0.27),
            against_bare("programs", programs, bare, 0.33),
            (f"a move after 500 others takes {growth:.2f} × an early one (goal: under 1.2)", growth < 1.2),
            (
                f"overload: {let_in} tables play, p99 {slow:.0f} ms (goal: 1 s); {told} told to wait",
                slow < 1000 and told > 0,
            ),
            (f"PostgreSQL: {one:.0f} moves/s with one worker, {two / one:.2f} × that with two", True),
        ]
    )


if __name__ == "__main__":
    gc.disable()  # the clients' own pauses would count against the server
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory() as scratch:
        uvloop.run(main(Path(scratch)))
