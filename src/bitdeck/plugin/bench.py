"""A task away from the table: switches, slots and cells are set, and the whole setting is judged."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from bitdeck.circuits.gates import EMPTY
from bitdeck.core.board import Board
from bitdeck.core.moves import Move
from bitdeck.core.state import View, view_of
from bitdeck.draw.svg import Svg

if TYPE_CHECKING:
    from bitdeck.plugin.teaching import Figure, Note

BITS = ("0", "1")
BLANK = EMPTY  # a control that is not set yet
ANSWER = "answer"  # the control of a bench that offers answers; setting it is a try
Hints = tuple["Note", "Note", "Note"]
Setting = Mapping[str, str]  # a value for each control


@dataclass(frozen=True)
class Given(Move):
    """A bench puzzle in a few words. It stands where another puzzle has the move that it asks about."""

    words: str

    def __str__(self) -> str:
        return self.words


def undealt(board: Board[Any]) -> View[Any]:
    """The view of a task at a bench, which only says whose game it is."""
    return view_of(board, 0, [0] * board.options.seats)


class Moment(NamedTuple):
    """What is to be drawn."""

    now: Setting
    before: Setting
    solved: bool = False
    tried: bool = False  # the move that led here was a try

    @property
    def wrong(self) -> bool:
        return self.tried and not self.solved

    @property
    def judged(self) -> bool:
        return self.solved or self.tried


class Look(NamedTuple):
    picture: Svg
    says: str = ""  # what it shows, for a screen reader
    table: "Figure | None" = None
    cards: Mapping[str, Svg] = {}  # to be put into slots
    answers: Mapping[str, str] = {}  # as buttons, with their labels


class Bench(ABC):
    """Its moves are `flip CONTROL`, `set VALUE CONTROL`, `answer VALUE` and `check`."""

    note: "Note"
    topic: str  # what a teacher would count it under; marked with `later`
    controls: Mapping[str, Sequence[str]]  # the values that each can be given
    start: Setting
    movable_when_solved: Sequence[str] = ()  # the controls that still work then
    checked = True  # if not, it is solved as soon as it is right, and no try is wrong

    def changed(self, setting: Setting, control: str, value: str) -> Setting:
        return {**setting, control: value}

    @abstractmethod
    def is_right(self, setting: Setting) -> bool: ...

    def seems_right(self, setting: Setting, misconception: str) -> bool | None:
        """Whether someone with this misconception would hand the setting in. None if it tells nothing."""
        return None

    def fault(self, setting: Setting) -> tuple["Note", Setting]:
        """Why a checked setting is wrong, and the setting that shows it."""
        return self.note, setting

    def shown_when_solved(self, setting: Setting) -> Setting:
        """The setting that shows a right one at its best."""
        return setting

    @abstractmethod
    def solution(self) -> Sequence[tuple[str, str]]:
        """Controls and the values to give them, in this order, from any setting."""

    @abstractmethod
    def hints(self) -> Hints:
        """Where to look, what to think about, and the solution. They hold for any setting."""

    @abstractmethod
    def look(self, moment: Moment) -> Look: ...
