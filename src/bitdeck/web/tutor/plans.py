"""Whose work a try is. A plan counts it, and says what comes next.

The path's counts are kept under a learner's code, and a class's with its pupil. Homework is the third plan.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from bitdeck import catalog
from bitdeck.learner.counting import PRACTICE_RUN, Try, count
from bitdeck.learner.progress import Progress
from bitdeck.learner.reading import BadProgress
from bitdeck.learner.store import key_of
from bitdeck.problems import Problem
from bitdeck.render.scene import Button
from bitdeck.text import _
from bitdeck.tutor.daily import difficulty, number_of
from bitdeck.tutor.own import own_exercise
from bitdeck.tutor.work import Work
from bitdeck.web import rates
from bitdeck.web.routing import Call
from bitdeck.web.tutor.notes import Finding, finding

HEADER = "bitdeck-learner"
Change = Callable[[Progress], object] | None


@dataclass
class Heading:
    """What stands under a task's title: a few words, and a bar unless `of` is 0."""

    text: str = ""
    done: int = 0
    of: int = 0


class Daily(NamedTuple):
    """The day whose puzzle a task is."""

    day: date
    late: bool  # it was begun on a later one


class Plan:
    """The path. The other plans change what differs."""

    def __init__(self, call: Call, practice: str = "", daily: Daily | None = None) -> None:
        """The task may be set to `practice` a misconception, or be a day's puzzle."""
        self.call, self.practice, self.daily = call, practice, daily
        self.progress = Progress()  # as it was last read
        self.remembered = False  # whether that is the learner's own

    async def _stored(self, change: Change, tried: Try | None) -> Progress:
        def changed(progress: Progress) -> Progress:
            if change:
                change(progress)
            if tried:
                count(progress, tried)
            return progress

        return await self.call.app.learners.change(key_of(self.call.headers.get(HEADER, "")), changed)

    async def open(self, change: Change = None, tried: Try | None = None) -> Progress:
        """The learner's progress, after a change to it or a try. Raises if there is none to be had."""
        with rates.guessing(self.call.caller):
            self.progress, self.remembered = await self._stored(change, tried), True
        return self.progress

    async def open_if_any(self, change: Change = None, tried: Try | None = None) -> Progress:
        """Learning goes on without a code, or a database; it is just not remembered."""
        if HEADER in self.call.headers:
            with suppress(Problem, BadProgress):
                await self.open(change, tried)
        return self.progress

    async def count(self, tried: Try) -> Finding | None:
        """Gives the learner's misconception if it explains this try."""
        day, late = self.daily or (None, False)
        tried = tried._replace(day=day, late=late, practice=self.practice)
        progress, evidence = await self.open_if_any(tried=tried), tried.evidence
        found = finding(evidence.game, progress) if evidence and not evidence.right else None
        if evidence and found and evidence.answer in evidence.choice.believed.get(found.misconception, ()):
            return found
        return None

    def _run(self, work: Work) -> int:
        return self.progress.practice.get(f"{work.game}.{self.practice}", 0)

    def heading(self, work: Work) -> Heading:
        if work.chapter:
            return Heading("", work.step - (not work.done), work.steps)
        if self.practice:
            run = self._run(work) if work.done else self._run(work) % PRACTICE_RUN
            return Heading(_("Right in a row: {number} of {all}", number=run, all=PRACTICE_RUN))
        if self.daily and (hardness := difficulty(self.daily.day)):
            return Heading(_("Difficulty {number} of 7", number=hardness))
        if work.puzzle and not self.daily:
            return Heading(_("Level {level} of 3", level=self.progress.level(work.game, work.puzzle)))
        return Heading()

    def onward(self, work: Work) -> list[Button]:
        """After a task that is done."""
        game, chapter = work.game, work.chapter
        if chapter and work.step < work.steps:
            return [Button(_("Next"), "task", f"{game}.{chapter.name}.{work.step + 1}")]
        if chapter:
            return self._after_lesson(work)
        if own_exercise(work.linked):
            return [Button(_("Start this one again"), "again")]
        if not work.puzzle:
            return [Button(_("Try another move"), "again")]
        if self.practice and self._run(work) == PRACTICE_RUN:
            return [Button(_("Next"), "practised")]
        return self._after_puzzle(Button(_("Next puzzle"), "more", f"puzzles/{game}/{work.puzzle}"))

    def _after_lesson(self, work: Work) -> list[Button]:
        game, chapter = work.game, work.chapter
        assert chapter
        set_up = f"play/{game}?{urlencode(chapter.then)}" if chapter.then else catalog.game(game).set_up_path
        play = Button(_("Play a game"), "go", set_up)
        return [_to_path(_("Next"), f"learn/{game}/{chapter.name}"), *[play] * (chapter.then is not None)]

    def _after_puzzle(self, more: Button) -> list[Button]:
        if self.daily:
            return [Button(_("Your result"), "go", f"dailies?result={number_of(self.daily.day)}"), more]
        return [more, _to_path(_("Your stars"), more.value)]


def _to_path(label: str, after: str) -> Button:
    """The map shows what this step has earned, and which comes next."""
    return Button(label, "go", f"learn?{urlencode({'after': after})}")


class ClassPlan(Plan):
    """The header is the class's code, a slash and the pupil's token. Only the teacher leads elsewhere."""

    async def _stored(self, change: Change, tried: Try | None) -> Progress:
        code, _slash, token = self.call.headers[HEADER].partition("/")
        return await self.call.app.school.progress(code, token, change, tried)

    def _after_lesson(self, work: Work) -> list[Button]:
        game = work.game
        drill = (work.chapter and work.chapter.drill) or catalog.teaching(game).puzzles[0].name
        return [Button(_("On to the puzzles"), "go", f"puzzles/{game}/{drill}")]

    def _after_puzzle(self, more: Button) -> list[Button]:
        return [more]


def is_pupil(call: Call) -> bool:
    return "/" in call.headers.get(HEADER, "")


def own_key(call: Call) -> str | None:
    """What the caller's progress on the path is stored under, if they have named any."""
    return key_of(call.headers[HEADER]) if HEADER in call.headers and not is_pupil(call) else None


def plan_of(call: Call, practice: str = "", daily: Daily | None = None) -> Plan:
    return (ClassPlan if is_pupil(call) else Plan)(call, practice, daily)
