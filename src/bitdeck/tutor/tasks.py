"""Working on a lesson's step, a puzzle or a bare position. Each request brings the moves made so far."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from bitdeck import catalog
from bitdeck.core.errors import BadOption, IllegalMove, UnknownName
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.draw.memo import remembered
from bitdeck.plugin.bench import Bench, Given, Moment, Setting
from bitdeck.plugin.gate_choice import FIRST_GATES, Gates, narrowed, takes_gates
from bitdeck.plugin.teaching import Chapter, Choice, Goal, Note, PuzzleKind, Question, Setup, Task, require
from bitdeck.text import _, quoted
from bitdeck.tutor import bench_moves
from bitdeck.tutor.bench_moves import NoSuchAnswer
from bitdeck.tutor.diagnosis import verdict
from bitdeck.tutor.links import BadLink, read_link


class Evidence(NamedTuple):
    """A learner's answer or move, and where it was given."""

    view: View[Any]
    choice: Choice
    answer: str
    asked_about: Move | None = None

    @property
    def right(self) -> bool:
        return self.answer in self.choice.right


def evidence_of(view: View[Any], move: Move) -> Evidence | None:
    teaching = catalog.game(view.game).teaching
    choice = teaching and teaching.questions.choice(view, move)
    return Evidence(view, choice, str(move)) if choice else None


def understood(question: Question, typed: str) -> str:
    answer = "".join(typed.split()).lower()
    if answer not in question.choice.answers:
        known = ", ".join(sorted(question.choice.answers))
        raise NoSuchAnswer(
            _("{text} is no answer here. Choose from: {known}.", text=quoted(typed), known=known)
        )
    return answer


def versions_of(game: str, chapter: Chapter) -> dict[Gates, Chapter]:
    """By choice of gates. Each is a lesson of its own, named like `first_and_or`."""
    others = [gate for gate in catalog.game(game).gates if gate not in FIRST_GATES]
    sizes = range(len(others) if takes_gates(chapter.steps) else 0)
    choices = [(*FIRST_GATES, *more) for size in sizes for more in combinations(others, size)]
    return {(): chapter} | {
        gates: chapter._replace(
            name="_".join([chapter.name, *gates]).lower(), steps=narrowed(chapter.steps, gates)
        )
        for gates in choices
    }


def chapter_named(game: str, name: str, gates: Gates = ()) -> Chapter:
    """A lesson that has its own gates, such as one on XOR, is the same for every choice."""
    for chapter in catalog.teaching(game).chapters:
        if chapter.name != name.lower().partition("_")[0]:
            continue
        versions = versions_of(game, chapter)
        if gates and len(versions) > 1:
            if gates not in versions:
                raise BadOption(_("This lesson needs the gates AND and OR."))
            return versions[gates]
        if found := next((each for each in versions.values() if each.name == name.lower()), None):
            return found
    raise UnknownName(_("There is no lesson {name}.", name=quoted(name)))


@remembered(64)
def steps_of(lesson: Callable[[], Sequence[Task]]) -> Sequence[Task]:
    return lesson()


def kind_named(game: str, name: str) -> PuzzleKind:
    for kind in catalog.teaching(game).puzzles:
        if kind.name == name.lower():
            return kind
    raise UnknownName(_("There are no puzzles called {name}.", name=quoted(name)))


class Outcome(NamedTuple):
    right: bool | None  # None if something was only set at a bench, which is no try
    note: Note | None = None
    evidence: Evidence | None = None
    refused: IllegalMove | None = None


