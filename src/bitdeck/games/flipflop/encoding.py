"""Flip-Flop as numbers. docs/reference/environments.md gives the layout."""

from collections.abc import Iterator
from typing import Any

from bitdeck.carte_binarie.cards import DECK, NUMBERS, SUITS, Card
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.flipflop.notation import pair
from bitdeck.games.flipflop.options import FlipFlopOptions
from bitdeck.games.flipflop.pairs import all_pairs
from bitdeck.games.flipflop.rules import ROOM, FlipFlopBoard
from bitdeck.plugin.encoding import marked


def moves(options: FlipFlopOptions) -> Iterator[Move]:
    return (pair(a, b) for a, b in all_pairs())


def _card(card: Card | None) -> list[bool]:
    return marked(SUITS, [card and card.suit]) + [bit == "1" for bit in (card.bits if card else "0000")]


def board(view: View[FlipFlopBoard]) -> dict[str, list[Any]]:
    seen = view.board
    depth = ROOM[seen.options.cards][0]
    from_the_top = [[*reversed(stack), *[None] * (depth - len(stack))] for stack in seen.stacks]
    return {
        "stacks": [[_card(card) for card in stack] for stack in from_the_top],
        "free": marked(DECK, seen.free),
        "taken": marked(DECK, seen.taken),
        "wanted": marked(NUMBERS, seen.wanted),
    }


def longest(options: FlipFlopOptions) -> int:
    return options.cards
