"""How a game stands for a seat: its chance to win or, alone with hidden cards, the points to expect."""

from typing import Any

from bitdeck.bots import search
from bitdeck.core.state import State
from bitdeck.search.rating import Rating
from bitdeck.text import _
from bitdeck.text.percent import percent


def in_points(state: State[Any]) -> bool:
    return state.seats == 1 and not search.of(state.game).solves


def outlook(rating: Rating, state: State[Any]) -> float:
    return abs(rating.lead) if in_points(state) else rating.chance


def at_the_end(last: State[Any], seat: int) -> float | None:
    """None unless the game has been played out."""
    if not last.over or last.resigned is not None:
        return None
    return last.scores[seat] if in_points(last) else last.share_of_win(seat)


def spoken(value: float, state: State[Any]) -> str:
    if in_points(state):
        return _("{whole}.{tenths}", whole=int(round(value, 1)), tenths=round(10 * value) % 10)
    return percent(value)


def caption(state: State[Any]) -> str:
    return (
        _("The minus points to expect, over the game")
        if in_points(state)
        else _("Your chances over the game")
    )
