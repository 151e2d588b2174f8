"""A class as it stands. `ClassStore.change` hands out a copy of it to change; any other is only read."""

import secrets
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from random import SystemRandom
from typing import Any, NamedTuple

from bitdeck import names, text
from bitdeck.classroom.activity import TALK, TOURNAMENT, Activity
from bitdeck.classroom.errors import ClassProblem
from bitdeck.classroom.plans import Plan, read_plan
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.table import NAME_LENGTH, Table
from bitdeck.text import _, later

MOST_PUPILS = 60
KEEP_DAYS = 60  # after the teacher's last action
BREAK_SECONDS = 3 * 3600  # after so long, a new lesson begins
AWAY_SECONDS = 20
KNOCK_SECONDS = 3600  # after so long, a device that nobody has let in must ask again
ALIASES = later(
    "Fox, Owl, Otter, Panda, Tiger, Koala, Dolphin, Eagle, Lynx, Beaver, Penguin, Zebra, Falcon, Lion, "
    "Gecko, "
    "Flamingo, Hedgehog, Wolf, Puma, Toucan, Jaguar, Swan, Bison, Cheetah, Kiwi, Lemur, Orca, Raven, Seal, "
    "Squirrel, Alpaca, Badger, Bee, Butterfly, Chameleon, Crane, Deer, Dragonfly, Elk, Gazelle, Giraffe, "
    "Hare, "
    "Heron, Hummingbird, Kangaroo, Leopard, Marmot, Meerkat, Octopus, Panther, Parrot, Pelican, Polar bear, "
    "Raccoon, Reindeer, Robin, Seahorse, Starfish, Swallow, Woodpecker"
)


@dataclass
class Pupil:
    number: int
    name: str
    token_hash: str
    seen_at: float
    joined_at: float = 0
    arrived_at: float = 0  # on joining, or after being away
    walked_off: bool = False  # so an open page no longer shows that the pupil is here

    def is_here(self, seconds: float = AWAY_SECONDS) -> bool:
        return self.seen_at > time.time() - seconds

    def has_stayed(self, seconds: float) -> bool:
        return self.is_here() and self.arrived_at <= time.time() - seconds

    def come_back(self) -> None:
        self.walked_off, self.seen_at, self.arrived_at = False, time.time(), time.time()


@dataclass
class Knock:
    """A device at the door. It has no place in the class until the teacher says whose it is."""

    number: int
    token_hash: str
    at: float
    returning: bool  # whether its pupil says that they were here before
    name: str  # that a new pupil has typed


class Result(NamedTuple):
    """A seat's. Of two, the greater is the better."""

    share: float  # of the win
    lead: int
    score: int


@dataclass
class Sitting:
    """One game at one table."""

    table: str
    round: int
    leg: int
    game: str
    contest: bool
    pupils: list[int | None]  # by seat; None is a bot's
    began_at: float
    ended_at: float | None = None
    results: list[Result] | None = None  # none if it was given up, or its table expired
    stand_ins: list[int] = field(default_factory=list)  # the seats at which a bot has played for a pupil

    def own_results(self) -> dict[int, Result]:
        """By pupil, for those who played the whole game themselves."""
        return {
            pupil: result
            for seat, (pupil, result) in enumerate(zip(self.pupils, self.results or (), strict=False))
            if pupil is not None and seat not in self.stand_ins
        }


