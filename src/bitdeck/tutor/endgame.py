"""Best play for two once the pile is empty: then the unseen cards are the other's hand."""

from itertools import count
from random import Random
from typing import Any, NamedTuple

from bitdeck.core.moves import Move
from bitdeck.core.state import State, View

POSITIONS, DEPTH = 300, 12  # the most choices that are looked at, and the most moves ahead


class Ending(NamedTuple):
    """Where best play leads the seat that is asked about."""

    share: float  # of the win; a half while a match goes on to its next deal
    lead: int
    decided: bool
    line: tuple[Move, ...] = ()


class _TooOpen(Exception):
    """A card would be drawn, or there is too much to look at."""


def endings(view: View[Any]) -> dict[Move, Ending] | None:
    """For each legal move, the best first. None unless all follow from the view alone."""
    if view.pile_size or view.seats != 2 or view.seat is None:
        return None
    seat, looked_at = view.seat, count()

    def after(before: State[Any], move: Move, depth: int) -> Ending:
        state = before.after(move)
        if state.over:
            return Ending(state.share_of_win(seat), state.board.leads()[seat], True, (move,))
        if state.turn is None and not any(state.cards.hands):
            return Ending(0.5, state.board.leads()[seat], False, (move,))
        if state.turn is None or depth == DEPTH or next(looked_at) > POSITIONS:
            raise _TooOpen
        choose = max if state.turn == seat else min
        best = choose((after(state, reply, depth + 1) for reply in state.legal()), key=_worth)
        return best._replace(line=(move, *best.line))

    start = view.imagine(Random(0))
    try:
        found = [after(start, move, 1) for move in view.legal()]
    except _TooOpen:
        return None
    return {ending.line[0]: ending for ending in sorted(found, key=_worth, reverse=True)}


def _worth(ending: Ending) -> tuple[float, int]:
    return ending.share, ending.lead
