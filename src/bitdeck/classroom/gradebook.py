"""Pupils' progress and answers in the database."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import case, delete, func, insert, select, update

from bitdeck import catalog
from bitdeck.classroom.errors import ClassProblem
from bitdeck.classroom.room import Sitting
from bitdeck.classroom.store import sittings_of
from bitdeck.learner.counting import Try, count
from bitdeck.learner.progress import Progress
from bitdeck.learner.reading import read_progress
from bitdeck.learner.store import changed
from bitdeck.storage.database import SqlStore, in_thread
from bitdeck.storage.schema import answers, pupils, tables
from bitdeck.tutor.links import Linked, link_to
from bitdeck.tutor.work import Evidence

MOST_ANSWERS = 2000  # for each pupil; older ones are dropped


class Notes(NamedTuple):
    """All about a class that is not in its `Room`."""

    pupils: list[Any]  # number, progress, tried_at, misses
    counts: list[Any]  # pupil, game, topic, misconception, answers, wrong, latest
    examples: dict[int, str]  # tasks, by `latest`
    moved_at: dict[str, float]  # by table


def _example(tried: Try, evidence: Evidence) -> str | None:
    """The question again, by itself, so that it shows no other card of the pupil's."""
    if evidence.right or tried.secret:
        return None
    if not evidence.setup:
        return tried.task
    teaching, (view, move) = catalog.teaching(evidence.game), evidence.setup
    if not (move := move or view.board.parse(evidence.answer.upper().split())):
        return tried.task
    alone = teaching.questions.by_itself(view, move)
    return alone and link_to(Linked(alone.view, teaching.puzzles[0].name, alone.move))


def _answer(tried: Try, evidence: Evidence, progress: Progress) -> dict[str, Any]:
    choice, beliefs = evidence.choice, progress.beliefs_in(evidence.game)
    explaining = [
        name for name, believed in choice.believed.items() if evidence.answer in believed - choice.right
    ]
    return {
        "at": time.time(),
        "game": evidence.game,
        "topic": choice.topic,
        "correct": evidence.right,
        "misconception": max(explaining, key=beliefs.suspicion, default=None),
        "position": _example(tried, evidence),
    }


def _misses(tried: Try) -> dict[str, Any]:
    """Correcting a miss does not end a run of them: of two answers, the second is always right."""
    misses = case((pupils.c.just_missed, pupils.c.misses), else_=0) if tried.right else pupils.c.misses + 1
    return {"misses": misses, "just_missed": not tried.right}


class Gradebook(SqlStore):
    @in_thread
    def progress(self, code: str, number: int) -> Progress:
        with self.engine.connect() as connection:
            which = pupils.c.code == code, pupils.c.number == number
            return read_progress(connection.scalar(select(pupils.c.progress).where(*which)) or {})

    @in_thread
    def change(
        self, code: str, number: int, how: Callable[[Progress], object], tried: Try | None, since: float
    ) -> Progress:
        """Misses from before `since`, when the activity began, no longer make a pupil look stuck."""

        def counted(progress: Progress) -> tuple[Progress, bool]:
            how(progress)
            return progress, bool(tried and count(progress, tried).first_answer)

        own = update(pupils).where(pupils.c.code == code, pupils.c.number == number)
        with self.engine.begin() as connection:
            # The update comes first, since it locks the row.
            misses = case((pupils.c.tried_at < since, 0), else_=pupils.c.misses)
            stored = connection.scalar(
                own.values(tried_at=time.time(), misses=misses).returning(pupils.c.progress)
            )
            if stored is None:
                raise ClassProblem.NOT_IN_CLASS()
            (progress, first_answer), new = changed(stored, counted)
            if tried and tried.evidence and first_answer:
                connection.execute(
                    insert(answers),
                    _answer(tried, tried.evidence, progress) | {"code": code, "pupil": number},
                )
                mine = answers.c.code == code, answers.c.pupil == number
                oldest = (
                    select(answers.c.id)
                    .where(*mine)
                    .order_by(answers.c.id.desc())
                    .offset(MOST_ANSWERS)
                    .limit(1)
                )
                connection.execute(delete(answers).where(*mine, answers.c.id <= oldest.scalar_subquery()))
            connection.execute(own.values(progress=new, **_misses(tried) if tried and not tried.hint else {}))
        return progress

    @in_thread
    def notes(self, code: str, since: float = 0) -> Notes:
        kinds = answers.c.pupil, answers.c.game, answers.c.topic, answers.c.misconception
        counted = select(
            *kinds,
            func.count().label("answers"),
            func.sum(case((answers.c.correct, 0), else_=1)).label("wrong"),
            func.max(case((answers.c.position.is_not(None), answers.c.id))).label("latest"),
        ).where(answers.c.code == code, answers.c.at >= since)
        learning = select(pupils.c.number, pupils.c.progress, pupils.c.tried_at, pupils.c.misses)
        with self.engine.connect() as connection:
            counts = list(connection.execute(counted.group_by(*kinds)))
            latest = answers.c.id.in_([row.latest for row in counts if row.latest])
            examples = connection.execute(select(answers.c.id, answers.c.position).where(latest))
            moved = connection.execute(
                select(tables.c.code, tables.c.changed_at).where(tables.c.room == code)
            )
            return Notes(
                list(connection.execute(learning.where(pupils.c.code == code))),
                counts,
                {row.id: row.position for row in examples},
                {row.code: row.changed_at for row in moved},
            )

    @in_thread
    def sittings(self, code: str) -> list[Sitting]:
        with self.engine.connect() as connection:
            return sittings_of(connection, code)
