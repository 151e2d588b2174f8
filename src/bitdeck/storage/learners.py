"""Learners in the database, each under the hash of a random code. A code that was merged leads to another."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection, delete, func, insert, or_, select, update

from bitdeck import codes
from bitdeck.learner.progress import Progress
from bitdeck.learner.reading import read_progress
from bitdeck.learner.store import KEEP_DAYS, changed, key_of
from bitdeck.storage.database import SqlStore, in_thread
from bitdeck.storage.schema import learners
from bitdeck.tables.errors import TableProblem

T = TypeVar("T")

MOST_LEARNERS = 200_000


def _holder(connection: Connection, key: str) -> str:
    """The key of the row that holds this learner's progress."""
    found = connection.scalar(select(func.coalesce(learners.c.same_as, key)).where(learners.c.key == key))
    if found is None:
        raise TableProblem.NO_SUCH_LEARNER()
    return str(found)


def _locked(connection: Connection, key: str) -> tuple[str, Any]:
    """That row's key and progress. The update locks it; by then it may have been merged into another."""
    while True:
        row = connection.execute(
            update(learners)
            .where(learners.c.key == key)
            .values(seen_at=time.time())
            .returning(learners.c.same_as, learners.c.progress)
        ).one_or_none()
        if row is None:
            raise TableProblem.NO_SUCH_LEARNER()
        if row.same_as is None:
            return key, row.progress
        key = row.same_as


def _with_its_codes(key: str) -> Any:
    return or_(learners.c.key == key, learners.c.same_as == key)


class SqlLearners(SqlStore):
    """The server's `LearnerStore`."""

    @in_thread
    def create(self) -> str:
        code = codes.new_code(codes.LEARNER_CODE)
        with self.engine.begin() as connection:
            if connection.execute(select(func.count()).select_from(learners)).scalar_one() >= MOST_LEARNERS:
                raise TableProblem.TOO_MANY_LEARNERS()
            connection.execute(
                insert(learners), {"key": key_of(code), "progress": {}, "seen_at": time.time()}
            )
        return code

    @in_thread
    def change(self, key: str, how: Callable[[Progress], T]) -> T:
        with self.engine.begin() as connection:
            key, stored = _locked(connection, _holder(connection, key))
            answer, progress = changed(stored, how)
            if progress != stored:
                connection.execute(update(learners).where(learners.c.key == key).values(progress=progress))
        return answer

    @in_thread
    def join(self, key: str, other: str) -> None:
        with self.engine.begin() as connection:
            # In one order for all, so that two joins cannot wait for each other.
            holders = sorted({_holder(connection, key), _holder(connection, other)})
            (first, stored), *rest = dict(_locked(connection, each) for each in holders).items()
            for second, theirs in rest:
                _none, both = changed(stored, partial(Progress.merge, other=read_progress(theirs)))
                connection.execute(update(learners).where(learners.c.key == first).values(progress=both))
                connection.execute(
                    update(learners).where(_with_its_codes(second)).values(same_as=first, progress={})
                )

    @in_thread
    def erase(self, key: str) -> None:
        with self.engine.begin() as connection:
            key, _stored = _locked(connection, _holder(connection, key))
            connection.execute(delete(learners).where(_with_its_codes(key)))

    @in_thread
    def delete_idle(self) -> None:
        since = time.time() - KEEP_DAYS * 24 * 3600
        is_idle = learners.c.same_as.is_(None), learners.c.seen_at < since
        with self.engine.begin() as connection:
            idle = select(learners.c.key).where(*is_idle).correlate(None)
            connection.execute(delete(learners).where(learners.c.same_as.in_(idle)))
            connection.execute(delete(learners).where(*is_idle))
