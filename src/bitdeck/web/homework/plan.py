"""Homework as a plan. Nothing is stored: a pupil's work comes with each request, and goes back with it."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from bitdeck.homework.assignment import MOST_PARTS, Homework
from bitdeck.homework.standing import Standing
from bitdeck.learner.counting import Try
from bitdeck.learner.progress import Progress
from bitdeck.problems import Problem
from bitdeck.render.scene import Button
from bitdeck.render.templates import fragment
from bitdeck.text import _
from bitdeck.tutor.work import Work
from bitdeck.web import rates
from bitdeck.web.routing import Call, not_found
from bitdeck.web.tutor.plans import Change, Heading, Plan

MOST_COPIES = 8


@dataclass(kw_only=True)
class WorkSoFar:
    kept: str = field(default="", metadata={"description": "The pupil's work: `kept` of the last report."})
    copies: list[str] = field(
        default_factory=list,
        metadata={
            "max_length": MOST_COPIES,
            "description": "Other copies of the work, to be merged with it.",
        },
    )
    part_names: list[str] = field(
        default_factory=list,
        metadata={"max_length": MOST_PARTS, "description": "The parts that a platform has on record."},
    )
    part: int | None = field(default=None, metadata={"ge": 0, "lt": MOST_PARTS})


@dataclass
class PartDone:
    name: str
    done: int
    right: int = field(metadata={"description": "At the first try."})
    size: int
    score: int
    table: str
    new_table: dict[str, Any] | None


@dataclass
class Report:
    kept: str
    complete: bool
    score: int
    misconceptions: list[str]
    parts: list[PartDone]
    next_task: str | None
    picture: str


class HomeworkPlan(Plan):
    def __init__(self, call: Call, link: str, so_far: WorkSoFar) -> None:
        super().__init__(call)
        homework = Homework.of_link(link)
        if (so_far.part or 0) >= len(homework.parts):
            raise not_found()
        self.index = so_far.part or 0
        self.standing = Standing.read(homework, so_far.kept, *so_far.copies, part_names=so_far.part_names)
        self.progress, self.remembered = self.standing.progress, True

    async def open_if_any(self, change: Change = None, tried: Try | None = None) -> Progress:
        if tried:
            self.standing.count(self.index, tried)
        return self.progress

    def heading(self, work: Work) -> Heading:
        tally = self.standing.parts[self.index][1]
        return Heading(
            _("{done} of {all} done", done=tally.counted, all=tally.size), tally.counted, tally.size
        )

    def onward(self, work: Work) -> list[Button]:
        if not self.standing.parts[self.index][1].complete:
            return [Button(_("Next"), "more")]
        back = Button(_("Back to the homework"), "go", f"h/{self.standing.homework.link}")
        return [back, *[Button(_("One more"), "more")] * self.standing.is_open(self.index)]

    async def count_games(self) -> set[str]:
        """Gives the codes of those still running here. Others may run on the pupil's other device."""
        running = set()
        for index, (_part, tally) in enumerate(self.standing.parts):
            if not tally.table:
                continue
            rates.WRONG_CODES.check(self.call.caller)
            with suppress(Problem), rates.guessing(self.call.caller):
                state = (await self.call.app.tables.load(tally.table)).state
                if not state.over:
                    running.add(tally.table)
                elif state.resigned is None:
                    self.standing.count_game(index)
        return running

    def report(self, next_task: str | None = None, running: set[str] | None = None) -> Report:
        standing = self.standing
        parts = [
            PartDone(
                part.name,
                tally.counted,
                min(tally.right, tally.size),
                tally.size,
                tally.score,
                tally.table if tally.table in (running or ()) else "",
                part.new_table() if part.activity.at_tables else None,
            )
            for part, tally in standing.parts
        ]
        picture = fragment("homework_standing.html", standing=standing)
        return Report(
            standing.kept,
            standing.complete,
            standing.score,
            standing.misconceptions,
            parts,
            next_task,
            picture,
        )
