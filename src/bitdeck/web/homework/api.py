"""Homework's routes for the pages' scripts. Nothing is stored: a pupil's standing comes with each request."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bitdeck.homework.assignment import MOST_TIMES, Homework
from bitdeck.homework.tally import TABLE_CODE
from bitdeck.learner.counting import Try
from bitdeck.render.templates import fragment
from bitdeck.tutor.tasks import work_on
from bitdeck.web import rates
from bitdeck.web.homework.plan import HomeworkPlan, Report, WorkSoFar
from bitdeck.web.routing import Call, Routes
from bitdeck.web.tutor.api import Trying

routes = Routes("/api/homework")


@dataclass
class NewHomework:
    parts: list[dict[str, Any]] = field(
        metadata={"examples": [[{"activity": "puzzles", "game": "binary", "topic": "work", "count": 5}]]}
    )
    title: str = ""
    instructions: str = ""
    level: int = field(default=1, metadata={"description": "At which its puzzles start: 1, 2 or 3."})


@dataclass
class HomeworkLink:
    link: str = field(metadata={"description": "The pupils' page is `/h/{link}`."})
    picture: str
    left_out: list[str] = field(metadata={"description": "Of a lesson file: what homework has no place for."})


@dataclass(kw_only=True)
class HomeworkRequest(Trying, WorkSoFar):
    task: str = field(default="", metadata={"description": "With no `attempt`, a hint was taken."})
    table: str = field(
        default="", metadata={"pattern": TABLE_CODE, "description": "The code of a table just opened."}
    )
    more: bool = field(
        default=False, metadata={"description": "In a part that is done: a puzzle to make up for a slip."}
    )


def _linked(homework: Homework, left_out: Sequence[str] = ()) -> HomeworkLink:
    return HomeworkLink(
        homework.link,
        fragment("homework_chosen.html", chosen=homework.parts, most_times=MOST_TIMES),
        list(left_out),
    )


@routes.post("")
async def set_homework(call: Call, wanted: NewHomework) -> HomeworkLink:
    """The link of a homework. A part has the keys of a step in a lesson file, and `count`."""
    rates.TUTORING.spend(call.caller)
    return _linked(Homework.read(wanted.title, wanted.parts, wanted.instructions, wanted.level))


@routes.post("/lesson")
async def homework_from_lesson(call: Call) -> HomeworkLink:
    """The link of a homework, from the lesson file that is the body."""
    from bitdeck.classroom.plans import read_plan, text_of  # slow to import, and seldom needed
    from bitdeck.homework.left_out import left_out

    rates.TUTORING.spend(call.caller)
    plan = read_plan(text_of(call.body))
    return _linked(Homework.of_plan(plan), left_out(plan))


@routes.post("/{link}/work")
async def do_homework(call: Call, link: str, asked: HomeworkRequest) -> Report:
    """Count a try, a hint or a new table in a `part`, and all games that have ended.

    `kept` is the work so far, as the last answer gave it, and `copies` are merged with it.
    `more` asks for a further puzzle.
    """
    rates.TUTORING.spend(call.caller)
    plan, next_task = HomeworkPlan(call, link, asked), None
    standing, index = plan.standing, asked.part
    if index is not None:
        before = standing.parts[index][1]
        if asked.task:
            await _count(plan, asked)
        elif asked.table:
            standing.sit_down(index, asked.table)
        now = standing.parts[index][1]
        # Making a puzzle takes time, and none is needed in the middle of one.
        if (not asked.task or now.done > before.done) and (asked.more or not now.complete):
            next_task = standing.next_task(index, call.app.puzzles)
    return plan.report(next_task, await plan.count_games())


async def _count(plan: HomeworkPlan, asked: HomeworkRequest) -> None:
    work = work_on(asked.task, asked.made)
    if asked.attempt is None:
        await plan.count(Try(False, work=work, hint=True))
        return
    work, outcome = work.tried(asked.attempt)
    if outcome.right is not None:
        await plan.count(Try(outcome.right, outcome.evidence, work))
