"""Digit's puzzles, on the figures that the worksheets use."""

from collections.abc import Iterator
from functools import cache
from random import Random

from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.digit import picture
from bitdeck.games.digit.figures import FIGURES, card_of, turn_onto
from bitdeck.games.digit.notation import StickMove
from bitdeck.games.digit.paper.exercises import figures
from bitdeck.games.digit.rulebook import TURN
from bitdeck.games.digit.rules import HAND, DigitBoard, one_move_from, stick_moves
from bitdeck.games.digit.tutor import advice, positions, questions
from bitdeck.plugin.teaching import Goal, Note, PuzzleKind, Setup, Task, pictures, require
from bitdeck.text import _, later, n_


def _orders(card: int, hand: frozenset[int]) -> int:
    """In how many orders the whole hand can be laid down from this figure."""
    return sum(_orders(each, hand - {each}) for each in one_move_from(card) & hand) if hand else 1


def chaining(view: View[DigitBoard]) -> list[Move]:
    hand, moves = frozenset(view.hand), stick_moves(view.board.figure).items()
    return [
        move for move, figure in moves if (card := card_of(figure)) in hand and _orders(card, hand - {card})
    ]


def no_match(view: View[DigitBoard], move: Move) -> Note:
    shown = pictures(picture.plain(advice.made(view, move)), felt=True)
    if advice.lays(view, move):
        return Note(
            _("That is one of your cards, but the chain would break after it. Try another order."), shown
        )
    return Note(_("That makes this figure, which is on none of your cards."), shown)


def _chain_setups(rng: Random, level: int) -> Iterator[Setup]:
    """Any first card does; then only some do; then there is one order only."""
    for figure in figures(rng):
        for _hand in range(30):
            hand = [card_of(figure)]
            while len(hand) <= HAND:
                hand.append(
                    rng.choice(sorted(one_move_from(hand[-1]).difference(hand) or FIGURES.keys() - hand))
                )
            start, cards = hand[0], frozenset(hand[1:])
            firsts = [_orders(card, cards - {card}) for card in one_move_from(start) & cards]
            wanted = {
                1: all(firsts) and sum(firsts) >= 8,
                2: not all(firsts),
                3: sum(firsts) == 1 < len(firsts),
            }
            if any(firsts) and wanted[level]:
                yield Setup(positions.at(figure, rng.sample(sorted(cards), HAND)))
                break


def _chain(setup: Setup) -> Task:
    view = setup.view
    require(view.board.options.variant == "plus" and chaining(view))
    return Task(
        view,
        Goal(Note(_("Lay down all your cards in one chain: every move must make one.")), chaining, no_match),
    )


@cache
def _distances(target: int) -> dict[int, int]:
    distances = {target: 0}
    for card in (reached := [target]):
        for near in sorted(one_move_from(card).difference(distances)):
            distances[near] = distances[card] + 1
            reached.append(near)
    return distances


def _nearing(view: View[DigitBoard]) -> list[Move]:
    if not view.hand:
        return []
    apart, figure = _distances(view.hand[0]), view.board.figure
    return [
        move for move, made in stick_moves(figure).items() if apart[card_of(made)] < apart[card_of(figure)]
    ]


def _detour(view: View[DigitBoard], move: Move) -> Note:
    figure = advice.made(view, move)
    left = _distances(view.hand[0])[card_of(figure)]
    text = n_(
        "From this figure it would still take {n} move.",
        "From this figure it would still take {n} moves.",
        left,
    )
    return Note(text + " " + _("There is a shorter way."), pictures(picture.plain(figure), felt=True))


def _reach_setups(rng: Random, level: int) -> Iterator[Setup]:
    for figure in figures(rng):
        if targets := [card for card, moves in _distances(card_of(figure)).items() if moves == level]:
            yield Setup(positions.at(figure, [rng.choice(targets)]))


def _reach(setup: Setup) -> Task:
    view = setup.view
    require(view.board.options.variant == "plus" and len(view.hand) == 1 and _nearing(view))
    fewest = _distances(view.hand[0])[card_of(view.board.figure)]
    ask = n_(
        "Make the figure on your card in {n} move.", "Make the figure on your card in {n} moves.", fewest
    )
    return Task(view, Goal(Note(ask), _nearing, _detour))


def _which_setups(rng: Random, level: int) -> Iterator[Setup]:
    """Three cards, then four, then five. From the second level on, they differ by a single stick."""
    for figure in figures(rng):
        move, made = rng.choice(list(stick_moves(figure).items()))
        card, turn = card_of(made), turn_onto(made)
        others = sorted((one_move_from(card) if level > 1 else FIGURES.keys()) - {card, card_of(figure)})
        if (
            card != card_of(figure)
            and len(others) >= level + 2
            and (level > 1 or not (turn.mirrored and turn.quarters))
        ):
            hand = rng.sample(others, level + 2)
            if rng.random() < 0.75:
                hand[rng.randrange(len(hand))] = card
            yield Setup(positions.at(figure, hand), move)


def _which(setup: Setup) -> Task:
    require(isinstance(setup.move, StickMove) and setup.move in setup.view.legal())
    assert setup.move
    return Task(setup.view, questions.question(setup.view, setup.move))


def _rule() -> Note:
    return Note(_(TURN), pictures(*picture.forms(24)[:4], felt=True))


PUZZLES = (
    PuzzleKind("which", later("Which card is it?"), _which_setups, _which),
    PuzzleKind("reach", later("In the fewest moves"), _reach_setups, _reach, _rule),
    PuzzleKind("chain", later("All five in one chain"), _chain_setups, _chain, _rule),
)
