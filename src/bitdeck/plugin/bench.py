"""A task away from the table: something is set up, and the whole setting is judged."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from bitdeck.core.errors import BitdeckError
from bitdeck.draw.svg import Svg
from bitdeck.text import _, quoted

if TYPE_CHECKING:
    from bitdeck.plugin.teaching import Figure, Note

CHECK = "check"  # the move that hands a setting in
Hints = tuple["Note", "Note", "Note"]
Setting = Mapping[str, str]  # a value for each control


class NoSuchAnswer(BitdeckError):
    code = "no_such_answer"


def one_of(known: Sequence[str], typed: str) -> str:
    for word in known:
        if word.lower() == typed.strip().lower():
            return word
    raise NoSuchAnswer(
        _("{text} is no answer here. Choose from: {known}.", text=quoted(typed), known=", ".join(known))
    )


def does_nothing(typed: str) -> NoSuchAnswer:
    return NoSuchAnswer(_("{text} does nothing here.", text=quoted(typed)))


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
    tray: "Figure | None" = None  # in place of those two; its template extends bench.html


class Bench(ABC):
    """Each request brings the setting, so a bench remembers nothing."""

    note: "Note"
    topic: str  # what a teacher would count it under; marked with `later`
    start: Setting
    checked = True  # if not, it is solved as soon as it is right, and no try is wrong

    @property
    def has_check(self) -> bool:
        """Whether a setting is handed in by the move `check`."""
        return self.checked

    def start_with(self, changes: Setting) -> dict[str, str]:
        """Raises if a control is unknown. Its value is left for `read` to check."""
        return {**self.start, **{one_of(list(self.start), name): value for name, value in changes.items()}}

    @abstractmethod
    def read(self, changes: Setting) -> Setting:
        """The start with these changes, which come from outside. Raises if that is no setting."""

    @abstractmethod
    def moved(self, setting: Setting, typed: str, solved: bool) -> tuple[Setting, bool]:
        """After any move but `check`: the next setting, and whether it is handed in as a try."""

    @abstractmethod
    def is_ready(self, setting: Setting) -> bool:
        """Whether nothing is missing, so that it can be judged."""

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

    def remark(self, setting: Setting) -> str:
        """What is said of a right setting, after the task's praise."""
        return ""

    def can_be_bettered(self, setting: Setting) -> bool:
        """Whether a right setting is worth another go."""
        return False

    def words_for(self, setting: Setting) -> str | None:
        """Those of a link that shows this very setting, if the bench has such links."""
        return None

    @abstractmethod
    def moves_from(self, setting: Setting) -> list[str]:
        """Those that solve it. One that is not checked may be solved before the last."""

    @abstractmethod
    def hints_at(self, setting: Setting) -> Hints:
        """Where to look, what to think about, and what to do."""

    @abstractmethod
    def look(self, moment: Moment) -> Look: ...
