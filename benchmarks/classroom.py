"""Ten classes of 32 at once on one worker with SQLite, all from one address.

Every device does what the page does: it follows the teacher, solves a puzzle every 8 s or so, and then
plays in a pair over a socket, with a move every 5 s. Each class has a teacher's screen and a projector.
"""

import asyncio
import gc
import json
import resource
import tempfile
import time
from pathlib import Path
from random import Random

import aiohttp
import uvloop
from common import Server, bare_server, percentile, report

from bitdeck.tutor.tasks import work_on
from tests.support.learners import THINK

CLASSES, PUPILS, SECONDS = 10, 32, 30
DRILLS = [("digitalo", "referee", "negation"), ("binary", "work", "addition"), ("digit", "which", "mirror")]
now = time.perf_counter


class Device:
    def __init__(self, http, path, token=None):
        self.http, self.path, self.headers = http, path, {"Authorization": f"Bearer {token}"}

    async def ask(self, path, body=None, fine=(200, 201)):
        address = path if path.startswith("/") else f"{self.path}/{path}".rstrip("/")
        async with self.http.request(
            "GET" if body is None else "POST", address, json=body, headers=self.headers
        ) as got:
            assert got.status in fine, (address, await got.text())
            return json.loads(await got.read())


class Pupil(Device):
    async def join(self, room, rng):
        self.room, self.rng, self.paused_at, self.working = room, rng, None, None
        self.flaw = room.drill[2] if rng.random() < 0.2 else None
        async with self.http.get(f"/c/{room.code}", raise_for_status=True) as page:
            await page.read()
        self.token = (await self.ask("pupils", {}))["token"]
        self.headers = {
            "Authorization": f"Bearer {self.token}",
            "Bitdeck-Learner": f"{room.code}/{self.token}",
        }
        self.orders = await self.ask("me")

    async def follow(self, group):
        while True:
            before, self.orders = self.orders, await self.ask(f"me?seen={self.orders['seen']}")
            self.paused_at = (self.paused_at or now()) if self.orders["paused"] else None
            if self.orders["key"] != before["key"]:
                if self.working:
                    self.working.cancel()
                self.working = group.create_task(self.play() if self.orders["table"] else self.solve())

    async def think(self, seconds):
        await asyncio.sleep(seconds * self.rng.uniform(0.5, 1.5))

    async def solve(self):
        (game, kind, _flaw), task = self.room.drill, None
        while not self.orders["go"].startswith("c/"):
            before, task = task, (await self.ask(f"/api/puzzles/{game}/{kind}"))["task"]
            await self.ask("/api/tasks", {"task": task})
            await self.think(8)
            work = work_on(task)
            await self.ask(
                "/api/tasks", {"task": task, "attempt": THINK[game](work.view, work.asked_about, self.flaw)}
            )
            self.room.answered += [now()] * (task != before)  # a second try does not count

    async def play(self):
        path = f"/api/tables/{self.orders['table']}"
        async with self.http.ws_connect(f"{path}/live", compress=15) as socket, asyncio.TaskGroup() as moves:
            await socket.send_json({"token": self.token})
            # The socket is read all the while, or the server's pings would go unanswered.
            async for message in socket:
                if (seen := message.json()).get("legal"):
                    moves.create_task(self.move(path, seen))

    async def move(self, path, seen):
        body, answer = (
            {"version": seen["version"], "move": self.rng.choice(seen["legal"])},
            {"code": "paused"},
        )
        while answer.get("code") == "paused":
            await self.think(5)
            answer = await self.ask(f"{path}/moves", body, fine=(200, 409))


class Room(Device):
    async def open(self, number):
        created = await self.ask("/api/classes", {})
        self.code, self.drill = created["code"], DRILLS[number % len(DRILLS)]
        self.path, self.headers = (
            f"/api/classes/{self.code}",
            {"Authorization": f"Bearer {created['teacher_token']}"},
        )
        self.pupils, self.answered, self.lags, self.pauses = (
            [Pupil(self.http, self.path) for _ in range(PUPILS)],
            [],
            [],
            [],
        )
        started = now()
        await asyncio.gather(
            *(pupil.join(self, Random(f"{number}/{n}")) for n, pupil in enumerate(self.pupils))
        )
        self.joining = now() - started

    async def watch(self):
        """How old the screen's picture gets: from the request for one to the answer for the next."""
        asked = now()
        while True:
            before, asked, acknowledged = asked, now(), len(self.answered)
            seen = await self.ask("")
            assert sum(topic["answers"] for topic in seen["topics"]) >= acknowledged
            self.lags.append(now() - before)
            await asyncio.sleep(0.5)

    async def project(self):
        while True:
            await self.ask("screen")
            await asyncio.sleep(0.6)

    async def pause(self):
        started = now()
        await self.ask("settings", {"paused": True})
        while not all(pupil.paused_at for pupil in self.pupils):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        self.pauses.append(max(pupil.paused_at for pupil in self.pupils) - started)
        await self.ask("settings", {"paused": False})

    async def teach(self, number):
        async with asyncio.TaskGroup() as group:
            await self.open(number)
            tasks = [
                group.create_task(job)
                for job in (self.watch(), self.project(), *(p.follow(group) for p in self.pupils))
            ]
            game, kind, _flaw = self.drill
            for activity in ({"activity": "puzzles", "topic": kind}, {"activity": "games"}):
                # Ten teachers do not press their buttons in the same second.
                await asyncio.sleep(number + 1 if "topic" in activity else 0)
                await self.ask("activity", {"game": game, **activity})
                for _half in range(2):
                    await asyncio.sleep(SECONDS / 2)
                    await self.pause()
            for task in [*tasks, *(pupil.working for pupil in self.pupils)]:
                task.cancel()


def client(server):
    return aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0))


async def bare_seconds(server):
    """For as many rows as there are pupils, all sent at once."""
    async with client(server) as http:
        started = now()
        await asyncio.gather(
            *(Device(http, "").ask("/rows", {"version": 1, "move": ""}) for _ in range(CLASSES * PUPILS))
        )
        return now() - started


async def main(folder):
    with bare_server(folder / "bare") as bare:
        baseline = await bare_seconds(bare)
    with Server(folder / "bitdeck") as server:
        async with client(server) as http:
            rooms = [Room(http, "") for _room in range(CLASSES)]
            await asyncio.gather(*(room.teach(number) for number, room in enumerate(rooms)))
    joining, pauses = max(room.joining for room in rooms), [each for room in rooms for each in room.pauses]
    lags = [each for room in rooms for each in room.lags]
    report(
        [
            (
                f"all in after {joining:.1f} s, {joining / baseline:.1f} × bare (goal: 30 s)",
                joining < 30,
            ),
            (
                f"pause: {percentile(pauses, 50):.2f} s, at worst {max(pauses):.2f} s (goal: 1 s)",
                max(pauses) < 1,
            ),
            (
                f"screen's age: {percentile(lags, 50):.2f} s, at worst {max(lags):.2f} s (goal: 2 s)",
                max(lags) < 2,
            ),
        ]
    )


if __name__ == "__main__":
    gc.disable()  # the clients' own pauses would count against the server
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory() as scratch:
        uvloop.run(main(Path(scratch)))
