"""Hints in Flip-Flop, and why one pair is better than another."""

from collections.abc import Sequence

from bitdeck.carte_binarie.cards import Card
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.flipflop import picture
from bitdeck.games.flipflop.pairs import ONES, ZEROS, Sum, giving
from bitdeck.games.flipflop.rules import FlipFlopBoard
from bitdeck.plugin.gate_mix_ups import truths
from bitdeck.plugin.teaching import Figure, Note
from bitdeck.text import _


def workings(*sums: Sum) -> Figure:
    return Figure("flipflop/sums.html", {"svgs": [picture.worked(each) for each in sums]})


def partners_left(board: FlipFlopBoard, card: Card) -> list[Card]:
    """Two cards of one column are never free together."""
    others = [other for stack in board.stacks if card not in stack for other in stack]
    return [other for other in others if giving(card, other, (ONES, ZEROS))]


def stranded(board: FlipFlopBoard) -> list[Card]:
    return [card for stack in board.stacks for card in stack if not partners_left(board, card)]


def hints(
    view: View[FlipFlopBoard], move: Move, then: Sequence[Move] | None = None
) -> tuple[Note, Note, Note]:
    made = view.board.sum_of(move)
    first = [("pick", str(made.a))]
    look = _("Look at the free card {card}.", card=made.a.label)
    think = _("Which free card gives {number} with it, by {gate}?", number=made.bits, gate=made.operator)
    do = _(
        "Take {a} and {b}. With {gate} they give {number}.",
        a=made.a.label,
        b=made.b.label,
        gate=made.operator,
        number=made.bits,
    )
    return (
        Note(look, marks=first),
        Note(think, truths([made.operator]), first),
        Note(do, workings(made), [*first, ("put", f"pair {{}} {made.b}")]),
    )


def harm(board: FlipFlopBoard, move: Move) -> str | None:
    """What can be seen to be wrong right after a move."""
    after, before = board.without(move), stranded(board)
    if alone := [card for card in stranded(after) if card not in before]:
        return _("After that, {card} has no partner left that it can reach.", card=alone[0].label)
    if after.over and after.left:
        return _("After that, no two free cards make a pair.")
    return None


def oversight(view: View[FlipFlopBoard], move: Move, better: Move) -> str | None:
    return None if harm(view.board, better) else harm(view.board, move)
