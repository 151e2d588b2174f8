"""Digit as numbers. docs/reference/environments.md gives the layout."""

from functools import cache
from typing import Any

from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.digit.figures import FIGURES, TURNS, Stick, card_of, turned
from bitdeck.games.digit.notation import StickMove, Stop
from bitdeck.games.digit.options import DigitOptions
from bitdeck.games.digit.rules import HAND, MOST_MISSES, DigitBoard, one_move_from, stick_moves
from bitdeck.plugin.encoding import marked, round_the_table

# Once a figure is shifted into the corner, none of its five sticks starts further out than this.
GRID = [[[Stick(way, x, y) for x in range(5)] for y in range(5)] for way in "hv"]


@cache
def _stick_moves() -> list[StickMove]:
    figures = {turned(figure, turn) for figure in FIGURES.values() for turn in TURNS}
    possible = {move for figure in figures for move in stick_moves(figure)}
    return sorted(possible, key=lambda move: (move.take, move.put))


def moves(options: DigitOptions) -> list[Move]:
    return [*_stick_moves(), Stop()]


def board(view: View[DigitBoard]) -> dict[str, list[Any]]:
    seen = view.board
    shown = [card_of(seen.figure)] if seen.figure else []
    return {
        "figure": [[marked(row, seen.figure) for row in way] for way in GRID],
        "shows": marked(FIGURES, shown),
        "reach": marked(FIGURES, one_move_from(*shown) if shown else []),
        "laid": [marked(FIGURES, seen.laid[seat]) for seat in round_the_table(view)],
        "chain": [seen.chain / HAND],
        "misses": [seen.misses / MOST_MISSES],
        "turns_left": marked(range(1, view.seats + 1), [seen.turns_left]),
    }


def longest(options: DigitOptions) -> int:
    # Before each card that is laid down: one miss too few to end the game, and in Plus a stop.
    return len(FIGURES) * (MOST_MISSES + 1)