@dataclass
class Room:
    code: str
    teacher_hash: str
    projector_hash: str
    title: str
    language: str  # of the aliases
    version: int = 0
    locked: bool = False
    paused: bool = False
    typed_names: bool = False
    shows_names: bool = False
    shows_ranking: bool = False
    activity: Activity = field(default_factory=Activity)
    activities: int = 0  # so far
    round: int = 0  # of games, so far
    shuffle: str = ""  # a tournament's secret
    lesson: str | None = None  # the plan's text
    step: int | None = None
    projected: dict[str, Any] | None = None
    joined: int = 0  # pupils ever, so that no number is used twice
    lesson_began_at: float = 0
    activity_began_at: float = 0
    resumed_at: float = 0  # after the latest pause
    taught_at: float = 0
    knocks: list[Knock] = field(default_factory=list)
    pupils: dict[int, Pupil] = field(default_factory=dict)
    sittings: list[Sitting] = field(default_factory=list)  # of the latest round
    # Only while it is being changed: who has played whom, who has worked, and the tables to be opened.
    met: Counter[tuple[int | None, int | None]] = field(default_factory=Counter)
    worked: set[int] = field(default_factory=set)
    opened: list[Table] = field(default_factory=list)

    @property
    def expires_at(self) -> float:
        return self.taught_at + KEEP_DAYS * 24 * 3600

    @property
    def plan(self) -> Plan | None:
        return _plan(self.lesson) if self.lesson else None

    @property
    def left_over(self) -> bool:
        """Whether the class is still in the middle of an earlier lesson."""
        earlier = (
            self.activity_began_at < self.lesson_began_at or time.time() > self.taught_at + BREAK_SECONDS
        )
        return earlier and (self.activity.activity != TALK or self.step is not None)

    @property
    def is_running(self) -> bool:
        return not (self.paused or self.left_over)

    def resume(self) -> None:
        if self.paused:
            self.paused, self.resumed_at = False, time.time()
        if self.left_over:
            self.activity_began_at = time.time()  # it is part of today's lesson now

    def taught(self) -> None:
        now = time.time()
        if now - self.taught_at > BREAK_SECONDS:
            self.lesson_began_at = now
        self.taught_at = now

    def pupil(self, number: int) -> Pupil:
        if number not in self.pupils:
            raise ClassProblem.NO_SUCH_PUPIL()
        return self.pupils[number]

    def pupil_with(self, key: str | None) -> Pupil | None:
        return next((pupil for pupil in self.pupils.values() if pupil.token_hash == key), None)

    def knock_with(self, key: str | None) -> Knock | None:
        return next((knock for knock in self.knocks if knock.token_hash == key), None)

    def admit(self, key: str, typed: str, returning: bool = False) -> None:
        """Whoever was here before waits for the teacher.

        So does anyone during a tournament: a second device could be dealt the cards of its owner's opponent.
        """
        if self.pupil_with(key):
            return
        if self.locked:
            raise ClassProblem.CLASS_LOCKED()
        in_tournament = self.activity.activity == TOURNAMENT and self.unfinished and not self.left_over
        waits, earlier = returning or in_tournament, self.knock_with(key)
        if earlier:
            self.knocks.remove(earlier)
        else:
            self.joined += 1
        if waits and len(self.knocks) >= MOST_PUPILS:
            raise ClassProblem.CLASS_FULL(most=MOST_PUPILS)
        number = earlier.number if earlier else self.joined
        name = self._free_name(typed, number) if self.typed_names and not returning else ""
        self.knocks.append(Knock(number, key, time.time(), returning, name))
        if not waits:
            self.let_in(number)

    def _answer(self, number: int) -> Knock | None:
        """Take this device from the door, if it is there."""
        knock = next((each for each in self.knocks if each.number == number), None)
        self.knocks = [each for each in self.knocks if each is not knock]
        return knock

    def let_in(self, number: int) -> None:
        """The device at the door is a new pupil's."""
        if not (knock := self._answer(number)):
            raise ClassProblem.NOT_AT_DOOR()
        if len(self.pupils) >= MOST_PUPILS:
            raise ClassProblem.CLASS_FULL(most=MOST_PUPILS)
        now, name = time.time(), knock.name or self._alias(number)
        self.pupils[number] = Pupil(number, name, knock.token_hash, now, joined_at=now, arrived_at=now)

    def _names_beside(self, number: int) -> list[str]:
        everyone: list[Pupil | Knock] = [*self.pupils.values(), *self.knocks]
        return [each.name for each in everyone if each.number != number]

    def _free_name(self, typed: str, number: int) -> str:
        name = names.tidy(typed)
        if names.length(name) > NAME_LENGTH:
            raise TableProblem.BAD_NAME(length=NAME_LENGTH)
        if name and names.is_taken(name, self._names_beside(number)):
            raise ClassProblem.NAME_TAKEN()
        return name

    def _alias(self, number: int) -> str:
        with text.speaking(self.language):
            aliases, taken = _(ALIASES).split(", "), self._names_beside(number)
        free = [alias for alias in aliases if not names.is_taken(alias, taken)]
        return SystemRandom().choice(free) if free else str(number)

    def rename(self, number: int, typed: str) -> None:
        """With no name that can be seen, an alias."""
        self.pupil(number).name = self._free_name(typed, number) or self._alias(number)

    def remove(self, number: int) -> None:
        """A pupil, or a device at the door."""
        if not self._answer(number):
            del self.pupils[self.pupil(number).number]

    def newcomers_for(self, pupil: Pupil) -> list[Pupil]:
        """Who could be this pupil on a new device, the latest first."""
        since = min(pupil.seen_at, self.activity_began_at)
        return [
            other
            for other in reversed(self.pupils.values())
            if other.number > pupil.number and other.joined_at >= since and other.is_here()
        ]

    def readmit(self, number: int, newcomer: int) -> None:
        """The newcomer's device is this pupil's from now on."""
        pupil = self.pupil(number)
        if knock := self._answer(newcomer):
            pupil.token_hash = knock.token_hash
            pupil.come_back()
            return
        if pupil is (other := self.pupil(newcomer)):
            return
        pupil.token_hash, pupil.seen_at, pupil.arrived_at = other.token_hash, other.seen_at, other.arrived_at
        pupil.walked_off = other.walked_off
        if newcomer in self.worked or any(newcomer in each.own_results() for each in self.sittings):
            # It may be the wrong one, so the name stays with its results, and with a key that no device has.
            other.token_hash, other.seen_at = secrets.token_hex(32), 0
        else:
            self.remove(newcomer)

    def pupils_at(self, sitting: Sitting) -> dict[int, Pupil]:
        """By seat, those who are still in the class."""
        return {
            seat: self.pupils[each]
            for seat, each in enumerate(sitting.pupils)
            if each and each in self.pupils
        }

    def sitting_of(self, number: int) -> Sitting | None:
        """A pupil's latest."""
        return next((each for each in reversed(self.sittings) if number in each.pupils), None)

    def game_of(self, number: int) -> Sitting | None:
        """The one that this pupil is in the middle of."""
        sitting = self.sitting_of(number)
        return sitting if self.activity.at_tables and sitting and not sitting.ended_at else None

    def sitting_at(self, table: str) -> Sitting | None:
        return next((each for each in self.sittings if each.table == table), None)

    def is_pending(self, sitting: Sitting) -> bool:
        """Whether it is still being played, or has another leg to come."""
        if not (self.activity.at_tables and sitting.ended_at):
            return self.activity.at_tables
        return bool(sitting.results and sitting.leg < self.activity.legs) and any(
            self.sitting_of(pupil.number) is sitting for pupil in self.pupils_at(sitting).values()
        )

    @property
    def unfinished(self) -> bool:
        """Outside a tournament, nobody waits for a table whose pupils are away."""
        return any(
            each.contest or any(pupil.is_here() for pupil in self.pupils_at(each).values())
            for each in filter(self.is_pending, self.sittings)
        )

    @property
    def gives_seats(self) -> bool:
        """Once a tournament's cards are open, nobody can play them any more."""
        played = any(each.contest and each.results for each in self.sittings)
        return self.activity.at_tables and (self.unfinished or not played)

    def seals(self, table: str) -> bool:
        """Whether showing this table would give away cards that others have still to play."""
        return self.activity.activity == TOURNAMENT and self.unfinished and bool(self.sitting_at(table))


@lru_cache(256)
def _plan(lesson: str) -> Plan:
    return read_plan(lesson)
