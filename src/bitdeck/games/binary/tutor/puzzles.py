"""Binary's puzzles: from the positions that the worksheets use, and a whole table to take."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from bitdeck.carte_binarie.cards import DECK, OPERATORS, Card
from bitdeck.core.face_down import without
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.binary import explain
from bitdeck.games.binary.notation import Play
from bitdeck.games.binary.paper.exercises import one_take, plays, suits_at, views
from bitdeck.games.binary.rules import BinaryBoard
from bitdeck.games.binary.tutor import advice, positions, questions
from bitdeck.plugin.gate_choice import Gates
from bitdeck.plugin.gate_mix_ups import truths
from bitdeck.plugin.teaching import Goal, Note, PuzzleKind, Setup, Task, once, require
from bitdeck.text import _, later


def _afresh(view: View[BinaryBoard]) -> View[BinaryBoard]:
    """Without the game's past, for a short link."""
    return positions.at(" ".join(map(str, view.hand)), " ".join(map(str, view.board.table)))


def told(view: View[BinaryBoard], move: Move) -> Note:
    trick = view.board.trick(move, view.hand)
    return Note(advice.outcome(trick), advice.sum_of(trick))


def take(view: View[BinaryBoard], text: str) -> Goal:
    return Goal(Note(text), once(view, advice.takes(view)), told)


def _take_setups(rng: Random, level: int, gates: Gates = ()) -> Iterator[Setup]:
    return (Setup(_afresh(view)) for view, _take in one_take(rng, level, gates))


def _take(setup: Setup) -> Task:
    view = setup.view
    require(view.board.digit(view.board.mover) == 1 and advice.takes(view))
    return Task(view, take(view, _("Which hand card, on which table card, makes 1111?")))


def _work_setups(rng: Random, level: int, gates: Gates = ()) -> Iterator[Setup]:
    suits = suits_at(level, gates)
    for view in views(rng):
        if suitable := [
            play
            for play in plays(view)
            if {play.card.suit, play.on.suit, play.named or play.on.suit} <= suits
        ]:
            yield Setup(_afresh(view), rng.choice(suitable))


def _work(setup: Setup) -> Task:
    require(setup.move in setup.view.legal())
    assert setup.move
    return Task(setup.view, questions.question(setup.view, setup.move))


@cache
def takes_from(card: Card, on: Card) -> bool:
    return card != on and bool(advice.takes(positions.spread([card], [on])))


def ways(hand: Sequence[Card], table: Sequence[Card]) -> int:
    """In how many ways each table card can get a hand card that takes it."""
    if not table:
        return 1
    return sum(ways(without(tuple(hand), card), table[1:]) for card in hand if takes_from(card, table[0]))


def _rest(view: View[BinaryBoard], move: Move) -> tuple[Sequence[Card], Sequence[Card]]:
    """The hand and the table after a move."""
    assert isinstance(move, Play)
    return without(view.hand, move.card), without(view.board.table, move.on)


def sweeping(view: View[BinaryBoard]) -> list[Move]:
    return [move for move in advice.takes(view) if ways(*_rest(view, move))]


def _leaves_one(view: View[BinaryBoard], move: Move) -> Note:
    if move not in advice.takes(view):
        trick = view.board.trick(move, view.hand)
        return Note(f"{explain.worked(trick)}. " + _("That is not 1111."), advice.sum_of(trick))
    hand, table = _rest(view, move)
    if alone := [on for on in table if not any(takes_from(card, on) for card in hand)]:
        return Note(_("That makes 1111, but then none of your cards takes {card}.", card=alone[0].label))
    return Note(_("That makes 1111, but you need this card for another one."))


def _sweep_setups(rng: Random, level: int, gates: Gates = ()) -> Iterator[Setup]:
    """Three, four, then five cards. They pair off in one way only, and some other card takes too."""
    suits, size = suits_at(level, gates), level + 2
    deck = [card for card in DECK if card.suit in suits]
    takes = [(card, on) for card in deck for on in deck if takes_from(card, on)]
    while True:
        hand, table = zip(*rng.sample(takes, size), strict=True)
        if len({*hand, *table}) == 2 * size and ways(hand, table) == 1:
            view = positions.spread(sorted(hand), rng.sample(table, size))
            # With AND and XOR alone, no trick can lead astray.
            if len(advice.takes(view)) > len(sweeping(view)) or suits == {"AND", "XOR"}:
                yield Setup(view)


def _sweep(setup: Setup) -> Task:
    require(sweeping(setup.view))
    ask = _("Take all the table cards: each needs its own hand card that makes 1111 with it.")
    return Task(setup.view, Goal(Note(ask), sweeping, _leaves_one))


def _rule() -> Note:
    text = _(
        "The gate on your hand card combines the two cards, bit by bit. A NOT card inverts nothing: it uses "
        "the table card's gate. With two NOT cards, you choose."
    )
    return Note(text, truths(OPERATORS))


PUZZLES = (
    PuzzleKind("work", later("Work out the bits"), _work_setups, _work),
    PuzzleKind("take", later("Make 1111"), _take_setups, _take, _rule),
    PuzzleKind("sweep", later("Take them all"), _sweep_setups, _sweep, _rule, positions.read_spread),
)
