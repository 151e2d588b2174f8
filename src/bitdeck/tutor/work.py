"""Working on a task, at a game's table or at a bench. Each request brings what was made so far."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from random import Random
from typing import Any, NamedTuple, Self

from bitdeck import catalog
from bitdeck.core.errors import IllegalMove
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.plugin.bench import CHECK, Moment, NoSuchAnswer, Setting, does_nothing
from bitdeck.plugin.teaching import BenchKind, BenchTask, Chapter, Choice, Goal, Note, Question, Setup, Task
from bitdeck.text import _, quoted
from bitdeck.tutor.diagnosis import verdict
from bitdeck.tutor.links import AtBench, Linked, link_to

SOLVED = "solved"  # in what a solved bench has made


class Evidence(NamedTuple):
    """A learner's answer or move, and where it was given."""

    game: str
    position: str  # its fingerprint
    choice: Choice
    answer: str
    setup: Setup | None = None  # at a table

    @classmethod
    def at(cls, view: View[Any], choice: Choice, answer: str, asked_about: Move | None = None) -> Self:
        position = Linked(view, move=asked_about).fingerprint
        return cls(view.game, position, choice, answer, Setup(view, asked_about))

    @property
    def right(self) -> bool:
        return self.answer in self.choice.right


def evidence_of(view: View[Any], move: Move) -> Evidence | None:
    teaching = catalog.game(view.game).teaching
    choice = teaching and teaching.questions.choice(view, move)
    return Evidence.at(view, choice, str(move)) if choice else None


def understood(question: Question, typed: str) -> str:
    answer = "".join(typed.split()).lower()
    if answer not in question.choice.answers:
        known = ", ".join(sorted(question.choice.answers))
        raise NoSuchAnswer(
            _("{text} is no answer here. Choose from: {known}.", text=quoted(typed), known=known)
        )
    return answer


class Outcome(NamedTuple):
    right: bool | None  # None if something was only set at a bench, which is no try
    note: Note | None = None
    evidence: Evidence | None = None
    refused: IllegalMove | None = None


@dataclass(frozen=True)
class Work(ABC):
    """A task, as far as it has been done."""

    game: str  # under whose name it is found
    task: Task | BenchTask
    _: KW_ONLY
    chapter: Chapter | None = None
    step: int = 0
    steps: int = 0
    puzzle: str | None = None
    made: tuple[str, ...] = ()  # moves, the answer, or a bench's setting
    done: bool = False

    @property
    def is_open(self) -> bool:
        return not self.done

    @property
    @abstractmethod
    def linked(self) -> Linked | AtBench:
        """The task as it began."""

    @abstractmethod
    def resumed(self, made: Sequence[str]) -> Self: ...

    @abstractmethod
    def tried(self, typed: str) -> tuple[Self, Outcome]:
        """A wrong try changes nothing, but may set a bench's switches to what it got wrong."""

    @abstractmethod
    def solved(self) -> tuple[Self, Note | None]:
        """With its quickest solution carried out, and what the tutor says to that."""

    @abstractmethod
    def hints(self) -> Sequence[Note]:
        """Toward the quickest solution of a task that is not done. Each gives more away."""


