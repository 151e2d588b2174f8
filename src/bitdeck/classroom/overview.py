"""What the teacher sees: how each pupil is doing, and what the class gets wrong."""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bitdeck import catalog
from bitdeck.classroom.activity import LESSON, TALK
from bitdeck.classroom.gradebook import Notes
from bitdeck.classroom.room import Pupil, Room
from bitdeck.learner.counting import name_of
from bitdeck.learner.progress import Go, Progress
from bitdeck.learner.reading import read_progress
from bitdeck.tables.table import Table
from bitdeck.text import _
from bitdeck.tutor.tasks import steps_of, work_on

STUCK_MISSES, STUCK_SECONDS = 3, 90
WORKING, STUCK, DONE, AWAY, WAITING = "working", "stuck", "done", "away", "waiting"


class Desk(NamedTuple):
    number: int
    name: str
    status: str
    doing: str
    table: str | None
    playing: bool  # in the middle of a game
    newcomers: list[int]  # who could be this pupil on a new device


@dataclass
class Trouble:
    """A topic, such as a gate, or a misconception."""

    game: str
    name: str
    answers: int = 0
    wrong: int = 0
    pupils: Counter[int] = field(default_factory=Counter)  # how often each got it wrong
    diagnosed: list[int] = field(default_factory=list)
    example: str | None = None  # the latest, as a task
    latest: int = 0


def _at_table(pupil: Pupil, table: Table, idle: float) -> tuple[str, str]:
    seat = table.seat_of(pupil.token_hash) or 0
    if table.seats[seat].bot:
        return WORKING, _("Computer")
    score = catalog.game(table.state.game).words.score(table.state.view(None), seat)
    if table.state.over:
        return DONE, ("★ " if table.state.winners == [seat] else "") + score
    return STUCK if table.turn == seat and idle > STUCK_SECONDS else WORKING, score


def _at_task(
    room: Room, progress: Progress, counts: Sequence[Any], steps: int, idle: float
) -> tuple[str, str]:
    activity, status = room.activity, STUCK if idle > STUCK_SECONDS else WORKING
    if activity.activity == LESSON:
        done = progress.steps.get(f"{activity.game}.{activity.chapter.name}", 0)
        return DONE if done >= steps else status, f"{done} / {steps}"
    if activity.task:
        go = progress.goes.get(name_of(work_on(activity.task)), Go())
        return (DONE, _("Solved!")) if go.solved else (status, "")
    solved = sum(count for kind, count in progress.solved.items() if kind.startswith(f"{activity.game}."))
    answers, wrong = (
        sum(getattr(row, name) for row in counts if row.game == activity.game)
        for name in ("answers", "wrong")
    )
    return status, _("Right: {right}/{all}", right=answers - wrong, all=answers) if answers else _(
        "Solved in all: {number}", number=solved
    )


def desks(room: Room, notes: Notes, tables: Mapping[str, Table]) -> list[Desk]:
    """`notes` are those since the activity began."""
    now, activity, found = time.time(), room.activity, []
    steps = len(steps_of(activity.chapter.steps)) if activity.activity == LESSON else 0
    for row in notes.pupils:
        if not (pupil := room.pupils.get(row.number)):
            continue
        sitting = room.sitting_of(pupil.number)
        table = tables.get(sitting.table) if sitting and activity.at_tables else None
        acted_at = max(row.tried_at or 0, notes.moved_at.get(table.code, 0) if table else 0)
        since = max(acted_at, room.activity_began_at, room.resumed_at, pupil.arrived_at)
        idle = 0 if room.paused else now - since
        if activity.activity == TALK or room.left_over:
            status, doing = WAITING, ""
        elif sitting and table and sitting.ended_at and not sitting.results:
            status, doing = DONE, "–"
        elif table:
            status, doing = _at_table(pupil, table, idle)
        elif room.gives_seats:
            status, doing = WAITING, ""
        elif activity.activity != LESSON and acted_at < room.activity_began_at:
            status, doing = STUCK if idle > STUCK_SECONDS else WORKING, ""
        else:
            status, doing = _at_task(
                room,
                read_progress(row.progress),
                [each for each in notes.counts if each.pupil == row.number],
                steps,
                idle,
            )
        # Whoever has finished goes on to puzzles, and can be stuck at those.
        lately = max(room.activity_began_at, now - STUCK_SECONDS if status == DONE else 0)
        if status != WAITING and row.misses >= STUCK_MISSES and (row.tried_at or 0) > lately:
            status = STUCK
        found.append(
            Desk(
                pupil.number,
                pupil.name,
                status if pupil.is_here() else AWAY,
                doing,
                sitting.table if sitting else None,
                bool(room.game_of(pupil.number)),
                [each.number for each in room.newcomers_for(pupil)],
            )
        )
    return sorted(found, key=lambda desk: desk.name.casefold())


def _count(trouble: Trouble, row: Any, notes: Notes) -> None:
    trouble.answers, trouble.wrong = trouble.answers + row.answers, trouble.wrong + row.wrong
    trouble.pupils += Counter({row.pupil: row.wrong})
    if row.latest in notes.examples and row.latest > trouble.latest:
        trouble.latest, trouble.example = row.latest, notes.examples[row.latest]


def troubles(notes: Notes) -> tuple[list[Trouble], list[Trouble]]:
    """By topic and by misconception, the worst first."""
    topics: dict[tuple[str, str], Trouble] = {}
    misconceptions: dict[tuple[str, str], Trouble] = {}
    for row in notes.counts:
        _count(topics.setdefault((row.game, row.topic), Trouble(row.game, row.topic)), row, notes)
        if name := row.misconception:
            _count(misconceptions.setdefault((row.game, name), Trouble(row.game, name)), row, notes)
    diagnosed = defaultdict(list)
    for row in notes.pupils:
        for game, beliefs in read_progress(row.progress).beliefs.items():
            diagnosed[game, beliefs.diagnosis].append(row.number)
    for key, trouble in misconceptions.items():
        trouble.diagnosed = diagnosed[key]
    return (
        sorted(topics.values(), key=lambda each: (-each.wrong / (each.answers + 2), each.name)),
        sorted(misconceptions.values(), key=lambda each: (-len(each.diagnosed), -each.wrong, each.name)),
    )
