"""The only module that names the games."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from bitdeck import course
from bitdeck.core.errors import UnknownName
from bitdeck.core.state import State, View
from bitdeck.draw import cards
from bitdeck.plugin.game import Game
from bitdeck.plugin.solver import Solver
from bitdeck.plugin.subject import Subject
from bitdeck.plugin.teaching import Teaching
from bitdeck.text import _, quoted

if TYPE_CHECKING:
    from bitdeck.plugin.encoding import Encoding
    from bitdeck.search.kernel import Kernel

_MODULES = {
    "digitalo": "bitdeck.games.digitalo",
    "binary": "bitdeck.games.binary",
    "digit": "bitdeck.games.digit",
    "flipflop": "bitdeck.games.flipflop",
}
_UNUSUAL_TITLES = {"flipflop": "Flip-Flop"}


def register(name: str, module: str) -> None:
    """Add a game: the module's `GAME`."""
    _MODULES[name] = module


def game(name: str) -> Game[Any]:
    module = _MODULES.get(str(name).strip().lower())
    if module is None:
        known = ", ".join(_MODULES)
        raise UnknownName(_("There is no game {name}. Choose from: {known}.", name=quoted(name), known=known))
    return _load(module)


def names() -> list[str]:
    """Without loading the games."""
    return list(_MODULES)


def titles() -> list[str]:
    """Without loading the games, which would slow the start of every command."""
    return [_UNUSUAL_TITLES.get(name, name.title()) for name in _MODULES]


def games() -> list[Game[Any]]:
    return [_load(module) for module in _MODULES.values()]


@cache
def _load(module: str) -> Game[Any]:
    loaded: Game[Any] = import_module(module).GAME
    return course_under(loaded.name).beside(loaded) if loaded.name in course.PARTS else loaded


def course_under(name: str) -> Subject:
    """The part of the course that is found under a game's name."""
    subject: Subject = import_module(course.PARTS[name]).SUBJECT
    return subject


def teaching(name: str) -> Teaching:
    if found := game(name).teaching:
        return found
    raise UnknownName(_("The tutor does not know {game} yet.", game=game(name).title))


def has_kernel(name: str) -> bool:
    return find_spec(f"{_MODULES[name]}.kernel") is not None


def kernel(name: str) -> "Kernel":
    """The game's rules for the search. This imports Numba."""
    if not has_kernel(name):
        raise UnknownName(
            _("There is no search for {game}, so only random and greedy play it.", game=game(name).title)
        )
    return import_module(f"{_MODULES[name]}.kernel")


def solver(name: str) -> Solver | None:
    """What a game for one with nothing hidden may have in place of a kernel."""
    return _solver(f"{_MODULES[name]}.solver")


@cache
def _solver(module: str) -> Solver | None:
    return import_module(module) if find_spec(module) else None


def encoding(name: str) -> "Encoding":
    """The game's moves and views as numbers."""
    return import_module(f"{_MODULES[game(name).name]}.encoding")


def start(name: str, /, **options: object) -> State[Any]:
    """A game before its first move, which is chance's."""
    chosen = game(name)
    return chosen.start(chosen.options.read(options))


def picture(view: View[Any]) -> str:
    """The board and the hands as one SVG that stands alone."""
    art = game(view.game).art
    hands = [
        [cards.back()] * size if hand is None else [art.card(card) for card in hand]
        for hand, size in zip(view.hands, view.hand_sizes, strict=True)
    ]
    return cards.with_hands(art.board(view, view.seat or 0), hands if any(hands) else [])


def sketch(view: View[Any], players: Sequence[str] = ()) -> str:
    """The board and the hands as plain text, with a ? for each hidden card."""
    words = game(view.game).words
    players = players or [_("Seat {seat}", seat=seat) for seat in range(view.seats)]
    held = [
        " ".join(map(str, hand or "?" * size)) for hand, size in zip(view.hands, view.hand_sizes, strict=True)
    ]
    hands = [
        f"{players[seat]} ({words.score(view, seat)}): {held[seat]}".removesuffix(": ")
        for seat in range(view.seats)
    ]
    pile = [_("Pile: {cards}", cards=view.pile_size)] if view.pile_size or any(held) else []
    return "\n".join([words.sketch(view), "", *hands, *pile])
