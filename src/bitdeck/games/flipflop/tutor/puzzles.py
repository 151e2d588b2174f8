"""Flip-Flop's puzzles: one pair, and a few columns to clear."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from bitdeck.carte_binarie.cards import DECK, OPERATORS, Card
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.flipflop.notation import Pair, pair
from bitdeck.games.flipflop.options import FlipFlopOptions
from bitdeck.games.flipflop.pairs import all_pairs
from bitdeck.games.flipflop.rules import FlipFlopBoard
from bitdeck.games.flipflop.tutor import advice, positions, questions
from bitdeck.games.flipflop.tutor.positions import SMALL_ROOM
from bitdeck.plugin.gate_mix_ups import truths
from bitdeck.plugin.teaching import Goal, Note, PuzzleKind, Setup, Task, require
from bitdeck.text import _, later

SUITS = {1: {"OR", "AND"}, 2: {"OR", "AND", "XOR"}, 3: {"OR", "AND", "XOR", "NOT"}}
PAIRED_SHARE = 0.75


@lru_cache(4096)
def clearing(board: FlipFlopBoard) -> list[Move]:
    """The moves after which a small layout can still be cleared."""
    return [move for move in board.legal(()) if board.left == 2 or clearing(board.without(move))]


def clear(text: str) -> Goal:
    def wrong(view: View[FlipFlopBoard], move: Move) -> Note:
        why = advice.harm(view.board, move) or _("After that, you get stuck however you go on.")
        return Note(_("They are a pair, but look ahead.") + f" {why}")

    return Goal(Note(text), lambda view: clearing(view.board), wrong)


def _clear_setups(rng: Random, level: int) -> Iterator[Setup]:
    """Each can be cleared, and has a first move that spoils that."""
    columns, size = len(SMALL_ROOM), len(SMALL_ROOM) * (level + 1)
    while True:
        cards: list[Card] = []
        while len(cards) < size:
            if not set(both := rng.choice(all_pairs())) & set(cards):
                cards += both
        rng.shuffle(cards)
        board = positions.lying(FlipFlopOptions(), [cards[first::columns] for first in range(columns)])
        if 0 < len(clearing(board)) < len(board.legal(())):
            yield Setup(positions.seen(board))


def _clear(setup: Setup) -> Task:
    require(len(setup.view.board.stacks) == len(SMALL_ROOM) and clearing(setup.view.board))
    return Task(setup.view, clear(_("Clear the table. Not every pair will do, so look ahead.")))


def _operator_setups(rng: Random, level: int) -> Iterator[Setup]:
    cards = [card for card in DECK if card.suit in SUITS[level]]
    pairs = [(a, b) for a, b in all_pairs() if a in cards and b in cards]
    view = positions.at()
    while True:
        a, b = rng.choice(pairs) if rng.random() < PAIRED_SHARE else rng.sample(cards, 2)
        yield questions.by_itself(view, pair(a, b))


def _operator(setup: Setup) -> Task:
    move, free = setup.move, setup.view.board.free
    require(isinstance(move, Pair) and move.a != move.b and move.a in free and move.b in free)
    assert move
    return Task(setup.view, questions.question(setup.view, move))


def _rule() -> Note:
    text = _(
        "Take two uncovered cards away if the gate on either gives 1111 or 0000, bit by bit. A NOT card "
        "inverts nothing: it uses the other card's gate. Two NOT cards may use any of the three."
    )
    return Note(text, truths(OPERATORS))


PUZZLES = (
    PuzzleKind("operator", later("Pair or no pair?"), _operator_setups, _operator),
    PuzzleKind("clear", later("Clear the table"), _clear_setups, _clear, _rule),
)
