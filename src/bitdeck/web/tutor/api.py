"""The routes for lessons and puzzles. A try is judged here, and counted by its plan."""

from dataclasses import dataclass, field
from functools import partial
from random import Random

from bitdeck import catalog
from bitdeck.learner import counting
from bitdeck.learner.counting import Try
from bitdeck.plugin.gate_choice import read_gates
from bitdeck.plugin.teaching import Note, Question
from bitdeck.render import scene, task_scene
from bitdeck.tables.errors import TableProblem
from bitdeck.tutor import daily, hints, puzzles, review
from bitdeck.tutor.links import LONGEST
from bitdeck.tutor.tasks import chapter_named, kind_named, steps_of, work_on
from bitdeck.tutor.work import BenchWork, TableWork, Work
from bitdeck.web import rates
from bitdeck.web.homework.plan import HomeworkPlan, Report, WorkSoFar
from bitdeck.web.routing import Call, Routes
from bitdeck.web.tutor import notes, progress_api
from bitdeck.web.tutor.notes import NoteBody
from bitdeck.web.tutor.plans import Daily, Heading, Plan, plan_of

routes = Routes("/api")
routes += progress_api.routes


@dataclass
class Puzzle:
    task: str
    level: int
    mastered: bool = field(default=False, metadata={"description": "In practice: the misconception is gone."})


@dataclass
class LessonStep:
    task: str


@dataclass(kw_only=True)
class Trying:
    task: str = field(
        metadata={"description": "A link's last part, or a lesson's step such as binary.bits.3."}
    )
    made: list[str] = field(
        default_factory=list,
        metadata={"max_length": 20, "description": "The moves so far: `made` of the last answer."},
    )
    attempt: str | None = field(
        default=None, metadata={"max_length": LONGEST, "description": "A move or an answer."}
    )
    day: str | None = field(
        default=None, metadata={"description": "The device's date when the task was begun, like 2027-01-31."}
    )


@dataclass(kw_only=True)
class Working(Trying, WorkSoFar):
    hint: int = field(
        default=0, metadata={"ge": 0, "description": "In place of an attempt: the hint to read, from 1."}
    )
    practice: str = field(
        default="", metadata={"pattern": r"^\w{0,40}$", "description": "The misconception being practised."}
    )
    homework: str = field(
        default="", metadata={"description": "A homework's link. The try then counts in its `part` alone."}
    )


@dataclass
class Worked:
    right: bool | None
    done: bool
    made: list[str]
    legal: list[str]
    view: dict[str, object]
    note: NoteBody | None
    hints: bool = field(metadata={"description": "Hints can be had."})
    hints_left: int = field(metadata={"description": "After a `hint`: how many follow. The last solves it."})
    step: int
    steps: int
    picture: str
    link: str | None = field(metadata={"description": "At the free bench: the task that opens this circuit."})
    kept: bool = field(metadata={"description": "The try is in the learner's progress, or in the homework."})
    heading: Heading | None = field(metadata={"description": "How far the learner is; null if unchanged."})
    onward: list[dict[str, str]] = field(metadata={"description": "What comes next, once the task is done."})
    homework: Report | None


@routes.get("/lessons/{game}/{name}")
async def next_step(call: Call, game: str, name: str) -> LessonStep:
    """The lesson's first step that the learner has not done. After the last, its first again."""
    game, chapter = catalog.game(game).name, chapter_named(game, name)
    reached = (await plan_of(call).open_if_any()).steps.get(f"{game}.{chapter.name}", 0)
    return LessonStep(f"{game}.{chapter.name}.{reached + 1 if reached < len(steps_of(chapter.steps)) else 1}")


async def _next_puzzle(call: Call, game: str, topic: str, gates: str) -> Puzzle:
    rates.TUTORING.spend(call.caller)
    plan, only = plan_of(call), read_gates(catalog.game(game).gates, gates)
    progress = await plan.open_if_any()
    puzzle = counting.next_puzzle(progress, call.app.puzzles, game, topic, only)
    if puzzle.is_repeat:
        await plan.open_if_any(partial(counting.set_anew, puzzle=puzzle))
    return Puzzle(puzzle.link, puzzle.level, progress.beliefs_in(game).is_past(topic))


@routes.get("/puzzles/{game}/{kind}")
async def next_puzzle(call: Call, game: str, kind: str, gates: str = "") -> Puzzle:
    """A new puzzle, at the learner's level. `gates`, such as AND,OR, keeps it to those."""
    return await _next_puzzle(call, catalog.game(game).name, kind_named(game, kind).name, gates)


