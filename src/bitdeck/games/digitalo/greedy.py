from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.digitalo.cards import NOT
from bitdeck.games.digitalo.notation import Accept
from bitdeck.games.digitalo.rules import DigitaloBoard, card_spent


def worth(view: View[DigitaloBoard], move: Move) -> tuple[int, int, bool]:
    """A finish above all, then the lead in gates; a NOT is spent only for a gain."""
    assert view.seat is not None
    me, other = view.seat, 1 - view.seat
    board = view.board.played(move)
    if board.aimed:
        board = board.played(Accept())
    finish = (me in board.finished) - (other in board.finished)
    return finish, board.scores[me] - board.scores[other], card_spent(move) != NOT
