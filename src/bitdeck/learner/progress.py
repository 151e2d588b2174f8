"""All that is kept about a learner, and how two copies of it become one."""

import secrets
from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count
from typing import Any, NamedTuple

from bitdeck import catalog
from bitdeck.plugin.exercise import LEVELS
from bitdeck.tutor.diagnosis import Beliefs

MOST_GOES = 200


class Go(NamedTuple):
    """One go at a task. Of two copies, the greater is the later."""

    at: int = 0  # rises with every try, so that the oldest goes can be forgotten
    slips: int = 0  # wrong tries and hints
    shown: bool = False  # a hint has given the solution away
    solved: bool = False
    answered: tuple[str, ...] = ()  # the positions whose first answer has gone into the diagnosis
    day: str = ""  # if it was begun as that day's puzzle


class Skill(NamedTuple):
    level: int = LEVELS[0]
    run: int = 0  # first tries in a row: right ones or, below 0, wrong ones


class Result(NamedTuple):
    """Of a daily deal. The lower the score, the better."""

    score: int
    won: bool


def _surer(*both: Beliefs) -> Beliefs:
    return max(both, key=lambda each: (each.weight, sorted(each.odds.items()), sorted(each.signs.items())))


def _better(*both: Result) -> Result:
    return min(both, key=lambda each: (not each.won, each.score))


# Of two values, the greater is the further, but for these parts.
_PICKS: dict[str, Callable[[Any, Any], Any]] = {"beliefs": _surer, "best": min, "daily_deals": _better}


@dataclass
class Progress:
    """Lessons and kinds of puzzle are named like `binary.bits`, and days like `2027-01-31`."""

    done: dict[str, set[int]] = field(default_factory=dict)  # by lesson: its steps that are done
    flawless: dict[str, set[int]] = field(default_factory=dict)  # those ever done without a slip
    stars: dict[str, int] = field(default_factory=dict)  # by lesson: the most that it ever had
    skills: dict[str, Skill] = field(default_factory=dict)  # by kind of puzzle
    peaks: dict[str, int] = field(default_factory=dict)  # the highest level that a kind ever had
    # By the `origin` that counted them, so that a puzzle counts once however often copies are merged.
    solved_at: dict[str, dict[str, int]] = field(default_factory=dict)
    practice: dict[str, int] = field(default_factory=dict)  # by misconception: right first tries in a row
    beliefs: dict[str, Beliefs] = field(default_factory=dict)  # by game
    goes: dict[str, Go] = field(default_factory=dict)  # the latest, by task
    beaten: dict[str, set[str]] = field(default_factory=dict)  # by game: the bots' levels
    best: dict[str, int] = field(default_factory=dict)  # by game for one: the fewest minus points
    daily_puzzles: dict[str, int] = field(default_factory=dict)  # by day: its tries; 0 if not known
    caught_up: dict[str, int] = field(default_factory=dict)  # the same, for those begun on a later day
    daily_deals: dict[str, dict[str, Result]] = field(default_factory=dict)  # by game and day
    unknown: dict[str, str] = field(default_factory=dict)  # parts that this Bitdeck does not know, as JSON
    origin: str = field(default_factory=lambda: secrets.token_hex(4), compare=False)

    @property
    def steps(self) -> dict[str, int]:
        """By lesson: how many steps are done, from the first on."""
        return {lesson: next(n for n in count() if n + 1 not in done) for lesson, done in self.done.items()}

    @property
    def solved(self) -> dict[str, int]:
        """By kind of puzzle."""
        total = Counter[str]()
        for counts in self.solved_at.values():
            total.update(counts)
        return dict(total)

    @property
    def diagnoses(self) -> dict[str, str]:
        """By game: the misconception that the tutor is sure of."""
        return {
            game.name: found
            for game in catalog.games()
            if game.teaching
            and (found := self.beliefs_in(game.name).diagnosis or "")
            in game.teaching.questions.MISCONCEPTIONS
        }

    def beliefs_in(self, game: str) -> Beliefs:
        return self.beliefs.get(game, Beliefs())

    def level(self, game: str, kind: str) -> int:
        return self.skills.get(f"{game}.{kind}", Skill()).level

    @property
    def streak_days(self) -> set[str]:
        """Those whose puzzle or deal was done on the day itself."""
        return set(self.daily_puzzles).union(*self.daily_deals.values())

    def streak_on(self, day: date) -> int:
        """Days in a row with a daily puzzle or deal. It stands until a whole day is missed."""
        days = self.streak_days
        last = day if str(day) in days else day - timedelta(1)
        return next(length for length in count() if str(last - timedelta(length)) not in days)

    def forget_old_goes(self, most: int = MOST_GOES) -> None:
        if len(self.goes) > most:
            self.goes = dict(sorted(self.goes.items(), key=lambda each: (each[1].at, each[0]))[-most:])

    def merge(self, other: "Progress") -> None:
        """Take the further of each part. The order does not matter, and doing it again changes nothing."""
        for part, theirs in vars(deepcopy(other)).items():
            if part != "origin":
                setattr(self, part, further(getattr(self, part), theirs, _PICKS.get(part, max)))
        self.forget_old_goes()


def further(mine: Any, theirs: Any, pick: Callable[[Any, Any], Any]) -> Any:
    """All names of two dicts, all members of two sets, and of two plain values the one that is picked."""
    if isinstance(mine, dict):
        shared = {name: further(mine[name], theirs[name], pick) for name in mine if name in theirs}
        return mine | theirs | shared
    return mine | theirs if isinstance(mine, set) else pick(mine, theirs)
