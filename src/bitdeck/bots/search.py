"""Each game's one way to be searched, for bots, hints and reviews."""

from collections.abc import Collection
from functools import cache
from random import Random
from typing import Any, Protocol

from bitdeck import catalog
from bitdeck.bots.sampling import Sampling
from bitdeck.bots.solving import Solving
from bitdeck.core.moves import Move
from bitdeck.core.options import Options
from bitdeck.core.state import State, View
from bitdeck.plugin.solver import Solution
from bitdeck.search.rating import Rating


class Search(Protocol):
    """A budget counts simulations or positions, never time, so every machine finds the same."""

    solves: bool  # It looks for a way to win, where nothing is hidden. Otherwise it estimates chances.

    def full_budget(self, view: View[Any]) -> int:
        """That of `master`."""

    def budget(self, view: View[Any], effort: float) -> int:
        """For someone who waits. With an effort of 1, it is spent well within a second."""

    def best(self, view: View[Any], rng: Random, budget: int) -> Move: ...

    def rated(
        self, view: View[Any], rng: Random, budget: int, required: Collection[Move] = ()
    ) -> list[Rating]:
        """The best move first. The `required` ones are rated with care; the others may then be left out."""

    def solution(self, view: View[Any], budget: int, first: Move | None = None) -> Solution | None:
        """Best play to the end, perhaps after a given `first` move. None unless the search `solves`."""

    def winnable_seed(self, options: Options, seed: int | str) -> int | str:
        """This seed or, if its deal can be told to be hopeless, a later one."""

    def warm_up(self, start: State[Any]) -> None:
        """Do now what would make the first search slow."""


@cache
def of(game: str) -> Search:
    solver = catalog.solver(game)
    return Solving(game, solver) if solver else Sampling(game)


def winnable_seed(game: str, options: Options, seed: int | str) -> int | str:
    return of(game).winnable_seed(options, seed)
