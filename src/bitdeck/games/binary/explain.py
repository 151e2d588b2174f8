"""Binary in words. A name is only ever a label, so that "You" fits in every language."""

from collections.abc import Sequence

from bitdeck.carte_binarie.cards import Card
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.binary.rules import ROUNDS, BinaryBoard, Trick
from bitdeck.text import _, n_
from bitdeck.text.gate_names import gate_name


def card_name(card: Card) -> str:
    return card.spelled


def role(seat: int) -> str:
    return _("Play for {number}", number=str(seat) * 4)


def prompt(view: View[BinaryBoard]) -> str:
    number = str(view.board.digit(view.board.mover)) * 4
    if view.board.bonus_due:
        return _(
            "Bonus! Combine your last two cards: each {digit} in the result is a point for you.",
            digit=number[0],
        )
    # The first deal tells what a NOT card's face does not.
    nots = [card for card in view.hand if not card.operator]
    if nots and view.board.deal == 1 and view.board.round > 1:
        if view.board.round > ROUNDS // 2 and any(view.board.worth(card) == 1 for card in nots):
            return _("Make {number}. NOT cards are worth 2 points, but from 1011 up only 1.", number=number)
        if any(card.operator for card in view.board.table):
            return _("Make {number}. NOT inverts nothing: it takes the table card's operator.", number=number)
    return _("Play a card on a table card. Make {number} to take both.", number=number)


def verdict(trick: Trick) -> str:
    if trick.bonus:
        return _("Bonus")
    if trick.doubled:
        return _("Opponent's number: doubled")
    return _("Taken") if trick.points[trick.seat] else _("Missed")


def worked(trick: Trick) -> str:
    a, b = trick.cards
    return f"{a.bits} {gate_name(trick.operator)} {b.bits} = {trick.result:04b}"


def tell(move: Move, after: View[BinaryBoard], names: Sequence[str]) -> str:
    trick = after.board.last[-1]
    gains = [f"+{points} ({name})" for name, points in zip(names, trick.points, strict=True) if points]
    told = f"{names[trick.seat]}: {worked(trick)}. {', '.join([verdict(trick), *gains])}."
    return told if after.board.played else f"{told} {new_deal(after)}"


def new_deal(view: View[BinaryBoard]) -> str:
    if view.board.options.swap_sides:
        return _("Deal {deal} begins, with the sides swapped!", deal=view.board.deal)
    return _("Deal {deal} begins. The points carry over.", deal=view.board.deal)


def score(view: View[BinaryBoard], seat: int) -> str:
    if goal := view.board.options.play_to:
        return _("{points} of {goal} points", points=view.scores[seat], goal=goal)
    return n_("{n} point", "{n} points", view.scores[seat])


def progress(view: View[BinaryBoard]) -> str:
    board = view.board
    stage = (
        _("Bonus") if board.bonus_due else _("Round {round} of {rounds}", round=board.round, rounds=ROUNDS)
    )
    return _("Deal {deal}", deal=board.deal) + f" · {stage}" if board.options.play_to else stage


def ending(view: View[BinaryBoard]) -> str:
    result = _("The final score is {high} to {low}.", high=max(view.scores), low=min(view.scores))
    goal = view.board.options.play_to
    return _("The goal of {goal} points is reached.", goal=goal) + f" {result}" if goal else result


def cards(hand: Sequence[Card]) -> str:
    return ""


def sketch(view: View[BinaryBoard]) -> str:
    board = view.board
    lines = [progress(view), _("Seat {seat} wants 1111.", seat=board.digit(1))]
    lines += [_("Seat {seat}", seat=trick.seat) + f": {worked(trick)}" for trick in board.last[-2:]]
    return "\n".join([*lines, _("Table: {cards}", cards=" ".join(map(str, board.table)) or "–")])
