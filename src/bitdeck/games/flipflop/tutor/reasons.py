"""What a better pair keeps in Flip-Flop."""

from collections.abc import Iterator

from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.flipflop.rules import FlipFlopBoard
from bitdeck.games.flipflop.tutor.advice import partners_left
from bitdeck.plugin.reasons import Reason
from bitdeck.text import _

SCARCE = 4  # partners


def reasons(view: View[FlipFlopBoard], move: Move, better: Move) -> Iterator[Reason]:
    """The cards that the move costs a partner, the one with the fewest first."""
    got, could = view.board.without(move), view.board.without(better)
    lying = [card for stack in got.stacks for card in stack if card not in could.taken]
    for card in sorted(lying, key=lambda card: len(partners_left(got, card))):
        few, many = partners_left(got, card), partners_left(could, card)
        if len(few) < len(many) <= SCARCE:
            text = _(
                "The better move keeps {kept} as a partner for {card}, "
                "which then has a choice of {many} instead of {few}.",
                kept=next(each for each in many if each not in few).label,
                card=card.label,
                many=len(many),
                few=len(few),
            )
            yield Reason(text)
    # Here a review calls a move better only if it wins.
    yield Reason(_("The better move keeps a way open to clear the table."))
