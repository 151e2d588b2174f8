"""What a part of the course hands to the catalog."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bitdeck.plugin.exercise import Generator
from bitdeck.plugin.game import Game
from bitdeck.plugin.path import Step
from bitdeck.plugin.teaching import BenchKind, Chapter


class Subject(NamedTuple):
    chapters: Sequence[Chapter]
    puzzles: Sequence[BenchKind]
    path: Sequence[Step]
    exercises: Mapping[Generator, str]  # with titles marked with `later`
    stamp: str  # goes into its tasks' fingerprints, which learners have stored, so it must never change
    unlisted: Sequence[BenchKind] = ()  # kinds that only a link leads to

    def beside(self, game: Game[Any]) -> Game[Any]:
        """The game, with these tasks after its own, so that both are found under its name."""
        own = game.teaching
        assert own
        teaching = replace(
            own,
            chapters=(*own.chapters, *self.chapters),
            puzzles=(*own.puzzles, *self.puzzles),
            path=(*own.path, *self.path),
        )
        return replace(game, teaching=teaching, exercises={**game.exercises, **self.exercises})
