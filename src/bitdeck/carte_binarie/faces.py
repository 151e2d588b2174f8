"""The cards, drawn. In print, they have the corner indices of a French deck."""

from functools import cache

from bitdeck.carte_binarie.cards import DECK, OPERATORS, PICTURES, Card
from bitdeck.draw import cards, forms, palette, symbols
from bitdeck.draw.svg import at, box, dot, line, tag, text
from bitdeck.draw.symbols import symbol
from bitdeck.text import _

RANKS = dict(enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K"], start=1))
PIPS = {
    "OR": "M0 3C-5 -0.5 -2.5 -4.5 0 -1.6C2.5 -4.5 5 -0.5 0 3Z",
    "AND": "M0 -3.2L2.6 0L0 3.2L-2.6 0Z",
    "XOR": "M0 -0.2A1.6 1.6 0 1 1 0.1 -0.2A1.6 1.6 0 1 1 0.3 1.2L1 3.2H-1L-0.3 1.2A1.6 1.6 0 1 1 0 -0.2Z",
    "NOT": "M0 -3.2C5 0.4 2.4 3 0.3 1.2L1 3.2H-1L-0.3 1.2C-2.4 3 -5 0.4 0 -3.2Z",
}
SCREEN, FADED = "#dcebf7", "#a39e8f"


def _machine(name: str, ink: str) -> str:
    if name == "palmtop":
        body = box(20, 29, 3.5, palette.PAPER, stroke=ink, stroke_width=1.6)
        screen = at(0, -3, box(14, 17, 1, SCREEN, stroke=ink, stroke_width=1))
        keys = "".join(dot(x, 10, 1.4, ink) for x in (-5, 0, 5))
        return body + screen + keys + line("M-4 -7H4M-4 -3H2M-4 1H3M17 -11L13 9", ink, 1.2)
    if name == "printer":
        sheets = line("M-9 -5V-14H9V-5", ink, 1.4, palette.PAPER)
        body = at(0, 1.5, box(34, 14, 3, SCREEN, stroke=ink, stroke_width=1.6)) + dot(12.5, -1.5, 1.3, ink)
        return (
            sheets
            + body
            + line("M-10 4H10V14H-10Z", ink, 1.4, palette.PAPER)
            + line("M-6 7.5H6M-6 10.5H2", ink, 1)
        )
    screen = at(0, -5, box(29, 19, 2, SCREEN, stroke=ink, stroke_width=1.6))
    keyboard = line("M-14 9H14L17 14H-17Z", ink, 1.4, palette.PAPER)
    return screen + keyboard + line("M0 5V9M-10 -9L-6 -6L-10 -3M-3 -2H2M-9 11.5H9", ink, 1.2)


def cells(bits: str, ink: str, height: float = 18, size: float = 15) -> str:
    """A 1 is a full cell and a 0 an empty one, so two cards can be compared at a glance."""
    return "".join(
        at(
            13.6 * (place - 1.5),
            0,
            box(12.4, height, 2.2, ink if bit == "1" else palette.PAPER, stroke=ink, stroke_width=0.9),
            text(0, 0, bit, size, palette.PAPER if bit == "1" else ink),
        )
        for place, bit in enumerate(bits)
    )


def _ink(card: Card) -> str:
    return palette.RED if card.is_red else palette.INK


def _emblem(card: Card, style: str, ink: str) -> str:
    """A picture card's machine, or another's gate."""
    if card.value in PICTURES:
        return _machine(PICTURES[card.value], ink)
    return at(0, 0.5, symbol(card.suit, style, ink), scale=0.8)


@cache
def face(card: Card, style: str, indexed: bool = True) -> str:
    ink = _ink(card)
    index = text(-25, -36.5, RANKS[card.value], 7, ink) + at(
        -25, -29, tag("path", d=PIPS[card.suit], fill=ink)
    )
    return (
        cards.blank()
        + (index + at(0, 0, index, angle=180) if indexed else "")
        + text(0, -34, card.suit, 13, ink)
        + at(0, -10.5, _emblem(card, style, ink))
        + at(0, 15.5, cells(card.bits, ink))
    )


@cache
def screen_face(card: Card, style: str) -> str:
    """A small screen has room for what a move depends on: the suit and the bits."""
    ink = _ink(card)
    return (
        cards.blank()
        + text(0, -31, card.suit, 16, ink)
        + at(0, -3, cells(card.bits, ink, 30, 18), scale=1.06)
        + at(0, 28.5, _emblem(card, style, FADED), scale=0.66)
    )


@cache
def joker_face(digit: int) -> str:
    """A microprocessor: the red one for digit 1, the black one for digit 0."""
    ink = palette.RED if digit else palette.INK
    pins = "".join(f"M{p} -23V23M-23 {p}H23" for p in (-10.5, -3.5, 3.5, 10.5))
    chip = line(pins, ink, 2.6) + box(35, 35, 4, ink) + dot(-12, -12, 1.6, palette.PAPER)
    wanted = text(0, 34, str(digit) * 4, 11, ink)
    return (
        cards.blank() + text(0, -34, "JOKER", 9, ink) + chip + text(0, 0, digit, 27, palette.PAPER) + wanted
    )


def reference_face() -> str:
    """The 55th card: place values, and each gate's symbol above its truth table."""
    places = "".join(text(10.9 * (place - 1.5), -31.5, 2 ** (3 - place), 4.6) for place in range(4))
    column, step = 9.5, 5.2
    above = {str(gate): column * (place + 1.7) for place, gate in enumerate(OPERATORS)} | {"NOT": 50.5}
    gates = [at(x, -5.9, symbol(name, symbols.style()), scale=0.26) for name, x in above.items()]
    negation = [
        text(x, step * (row + 0.5), cell, (0.7 if row else 0.55) * step)
        for row, cells in enumerate([("A", "NOT"), (0, 1), (1, 0)])
        for x, cell in zip((44, above["NOT"]), cells, strict=True)
    ]
    ruled = line(f"M42 {step}H54.5M46.2 0V{3 * step:g}", palette.INK, step / 16)
    return (
        cards.blank()
        + text(0, -37.5, _("Place values"), 4.6)
        + places
        + at(0, -21, cells("1011", palette.INK), scale=0.8)
        + text(0, -10, "8 + 0 + 2 + 1 = 11", 4.6)
        + text(0, -2.5, _("Truth tables"), 4.6)
        + at(-27.2, 13.8, *gates, forms.truth_rows(OPERATORS, 4.2 * column, step), ruled, *negation)
    )


def whole_deck() -> list[str]:
    """The 55 cards that are printed."""
    return [*(face(card, symbols.style()) for card in DECK), joker_face(1), joker_face(0), reference_face()]
