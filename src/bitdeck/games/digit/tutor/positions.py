"""A position in a few words: the sticks, the cards laid down, and the counts."""

from collections.abc import Sequence
from dataclasses import replace

from bitdeck.core.state import View, view_of
from bitdeck.games.digit.figures import FIGURES, Figure, card_of, pieces, shifted
from bitdeck.games.digit.notation import stick_named
from bitdeck.games.digit.options import DigitOptions
from bitdeck.games.digit.rules import HAND, MOST_MISSES, DigitBoard
from bitdeck.plugin.teaching import require


def figure_named(text: str) -> Figure:
    sticks = {stick for word in text.upper().split() if (stick := stick_named(word))}
    require(len(sticks) == len(text.split()) == 5 and len(pieces(sticks)) == 1)
    return shifted(sticks)


def write(board: DigitBoard) -> list[str]:
    counts = (board.start, board.mover, board.chain, board.misses, board.minus, board.turns_left or 0)
    return [" ".join(map(str, part)) for part in (board.figure, counts, *board.laid)]


def read(options: DigitOptions, parts: Sequence[str], hand_sizes: Sequence[int]) -> DigitBoard:
    sticks, counts, *piles = parts
    start, mover, chain, misses, minus, turns_left = map(int, counts.split())
    laid, plus = tuple(tuple(map(int, pile.split())) for pile in piles), options.variant == "plus"
    pile = len(FIGURES) - 1 - sum(map(len, laid)) - sum(hand_sizes)
    require(len(laid) == options.players and 0 <= mover < options.players and start in FIGURES)
    require(
        0 <= misses < MOST_MISSES
        and 0 <= minus <= MOST_MISSES * len(FIGURES)
        and 0 <= chain < HAND * plus + 1
    )
    require(0 < turns_left <= options.players if plus and not pile else turns_left == 0)
    fewest, most = {"standard": (1, len(FIGURES)), "plus": (not turns_left, HAND), "solitaire": (HAND, HAND)}[
        options.variant
    ]
    require(all(fewest <= size <= most for size in hand_sizes) and (pile > 0 or options.players > 1))
    figure = figure_named(sticks)
    return DigitBoard(
        options, (), laid, tuple(hand_sizes), start, figure, mover, chain, misses, minus, turns_left or None
    )


def go_on(before: DigitBoard, after: DigitBoard) -> DigitBoard:
    return replace(
        after, due=(), mover=before.mover, chain=0, misses=0, ended=False, turns_left=before.turns_left
    )


def at(figure: Figure, hand: Sequence[int]) -> View[DigitBoard]:
    """Seat 0 to move, in a lesson or a puzzle. In Plus, no other hand can interfere."""
    board = DigitBoard(DigitOptions(variant="plus"), (), ((), ()), (len(hand), HAND), card_of(figure), figure)
    return view_of(board, 0, [hand, HAND])
