"""A position in a few words: the table, the cards played, the deal and the points."""

from collections.abc import Sequence
from dataclasses import replace

from bitdeck.carte_binarie.cards import CARDS, DECK, Card
from bitdeck.core.state import View, view_of
from bitdeck.games.binary.options import BinaryOptions
from bitdeck.games.binary.rules import TRICKS, BinaryBoard
from bitdeck.plugin.teaching import require

MOST_POINTS = 10_000
WIDEST_SPREAD = 5  # cards that a phone has room for


def _cards(text: str) -> tuple[Card, ...]:
    return tuple(CARDS[word] for word in text.split())


def _hand_sizes(board: BinaryBoard) -> list[int]:
    mover, other = (2, 2 - 2 * (board.tricks % 2)) if board.bonus_due else (3, 3 - board.tricks % 2)
    return [other, mover] if board.mover else [mover, other]


def write(board: BinaryBoard) -> list[str]:
    numbers = (board.deal, *board.points)
    return [" ".join(map(str, part)) for part in (board.table, board.played, numbers)]


def read(options: BinaryOptions, parts: Sequence[str], hand_sizes: Sequence[int]) -> BinaryBoard:
    table, played, numbers = parts
    deal, first, second = map(int, numbers.split())
    board = BinaryBoard(options, _cards(table), _cards(played), (), deal, (first, second))
    require(len(board.played) % 2 == 0 and len(board.played) < len(DECK))
    require(len(board.table) == (0 if board.bonus_due else 2 - board.tricks % 2))
    require(list(hand_sizes) == _hand_sizes(board))
    require(deal > 0 and all(0 <= number < MOST_POINTS for number in (deal, first, second)))
    return board


def go_on(before: BinaryBoard, after: BinaryBoard) -> BinaryBoard:
    """Whose turn it is follows from the cards played, so those stay as they were."""
    return replace(after, played=before.played) if after.table else after


def spread(hand: Sequence[Card], table: Sequence[Card]) -> View[BinaryBoard]:
    """A puzzle with as many cards on the table as in the hand, for the seat that wants 1111."""
    return view_of(BinaryBoard(BinaryOptions(), tuple(table), (), ()), 1, [0, hand])


def read_spread(options: BinaryOptions, parts: Sequence[str], hand_sizes: Sequence[int]) -> BinaryBoard:
    board = BinaryBoard(options, _cards(parts[0]), (), ())
    require(list(parts) == write(board) and list(hand_sizes) == [0, len(board.table)])
    require(0 < len(board.table) <= WIDEST_SPREAD)
    return board


def at(hand: str, table: str, digit: int = 1) -> View[BinaryBoard]:
    """In a lesson or a puzzle. As many other cards have been played as makes it this digit's turn."""
    held, lying = _cards(hand), _cards(table)
    tricks = {2: (2, 0), 1: (1, 3), 0: (TRICKS + 1, TRICKS)}[len(lying)][digit]
    played = [card for card in DECK if card not in held + lying][: 2 * tricks]
    board = BinaryBoard(BinaryOptions(), lying, tuple(played), ())
    return view_of(
        board, digit, [held if seat == digit else size for seat, size in enumerate(_hand_sizes(board))]
    )
