"""Binary as numbers. docs/reference/environments.md gives the layout."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from bitdeck.carte_binarie.cards import DECK, OPERATORS
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.binary.notation import Bonus, Play
from bitdeck.games.binary.options import BinaryOptions
from bitdeck.games.binary.rules import ROUNDS, TRICKS, BinaryBoard
from bitdeck.plugin.encoding import marked, round_the_table

# In one deal: every card of the tricks once; or every card as a NOT, doubled, and both bonuses in full.
FEWEST_POINTS, MOST_POINTS = 2 * TRICKS, 8 * TRICKS + 8
# A tied match goes on, so the rules set no bound. This many ties in a row are too unlikely to occur.
TIES = 20


def moves(options: BinaryOptions) -> Iterator[Move]:
    for card, on in permutations(DECK, 2):
        for named in [None] if card.operator or on.operator else OPERATORS:
            yield Play(card, on, named)
    yield from map(Bonus, OPERATORS)


def board(view: View[BinaryBoard]) -> dict[str, list[Any]]:
    seen, seats = view.board, round_the_table(view)
    mine, theirs = (seen.points[seat] for seat in seats)
    return {
        "table": marked(DECK, seen.table),
        "played": marked(DECK, seen.played),
        "digit": marked((0, 1), [seen.digit(seats[0])]),
        "points": [min(1, points / (seen.options.play_to + MOST_POINTS)) for points in (mine, theirs)],
        "lead": [min(1, max(0, 0.5 + (mine - theirs) / MOST_POINTS))],
        "round": [seen.round / ROUNDS],
        "bonus": [seen.bonus_due],
    }


def longest(options: BinaryOptions) -> int:
    deals = 2 * options.play_to // FEWEST_POINTS + 1 + TIES if options.play_to else 1
    return deals * (TRICKS + 2)
