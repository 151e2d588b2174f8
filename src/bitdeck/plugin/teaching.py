"""What a game supplies to the tutor. All texts are in the current language, unless marked with `later`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, Protocol

from bitdeck.core.board import Board
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.plugin.bench import Bench
from bitdeck.plugin.path import Stage, Step
from bitdeck.plugin.reasons import Reasons

# A thing on the drawn table, by its `data-` attribute: ("pick", "OR1").
Mark = tuple[str, str]


class Figure(NamedTuple):
    template: str
    facts: Mapping[str, Any]


class Note(NamedTuple):
    """Something that the tutor says, shows and points at."""

    text: str
    figure: Figure | None = None
    marks: Sequence[Mark] = ()
    unmarked: str = ""  # in place of a text that speaks of the figure or the marks

    @property
    def plain(self) -> str:
        """The text for where nothing is drawn."""
        return self.unmarked or self.text


@dataclass(frozen=True)
class Choice:
    """The answers or moves that a learner could give, and what each would tell."""

    answers: frozenset[str]
    right: frozenset[str]
    believed: Mapping[str, frozenset[str]]  # by misconception: those that seem right to whoever has it
    topic: str  # what a teacher would count it under; marked with `later`

    def trips(self, misconception: str) -> bool:
        """Whether the misconception makes a wrong answer seem right."""
        return bool(self.believed.get(misconception, frozenset()) - self.right)


@dataclass(frozen=True)
class Question:
    """Asked on the table, by one of the game's templates."""

    note: Note
    choice: Choice
    explain: Callable[[str], Note]  # an answer, right or wrong
    board: Board[Any]  # as it is shown meanwhile
    nudges: Sequence[Note] = ()  # where to look, and what to think about
    page: str = "question.html"
    facts: Mapping[str, Any] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)  # of the answers that are words


@dataclass(frozen=True)
class Goal:
    """Reached by moves. Nobody else moves in between, and nothing is drawn."""

    note: Note
    right: Callable[[View[Any]], Sequence[Move]]  # all that lead there, the quickest first; none at the goal
    wrong: Callable[[View[Any], Move], Note]  # why another legal move does not


@dataclass(frozen=True)
class Task:
    """A step of a lesson, or a puzzle, at a game's table."""

    view: View[Any]
    what: Goal | Question | None  # with None, any move may be tried
    praise: str = ""


class BenchTask(NamedTuple):
    """A step or a puzzle that needs no game."""

    what: Bench
    praise: str = ""


class Chapter(NamedTuple):
    name: str
    title: str  # marked with `later`
    steps: Callable[[], Sequence[Task | BenchTask]]
    # The set-up page's query for a game afterwards, if not the proposed one. None if it is too early.
    then: Mapping[str, str] | None = {}
    drill: str = ""  # the kind of puzzle that a class goes on to; by default the first


class Setup(NamedTuple):
    """A puzzle's position and, if it asks about a move, that move."""

    view: View[Any]
    move: Move | None = None


class PuzzleKind(NamedTuple):
    name: str
    title: str  # marked with `later`
    positions: Callable[[Random, int], Iterator[Setup]]  # without end, at one of the LEVELS
    task: Callable[[Setup], Task]  # raises ValueError if the setup is none of this kind
    rule: Callable[[], Note] | None = None  # the one that a newcomer needs, to solve one as the daily puzzle
    # In place of `Positions.read`, if its boards are none that a game can reach.
    read: Callable[[Any, Sequence[str], Sequence[int]], Board[Any]] | None = None


class BenchKind(NamedTuple):
    """Each of its puzzles is given by a few words, which its link holds."""

    game: str  # under whose name it is found
    name: str
    title: str  # marked with `later`
    positions: Callable[[Random, int], Iterator[str]]  # without end, at one of the LEVELS
    task: Callable[[str], BenchTask]  # raises ValueError if the words are none of this kind
    rule: Callable[[], Note] | None = None  # the one that a newcomer needs, to solve one as the daily puzzle


Kind = PuzzleKind | BenchKind


class Misconception(NamedTuple):
    """Its texts are marked with `later`."""

    title: str
    advice: str
    figure: Callable[[], Figure]


class Positions(Protocol):
    """A game's `positions` module: a board at a player's turn, as a few short texts."""

    def write(self, board: Any, /) -> list[str]: ...

    def read(self, options: Any, parts: Sequence[str], hand_sizes: Sequence[int], /) -> Board[Any]:
        """Raises ValueError or LookupError unless the game could go on from there."""

    def go_on(self, before: Any, after: Any, /) -> Board[Any]:
        """The board after a move, with the same seat to move again and nothing drawn."""


class Advice(Protocol):
    """A game's `advice` module."""

    def hints(
        self, view: View[Any], move: Move, then: Sequence[Move] | None = None, /
    ) -> tuple[Note, Note, Note]:
        """Toward this move: where to look, what to think about, and the move with its reason.

        `then` is the rest of the way to a `Goal`; in a game it is None.
        """

    def oversight(self, view: View[Any], move: Move, better: Move, /) -> str | None:
        """What the rules alone show to be wrong with a move, if anything."""


class Questions(Protocol):
    """A game's `questions` module."""

    REFEREED: bool  # whether the opponent answers, and not the mover
    SETTING: str  # what "work it out" means in this game; marked with `later`
    MISCONCEPTIONS: dict[str, Misconception]

    def question(self, view: View[Any], move: Move, /) -> Question | None:
        """What is to be worked out before the move counts."""

    def bluffs(self, view: View[Any], /) -> Sequence[Move]:
        """The illegal moves that a referee might let pass."""

    def by_itself(self, view: View[Any], move: Move, /) -> Setup | None:
        """The `question` as a puzzle, with none of the hand's other cards."""

    def choice(self, view: View[Any], move: Move, /) -> Choice | None:
        """What trying this move tells about the player, if anything."""


@dataclass(frozen=True)
class Teaching:
    positions: Positions
    advice: Advice
    questions: Questions
    chapters: Sequence[Chapter]
    puzzles: Sequence[Kind]  # the first asks the `question`, as a drill
    path: Sequence[Step] = ()  # what is left out follows in the game's own stage
    reasons: Reasons | None = None
    follows: Stage | None = None  # the stage that the game's own comes after; with None, it branches off


def once(start: View[Any], moves: Sequence[Move]) -> Callable[[View[Any]], Sequence[Move]]:
    """For a goal that one of these moves reaches."""
    return lambda view: moves if view == start else ()


def pictures(*svgs: str, felt: bool = False) -> Figure:
    return Figure("pictures.html", {"svgs": svgs, "felt": felt})


def require(condition: object) -> None:
    """Raise ValueError unless it holds. Checks positions that come from a link."""
    if not condition:
        raise ValueError
