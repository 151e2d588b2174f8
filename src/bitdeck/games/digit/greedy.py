from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.digit.figures import card_of
from bitdeck.games.digit.notation import StickMove
from bitdeck.games.digit.rules import DigitBoard, one_move_from, stick_moves


def worth(view: View[DigitBoard], move: Move) -> tuple[bool, int]:
    """Lay a card; in Plus and solitaire, end on the figure one move from the most other cards in hand."""
    board = view.board
    card = card_of(stick_moves(board.figure)[move] if isinstance(move, StickMove) else board.figure)
    lays = isinstance(move, StickMove) and card in view.hand
    if board.options.variant == "standard":
        return lays, 0
    return lays, len(one_move_from(card).intersection(view.hand) - {card})
