"""Flip-Flop in words."""

from collections.abc import Sequence
from itertools import zip_longest

from bitdeck.carte_binarie.cards import Card
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.flipflop.rules import FlipFlopBoard
from bitdeck.text import _, n_


def card_name(card: Card) -> str:
    return card.spelled


def role(seat: int) -> str:
    return _("Play alone")


def wanted(board: FlipFlopBoard) -> str:
    return _("1111 or 0000") if len(board.wanted) > 1 else f"{board.wanted[0]:04b}"


def prompt(view: View[FlipFlopBoard]) -> str:
    return _("Take two free cards that give {number}.", number=wanted(view.board))


def tell(move: Move, after: View[FlipFlopBoard], names: Sequence[str]) -> str:
    return f"{after.board.last}."


def score(view: View[FlipFlopBoard], seat: int) -> str:
    left = view.board.left
    return n_("{n} card left", "{n} cards left", left) if left else _("no card left")


def ending(view: View[FlipFlopBoard]) -> str:
    if not view.board.left:
        return _("The table is cleared.")
    return _("No two free cards give {number}.", number=wanted(view.board))


def cards(hand: Sequence[Card]) -> str:
    return ""


def sketch(view: View[FlipFlopBoard]) -> str:
    board = view.board

    def shown(card: Card | None) -> str:
        return f"{f'[{card}]' if card in board.free else f'{card or str()} ':>10}"

    rows = ["".join(map(shown, row)).rstrip() for row in zip_longest(*board.columns)]
    loose = "".join(shown(card) for stack in board.loose for card in stack)
    return "\n".join([*rows, "", loose, "", _("The cards in brackets are free.")])
