"""Binary's steps on the path."""

from bitdeck.carte_binarie.cards import CARDS
from bitdeck.carte_binarie.faces import face
from bitdeck.draw import cards, palette, symbols
from bitdeck.draw.svg import Svg, box, line, text
from bitdeck.plugin.path import Stage, Step, emblem, held
from bitdeck.text import later

COLUMNS = (-36, -12, 12, 36)


def _bits(y: int, bits: str) -> str:
    return "".join(cards.bit(x, y, int(bit), 10) for x, bit in zip(COLUMNS, bits, strict=True))


def _worth() -> Svg:
    values = (text(x, -13, value, 22) for x, value in zip(COLUMNS, "8421", strict=True))
    return emblem(box(104, 62, 8, palette.PAPER), *values, _bits(13, "0101"))


def _first() -> Svg:
    return emblem(held(*(face(CARDS[name], symbols.style()) for name in ("AND0011", "OR0101"))))


def _work() -> Svg:
    rows = (text(0, y, bits, 24, letter_spacing=5) for y, bits in ((-29, "0101"), (-6, "0011")))
    return emblem(
        box(88, 92, 8, palette.PAPER), *rows, line("M-34 10H34", palette.INK, 3), text(0, 28, "?", 28)
    )


def _take() -> Svg:
    rays = line("M0 -28v-16M-24 -26l-8 -13M24 -26l8 -13M0 28v16M-24 26l-8 13M24 26l8 13", palette.AMBER, 4)
    return emblem(rays, box(104, 34, 8, palette.PAPER), _bits(0, "1111"))


def _sweep() -> Svg:
    return emblem(held(*(face(CARDS[name], symbols.style()) for name in ("OR1100", "XOR0110", "NOT1001"))))


STEPS = (
    Step("lesson", "bits", _worth, Stage.COUNTING, start=later("Yes. Show me how they work")),
    Step("lesson", "first", _first),
    Step("puzzles", "work", _work),
    Step("puzzles", "take", _take),
    Step("puzzles", "sweep", _sweep),
    Step("bots"),
)
