"""Flip-Flop's pictures. The table itself is laid out in `templates/scene.html`."""

from collections.abc import Sequence
from functools import cache

from bitdeck.carte_binarie.cards import CARDS, Card
from bitdeck.carte_binarie.faces import cells, joker_face, screen_face
from bitdeck.core.state import View
from bitdeck.draw import cards, palette, symbols
from bitdeck.draw.memo import remembered
from bitdeck.draw.svg import Svg, at, box, line, svg, text
from bitdeck.games.flipflop.pairs import ONES, Sum, giving, sums
from bitdeck.games.flipflop.rules import ROOM, FlipFlopBoard

HEAD = 32  # of a card's height: what shows of a covered one. style.css has it too
ACROSS = cards.WIDTH + 5
SHADE, SHADED_INK = "#7fa69b", "#0e2f2a"  # style.css has these too


def face(card: Card, free: bool = True) -> str:
    """A covered card recedes. Its suit and bits stand at the top, which the next card leaves in sight."""
    if free:
        return screen_face(card, symbols.style())
    head = text(0, -36, card.suit, 11, SHADED_INK) + text(0, -22, card.bits, 16, SHADED_INK, letter_spacing=2)
    return cards.blank(SHADE, palette.FELT) + head


@remembered(512)
def card(card: Card) -> Svg:
    return cards.alone(face(card))


@cache
def joker(number: int) -> Svg:
    return cards.alone(joker_face(int(number == ONES)))


def working(shown: Sum) -> str:
    """Two numbers combined, bit by bit: 96 wide and 76 high."""
    rows = [(-25, shown.a.bits), (-4, shown.b.bits), (24, shown.bits)]
    return (
        box(96, 76, 6, palette.PAPER)
        + "".join(at(16, y, cells(bits, palette.INK)) for y, bits in rows)
        + text(-29, -4, shown.operator, 13)
        + text(-29, 24, "=", 15)
        + line("M-43 10H43", palette.INK, 1.5)
    )


@remembered(1024)
def worked(shown: Sum) -> Svg:
    return svg((-48, -38, 96, 76), working(shown))


def sums_of(a: str, b: str) -> list[Sum]:
    return sums(CARDS[a], CARDS[b])


def column(stack: Sequence[Card]) -> str:
    return "".join(at(0, HEAD * depth, face(card, card == stack[-1])) for depth, card in enumerate(stack))


def named(names: str) -> tuple[Card, ...]:
    return tuple(CARDS[name] for name in names.split())


def cover() -> Svg:
    left, right = column(named("XOR0110 OR1100")), column(named("AND1001 OR0011"))
    pair = at(-60, -12, left, scale=0.84) + at(60, -12, right, scale=0.84)
    return svg((-105, -52, 210, 112), pair, at(0, 3, joker_face(1), scale=0.84))


def example() -> Svg:
    """Three short columns."""
    stacks = map(named, ("AND1100 XOR0111 NOT1011", "NOT0010 AND0110", "OR1000 XOR0001 OR0101"))
    columns = [at(ACROSS * place, 0, column(stack)) for place, stack in enumerate(stacks)]
    return svg((-ACROSS / 2, -48, 3 * ACROSS, 2 * HEAD + 96), *columns)


def board(view: View[FlipFlopBoard], facing: int) -> Svg:
    """The columns, with the loose cards below them."""
    seen = view.board
    across, below = len(seen.columns), HEAD * (ROOM[seen.options.cards][0] - 1) + cards.HEIGHT + 8
    inset = (across - len(seen.loose)) / 2
    columns = [at(ACROSS * place, 0, column(stack)) for place, stack in enumerate(seen.columns)]
    loose = [at(ACROSS * (place + inset), below, column(stack)) for place, stack in enumerate(seen.loose)]
    return svg((-ACROSS / 2, -48, ACROSS * across, below + 96), *columns, *loose)


def partners(board: FlipFlopBoard, card: Card) -> list[Card]:
    return [other for other in board.free if other != card and giving(card, other, board.wanted)]
