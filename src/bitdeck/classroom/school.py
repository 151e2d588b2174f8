"""All the classes of one server process. The database decides; memory only saves reading it."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bitdeck import codes
from bitdeck.chores import every
from bitdeck.classroom import absence, seating
from bitdeck.classroom.errors import ClassProblem
from bitdeck.classroom.gradebook import Gradebook
from bitdeck.classroom.room import Knock, Pupil, Room
from bitdeck.classroom.store import ClassStore
from bitdeck.core.state import State
from bitdeck.learner.counting import Try
from bitdeck.learner.progress import Progress
from bitdeck.problems import Problem
from bitdeck.storage.database import Database
from bitdeck.storage.engine import CONNECTIONS
from bitdeck.tables.live import LiveTables
from bitdeck.tables.table import Table

FORGET_SECONDS = 30  # a class that nobody asks about


@dataclass
class _Watched:
    room: Room
    news: asyncio.Event = field(default_factory=asyncio.Event)
    asked_at: float = field(default_factory=time.monotonic)
    # After a restart or a pause, the devices need time to come back before anyone counts as gone.
    calm_since: float = field(default_factory=time.monotonic)


class School:
    def __init__(self, tables: LiveTables, database: Database) -> None:
        self.tables = tables
        self.store, self.gradebook = ClassStore(database), Gradebook(database)
        # Pupils come all at once. They queue here, so that a teacher does not queue behind them.
        self.pupils_queue = asyncio.Semaphore(CONNECTIONS // 2 if database.shared else 2)
        self._watched: dict[str, _Watched] = {}
        self._seen: set[tuple[str, int]] = set()

    def chores(self) -> list[Coroutine[Any, Any, None]]:
        expire = every(600, self.store.delete_expired)
        return [every(0.3, self._catch_up), every(1, self.tend), every(2, self.store.wipe), expire]

    async def room(self, code: str, fresh: bool = False) -> Room:
        """Unless `fresh`, it may be a third of a second behind another process's change."""
        if fresh or code not in self._watched:
            if len(code) != codes.CLASS_CODE or not code.isascii():
                raise ClassProblem.NO_SUCH_CLASS()
            self._remember(await self.store.load(code))
        self._watched[code].asked_at = time.monotonic()
        return self._watched[code].room

    async def device(self, code: str, key: str | None, present: bool = True) -> tuple[Room, Pupil | Knock]:
        """A pupil's, or one at the door. `present` if it has just asked."""
        for fresh in (False, True):
            room = await self.room(code, fresh)
            if found := room.pupil_with(key) or room.knock_with(key):
                self._seen |= {(code, found.number)} if present else set()
                return room, found
        raise ClassProblem.NOT_IN_CLASS()

    async def pupil(self, code: str, key: str | None) -> tuple[Room, Pupil]:
        room, found = await self.device(code, key)
        if isinstance(found, Knock):  # another process may have just let it in
            room = await self.room(code, fresh=True)
        if not (pupil := room.pupil_with(key)):
            raise ClassProblem.NOT_IN_CLASS()
        return room, pupil

    async def left_untouched(self, room: Room, pupil: Pupil) -> None:
        """If the game waits for this pupil, they count as having walked off."""

        def walk_off(now: Room) -> None:
            now.pupil(pupil.number).walked_off = True

        if room.is_running and not pupil.walked_off and (sitting := room.game_of(pupil.number)):
            table = (await self.tables_of(room)).get(sitting.table)
            if table and table.turn == sitting.pupils.index(pupil.number):
                await self.change(room.code, walk_off)

    async def progress(
        self, code: str, token: str, change: Callable[[Progress], object] | None, tried: Try | None
    ) -> Progress:
        """A pupil's, after a change to it and a try. An answer that a pause has overtaken counts too."""
        room, pupil = await self.pupil(code, codes.hashed(token))
        async with self.pupils_queue:
            if not (change or tried):
                return await self.gradebook.progress(room.code, pupil.number)
            return await self.gradebook.change(
                room.code, pupil.number, change or id, tried, room.activity_began_at
            )

    async def check_running(self, table: Table) -> None:
        """Before a move or an answer at a class's table."""
        room = await self.room(table.settings.room or "")
        if not room.sitting_at(table.code):
            room = await self.room(room.code, fresh=True)
        if room.paused:
            raise ClassProblem.PAUSED()
        sitting = room.sitting_at(table.code)
        if not (room.activity.at_tables and sitting) or (sitting.ended_at and not sitting.results):
            raise ClassProblem.ACTIVITY_OVER()

    async def check_unsealed(self, table: Table) -> None:
        """Before giving out what could be passed on to others who have the same cards."""
        if (await self.room(table.settings.room or "", fresh=True)).seals(table.code):
            raise ClassProblem.SEALED()

    async def news(self, code: str) -> None:
        """Wait for the class to change, or go."""
        if watched := self._watched.get(code):
            await watched.news.wait()

    async def change(self, code: str, how: Callable[[Room], object]) -> Room:
        room = await self.store.change(code, how)
        self._remember(room)
        for table in room.opened:
            self.tables.announce(table)
        return room

    async def teach(self, code: str, how: Callable[[Room], object]) -> Room:
        """A change by the teacher. It finds out first who is here, and which games have ended."""
        await self._mark_seen()
        room = await self.room(code, fresh=True)
        ended = _ended(room, await self.tables_of(room, fresh=True))

        def taught(room: Room) -> None:
            seating.note_results(room, ended)
            room.taught()
            how(room)

        room = await self.change(code, taught)
        await self.store.wipe()
        return room

    async def tables_of(self, room: Room, fresh: bool = False) -> dict[str, Table]:
        """Those of its latest round that have not expired."""
        found = {}
        for sitting in room.sittings:
            read = self.tables.load if fresh and not sitting.ended_at else self.tables.recent
            try:
                found[sitting.table] = await read(sitting.table)
            except Problem as error:
                if error.code != "no_such_table":
                    raise
        return found

    async def delete(self, code: str) -> None:
        room = await self.room(code)
        await self.store.delete(code)
        self._forget(code)
        for sitting in room.sittings:
            await self.tables.heard_of(sitting.table, None)
        await self.store.wipe()

    def _remember(self, room: Room) -> None:
        watched = self._watched.setdefault(room.code, _Watched(room))
        if room.version > watched.room.version:
            watched.news.set()
            watched.news = asyncio.Event()
        if room.version >= watched.room.version:
            watched.room = room

    def _forget(self, code: str) -> None:
        if watched := self._watched.pop(code, None):
            watched.news.set()

    async def _reload(self, code: str) -> None:
        try:
            self._remember(await self.store.load(code))
        except Problem:
            self._forget(code)

    async def _catch_up(self) -> None:
        """With what other processes have changed."""
        if known := {code: watched.room.version for code, watched in self._watched.items()}:
            versions = await self.store.versions(list(known))
            for code in [code for code, version in known.items() if versions.get(code) != version]:
                await self._reload(code)

    async def _mark_seen(self) -> None:
        if present := self._seen:
            self._seen = set()
            await self.store.mark_seen(present)

    async def tend(self) -> None:
        """Any process may do this at any time: what has been done is not done again."""
        await self._mark_seen()
        for code, watched in list(self._watched.items()):
            if time.monotonic() > watched.asked_at + FORGET_SECONDS:
                self._forget(code)
                continue
            if not (watched.room.is_running and watched.room.activity.at_tables):
                watched.calm_since = time.monotonic()
            else:
                await self._reload(code)  # for who is here, which has no version
            with suppress(Problem):
                await self._tend_tables(
                    watched.room, time.monotonic() > watched.calm_since + absence.STAND_IN_SECONDS
                )

    async def _tend_tables(self, room: Room, calm: bool) -> None:
        tables = await self.tables_of(room)
        ended = _ended(room, tables)
        stand_ins = {
            each.table: absence.stand_ins(room, each, tables[each.table], calm and not each.ended_at)
            for each in room.sittings
            if each.table in tables
        }

        def go_on(now: Room) -> None:
            for each in now.sittings:
                each.stand_ins = sorted({*each.stand_ins, *stand_ins.get(each.table, ())})
            seating.note_results(now, ended)
            seating.note_results(now, {each.table: None for each in absence.deserted(now, calm)})
            if now.is_running:
                seating.open_tables(now)

        # A stand-in is noted before it sits down, so that no move of its own can pass for the pupil's.
        unnoted = any(stand_ins.get(each.table, set()) - {*each.stand_ins} for each in room.sittings)
        due = room.is_running and (seating.newcomers(room) or seating.rested(room))
        if ended or unnoted or due or absence.deserted(room, calm):
            room = await self.change(room.code, go_on)
        for sitting in [each for each in room.sittings if each.table in tables]:
            seats = seating.seats_for(room, sitting.pupils, stand_ins[sitting.table])
            await self.tables.change(sitting.table, partial(Table.reseated, seats=seats))


def _ended(room: Room, tables: Mapping[str, Table]) -> dict[str, State[Any] | None]:
    """The games whose end is not noted yet; None for one whose table has expired."""
    states = {each.table: tables.get(each.table) for each in room.sittings if not each.ended_at}
    return {
        code: table.state if table else None
        for code, table in states.items()
        if not table or table.state.over
    }
