from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.binary.rules import BinaryBoard


def worth(view: View[BinaryBoard], move: Move) -> int:
    """The lead in points that the move gains."""
    trick = view.board.trick(move, view.hand)
    return trick.points[trick.seat] - trick.points[1 - trick.seat]