@routes.get("/practice/{game}/{misconception}")
async def practise(call: Call, game: str, misconception: str, gates: str = "") -> Puzzle:
    """A new puzzle, aimed at a misconception."""
    puzzles.misconception_named(game, misconception)
    return await _next_puzzle(call, catalog.game(game).name, misconception, gates)


async def _judged(call: Call, work: TableWork) -> Note:
    """A move that was tried at a bare position."""
    state = work.view.imagine(Random(0))
    turn = review.Turn(0, 0, state, state.parse(work.made[-1]))
    weighing = call.app.searcher.low_priority(hints.weighed, turn.view, turn.move)
    judged = review.judge(turn, await call.unless_gone(weighing))
    return judged.note()._replace(text=f"{judged.title}. {judged.note().text}")


def _begun(call: Call, working: Working) -> tuple[Work, Plan]:
    """The task as far as it is done, and whose work it is."""
    rates.TUTORING.spend(call.caller)
    # A puzzle that was begun before midnight may be finished on the next day.
    work, day = work_on(working.task, working.made), daily.today(working.day, days_late=1)
    if working.homework:
        return work, HomeworkPlan(call, working.homework, working)
    own_day = daily.day_of(work, day)
    return work, plan_of(call, working.practice, Daily(own_day, late=own_day < day) if own_day else None)


async def _hints(call: Call, work: Work, plan: Plan, number: int) -> list[NoteBody]:
    """All of them. The first is counted as a slip, and the last as being shown the solution."""
    if not work.is_open:
        raise TableProblem.NOTHING_TO_HINT()
    if isinstance(work, TableWork) and not work.task.what:
        advised = await call.unless_gone(call.app.searcher.run(hints.advised, work.view))
        return list(map(notes.note_body, advised.notes(work.view)))
    given = work.hints()
    if number == 1 or number >= len(given):
        await plan.count(Try(False, work=work, hint=True, shown=number >= len(given)))
    return list(map(notes.note_body, given))


@routes.post("/tasks")
async def work_at(call: Call, working: Working) -> Worked:
    """See a task, try `attempt` in it, or read the `hint` with that number. A wrong try changes nothing.

    `task` is a link's last part or a step such as `binary.bits.3`, and `made` the moves made in it so far.
    With `homework`, `part` and `kept`, the try counts for that homework.
    The answer's `kept` says whether the try was stored.
    """
    work, plan = _begun(call, working)
    right, note, said, hints_left = None, None, None, 0
    if working.attempt is not None:
        work, (right, said, evidence, refused) = work.tried(working.attempt)
    elif working.hint:
        given = await _hints(call, work, plan, working.hint)
        note, hints_left = given[: working.hint][-1], max(len(given) - working.hint, 0)
    # Setting a bench is no try, and is too frequent to read the learner's progress for.
    only_set = working.attempt is not None and right is None and not work.done
    if right is not None:
        found = await plan.count(Try(right, evidence, work, working.task))
        if refused:
            note = NoteBody(str(refused), scene.refusal(work.game, refused), finding=found)
        elif said and not right:
            note = notes.note_body(said, found)
    elif not (only_set or plan.remembered):
        await plan.open_if_any()
    legal, view = [], {}
    if isinstance(work, TableWork):
        if work.done and work.task.what is None:
            said = await _judged(call, work)
        moving = not (work.done or isinstance(work.task.what, Question))
        legal, view = [str(move) for move in work.view.legal()] * moving, work.view.facts()
    onward = plan.onward(work) if work.done else []
    return Worked(
        right=right,
        done=work.done,
        made=list(work.made),
        legal=legal,
        view=view,
        note=note,
        hints=work.is_open,
        hints_left=hints_left,
        step=work.step,
        steps=work.steps,
        picture=task_scene.drawn(work, said, onward),
        link=work.link if isinstance(work, BenchWork) else None,
        kept=right is not None and plan.remembered,
        heading=None if only_set else plan.heading(work),
        onward=[button._asdict() for button in onward],
        homework=plan.report() if isinstance(plan, HomeworkPlan) else None,
    )


@routes.post("/tasks/hints")
async def task_hints(call: Call, working: Working) -> list[NoteBody]:
    """All three hints at once, as a list of notes, each giving more away."""
    return await _hints(call, *_begun(call, working), number=1)
