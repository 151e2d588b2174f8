"""Digitalo's cards."""

from functools import cache

from bitdeck.draw import cards, palette
from bitdeck.draw.svg import at, line, text
from bitdeck.draw.symbols import symbol
from bitdeck.games.digitalo.cards import NOT, Card

# Where a gate card's inputs meet its edge, from the middle.
PIN = 26


@cache
def face(card: Card, style: str, down: bool = False) -> str:
    """Inputs below and output above; or pointing down, with the writing still upright."""
    y = -1 if down else 1
    if card == NOT:
        blank = cards.blank(palette.LILAC, palette.VIOLET, 2.5)
        arrow = line("M-10 4A10 10 0 0 1 10 4M4.5 0L10 5L14 -1.5", palette.VIOLET, 2.2)
        gate = at(0, 2 * y, symbol(NOT, style, down=down))
        return blank + at(0, -29 * y, arrow) + gate + text(0, 32 * y, NOT, 15, palette.VIOLET)
    inputs = "".join(f"M{side * PIN} {43 * y}V{24.5 * y}H{side * 7}V{20 * y}" for side in (-1, 1))
    wires = f"{inputs}M0 {-15 * y}V{-43 * y}"
    return (
        cards.blank(palette.PALE[card.output], palette.STRONG[card.output], 2.5)
        + line(wires, palette.INK, 1.8)
        + at(0, 2.5 * y, symbol(card.gate, style, down=down))
        + cards.bit(0, -29.5 * y, card.output, 10.5)
        + text(0, 34 * y, card.gate, 14.5)
    )


@cache
def bit_face(near: int) -> str:
    """A bit card that shows `near` at its lower end, and the opposite to whoever sits across."""
    far = at(0, 0, cards.bit(0, 22, 1 - near, 15), angle=180)
    return cards.blank() + line("M-24 0H24", palette.FAINT, 1.2) + far + cards.bit(0, 22, near, 15)