@dataclass(frozen=True)
class TableWork(Work):
    task: Task
    view: View[Any]
    asked_about: Move | None = None

    @property
    def is_open(self) -> bool:
        return not self.done and self.view.my_turn

    @property
    def linked(self) -> Linked:
        return Linked(self.task.view, self.puzzle, self.asked_about)

    def resumed(self, made: Sequence[str]) -> Self:
        work = self
        for move in made:
            work, _outcome = work.tried(move)
        return work

    def tried(self, typed: str) -> tuple[Self, Outcome]:
        what = self.task.what
        if not self.is_open:
            raise NoSuchAnswer(_("There is nothing more to do here."))
        if isinstance(what, Question):
            answer = understood(what, typed)
            evidence = Evidence.at(self.view, what.choice, answer, self.asked_about)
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

    def _after(self, move: Move, goal: Goal | None) -> Self:
        before, made = self.view, (*self.made, str(move))
        if goal is None:
            # What a move does may depend on hidden cards, so at a bare position it is only judged.
            return replace(self, made=made, done=True)
        seen = before.imagine(Random(0)).play(move).view(before.seat)
        view = replace(seen, board=catalog.teaching(self.game).positions.go_on(before.board, seen.board))
        return replace(self, view=view, made=made, done=not goal.right(view))

    def _next_try(self) -> str:
        what = self.task.what
        assert what
        return min(what.choice.right) if isinstance(what, Question) else str(what.right(self.view)[0])

    def solved(self) -> tuple[Self, Note | None]:
        work, said = self, None
        while work.task.what and not work.done:
            work, (_right, said, _evidence, _refused) = work.tried(work._next_try())
        return work, said

    def hints(self) -> Sequence[Note]:
        if isinstance(what := self.task.what, Question):
            return [*what.nudges, what.explain(self._next_try())]
        move, *then = map(self.view.imagine(Random(0)).parse, self.solved()[0].made[len(self.made) :])
        return catalog.teaching(self.game).advice.hints(self.view, move, then)


@dataclass(frozen=True)
class BenchWork(Work):
    task: BenchTask
    words: str  # that give the puzzle, or the step's place in its lesson
    moment: Moment
    unlisted: BenchKind | None = None  # its kind, if only a link leads to that

    @classmethod
    def begun(cls, game: str, task: BenchTask, words: str, **where: Any) -> Self:
        return cls(game, task, words, Moment(task.what.start, task.what.start), **where)

    @property
    def linked(self) -> AtBench:
        return AtBench(self.game, self.unlisted.name if self.unlisted else self.puzzle or "", self.words)

    @property
    def link(self) -> str | None:
        """To the setting as it stands, if the bench has such links."""
        words = self.task.what.words_for(self.moment.now)
        return words and link_to(self.linked._replace(words=words))

    def _showing(self, moment: Moment) -> Self:
        start = self.task.what.start
        changes = (f"{control}={value}" for control, value in moment.now.items() if value != start[control])
        return replace(self, moment=moment, made=(*changes, *[SOLVED] * moment.solved), done=moment.solved)

    def _ready(self, setting: Setting) -> Setting:
        if not self.task.what.is_ready(setting):
            raise NoSuchAnswer(_("Something is still missing."))
        return setting

    def resumed(self, made: Sequence[str]) -> Self:
        """To claim that it was solved earns nothing: only tries are counted."""
        changes = (each.partition("=") for each in made if each != SOLVED)
        setting = self.task.what.read({control: value for control, _sign, value in changes})
        return self._showing(
            Moment(self._ready(setting) if SOLVED in made else setting, setting, SOLVED in made)
        )

    def tried(self, typed: str) -> tuple[Self, Outcome]:
        bench, before = self.task.what, self.moment.now
        if typed.strip().lower() != CHECK:
            setting, handed_in = bench.moved(before, typed, self.done)
        elif bench.checked and not self.done:
            setting, handed_in = self._ready(before), True
        else:
            raise does_nothing(typed)
        if not handed_in:
            return self._showing(Moment(setting, before, self.done)), Outcome(None)
        right = bench.is_right(setting)
        note, shown = (None, bench.shown_when_solved(setting)) if right else bench.fault(setting)
        evidence = self._evidence(setting, right) if bench.checked else None
        return self._showing(Moment(shown, before, right, tried=True)), Outcome(right, note, evidence)

    def _evidence(self, setting: Setting, right: bool) -> Evidence:
        bench = self.task.what
        seems_right = {
            name: seems
            for name in catalog.teaching(self.game).questions.MISCONCEPTIONS
            if (seems := bench.seems_right(setting, name)) is not None
        }
        return Evidence(self.game, self.linked.fingerprint, *verdict(right, seems_right, bench.topic))

    def solved(self) -> tuple[Self, None]:
        work = self
        for move in self.task.what.moves_from(self.moment.now):
            work = work if work.done else work.tried(move)[0]
        return work, None

    def hints(self) -> Sequence[Note]:
        return self.task.what.hints_at(self.moment.now)
