"""Classes in the database."""

import time
from collections import Counter
from collections.abc import Callable, Collection
from copy import deepcopy
from dataclasses import asdict, fields
from itertools import permutations
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, delete, func, insert, select, tuple_, update

from bitdeck.classroom.activity import Activity
from bitdeck.classroom.errors import ClassProblem
from bitdeck.classroom.room import AWAY_SECONDS, KEEP_DAYS, KNOCK_SECONDS, Knock, Pupil, Result, Room, Sitting
from bitdeck.storage.database import SqlStore, in_thread
from bitdeck.storage.schema import classes, pupils, seats, sittings, tables, wipes
from bitdeck.storage.tables import insert_tables

MOST_CLASSES = 2000
MOST_ROUNDS = 200  # the results of older ones are dropped


def _row(room: Room) -> dict[str, Any]:
    nested = {"activity": room.activity.facts(), "knocks": list(map(asdict, room.knocks))}
    return {column.name: getattr(room, column.name) for column in classes.c} | nested


def sittings_of(connection: Connection, code: str, *which: ColumnElement[bool]) -> list[Sitting]:
    query = select(*(sittings.c[each.name] for each in fields(Sitting))).where(
        sittings.c.code == code, *which
    )
    rows = connection.execute(query.order_by(sittings.c.round, sittings.c.leg, sittings.c.began_at))
    found = [Sitting(*row) for row in rows]
    for sitting in found:
        sitting.results = sitting.results and [Result(*each) for each in sitting.results]
    return found


def _load(connection: Connection, code: str) -> Room:
    row = connection.execute(select(classes).where(classes.c.code == code)).mappings().one_or_none()
    if not row or row["taught_at"] < time.time() - KEEP_DAYS * 24 * 3600:
        raise ClassProblem.NO_SUCH_CLASS()
    knocks = [Knock(**each) for each in row["knocks"] if each["at"] > time.time() - KNOCK_SECONDS]
    room = Room(**{**row, "activity": Activity(**row["activity"]), "knocks": knocks})
    query = select(*(pupils.c[each.name] for each in fields(Pupil))).where(pupils.c.code == code)
    room.pupils = {each.number: Pupil(*each) for each in connection.execute(query.order_by(pupils.c.number))}
    room.sittings = sittings_of(connection, code, sittings.c.round == room.round)
    return room


