"""What a homework asks for. The format of its link is in docs/reference/formats.md."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Self

from bitdeck import catalog
from bitdeck.classroom.activity import EXERCISE, GAMES, LESSON, PUZZLES, TALK, Activity, one_of
from bitdeck.core.errors import BitdeckError
from bitdeck.packing import packed, read_word
from bitdeck.plugin.exercise import LEVELS, read_level
from bitdeck.text import _, one_line
from bitdeck.tutor.tasks import steps_of

if TYPE_CHECKING:
    from bitdeck.classroom.plans import Plan

PLAIN, INSTRUCTED = 1, 2  # the formats
MOST_PARTS, MOST_TIMES, LONGEST_TITLE, LONGEST_LINK = 40, 30, 100, 2000
LONGEST_INSTRUCTIONS = 600


class BadHomework(BitdeckError):
    code = "bad_homework"


@dataclass(frozen=True)
class Part:
    """A lesson, a teacher's own exercise, or so many puzzles or games."""

    activity: Activity
    count: int = 1

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """The keys of a step in a lesson file, and `count`."""
        facts = dict(given)
        count = facts.pop("count", 1)
        kind = one_of("activity", facts.get("activity"), dict.fromkeys([LESSON, PUZZLES, GAMES, EXERCISE]))
        if type(count) is not int or not 1 <= count <= MOST_TIMES:
            raise BadHomework(_("count must be a whole number from 1 to {most}.", most=MOST_TIMES))
        return cls(Activity.read(facts), 1 if kind in (LESSON, EXERCISE) else count)

    def facts(self) -> dict[str, Any]:
        return _filled(self.activity) | {"count": self.count}

    @cached_property
    def size(self) -> int:
        """How many steps, puzzles or games it has."""
        if self.activity.activity == LESSON:
            return len(steps_of(self.activity.chapter.steps))
        return self.count

    @property
    def kind(self) -> str | None:
        """Of its puzzles, if it has any. Those about a misconception are of the game's first kind."""
        if self.activity.activity != PUZZLES:
            return None
        kinds = [kind.name for kind in catalog.teaching(self.activity.game).puzzles]
        return self.activity.topic if self.activity.topic in kinds else kinds[0]

    @property
    def name(self) -> str:
        """Such as `puzzles.binary.work`."""
        return ".".join(filter(None, [self.activity.activity, self.activity.game, self.activity.topic]))

    def new_table(self) -> dict[str, Any]:
        """For games: what to ask of `POST /api/tables`."""
        activity, seats = self.activity, self.activity.rules.seats
        return {
            "game": activity.game,
            "options": activity.options,
            "seats": ["human", *["bot:greedy"] * (seats - 1)],
            "draw_seats": seats > 1,
            "pace": 1,
            "hints": activity.hints and bool(catalog.game(activity.game).teaching),
            "work_it_out": activity.work_it_out,
        }


def _filled(activity: Activity) -> dict[str, Any]:
    return {key: value for key, value in activity.facts().items() if value}


def _digest(facts: object) -> str:
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:10]


def _instructions(typed: str) -> str:
    """Its lines stay, but for the empty ones."""
    lines = "\n".join(filter(None, map(one_line, typed.splitlines())))
    if len(lines) > LONGEST_INSTRUCTIONS:
        raise BadHomework(_("The instructions have at most {most} characters.", most=LONGEST_INSTRUCTIONS))
    return lines


@dataclass(frozen=True)
class Homework:
    title: str
    parts: tuple[Part, ...]
    instructions: str = ""
    level: int = LEVELS[0]  # at which its puzzles start

    @classmethod
    def read(
        cls, title: str, parts: Sequence[Mapping[str, Any]], instructions: str = "", level: int = LEVELS[0]
    ) -> Self:
        if len(title) > LONGEST_TITLE:
            raise BadHomework(_("A homework's title has at most {most} characters.", most=LONGEST_TITLE))
        if not 1 <= len(parts) <= MOST_PARTS:
            raise BadHomework(
                _("A homework has 1 to {most} parts: lessons, puzzles or games.", most=MOST_PARTS)
            )
        homework = cls(
            one_line(title), tuple(map(Part.read, parts)), _instructions(instructions), read_level(level)
        )
        if len(homework.link) > LONGEST_LINK:
            raise BadHomework(_("This is too much for one homework. Divide it in two."))
        return homework

    @classmethod
    def of_plan(cls, plan: "Plan") -> Self:
        """Without the talks. A minute of puzzles becomes one puzzle, and a tournament one game."""
        parts = [
            _filled(step.activity)
            | ({"activity": GAMES} if step.activity.at_tables else {"count": min(step.minutes, MOST_TIMES)})
            for step in plan.steps
            if step.activity.activity != TALK
        ]
        if not parts:
            raise BadHomework(_("This lesson has only talks, so there is nothing to do at home."))
        return cls.read(plan.title[:LONGEST_TITLE], parts, plan.instructions, plan.level)

    @classmethod
    def of_link(cls, link: str) -> Self:
        return read_word(link, LONGEST_LINK, cls.read, cls.read)

    def with_part(self, part: Mapping[str, Any]) -> Self:
        return self.read(self.title, [*map(Part.facts, self.parts), part], self.instructions, self.level)

    @property
    def _is_plain(self) -> bool:
        return (self.instructions, self.level) == ("", LEVELS[0])

    def facts(self) -> list[Any]:
        """What `read` takes. A plain homework has only two, so that a released link keeps its key."""
        more = [] if self._is_plain else [self.instructions, self.level]
        return [self.title, [part.facts() for part in self.parts], *more]

    @property
    def link(self) -> str:
        return packed(PLAIN if self._is_plain else INSTRUCTED, *self.facts())

    @cached_property
    def key(self) -> str:
        """What a pupil's work is kept under. Unlike the link, it does not depend on who compressed it."""
        return _digest(self.facts())

    @cached_property
    def part_keys(self) -> list[str]:
        """What the work on each part is kept under. A new title, order or count leaves them as they are."""
        asked = [_digest(_filled(part.activity))[:6] for part in self.parts]
        return [f"{key}{asked[:place].count(key) or ''}" for place, key in enumerate(asked)]

    @property
    def heading(self) -> str:
        return self.title or _("Homework")
