"""Tables in the database."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, fields, replace
from itertools import compress
from typing import Any

from sqlalchemy import Connection, Text, bindparam, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from bitdeck import catalog
from bitdeck.core.errors import IllegalMove
from bitdeck.storage.database import Database, SqlStore, in_thread, log
from bitdeck.storage.engine import PATIENCE
from bitdeck.storage.schema import moves, refusals, seats, tables
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.table import Offer, Seat, Table, TableSettings

CHANNEL = "bitdeck"
MOST_TABLES = 20_000
MOST_REFUSALS = 500  # for each table

# Built once: these run at every move.
_CODE = bindparam("table", type_=Text)
_READ_TABLE = select(tables).where(tables.c.code == _CODE)
_READ_VERSION = select(tables.c.version).where(tables.c.code == _CODE)
_READ_SEATS = (
    select(*(seats.c[field.name] for field in fields(Seat)))
    .where(seats.c.code == _CODE)
    .order_by(seats.c.seat)
)
_READ_MOVES = (
    select(moves.c.move, moves.c.version)
    .where(moves.c.code == _CODE, moves.c.number > bindparam("known"))
    .order_by(moves.c.number)
)
_ADVANCE = update(tables).where(tables.c.code == _CODE, tables.c.version == bindparam("old"))
_CHANGE_SEAT = update(seats).where(seats.c.code == _CODE, seats.c.seat == bindparam("number"))
_ADD_MOVES = insert(moves)
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("news")))


def _progress(table: Table) -> dict[str, Any]:
    now = time.time()
    return {
        "version": table.version,
        "takebacks": table.takebacks,
        "resigned": table.state.resigned,
        "rematch": table.rematch,
        "offer": table.offer,
        "changed_at": now,
        "bot_due_at": now + table.settings.pace if table.bot_due else None,
    }


def _add_moves(connection: Connection, *changed: Table) -> None:
    rows = [
        {"code": table.code, "number": number, "move": move, "version": table.version}
        for table in changed
        for number, move in enumerate(table.added, start=table.length - len(table.added) + 1)
    ]
    if rows:
        connection.execute(_ADD_MOVES, rows)


def insert_tables(connection: Connection, *new: Table) -> None:
    if new and connection.execute(select(func.count()).select_from(tables)).scalar_one() >= MOST_TABLES:
        raise TableProblem.TOO_MANY_TABLES()
    for table in new:
        _insert(connection, table)


def _insert(connection: Connection, table: Table) -> None:
    fixed = {name: getattr(table, name) for name in ("code", "seed", "host_hash", "lots")}
    rules = {"game": table.state.game, "options": table.state.board.options.changed()}
    connection.execute(insert(tables), fixed | table.settings._asdict() | rules | _progress(table))
    rows = [
        asdict(seat) | {"code": table.code, "seat": n, "seen_at": time.time()}
        for n, seat in enumerate(table.seats)
    ]
    connection.execute(insert(seats), rows)
    _add_moves(connection, table)


class SqlTables(SqlStore):
    """The server's `TableStore`."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._unsaved: list[tuple[Table, Table]] = []
        self._next_commit: asyncio.Task[list[bool]] | None = None
        self._committing = asyncio.Lock()
        self._deaf = False  # so that a failure to listen is logged once

    @in_thread
    def create(self, table: Table) -> bool:
        try:
            with self.engine.begin() as connection:
                insert_tables(connection, table)
        except IntegrityError:
            return False
        return True

    async def save(self, old: Table, new: Table) -> bool:
        if self.database.shared:
            return (await self._save_all([(old, new)]))[0]
        # SQLite commits one at a time, so changes that arrive during a commit share the next.
        place = len(self._unsaved)
        self._unsaved.append((old, new))
        self._next_commit = self._next_commit or asyncio.create_task(self._commit())
        return (await asyncio.shield(self._next_commit))[place]

    async def _commit(self) -> list[bool]:
        async with self._committing:
            changes, self._unsaved, self._next_commit = self._unsaved, [], None
            return await self._save_all(changes)

    @in_thread
    def _save_all(self, changes: Sequence[tuple[Table, Table]]) -> list[bool]:
        with self.engine.begin() as connection:
            saved = [self._advance(connection, old, new) for old, new in changes]
            _add_moves(connection, *(new for _old, new in compress(changes, saved)))
        self.database.failing = False
        return saved

    def _advance(self, connection: Connection, old: Table, new: Table) -> bool:
        if not connection.execute(
            _ADVANCE, {"table": old.code, "old": old.version, **_progress(new)}
        ).rowcount:
            return False
        if new.length < old.length:
            connection.execute(delete(moves).where(moves.c.code == new.code, moves.c.number > new.length))
        for number, (was, seat) in enumerate(zip(old.seats, new.seats, strict=True)):
            if seat is not was:
                which = {"table": new.code, "number": number}
                connection.execute(_CHANGE_SEAT, asdict(seat) | which | {"seen_at": time.time()})
        if self.database.shared:
            connection.execute(_NOTIFY, {"news": f"{new.code} {new.version}"})
        return True

    @in_thread
    def load(self, code: str, known: Table | None = None) -> Table | None:
        which = {"table": code}
        with self.engine.connect() as connection:
            while row := connection.execute(_READ_TABLE, which).one_or_none():
                if known and (known.seed, known.version) == (row.seed, row.version):
                    return known
                if (
                    not known
                    or (known.seed, known.takebacks) != (row.seed, row.takebacks)
                    or known.version > row.version
                    or known.state.over
                ):
                    lots = None if row.lots is None else tuple(row.lots)
                    start = Table(
                        code,
                        row.seed,
                        row.host_hash,
                        TableSettings(*(getattr(row, name) for name in TableSettings._fields)),
                        lots,
                        (),
                        catalog.start(row.game, **row.options),
                        -1,
                    )
                else:
                    start = known
                seated = tuple(Seat(*seat) for seat in connection.execute(_READ_SEATS, which))
                record = connection.execute(_READ_MOVES, which | {"known": start.length}).all()
                # The three reads belong together only if nobody wrote between them.
                if connection.scalar(_READ_VERSION, which) == row.version:
                    table = start.replayed((move, version) for move, version in record)
                    state = table.state if row.resigned is None else table.state.resign(row.resigned)
                    progress = {
                        name: getattr(row, name) for name in ("version", "takebacks", "rematch", "hinted")
                    }
                    return replace(
                        table,
                        seats=seated,
                        state=state,
                        added=(),
                        offer=row.offer and Offer(*row.offer),
                        **progress,
                    )
        return None

    @in_thread
    def record(self, code: str) -> list[tuple[str, int]]:
        with self.engine.connect() as connection:
            return [
                (move, version)
                for move, version in connection.execute(_READ_MOVES, {"table": code, "known": 0})
            ]

    @in_thread
    def note_refusal(self, table: Table, seat: int, error: IllegalMove) -> None:
        row = {"code": table.code, "version": table.version, "move": str(error.move), "after": table.length}
        with suppress(IntegrityError), self.engine.begin() as connection:
            if (
                connection.execute(select(func.count()).where(refusals.c.code == table.code)).scalar_one()
                < MOST_REFUSALS
            ):
                connection.execute(insert(refusals), row | {"seat": seat, "refusal": error.code})

    @in_thread
    def note_hint(self, code: str) -> None:
        with self.engine.begin() as connection:
            connection.execute(update(tables).where(tables.c.code == code).values(hinted=True))

    @in_thread
    def hinted(self, code: str) -> bool:
        with self.engine.connect() as connection:
            return bool(connection.scalar(select(tables.c.hinted).where(tables.c.code == code)))

    @in_thread
    def refused(self, code: str, seat: int) -> list[tuple[int, str]]:
        query = select(refusals.c.after, refusals.c.move).where(
            refusals.c.code == code, refusals.c.seat == seat
        )
        with self.engine.connect() as connection:
            return [(after, move) for after, move in connection.execute(query.order_by(refusals.c.version))]

    @in_thread
    def versions(self, codes: Collection[str]) -> dict[str, int]:
        with self.engine.connect() as connection:
            found = connection.execute(
                select(tables.c.code, tables.c.version).where(tables.c.code.in_(codes))
            )
            return {row.code: row.version for row in found}

    @in_thread
    def bots_due(self, before: float) -> list[str]:
        with self.engine.connect() as connection:
            return list(connection.scalars(select(tables.c.code).where(tables.c.bot_due_at < before)))

    @in_thread
    def delete_idle(self, since: float) -> None:
        with self.engine.begin() as connection:
            connection.execute(delete(tables).where(tables.c.changed_at < since))

    @in_thread
    def absent(
        self, present: Collection[tuple[str, int]], codes: Collection[str], since: float
    ) -> dict[tuple[str, int], str | None]:
        for seat in {seat for _code, seat in present}:
            which = seats.c.seat == seat, seats.c.code.in_([code for code, each in present if each == seat])
            # Rows that another server holds are left for next time, so that two cannot deadlock.
            free = select(seats.c.code).where(*which).with_for_update(skip_locked=True)
            with self.engine.begin() as connection:
                connection.execute(
                    update(seats).where(which[0], seats.c.code.in_(free)), {"seen_at": time.time()}
                )
        query = select(seats).where(seats.c.code.in_(codes), seats.c.seen_at < since)
        with self.engine.connect() as connection:
            return {(row.code, row.seat): row.token_hash for row in connection.execute(query)}

    async def notices(self) -> AsyncIterator[tuple[str, int] | None]:
        """None once it listens; then each code and version that PostgreSQL tells of, until it is gone."""
        import psycopg

        def listen() -> Generator[list[tuple[str, int] | None], None, None]:
            arguments, named = self.engine.dialect.create_connect_args(self.engine.url)
            with psycopg.connect(*arguments, **{**named, **PATIENCE}, autocommit=True) as line:
                line.execute(f"LISTEN {CHANNEL}")
                yield [None]
                while True:
                    heard = [each.payload.split() for each in line.notifies(timeout=0.5, stop_after=1)]
                    yield [(code, int(version)) for code, version in heard]

        # In a thread, since psycopg cannot wait in the event loop that Windows needs.
        thread, batches = ThreadPoolExecutor(1, "notices"), listen()
        try:
            while True:
                for notice in await asyncio.wrap_future(thread.submit(batches.__next__)):
                    self._deaf = False
                    yield notice
        except psycopg.Error as error:
            if not self._deaf:
                log.warning("Moves on other servers show late, since LISTEN failed: %s", error)
            self._deaf = True
        finally:
            thread.submit(batches.close)
            thread.shutdown(wait=False)
