"""What search advises. These functions are slow at first, so a server runs them in its worker."""

from random import Random
from typing import Any, NamedTuple

from bitdeck.bots import search
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.search.rating import Rating


class Weighed(NamedTuple):
    best: Rating
    played: Rating


def advised(view: View[Any]) -> Move:
    return search.best(view, Random(0), search.full_budget(view) // 2)


def weighed(view: View[Any], move: Move, effort: float = 0.5) -> Weighed:
    """A move beside the best, with this share of `master`'s budget."""
    simulations = max(int(search.full_budget(view) * effort), 500)
    ratings = search.rated(view, Random(0), simulations, kept=[move])
    return Weighed(ratings[0], next(rating for rating in ratings if rating.move == move))
