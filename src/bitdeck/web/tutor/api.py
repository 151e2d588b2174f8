"""The routes for lessons and puzzles."""

from dataclasses import dataclass, field
from datetime import date
from random import Random

from bitdeck import catalog
from bitdeck.plugin.gate_choice import read_gates
from bitdeck.plugin.teaching import Goal, Note
from bitdeck.render import scene, task_scene
from bitdeck.tables.errors import TableProblem
from bitdeck.tutor import hints, puzzles, review
from bitdeck.tutor.learners import Try
from bitdeck.tutor.links import LONGEST, Linked, link_to
from bitdeck.tutor.progress import Progress
from bitdeck.tutor.tasks import Work, hints_for, kind_named, work_on
from bitdeck.web import rates
from bitdeck.web.routing import Call, Routes
from bitdeck.web.tutor import learner, notes, progress_api
from bitdeck.web.tutor.notes import NoteBody

routes = Routes("/api")
routes += progress_api.routes


@dataclass
class Puzzle:
    task: str
    level: int
    mastered: bool = field(default=False, metadata={"description": "In practice: the misconception is gone."})


@dataclass
class Working:
    task: str = field(
        metadata={"description": "A link's last part, or a lesson's step such as binary.bits.3."}
    )
    made: list[str] = field(
        default_factory=list, metadata={"max_length": 20, "description": "As last answered."}
    )
    attempt: str | None = field(
        default=None, metadata={"max_length": LONGEST, "description": "A move or an answer."}
    )
    day: str | None = field(default=None, metadata={"description": "The device's date, such as 2027-01-31."})


@dataclass
class Worked:
    right: bool | None
    done: bool
    made: list[str]
    legal: list[str]
    view: dict[str, object]
    note: NoteBody | None
    hints: bool
    step: int
    steps: int
    picture: str
    kept: bool = field(default=False, metadata={"description": "The try is in the learner's progress."})


@routes.get("/puzzles/{game}/{kind}")
async def next_puzzle(call: Call, game: str, kind: str, gates: str = "") -> Puzzle:
    """A new puzzle, at the learner's level. `gates`, such as AND,OR, keeps it to those."""
    rates.TUTORING.spend(call.caller)
    game, chosen, progress = (
        catalog.game(game).name,
        kind_named(game, kind),
        await learner.any_progress(call),
    )
    level = progress.level(game, chosen.name)
    only = read_gates(catalog.game(game).gates, gates)
    task = call.app.puzzles.next(chosen, level, progress.beliefs_in(game), progress.met, only)
    return Puzzle(task=task, level=level)


@routes.get("/practice/{game}/{misconception}")
async def practise(call: Call, game: str, misconception: str, gates: str = "") -> Puzzle:
    """A new puzzle, aimed at a misconception."""
    rates.TUTORING.spend(call.caller)
    game, progress = catalog.game(game).name, await learner.any_progress(call)
    level = progress.level(game, catalog.teaching(game).puzzles[0].name)
    only = read_gates(catalog.game(game).gates, gates)
    return Puzzle(
        task=call.app.puzzles.practice(game, misconception, level, progress.met, only),
        level=level,
        mastered=progress.beliefs_in(game).is_past(misconception),
    )


def _is_daily(work: Work, day: date) -> bool:
    return link_to(Linked(work.task.view, work.puzzle, work.asked_about)) == puzzles.daily_puzzle(day)


async def _judged(call: Call, work: Work) -> Note:
    """A move that was tried at a bare position."""
    state = work.view.imagine(Random(0))
    turn = review.Turn(0, 0, state, state.parse(work.made[-1]))
    judged = review.judge(
        turn, await call.unless_gone(call.app.searcher.low_priority(hints.weighed, turn.view, turn.move))
    )
    return judged.note()._replace(text=f"{judged.title}. {judged.note().text}")


@routes.post("/tasks")
async def work_at(call: Call, working: Working) -> Worked:
    """See a task or, with `attempt`, try something in it. A wrong try changes nothing."""
    rates.TUTORING.spend(call.caller)
    work, right, note, said = work_on(working.task, working.made), None, None, None
    day, kept, daily = puzzles.today(working.day), False, False
    if working.attempt is not None:
        work, (right, said, evidence, refused) = work.tried(working.attempt)
    if right is not None:
        daily = bool(work.done and work.puzzle and _is_daily(work, day))

        def count(progress: Progress) -> None:
            nonlocal kept
            progress.worked(work, bool(right), day if daily else None)
            kept = True

        found = await learner.observe(call, Try(right, evidence, working.task), count)
        if refused:
            note = NoteBody(
                message=str(refused), picture=scene.refusal(work.view.game, refused), finding=found
            )
        elif said and not right:
            note = notes.note_body(said, found)
    if work.done and work.task.what is None:
        said = await _judged(call, work)
    moving = not work.done and (work.task.what is None or isinstance(work.task.what, Goal))
    return Worked(
        right=right,
        done=work.done,
        made=list(work.made),
        legal=[str(move) for move in work.view.legal()] if moving else [],
        view=work.view.facts(),
        note=note,
        hints=work.is_open,
        step=work.step,
        steps=work.steps,
        picture=task_scene.drawn(work, said, learner.is_pupil(call), daily=daily),
        kept=kept,
    )


@routes.post("/tasks/hints")
async def task_hints(call: Call, working: Working) -> list[NoteBody]:
    """Three hints, each giving more away."""
    rates.TUTORING.spend(call.caller)
    work = work_on(working.task, working.made)
    view = work.view
    if not work.is_open:
        raise TableProblem.NOTHING_TO_HINT()
    if work.task.what:
        await learner.any_progress(call, lambda progress: progress.worked(work, right=False))
        return list(map(notes.note_body, hints_for(work)))
    advised = await call.unless_gone(call.app.searcher.run(hints.advised, view))
    return list(map(notes.note_body, advised.notes(view)))
