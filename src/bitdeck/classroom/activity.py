"""What a class is doing."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Self
from urllib.parse import urlencode

from bitdeck import catalog
from bitdeck.core.errors import BitdeckError
from bitdeck.core.gates import Gate
from bitdeck.core.options import Options, spelled
from bitdeck.course.logic.own.exercise import OwnExercise
from bitdeck.plugin.game import Game
from bitdeck.plugin.gate_choice import Gates, read_gates, with_gates
from bitdeck.plugin.gate_mix_ups import TAKEN_FOR
from bitdeck.plugin.teaching import Chapter
from bitdeck.text import _, later, quoted
from bitdeck.text.gate_names import english_name, gate_name
from bitdeck.tutor.own import exercise_at, link_of
from bitdeck.tutor.tasks import chapter_named

TALK, LESSON, PUZZLES, GAMES, TOURNAMENT = "talk", "lesson", "puzzles", "games", "tournament"
EXERCISE = "exercise"
KINDS = {
    TALK: later("Screens rest"),
    LESSON: later("Guided lesson"),
    PUZZLES: later("Puzzles"),
    GAMES: later("Games"),
    TOURNAMENT: later("Tournament"),
    EXERCISE: later("Your own exercise"),
}
_TAKES = {
    TALK: (),
    LESSON: ("game", "topic", "gates"),
    PUZZLES: ("game", "topic", "gates"),
    GAMES: ("game", "options", "gates", "work_it_out", "hints"),
    TOURNAMENT: ("game", "options", "gates"),
    EXERCISE: ("exercise",),
}
STEP_KEYS = ["activity", *dict.fromkeys(key for keys in _TAKES.values() for key in keys)]


class BadActivity(BitdeckError):
    code = "bad_activity"


def one_of(key: str, given: object, known: Mapping[str, object]) -> str:
    if (word := str(given).strip().lower()) in known:
        return word
    if given is None:
        raise BadActivity(_("{key} is missing. Choose from: {known}.", key=key, known=", ".join(known)))
    raise BadActivity(
        _(
            "{key} cannot be {value}. Choose from: {known}.",
            key=key,
            value=quoted(given),
            known=", ".join(known),
        )
    )


def topics(game: Game[Any], kind: str) -> dict[str, tuple[str, str]]:
    """Each with its title, and the start of its address."""
    teaching = catalog.teaching(game.name)
    if kind == LESSON:
        return {chapter.name: (chapter.title, "learn") for chapter in teaching.chapters}
    practice = {name: (each.title, "practice") for name, each in teaching.questions.MISCONCEPTIONS.items()}
    return {each.name: (each.title, "puzzles") for each in teaching.puzzles} | practice


def _rules(game: Game[Any], options: Mapping[str, Any], gates: Gates) -> Options:
    """A game whose deck can be chosen is played with these gates."""
    texts = {str(name).lower(): spelled(value) for name, value in options.items()}
    if "gates" in texts:
        texts["gates"] = ",".join(map(english_name, texts["gates"].split(",")))
    elif gates and "gates" in game.options.declared():
        texts["gates"] = ",".join(gates)
    return game.options.from_link(texts)


def _check_keys(kind: str, given: Mapping[str, Any]) -> None:
    for key, value in given.items():
        if key not in ("activity", *_TAKES[kind]):
            raise BadActivity(_("{key} does not belong to the activity {kind}.", key=quoted(key), kind=kind))
        if key in ("work_it_out", "hints") and not isinstance(value, bool):
            raise BadActivity(_("{key} must be true or false, without quotation marks.", key=key))


def _own(given: object) -> OwnExercise:
    if isinstance(given, str):
        return exercise_at(given)
    if isinstance(given, dict):
        return OwnExercise.read({str(key).lower(): value for key, value in given.items()})
    raise BadActivity(
        _(
            "The exercise is missing. Give its link, or a line such as: {example}",
            example='exercise.terms = "…"',
        )
    )


@dataclass(frozen=True)
class Activity:
    activity: str = TALK
    game: str = ""
    topic: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    work_it_out: bool = False
    hints: bool = False
    gates: list[str] = field(default_factory=list)  # empty for all
    # The teacher's own choice of symbols and names, which the pupils' devices take over.
    symbols: str = field(default="", compare=False)
    exercise: Mapping[str, Any] = field(default_factory=dict)  # the facts of a teacher's own

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        kind = one_of("activity", given.get("activity"), KINDS)
        _check_keys(kind, given)
        if kind == TALK:
            return cls()
        if kind == EXERCISE:
            link_of(own := _own(given.get("exercise")))  # raises if no link can hold it
            return cls(kind, exercise=own.facts())
        game = catalog.game(one_of("game", given.get("game"), {each.name: each for each in catalog.games()}))
        gates = read_gates(game.gates, given.get("gates", ""))
        if kind in (LESSON, PUZZLES):
            topic = one_of("topic", given.get("topic"), topics(game, kind))
            if kind == LESSON:
                chapter_named(game.name, topic, gates)  # raises if it cannot do with them
            return cls(kind, game.name, topic, gates=list(gates))
        if not isinstance(options := given.get("options", {}), dict):
            raise BadActivity(_("options must look like this: {example}", example='{ level = "hard" }'))
        rules = _rules(game, options, gates)
        if kind == TOURNAMENT and rules.seats > 2:
            raise BadActivity(_("A tournament is for pairs, or for one player alone."))
        if given.get("work_it_out"):
            catalog.teaching(game.name)
        settings = given.get("work_it_out", False), given.get("hints", False)
        return cls(kind, game.name, "", rules.changed(), *settings, gates=list(gates))

    def facts(self) -> dict[str, Any]:
        return asdict(self)

    @cached_property
    def own(self) -> OwnExercise | None:
        return OwnExercise.read(self.exercise) if self.exercise else None

    @cached_property
    def task(self) -> str | None:
        """The link of an own exercise."""
        return link_of(self.own) if self.own else None

    @property
    def at_tables(self) -> bool:
        return self.activity in (GAMES, TOURNAMENT)

    @property
    def rules(self) -> Options:
        return catalog.game(self.game).options.read(self.options)

    @property
    def legs(self) -> int:
        """In a tournament, each pupil has each seat once."""
        return self.rules.seats if self.activity == TOURNAMENT else 1

    @property
    def path(self) -> str | None:
        """Where a pupil works who has no table: for games, on the puzzles that fill the wait."""
        if self.task:
            return f"p/{self.task}"
        teaching = self.game and catalog.game(self.game).teaching
        if not teaching:
            return None
        if self.at_tables:
            page, topic = "puzzles", teaching.puzzles[1 % len(teaching.puzzles)].name
        else:
            page, topic = topics(catalog.game(self.game), self.activity)[self.topic][1], self.topic
        return with_gates(f"{page}/{self.game}/{topic}", self.gates)

    @property
    def link(self) -> str | None:
        """For a pupil who is in no class."""
        if not self.at_tables:
            return self.path
        return f"play/{self.game}?{urlencode({name: spelled(each) for name, each in self.options.items()})}"

    @property
    def chapter(self) -> Chapter:
        """Of a guided lesson."""
        return chapter_named(self.game, self.topic, tuple(map(Gate, self.gates)))

    def _is_narrowed(self) -> bool:
        """Otherwise the gates are only for the puzzles that follow."""
        if self.activity == LESSON:
            return self.chapter.name != self.topic
        return not self.at_tables or "gates" in self.options

    @property
    def gates_remark(self) -> str:
        """What a teacher must be told if their choice of gates cannot hold here."""
        if not self.gates:
            return ""
        if self.activity == LESSON and not self._is_narrowed():
            return _("This lesson brings its own gates, whichever you choose.")
        if not self._is_narrowed():
            return _("This game is played with all its cards, whichever gates you choose.")
        if (mixed_up := TAKEN_FOR.get(self.topic)) and mixed_up.keys().isdisjoint(self.gates):
            return _("None of the chosen gates shows this mistake, so these puzzles cannot practise it.")
        return ""

    def spoken(self) -> str:
        if self.activity == TALK:
            return _(KINDS[TALK])
        if self.own:
            return self.own.heading
        game = catalog.game(self.game)
        if self.at_tables:
            name, first = next(iter(game.options.declared().items()))
            what = f"{_(KINDS[self.activity])} · {first.spoken(getattr(self.rules, name))}"
        else:
            what = _(topics(game, self.activity)[self.topic][0])
        narrow = self.gates and self._is_narrowed()
        return " · ".join([game.title, what, *([", ".join(map(gate_name, self.gates))] if narrow else [])])
