"""Binary's pictures. The table itself is laid out in `templates/scene.html`."""

from functools import cache

from bitdeck.carte_binarie.cards import CARDS, OPERATORS, Card
from bitdeck.carte_binarie.faces import face, joker_face, screen_face
from bitdeck.core.state import View
from bitdeck.draw import cards, symbols
from bitdeck.draw.memo import remembered
from bitdeck.draw.svg import Svg, at, svg
from bitdeck.games.binary.notation import Play
from bitdeck.games.binary.rules import BinaryBoard, Trick


@remembered(512)
def card(card: Card) -> Svg:
    return cards.alone(screen_face(card, symbols.style()))


def without_index(card: Card) -> Svg:
    """The corner index would give the number away."""
    return cards.alone(face(card, symbols.style(), indexed=False))


@cache
def joker(digit: int) -> Svg:
    return cards.alone(joker_face(digit))


def cover() -> Svg:
    return cards.fan(
        [screen_face(CARDS[name], symbols.style()) for name in ("XOR0110", "OR0101", "NOT1011")], spread=60
    )


def board(view: View[BinaryBoard], facing: int) -> Svg:
    table = [
        at(72 * place - 36, 0, screen_face(card, symbols.style()))
        for place, card in enumerate(view.board.table)
    ]
    return svg((-110, -60, 220, 120), *table)


def overtaken(board: BinaryBoard, seat: int) -> tuple[Trick, ...]:
    """The seat's last trick and those since, but for the latest. A seat may play twice in a row."""
    own = [place for place, trick in enumerate(board.last) if trick.seat == seat]
    return board.last[max(own, default=0) : -1]


def takers(view: View[BinaryBoard], on: Card) -> list[Card]:
    """The hand cards that make the player's own number on this table card."""
    board = view.board
    plays = [
        Play(card, on, named)
        for card in view.hand
        for named in ([None] if card.operator or on.operator else OPERATORS)
    ]
    return [play.card for play in plays if board.trick(play, view.hand).points[board.mover]]
