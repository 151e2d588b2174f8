"""The path: every game's lessons, puzzles and bots in the order of learning."""

from typing import Any, NamedTuple

from bitdeck import catalog
from bitdeck.plugin.game import Game
from bitdeck.plugin.path import Stage, Step
from bitdeck.text import _
from bitdeck.tutor.tasks import chapter_named, kind_named


class Stop(NamedTuple):
    """A game's step, as the map shows it."""

    game: Game[Any]
    step: Step

    @property
    def name(self) -> str:
        """As a learner's progress has it."""
        return f"{self.game.name}.{self.step.name}"

    @property
    def address(self) -> str:
        """Of its page. It also names the step."""
        page = {"lesson": "learn", "puzzles": "puzzles", "bots": "play"}[self.step.what]
        return f"{page}/{self.game.name}/{self.step.name}".rstrip("/")

    @property
    def follows(self) -> Stage | None:
        return self.game.teaching.follows if self.game.teaching else None

    @property
    def branches_off(self) -> bool:
        """Nothing on the way from bits to the adder needs it."""
        return not (self.step.stage or self.follows)

    @property
    def title(self) -> str:
        if self.step.what == "bots":
            return _("Beat a bot")
        named = chapter_named if self.step.what == "lesson" else kind_named
        return _(named(self.game.name, self.step.name).title)


def _steps(game: Game[Any]) -> list[Step]:
    """What the game has not placed follows in its own stage."""
    if not game.teaching:
        return []
    every = [
        *(Step("lesson", chapter.name) for chapter in game.teaching.chapters),
        *(Step("puzzles", kind.name) for kind in game.teaching.puzzles),
        *([Step("bots")] if game.options().seats > 1 else []),
    ]
    placed = {(step.what, step.name) for step in game.teaching.path}
    return [*game.teaching.path, *(step for step in every if (step.what, step.name) not in placed)]


def stops() -> list[Stop]:
    return [Stop(game, step) for game in catalog.games() for step in _steps(game)]


def stages() -> dict[str, list[Stop]]:
    """By their titles. A game's own stage comes after the one that it follows, and the branches come last."""
    order = [*Stage, None]

    def place(stop: Stop) -> tuple[int, bool, int]:
        stage = stop.step.stage
        return order.index(stage or stop.follows), not stage, stop.step.order

    found: dict[str, list[Stop]] = {}
    for stop in sorted(stops(), key=place):
        found.setdefault(_(stop.step.stage.value) if stop.step.stage else stop.game.title, []).append(stop)
    return found
