"""The door to the compiled search. Numba is imported at the first call."""

from collections.abc import Collection
from random import Random
from typing import Any

from bitdeck import catalog
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.search.rating import Rating

# Enough to see a move's point, and few enough to be fooled now and then.
STRONG = 60


def rated(view: View[Any], rng: Random, simulations: int, kept: Collection[Move] = ()) -> list[Rating]:
    from bitdeck.search.race import race

    return race(view, catalog.kernel(view.game), simulations, rng, kept)


def full_budget(view: View[Any]) -> int:
    return catalog.kernel(view.game).simulations(view.board.options)


def _best(view: View[Any], rng: Random, simulations: int) -> Move:
    legal = view.legal()
    return rated(view, rng, simulations)[0].move if len(legal) > 1 else legal[0]


def strong(view: View[Any], rng: Random) -> Move:
    return _best(view, rng, STRONG)


def master(view: View[Any], rng: Random) -> Move:
    return _best(view, rng, full_budget(view))
