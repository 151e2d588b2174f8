"""What a pupil has done in one part of a homework, and what it scores."""

import re
from typing import Any, NamedTuple

from bitdeck.classroom.activity import LESSON
from bitdeck.homework.assignment import Part
from bitdeck.learner.progress import Go
from bitdeck.learner.reading import flag, row, whole
from bitdeck.plugin.teaching import require

TABLE_CODE = "^[A-Z0-9]{0,12}$"


class AtHand(NamedTuple):
    """The latest task or game. Leaving a puzzle for another does not undo a slip."""

    after: int = 0  # so many were done before it
    slipped: bool = False
    shown: bool = False  # a hint has given its solution away
    table: str = ""


class Tally(NamedTuple):
    done: int = 0  # more than `size` if further puzzles were solved, to make up for slips
    right: int = 0  # at the first try
    unaided: int = 0  # solved without being shown the solution, at whichever try
    size: int = 0  # how many the part asks for
    at_hand: AtHand = AtHand()

    def merged(self, other: "Tally") -> "Tally":
        return Tally._make(map(max, self, other))

    def fitted(self, part: Part) -> "Tally":
        """A lesson that was finished stays so, with its score, however it has changed since."""
        finished = part.activity.activity == LESSON and self.size and self.complete
        return self if finished else self._replace(size=part.size)

    @property
    def complete(self) -> bool:
        return self.done >= self.size

    @property
    def counted(self) -> int:
        return min(self.done, self.size)

    @property
    def points(self) -> float:
        """One for a task that is right at the first try, and a half for one after a slip. The best count."""
        return (min(self.right, self.size) + min(self.unaided, self.size)) / 2

    @property
    def score(self) -> int:
        """As a percentage of all that the part asks for."""
        return int(100 * self.points // self.size)

    @property
    def _due(self) -> AtHand:
        return self.at_hand if self.at_hand.after == self.done else AtHand(self.done)

    @property
    def stuck(self) -> bool:
        """Whether the task that is due has had a wrong try or a hint."""
        return self._due.slipped and not self.complete

    @property
    def tried(self) -> int:
        return self.done + self.stuck

    @property
    def table(self) -> str:
        """The code of the game that is begun and not yet counted."""
        return self._due.table

    def at_table(self, code: str) -> "Tally":
        return self._replace(at_hand=AtHand(self.done, table=code))

    def after(self, go: Go) -> "Tally":
        due = self._due
        due = due._replace(slipped=due.slipped or go.slips > 0, shown=due.shown or go.shown)
        if not go.solved:
            return self._replace(at_hand=due)
        right, unaided = self.right + (not due.slipped), self.unaided + (not due.shown)
        return Tally(self.done + 1, right, unaided, self.size, due)


def _table(value: Any) -> str:
    require(re.fullmatch(TABLE_CODE, value))
    return str(value)


def _tally(done: int, right: int, unaided: int, size: int, at_hand: AtHand) -> Tally:
    require(right <= unaided <= done and at_hand.after <= done)
    return Tally(done, right, unaided, size, at_hand)


TALLY = row(_tally, whole(), whole(), whole(), whole(), row(AtHand, whole(), flag, flag, _table))
