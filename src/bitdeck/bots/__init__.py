"""The named bots. Each plays every game."""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, Protocol

from bitdeck import catalog
from bitdeck.bots import search
from bitdeck.core.errors import BitdeckError, UnknownName
from bitdeck.core.moves import Move
from bitdeck.core.state import State, View
from bitdeck.search.rating import Rating
from bitdeck.text import _, later, quoted

STRONG_SIMULATIONS = 2_000
MOST_SIMULATIONS = 10_000_000  # keeps the sums of squares within 64 bits


class Bot(Protocol):
    def choose(self, view: View[Any]) -> Move | str: ...


def _random(view: View[Any], rng: Random) -> Move:
    return rng.choice(view.legal())


def _greedy(view: View[Any], rng: Random) -> Move:
    worth, moves = catalog.game(view.game).greedy, view.legal()
    values = [worth(view, move) for move in moves]
    best = max(values)
    return rng.choice([move for move, value in zip(moves, values, strict=True) if value == best])


def _strong(view: View[Any], rng: Random) -> Move:
    # A short search alone is too close to `master` in Digitalo, so every other move gets none.
    if rng.random() < 0.5:
        return search.of(view.game).best(view, rng, STRONG_SIMULATIONS)
    return _greedy(view, rng)


def _master(view: View[Any], rng: Random) -> Move:
    way = search.of(view.game)
    return way.best(view, rng, way.full_budget(view))


class Level(NamedTuple):
    title: str
    manner: str
    decide: Callable[[View[Any], Random], Move]
    searches: bool = False


LEVELS = {
    "random": Level("Bit", later("plays at random"), _random),
    "greedy": Level("Nibble", later("looks one move ahead"), _greedy),
    "strong": Level("Byte", later("often plans ahead"), _strong, searches=True),
    "master": Level("Mega", later("hardly ever errs"), _master, searches=True),
}


@dataclass(frozen=True)
class NamedBot:
    name: str
    seed: int | str

    def choose(self, view: View[Any], effort: float = 1) -> Move:
        """A busy server gives `master` less `effort`. The others think little anyway."""
        if effort < 1 and self.name == "master":
            way = search.of(view.game)
            return way.best(view, _rng(view, self.seed), way.budget(view, effort))
        return LEVELS[self.name].decide(view, _rng(view, self.seed))


def _rng(view: View[Any], seed: int | str) -> Random:
    if isinstance(view, View | State) and view.turn is None:
        raise BitdeckError(_("Nobody is to move: the game is over, or cards are to be dealt first."))
    if not (isinstance(view, View) and view.my_turn):
        raise BitdeckError(_("A bot needs the view of the seat whose turn it is: state.view(state.turn)"))
    # Seeded by the view too, so that the answer does not depend on what the bot was asked before.
    return Random(f"{seed}/{json.dumps(view.facts())}")


def analyse(view: View[Any], simulations: int | None = None, seed: int | str = 0) -> list[Rating]:
    """Every legal move with what search makes of it, the best first. By default, `master`'s own search."""
    rng = _rng(view, seed)
    if simulations is not None and (type(simulations) is not int or not 0 < simulations <= MOST_SIMULATIONS):
        raise BitdeckError(
            _("The simulations must be a whole number from 1 to {most}.", most=MOST_SIMULATIONS)
        )
    way = search.of(view.game)
    return way.rated(view, rng, simulations if simulations and not way.solves else way.full_budget(view))


def bot(name: str, seed: int | str | None = None) -> NamedBot:
    """The same name, seed and view give the same move."""
    typed = str(name).strip().lower()
    known = next((known for known, level in LEVELS.items() if level.title.lower() == typed), typed)
    if known not in LEVELS:
        raise UnknownName(
            _("There is no bot {name}. Choose from: {known}.", name=quoted(name), known=", ".join(LEVELS))
        )
    return NamedBot(known, secrets.token_hex(8) if seed is None else seed)


def levels_for(game: str) -> dict[str, Level]:
    can_search = search.of(game).solves or catalog.has_kernel(game)
    return {name: level for name, level in LEVELS.items() if can_search or not level.searches}


def bot_for(game: str, name: str) -> str:
    """A bot's proper name, if it can play this game."""
    if (known := bot(name).name) not in levels_for(game):
        catalog.kernel(game)  # says why not
    return known
