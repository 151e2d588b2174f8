"""The `Search` of a game for one with nothing hidden: its solver."""

from collections.abc import Collection
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any

from bitdeck import catalog
from bitdeck.core.dealer import dealt
from bitdeck.core.moves import Move
from bitdeck.core.options import Options
from bitdeck.core.state import State, View
from bitdeck.plugin.solver import Solution, Solver
from bitdeck.search.rating import Rating

POSITIONS = 2_000_000  # far more than dealt games need; it stops a made-up position from filling the memory
AWAITED_POSITIONS = 40_000  # To prove that a game is lost can take many seconds, which nobody waits for.
DEALING_POSITIONS = 2_000  # for each shuffle. A table waits for them, so a stubborn shuffle is passed over
POINT = 0.001  # of a win


class Solving:
    solves = True

    def __init__(self, game: str, solver: Solver) -> None:
        self._game = game
        # A review meets each position twice: after one move, and before the next.
        self._solve = lru_cache(16)(solver.solve)
        # A class, or the day's players, share a deal.
        self._winnable_seed = lru_cache(64)(self._first_won)

    def full_budget(self, view: View[Any]) -> int:
        return POSITIONS

    def budget(self, view: View[Any], effort: float) -> int:
        return int(AWAITED_POSITIONS * effort)

    def best(self, view: View[Any], rng: Random, budget: int) -> Move:
        return self.solution(view, budget).line[0]

    def rated(
        self, view: View[Any], rng: Random, budget: int, required: Collection[Move] = ()
    ) -> list[Rating]:
        """Each move takes a search of its own, so with `required` moves only they and the best are rated."""
        best = self.solution(view, budget)
        others = [move for move in required or view.legal() if move != best.line[0]]
        found = [best, *(self.solution(view, budget, move) for move in others)]
        found.sort(key=lambda each: (not each.won, -each.lead))

        def rating(own: Solution) -> Rating:
            behind = found[0].won - own.won + POINT * (found[0].lead - own.lead)
            noise = 0.0 if own.won or own.lost or best.lost else 1.0
            return Rating(own.line[0], float(own.won), float(own.lead), behind, noise, 0)

        return list(map(rating, found))

    def solution(self, view: View[Any], budget: int, first: Move | None = None) -> Solution:
        # However small the budget, it is enough to win a game from its deal.
        positions = max(budget, DEALING_POSITIONS)
        if first is None:
            return self._solve(view.board, positions)
        rest = self._solve(view.imagine(Random(0)).after(first).board, positions)
        return rest._replace(line=[first, *rest.line])

    def winnable_seed(self, options: Options, seed: int | str) -> int | str:
        return self._winnable_seed(options, seed)

    def _first_won(self, options: Options, seed: int | str) -> int | str:
        start = catalog.game(self._game).start(options)
        seeds = (f"{seed}/{again}" if again else seed for again in count())
        return next(each for each in seeds if self._solve(dealt(start, each).board, DEALING_POSITIONS).won)

    def warm_up(self, start: State[Any]) -> None:
        """There is nothing to compile."""
