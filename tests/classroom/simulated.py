"""A class on the real school, tables and SQLite, with no server, and a clock that moves only when told to."""

import asyncio
import time
from collections import defaultdict
from io import BytesIO
from random import Random
from types import SimpleNamespace

import openpyxl

from bitdeck import codes
from bitdeck.classroom import overview, school, seating
from bitdeck.classroom.activity import Activity
from bitdeck.classroom.room import Room
from bitdeck.classroom.workbook import workbook
from bitdeck.learner.counting import Try
from bitdeck.problems import Problem
from bitdeck.storage.database import Database
from bitdeck.storage.tables import SqlTables
from bitdeck.tables.live import LiveTables
from bitdeck.tutor.tasks import work_on
from bitdeck.web.classroom.pupil_api import orders_for

CODE = "WR67M692"
QUICK = {"game": "digitalo", "options": {"bits": 2, "hand": 8}}


class SimulatedClass:
    """A device is its token. Those that are `awake` ask for their orders as time passes."""

    def __init__(self, folder, monkeypatch):
        self.now, self.rng, self.loop = 1_800_000_000.0, Random(0), asyncio.new_event_loop()
        monkeypatch.setattr(time, "time", lambda: self.now)
        monkeypatch.setattr(school, "time", SimpleNamespace(monotonic=time.time))
        monkeypatch.setattr(seating, "Random", lambda: self.rng)
        monkeypatch.setattr(
            seating, "secrets", SimpleNamespace(token_hex=lambda _size: str(self.rng.random()))
        )
        self.file, self.run = folder / "bitdeck.sqlite3", self.loop.run_until_complete
        self.database = Database(f"sqlite:///{self.file}")
        self.devices, self.awake = [], []
        self.bots_moved = defaultdict(set)  # the seats, by table
        self.finished = {}  # the last state, by table
        self.restart()
        self.run(self.school.store.create(Room(CODE, "", "", "", "en", taught_at=self.now)))

    def close(self):
        self.database.close()
        self.loop.close()

    def restart(self):
        self.school = school.School(LiveTables(SqlTables(self.database)), self.database)

    @property
    def room(self):
        return self.run(self.school.room(CODE, fresh=True))

    def teach(self, how):
        self.now += 0.01
        return self.run(self.school.teach(CODE, how))

    def begin(self, activity, **more):
        self.teach(lambda room: seating.begin(room, Activity.read({"activity": activity, **more})))

    def pause(self, paused):
        self.teach(lambda room: setattr(room, "paused", True) if paused else room.resume())

    def knock(self, returning=False):
        """One more device asks to join."""
        self.now += 0.01
        device = f"device {len(self.devices)}"
        self.run(self.school.change(CODE, lambda room: room.admit(codes.hashed(device), "", returning)))
        self.devices.append(device)
        self.awake.append(device)
        return device

    def join(self, count=1):
        """As new pupils, whom the teacher lets in if they have to wait."""
        joined = [self.knock() for _pupil in range(count)]
        for number in filter(None, [self.orders(device).at_door for device in joined]):
            self.teach(lambda room: room.let_in(number))  # noqa: B023
        return joined

    def sleep(self, *devices):
        self.awake = [each for each in self.awake if each not in devices]

    def wake(self, device):
        self.awake = [*(each for each in self.awake if each != device), device]

    def orders(self, device):
        return orders_for(*self.run(self.school.device(CODE, codes.hashed(device))))

    def wait(self, seconds, step=5):
        for _tick in range(max(1, round(seconds / step))):
            self.now += min(seconds, step)
            room = self.run(self.school.room(CODE))
            for device in [each for each in self.awake if room.pupil_with(codes.hashed(each))]:
                self.orders(device)
            self.run(self.school.tend())

    def table(self, sitting):
        return self.run(self.school.tables.load(sitting.table))

    def play(self, most=1000):
        """At every table, so many moves by the bots and by the pupils who are awake."""
        keys = set(map(codes.hashed, self.awake))

        async def play_at(code):
            table = await self.school.tables.load(code)
            for _move in range(most):
                if (seat := table.turn) is None or not (
                    table.bot_due or table.seats[seat].token_hash in keys
                ):
                    return
                if table.bot_due:
                    self.bots_moved[code].add(seat)
                else:
                    await self.school.check_running(table)
                played = table.played(seat, self.rng.choice(table.state.view(seat).legal()))
                table = await self.school.tables.change(code, lambda _table: played)  # noqa: B023
                if table.state.over:
                    self.finished[code] = table.state

        for sitting in [each for each in self.room.sittings if not each.ended_at]:
            try:
                self.run(play_at(sitting.table))
            except Problem as refusal:
                if refusal.code not in ("paused", "activity_over"):
                    raise

    def play_out(self):
        """For at most five minutes."""
        for _round in range(20):
            self.play()
            self.wait(15, step=15)
            if not self.room.unfinished:
                return
        raise AssertionError("The activity does not end.")

    def answer(self, device, task, attempt):
        work, (right, _said, evidence, _refused) = work_on(task).tried(attempt)
        return self.run(self.school.progress(CODE, device, None, Try(right, evidence, work, task)))

    def notes(self):
        return self.run(self.school.gradebook.notes(CODE))

    def sittings(self):
        return self.run(self.school.gradebook.sittings(CODE))

    def desks(self):
        room = self.room
        notes = self.run(self.school.gradebook.notes(CODE, room.activity_began_at))
        desks = overview.desks(room, notes, self.run(self.school.tables_of(room)))
        return {desk.number: desk for desk in desks}

    def sheet(self, title):
        book = openpyxl.load_workbook(BytesIO(workbook(self.room, self.notes(), self.sittings())))
        return list(book[title].values)[1:]