@dataclass(frozen=True)
class Work:
    """A task, as far as it has been done."""

    task: Task
    view: View[Any]
    chapter: Chapter | None = None
    step: int = 0
    steps: int = 0
    puzzle: str | None = None
    asked_about: Move | None = None
    made: tuple[str, ...] = ()  # moves, the answer, or a bench's setting
    done: bool = False
    moment: Moment | None = None  # at a bench

    @property
    def is_open(self) -> bool:
        return not self.done and (self.view.my_turn or self.moment is not None)

    def tried(self, typed: str) -> tuple["Work", Outcome]:
        """A wrong try changes nothing, but may set a bench's switches to what it got wrong."""
        what = self.task.what
        if isinstance(what, Bench):
            return self._at_bench(what, typed)
        if not self.is_open:
            raise NoSuchAnswer(_("There is nothing more to do here."))
        if isinstance(what, Question):
            answer = understood(what, typed)
            evidence = Evidence(self.view, what.choice, answer, self.asked_about)
            after = replace(self, made=(answer,), done=True) if evidence.right else self
            return after, Outcome(evidence.right, what.explain(answer), evidence)
        state = self.view.imagine(Random(0))
        move = state.parse(typed)
        seen = evidence_of(self.view, move) if what else None
        if refusal := state.refusal(move):
            return self, Outcome(False, None, seen, IllegalMove(move, refusal))
        if what and move not in what.right(self.view):
            return self, Outcome(False, what.wrong(self.view, move), seen)
        return self._after(move, what), Outcome(True, None, seen)

    def showing(self, bench: Bench, moment: Moment) -> "Work":
        made = bench_moves.written(bench, moment.now, moment.solved)
        return replace(self, moment=moment, made=made, done=moment.solved)

    def _at_bench(self, bench: Bench, typed: str) -> tuple["Work", Outcome]:
        assert self.moment
        before = self.moment.now
        setting, handed_in = bench_moves.moved(bench, before, typed, self.done)
        if not handed_in:
            return self.showing(bench, Moment(setting, before, self.done)), Outcome(None)
        right = bench.is_right(setting)
        note, shown = (None, bench.shown_when_solved(setting)) if right else bench.fault(setting)
        evidence = self._evidence_at(bench, setting, right) if bench.checked else None
        return self.showing(bench, Moment(shown, before, right, tried=True)), Outcome(right, note, evidence)

    def _evidence_at(self, bench: Bench, setting: Setting, right: bool) -> Evidence:
        seems_right = {
            name: seems
            for name in catalog.teaching(self.view.game).questions.MISCONCEPTIONS
            if (seems := bench.seems_right(setting, name)) is not None
        }
        return Evidence(self.view, *verdict(right, seems_right, bench.topic), self.asked_about)

    def _after(self, move: Move, goal: Goal | None) -> "Work":
        before, made = self.view, (*self.made, str(move))
        if goal is None:
            # What a move does may depend on hidden cards, so at a bare position it is only judged.
            return replace(self, made=made, done=True)
        seen = before.imagine(Random(0)).play(move).view(before.seat)
        view = replace(seen, board=catalog.teaching(seen.game).positions.go_on(before.board, seen.board))
        return replace(self, view=view, made=made, done=not goal.right(view))


def work_on(reference: str, made: Sequence[str] = ()) -> Work:
    """A reference is a link, or a lesson's step such as `binary.bits.3`."""
    step = re.fullmatch(r"(\w+)\.(\w+)\.([0-9]{1,3})", reference)
    work = _lesson(*step.groups()) if step else _linked(reference)
    if isinstance(bench := work.task.what, Bench):
        setting, is_solved = bench_moves.read(bench, made)
        # All benches of a game have the same view, so a lesson's are told apart by name.
        named = replace(
            work, asked_about=work.asked_about or Given(f"{work.chapter and work.chapter.name}.{work.step}")
        )
        return named.showing(bench, Moment(setting, setting, is_solved))
    for move in made:
        work, _outcome = work.tried(move)
    return work


def _lesson(game: str, name: str, number: str) -> Work:
    chapter = chapter_named(game, name)
    steps = steps_of(chapter.steps)
    step = min(max(int(number), 1), len(steps))
    return Work(steps[step - 1], steps[step - 1].view, chapter, step, len(steps))


def _linked(link: str) -> Work:
    view, puzzle, move = read_link(link)
    if puzzle is None:
        return Work(Task(view, None), view)
    try:
        require(view.my_turn or isinstance(move, Given))
        task = kind_named(view.game, puzzle).task(Setup(view, move))
        require(isinstance(task.what, Bench) == isinstance(move, Given))
    except (ValueError, LookupError) as error:
        raise BadLink from error
    return Work(task, view, puzzle=puzzle, asked_about=move)


def _next_try(work: Work) -> str:
    what = work.task.what
    assert isinstance(what, Question | Goal)
    return min(what.choice.right) if isinstance(what, Question) else str(what.right(work.view)[0])


def solved(work: Work) -> tuple[Work, Note | None]:
    """With its quickest solution carried out, and what the tutor says to that."""
    said = None
    if isinstance(work.task.what, Bench):
        for move in bench_moves.solution(work.task.what):
            work = work if work.done else work.tried(move)[0]
    while work.task.what and not work.done:
        work, (_right, said, _evidence, _refused) = work.tried(_next_try(work))
    return work, said


def hints_for(work: Work) -> Sequence[Note]:
    """Toward the quickest solution of a task that is not done. Each gives more away."""
    what, view = work.task.what, work.view
    if isinstance(what, Bench):
        return what.hints()
    if isinstance(what, Question):
        return [*what.nudges, what.explain(_next_try(work))]
    move, *then = map(view.imagine(Random(0)).parse, solved(work)[0].made[len(work.made) :])
    return catalog.teaching(view.game).advice.hints(view, move, then)