def _wipe_later(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(insert(wipes))


def _save_pupils(connection: Connection, old: Room, new: Room) -> None:
    ours = seats.c.code.in_(select(tables.c.code).where(tables.c.room == new.code))
    # Whoever gives up a device comes before the pupil who takes it over.
    holders = {pupil.token_hash: number for number, pupil in new.pupils.items()}
    for was in sorted(old.pupils.values(), key=lambda was: holders.get(was.token_hash) in (None, was.number)):
        now, which = new.pupils.get(was.number), (pupils.c.code == new.code, pupils.c.number == was.number)
        if now != was:
            connection.execute(
                update(pupils).where(*which).values(asdict(now)) if now else delete(pupils).where(*which)
            )
            # No earlier table may keep a name that has been removed.
            held = update(seats).where(ours, seats.c.token_hash == was.token_hash)
            connection.execute(
                held.values(name=now.name, token_hash=now.token_hash) if now else held.values(name="")
            )
            if not now or now.name != was.name:
                _wipe_later(connection)
    if any(knock.name and knock not in new.knocks and knock.number not in new.pupils for knock in old.knocks):
        _wipe_later(connection)
    for number in new.pupils.keys() - old.pupils.keys():
        connection.execute(insert(pupils), asdict(new.pupils[number]) | {"code": new.code, "progress": {}})


def _save_sittings(connection: Connection, old: Room, new: Room) -> None:
    if new.round != old.round:
        connection.execute(
            delete(sittings).where(sittings.c.code == new.code, sittings.c.round <= new.round - MOST_ROUNDS)
        )
        # Only the latest round's tables can be looked at.
        connection.execute(delete(tables).where(tables.c.room == new.code))
    insert_tables(connection, *new.opened)
    for sitting in new.sittings:
        if not (was := old.sitting_at(sitting.table)):
            connection.execute(insert(sittings), asdict(sitting) | {"code": new.code})
        elif sitting != was:
            which = (
                sittings.c.code == new.code,
                sittings.c.round == new.round,
                sittings.c.table == sitting.table,
            )
            connection.execute(update(sittings).where(*which).values(asdict(sitting)))


class ClassStore(SqlStore):
    @in_thread
    def create(self, room: Room) -> None:
        with self.engine.begin() as connection:
            if connection.execute(select(func.count()).select_from(classes)).scalar_one() >= MOST_CLASSES:
                raise ClassProblem.TOO_MANY_CLASSES()
            connection.execute(insert(classes), _row(room))

    @in_thread
    def load(self, code: str) -> Room:
        with self.engine.connect() as connection:
            return _load(connection, code)

    @in_thread
    def change(self, code: str, how: Callable[[Room], object]) -> Room:
        """All or nothing, and one change to a class at a time."""
        with self.engine.begin() as connection:
            # The update comes first, since it locks the row.
            connection.execute(
                update(classes).where(classes.c.code == code).values(version=classes.c.version + 1)
            )
            old = _load(connection, code)
            new = deepcopy(old)
            played = connection.execute(
                select(sittings.c.pupils, sittings.c.leg, sittings.c.round).where(sittings.c.code == code)
            ).all()
            new.met = Counter(pair for row in played if row.leg == 1 for pair in permutations(row.pupils, 2))
            tried = select(pupils.c.number).where(pupils.c.code == code, pupils.c.tried_at.is_not(None))
            new.worked = {
                *connection.scalars(tried),
                *(each for row in played if row.round < old.round for each in row.pupils),
            }
            how(new)
            connection.execute(update(classes).where(classes.c.code == code).values(_row(new)))
            _save_pupils(connection, old, new)
            _save_sittings(connection, old, new)
        return new

    @in_thread
    def versions(self, codes: Collection[str]) -> dict[str, int]:
        with self.engine.connect() as connection:
            found = connection.execute(
                select(classes.c.code, classes.c.version).where(classes.c.code.in_(codes))
            )
            return {row.code: row.version for row in found}

    @in_thread
    def mark_seen(self, present: Collection[tuple[str, int]]) -> None:
        who = tuple_(pupils.c.code, pupils.c.number)
        # Rows that another server holds are left for next time, so that two cannot deadlock.
        free = (
            select(pupils.c.code, pupils.c.number)
            .where(who.in_(list(present)), ~pupils.c.walked_off)
            .with_for_update(skip_locked=True)
        )
        now = time.time()
        arrived_at = case((pupils.c.seen_at <= now - AWAY_SECONDS, now), else_=pupils.c.arrived_at)
        with self.engine.begin() as connection:
            connection.execute(update(pupils).where(who.in_(free)).values(seen_at=now, arrived_at=arrived_at))

    @in_thread
    def delete(self, code: str) -> None:
        self._delete(classes.c.code == code)

    @in_thread
    def delete_expired(self) -> None:
        self._delete(classes.c.taught_at < time.time() - KEEP_DAYS * 24 * 3600)

    def _delete(self, which: ColumnElement[bool]) -> None:
        with self.engine.begin() as connection:
            gone = connection.scalars(delete(classes).where(which).returning(classes.c.code)).all()
            connection.execute(delete(tables).where(tables.c.room.in_(gone)))
            if gone:
                _wipe_later(connection)

    @in_thread
    def is_wiped(self) -> bool:
        """Whether nothing that has been deleted can still be found in the files."""
        with self.engine.connect() as connection:
            return connection.scalar(select(wipes).limit(1)) is None

    @in_thread
    def wipe(self) -> None:
        """SQLite keeps deleted names until its write-ahead log is emptied, which any reader prevents."""
        with self.engine.connect() as connection:
            if (due := connection.scalar(select(func.max(wipes.c.id)))) is None:
                return
            # Waiting for the reader would hold up every move.
            patience = connection.exec_driver_sql("PRAGMA busy_timeout").scalar_one()
            connection.exec_driver_sql("PRAGMA busy_timeout=0")
            try:
                busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout={patience}")
            if not busy:
                connection.execute(delete(wipes).where(wipes.c.id <= due))
                connection.commit()
