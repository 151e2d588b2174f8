"""Exercises on binary numbers and bitwise operators, from the positions of random games."""

from collections.abc import Iterator
from random import Random

from bitdeck.core.exercise import LETTERS, Exercise, Picture, lettered, positions
from bitdeck.core.state import State, View
from bitdeck.draw import cards, symbols
from bitdeck.games.binary import explain, picture
from bitdeck.games.binary.cards import DECK
from bitdeck.games.binary.faces import face
from bitdeck.games.binary.notation import Play
from bitdeck.games.binary.options import BinaryOptions
from bitdeck.games.binary.rules import BinaryBoard
from bitdeck.text import _, n_

HEIGHT = 30
SUITS = {1: {"OR", "AND"}, 2: {"OR", "AND", "XOR"}, 3: {"OR", "AND", "XOR", "NOT"}}


def _views(rng: Random) -> Iterator[View[BinaryBoard]]:
    """Of the seat that wants 1111, about to play a card."""
    states = positions(State.first(BinaryBoard(BinaryOptions())), rng, one_in=1)
    return (state.view(1) for state in states if state.turn == 1 and state.board.table)


def _plays(view: View[BinaryBoard]) -> list[Play]:
    return [move for move in view.legal() if isinstance(move, Play)]


def read_numbers(rng: Random, level: int) -> Exercise:
    values = rng.sample([value for value in range(1, 14) if level - 1 <= value.bit_count() <= level], 4)
    drawn = [rng.choice([card for card in DECK if card.value == value]) for value in values]
    sums = [" + ".join(str(place) for place in (8, 4, 2, 1) if value & place) for value in values]
    worked = [
        str(value) if value.bit_count() == 1 else f"{each} = {value}"
        for each, value in zip(sums, values, strict=True)
    ]
    return Exercise(
        _("Read these binary numbers. From the left, the bits are worth 8, 4, 2 and 1."),
        # The corner index would give the answer away.
        [lettered([cards.alone(face(card, symbols.style(), indexed=False)) for card in drawn], HEIGHT)],
        "; ".join(f"{letter}: {each}" for letter, each in zip(LETTERS, worked, strict=False)),
        {"cards": [str(card) for card in drawn]},
        tuple(map(str, values)),
    )


def work_out(rng: Random, level: int) -> Exercise:
    for view in _views(rng):
        play = rng.choice(_plays(view))
        trick = view.board.trick(play, view.hand)
        wanted = {1: play.card.suit in SUITS[1], 2: play.card.suit == "XOR", 3: play.card.suit == "NOT"}[
            level
        ]
        # At the last level the result decides something.
        if (
            wanted
            and not play.named
            and play.on.suit in SUITS[level]
            and (level < 3 or trick.result in (0, 15))
        ):
            break
    points = max(trick.points)
    who = (
        n_("You score {n} point.", "You score {n} points.", points)
        if trick.points[1]
        else n_("Your opponent scores {n} point.", "Your opponent scores {n} points.", points)
    )
    return Exercise(
        _(
            "You want 1111, and play your card on the table card. Work out the four bits. Who scores, and "
            "how many points?"
        ),
        [
            [Picture(picture.card(play.card), HEIGHT, _("Hand"))],
            [Picture(picture.card(play.on), HEIGHT, _("Table"))],
        ],
        f"{explain.worked(trick)}. {who}",
        {"move": str(play)},
        (f"{trick.result:04b}", *map(str, trick.points)),
    )


def make_1111(rng: Random, level: int) -> Exercise:
    for view in _views(rng):
        board = view.board
        takes = [play for play in _plays(view) if board.trick(play, view.hand).points[1]]
        suits = {card.suit for card in view.hand}
        if (
            len(takes) == 1
            and len(board.table) == min(level, 2)
            and suits <= SUITS[max(level, 2)]
            and (level < 3 or takes[0].card.suit == "NOT")
        ):
            break
    take = takes[0]
    pair = f"{LETTERS[view.hand.index(take.card)]}{board.table.index(take.on) + 1}"
    table = [
        Picture(picture.card(card), HEIGHT, _("Table") + f" {number}")
        for number, card in enumerate(board.table, start=1)
    ]
    return Exercise(
        _("Which hand card, on which table card, makes 1111?"),
        [lettered([picture.card(card) for card in view.hand], HEIGHT), table],
        _("{card} on {number}", card=pair[0], number=pair[1])
        + f": {explain.worked(board.trick(take, view.hand))}",
        {"hand": [str(card) for card in view.hand], "table": [str(card) for card in board.table]},
        (pair,),
    )


GENERATORS = (read_numbers, work_out, make_1111)
