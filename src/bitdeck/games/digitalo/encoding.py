"""Digitalo as numbers. docs/reference/environments.md gives the layout."""

from collections import Counter as Count
from collections.abc import Iterator
from itertools import product
from typing import Any

from bitdeck.core.gates import INPUTS
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.digitalo.cards import NOT
from bitdeck.games.digitalo.notation import FLIPS, Accept, Bits, Counter, Discard, Lay
from bitdeck.games.digitalo.options import DigitaloOptions
from bitdeck.games.digitalo.rules import DigitaloBoard
from bitdeck.plugin.encoding import marked, round_the_table


def moves(options: DigitaloOptions) -> Iterator[Move]:
    cards = dict.fromkeys(options.deck())
    yield from (Lay(card, slot) for card in cards if card != NOT for slot in range(1, options.slots + 1))
    yield from map(Discard, cards)
    if NOT in cards:
        yield from (*FLIPS[: options.bits], Accept(), Counter())
    yield from map(Bits, product((0, 1), repeat=options.bits))


def board(view: View[DigitaloBoard]) -> dict[str, list[Any]]:
    seen, options, seats = view.board, view.board.options, round_the_table(view)
    deck, discards, slots = Count(options.deck()), Count(seen.discards), range(1, options.slots + 1)
    gates = [card for card in deck if card != NOT]
    if seen.pyramids:
        pyramids = [seen.pyramids[seat] for seat in seats]
        bits = [pyramid.bits for pyramid in pyramids]
        cards = [pyramid.cards for pyramid in pyramids]
        inputs = [pyramid.supported for pyramid in pyramids]
    else:
        bits, cards, inputs = [(0,) * options.bits] * 2, [(None,) * options.slots] * 2, [{}, {}]
    targets = [[seen.target(seat)] if seen.pyramids and options.has_target else [] for seat in seats]
    return {
        "bits": bits,
        "pyramids": [[marked(gates, [card]) for card in row] for row in cards],
        "inputs": [[marked(INPUTS, [pairs.get(slot)]) for slot in slots] for pairs in inputs],
        "targets": [marked((0, 1), target) for target in targets],
        "discards": [discards[card] / copies for card, copies in deck.items()],
        "aimed": marked(range(1, options.bits + 1), [seen.aimed]),
        "finished": marked(seats, seen.finished),
        "turns": [seen.turns / (2 * options.max_rounds)],
    }


def longest(options: DigitaloOptions) -> int:
    # Two turns a round, and a NOT and its answer in each.
    return 4 * options.max_rounds
