"""The `Search` of a game with hidden cards: simulations on its kernel. The first one imports Numba."""

from collections.abc import Collection
from random import Random
from typing import Any

from bitdeck import catalog
from bitdeck.core.dealer import dealt
from bitdeck.core.moves import Move
from bitdeck.core.options import Options
from bitdeck.core.state import State, View
from bitdeck.search.rating import Rating

LEAST_SIMULATIONS = 1_000


class Sampling:
    solves = False

    def __init__(self, game: str) -> None:
        self._game = game

    def full_budget(self, view: View[Any]) -> int:
        return catalog.kernel(self._game).simulations(view.board.options)

    def budget(self, view: View[Any], effort: float) -> int:
        return max(int(self.full_budget(view) * effort), LEAST_SIMULATIONS)

    def best(self, view: View[Any], rng: Random, budget: int) -> Move:
        if len(legal := view.legal()) == 1:
            return legal[0]
        ratings, reluctance = self.rated(view, rng, budget), catalog.kernel(self._game).reluctance
        return min(ratings, key=lambda rating: rating.behind + reluctance(view, rating.move)).move

    def rated(
        self, view: View[Any], rng: Random, budget: int, required: Collection[Move] = ()
    ) -> list[Rating]:
        from bitdeck.search.race import race

        return race(view, catalog.kernel(self._game), budget, rng, required)

    def solution(self, view: View[Any], budget: int, first: Move | None = None) -> None:
        return None

    def winnable_seed(self, options: Options, seed: int | str) -> int | str:
        return seed

    def warm_up(self, start: State[Any]) -> None:
        """Compile the kernel, or load it from the cache. A game may have none yet."""
        if catalog.has_kernel(self._game):
            state = dealt(start, 0)
            self.rated(state.view(state.turn), Random(0), 1)
