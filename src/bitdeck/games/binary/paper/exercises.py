"""Exercises on binary numbers and bitwise operators, from the positions of random games."""

from collections.abc import Iterator
from random import Random

from bitdeck.carte_binarie.cards import DECK
from bitdeck.core.gates import Gate
from bitdeck.core.state import State, View
from bitdeck.games.binary import explain
from bitdeck.games.binary.notation import Play
from bitdeck.games.binary.options import BinaryOptions
from bitdeck.games.binary.picture import without_index
from bitdeck.games.binary.rules import BinaryBoard
from bitdeck.games.binary.tutor import advice
from bitdeck.plugin.exercise import LETTERS, Exercise, Generator, Picture, lettered, positions
from bitdeck.plugin.gate_choice import Gates, by_level
from bitdeck.text import _, later

HEIGHT = 28
NUMBERS = {1: range(1, 7), 2: range(4, 11), 3: range(7, 14)}
GATES = (Gate.AND, Gate.OR, Gate.XOR)


def suits_at(level: int, gates: Gates = ()) -> set[str]:
    """The last level adds the NOT cards."""
    return {*by_level(gates or GATES, level), *(["NOT"] if level == 3 else [])}


def views(rng: Random) -> Iterator[View[BinaryBoard]]:
    """Of the seat that wants 1111, about to play a card."""
    states = positions(State.first(BinaryBoard(BinaryOptions())), rng, one_in=1)
    return (state.view(1) for state in states if state.turn == 1 and state.board.table)


def plays(view: View[BinaryBoard]) -> list[Play]:
    return [move for move in view.legal() if isinstance(move, Play)]


def read_numbers(rng: Random, level: int) -> Exercise:
    values = rng.sample(NUMBERS[level], 4)
    drawn = [rng.choice([card for card in DECK if card.value == value]) for value in values]
    sums = [" + ".join(str(place) for place in (8, 4, 2, 1) if value & place) for value in values]
    worked = [
        str(value) if value.bit_count() == 1 else f"{each} = {value}"
        for each, value in zip(sums, values, strict=True)
    ]
    return Exercise(
        _(
            "Read these binary numbers, and ignore the gates. "
            "From the left, the bits are worth 8, 4, 2 and 1."
        ),
        [lettered([without_index(card) for card in drawn], HEIGHT)],
        "; ".join(f"{letter}: {each}" for letter, each in zip(LETTERS, worked, strict=False)),
        {"cards": [str(card) for card in drawn]},
        tuple(map(str, values)),
    )


def work_out(rng: Random, level: int, gates: Gates = ()) -> Exercise:
    # A random play hardly ever makes 1111 or 0000.
    results = rng.choice([{0b1111}, {0b0000} if level == 3 else set(range(15))])
    suits = suits_at(level, gates)
    held = suits - suits_at(level - 1, gates) if level > 1 else suits  # what is new at this level
    for view, play in ((seen, move) for seen in views(rng) for move in plays(seen)):
        trick = view.board.trick(play, view.hand)
        if (
            play.card.suit in (held or suits)
            and not play.named
            and play.on.suit in suits
            and trick.result in results
        ):
            break
    question = _(
        "You want 1111, and play your card on the table card. Work out the four bits. Who scores, and how "
        "many points?"
    )
    scoring = _("With 1111 you score 1 point a card. Otherwise your opponent does, and double with 0000.")
    whose = _("The hand card's operator counts.")
    rule = {
        1: f"{whose} {scoring}",
        2: whose,
        3: _("A NOT card is worth 2, and takes the other card's operator."),
    }[level]
    return Exercise(
        f"{question} {rule}",
        [
            [Picture(without_index(play.card), HEIGHT, _("Hand"))],
            [Picture(without_index(play.on), HEIGHT, _("Table"))],
        ],
        advice.outcome(trick),
        {"move": str(play)},
        (f"{trick.result:04b}", *map(str, trick.points)),
    )


def one_take(rng: Random, level: int, gates: Gates = ()) -> Iterator[tuple[View[BinaryBoard], Play]]:
    """Positions in which exactly one play makes 1111."""
    for view in views(rng):
        board = view.board
        takes = [play for play in plays(view) if board.trick(play, view.hand).points[1]]
        suits = {card.suit for card in view.hand}
        if (
            len(takes) == 1
            and len(board.table) == min(level, 2)
            and suits <= suits_at(max(level, 2), gates)
            and (not gates or all(card.suit in gates for card in board.table))
            and (level < 3 or takes[0].card.suit == "NOT")
        ):
            yield view, takes[0]


def make_1111(rng: Random, level: int, gates: Gates = ()) -> Exercise:
    view, take = next(one_take(rng, level, gates))
    board = view.board
    pair = f"{LETTERS[view.hand.index(take.card)]}{board.table.index(take.on) + 1}"
    table = [
        Picture(without_index(card), HEIGHT, _("Table") + f" {number}")
        for number, card in enumerate(board.table, start=1)
    ]
    rule = (
        _("A NOT card is worth 2, and takes the other card's operator.")
        if gates
        else _("A NOT card takes the table card's operator. With two NOT cards, you choose OR, AND or XOR.")
    )
    question = (
        _("Which hand card, on which table card, makes 1111?"),
        _("The hand card's operator counts."),
        rule if level == 3 else "",
    )
    return Exercise(
        " ".join(filter(None, question)),
        [lettered([without_index(card) for card in view.hand], HEIGHT), table],
        _("{card} on {number}", card=pair[0], number=pair[1])
        + f": {explain.worked(board.trick(take, view.hand))}",
        {"hand": [str(card) for card in view.hand], "table": [str(card) for card in board.table]},
        (pair,),
    )


EXERCISES: dict[Generator, str] = {
    read_numbers: later("Read binary numbers"),
    work_out: later("Work out the bits"),
    make_1111: later("Make 1111"),
}
