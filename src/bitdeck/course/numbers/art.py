"""Numbers as pictures: dots to count, bits to switch, a sum in columns, and a row of full adders."""

from collections.abc import Mapping, Sequence

from bitdeck.carte_binarie.cards import SUITS, Card
from bitdeck.carte_binarie.faces import face
from bitdeck.circuits.wirings import full_adder
from bitdeck.draw import palette, parts, symbols
from bitdeck.draw.svg import Svg, at, box, dot, group, line, svg, text
from bitdeck.text import _

COLUMN = 72
RIPPLE = 380  # milliseconds that a carry takes through one adder


def bit_of(number: int, place: int) -> int:
    return number >> place & 1


def carries(a: int, b: int, width: int) -> list[int]:
    """Into each place from the lowest on, and out of the highest, as full adders pass them on."""
    adder, found = full_adder(), [0]
    for place in range(width):
        found.append(adder.lit((bit_of(a, place), bit_of(b, place), found[-1]))[0])
    return found


def on_felt(area: tuple[float, float, float, float], *drawn: str) -> Svg:
    return svg(area, *drawn, role="group", aria_label=_("Bits"))


def _dots(lit: Sequence[bool], across: int, step: float) -> str:
    """In rows, centred on the origin."""
    columns, rows = min(len(lit), across), -(-len(lit) // across)
    return "".join(
        dot(
            round(step * (index % across - (columns - 1) / 2), 1),
            round(step * (index // across - (rows - 1) / 2), 1),
            round(0.4 * step, 1),
            palette.AMBER if is_lit else palette.PAPER,
            stroke=palette.BARK if is_lit else palette.FAINT,
            stroke_width=round(step / 11, 1),
        )
        for index, is_lit in enumerate(lit)
    )


def number_plate(number: int, lit: int | None = None) -> str:
    """A numeral and, if some are `lit`, its dots in fives. Those too many are crossed out."""
    if lit is None:
        return box(150, 100, 14, palette.PAPER) + text(0, 0, number, 70)
    extra = text(0, 68, "×" * (lit - number), 30, palette.CORAL) if lit > number else ""
    dots = _dots([index < lit for index in range(number)], 5, 25)
    return box(240, 100, 14, palette.PAPER) + text(-68, 0, number, 66) + at(44, 0, dots) + extra


def small_plate(number: int, dots: bool) -> str:
    counted = at(0, 25, _dots([True] * number, 5, 16)) if dots else ""
    return box(96, 112, 12, palette.PAPER) + text(0, -26 * dots, number, 48) + counted


def card(number: int, dots: bool = False) -> str:
    """A card of the deck, without the index that gives its number away. Its gate, a distraction, is faded."""
    shown = face(Card(SUITS[number % 3], number), symbols.style(), False)
    shown += at(0, -18, box(56, 48, 0, palette.PAPER, opacity=0.8))
    below = (
        at(13.6 * (1.5 - place), 34.5, _dots([True] * 2**place, 2, 4.3 if number >= 8 else 5.8))
        for place in range(4)
        if dots and bit_of(number, place)
    )
    return shown + "".join(below)


def cell(value: int, width: float = 48, height: float = 56) -> str:
    """As on the cards: a 1 is full and a 0 is empty."""
    fill, ink = (palette.GREEN, palette.PAPER) if value else (palette.PAPER, palette.INK)
    edge = palette.GREEN if value else palette.INK
    return box(width, height, 8, fill, stroke=edge, stroke_width=2) + text(0, 0, value, 0.7 * height, ink)


def bit_switches(number: int, width: int, dots: bool, works: bool = True) -> str:
    """Each under what it is worth, in dots or as a numeral. The controls are named by that worth."""
    drawn = []
    for place in reversed(range(width)):
        value, worth = bit_of(number, place), 2**place
        above = _dots([bool(value)] * worth, 2, 23) if dots else text(0, 0, worth, 36)
        tile = box(64, 180, 12, palette.PAPER) + at(0, -34, above) + at(0, 52, cell(value))
        if works:
            tile = parts.switch(tile, size=(COLUMN, 190), name=str(worth), label=str(worth), value=value)
        drawn.append(at(COLUMN * ((width - 1) / 2 - place), 0, tile))
    return "".join(drawn)


def column_sum(a: int, b: int, width: int, below: Mapping[int, str], between: Mapping[int, str]) -> str:
    """Two numbers to add, with what stands `below` the line and `between` them and it, by place."""
    drawn = [text(-COLUMN * width, 56, "+", 44), line(f"M{-COLUMN * width - 28} 148H28", palette.INK, 3)]
    for y, number in ((0, a), (56, b)):
        drawn += [text(-COLUMN * place, y, bit_of(number, place), 46) for place in range(width)]
    for y, row in ((114, between), (190, below)):
        drawn += [at(-COLUMN * place, y, row[place]) for place in sorted(row)]
    return "".join(drawn)


def adder_box() -> str:
    return box(42, 50, 7, palette.PAPER, stroke=palette.INK, stroke_width=2) + text(0, 0, "+", 34)


def adder_wires(place: int) -> tuple[str, str, str, str]:
    """A full adder's wires: from the upper card, from the lower, its sum, and its carry."""
    x = -COLUMN * place
    carry = f"M{x} 190H{x - COLUMN}" + ("V270" if place == 3 else "")
    return f"M{x} 0H{x - 36}V140H{x - 11}V190", f"M{x} 84V128H{x + 11}V190", f"M{x} 190V270", carry


def _carry(value: int) -> str:
    fill, ink = (palette.AMBER, palette.INK) if value else (parts.DARK, palette.CHALK)
    return dot(-36, 0, 12, fill) + text(-36, 0, value, 18, ink)


def _waits(now: Sequence[int], before: Sequence[int]) -> list[int]:
    """For each place, how long the change takes to get there through the carries."""
    waits = [0]
    for carry, old in zip(now[1:], before[1:], strict=True):
        waits.append(waits[-1] + RIPPLE if carry != old else 0)
    return waits


def adders(now: tuple[int, int], before: tuple[int, int], switched: str, wanted: int) -> Svg:
    """Four full adders between two cards and five lamps. The cards A and B may be `switched`."""
    carried, was_carried = carries(*now, 4), carries(*before, 4)
    waits, total, old_total = _waits(carried, was_carried), sum(now), sum(before)

    def wire(path: str, value: int, old: int, wait: int) -> str:
        look, was = (line(path, parts.wire_colour(each), 4) for each in (value, old))
        return parts.arriving(look, was, wait)

    drawn = []
    for y, number in zip((0, 84), now, strict=True):
        drawn.append(at(-2 * COLUMN, y, box(5 * COLUMN + 4, 72, 12, parts.DARK)))
        drawn.append(text(-4 * COLUMN, y, f"+{number}" if y else number, 32, palette.PAPER))
    for place in range(4):
        upper, lower, out, carry = adder_wires(place)
        for path, number in zip((upper, lower), now, strict=True):
            drawn.append(line(path, parts.wire_colour(bit_of(number, place)), 4))
        drawn.append(wire(out, bit_of(total, place), bit_of(old_total, place), waits[place] + RIPPLE // 2))
        drawn.append(wire(carry, carried[place + 1], was_carried[place + 1], waits[place + 1]))
    for place in range(4):
        badge, was = (_carry(each[place + 1]) for each in (carried, was_carried))
        drawn.append(at(-COLUMN * place, 190, adder_box(), parts.arriving(badge, was, waits[place + 1])))
    for name, y, number in zip("AB", (0, 84), now, strict=True):
        for place in reversed(range(4)):
            value, worth = bit_of(number, place), 2**place
            bit = parts.fixed_bit(value, 18)
            if name in switched:
                control, label = f"{name}{worth}", f"{name} {worth}"
                bit = parts.switch(cell(value), size=(COLUMN, 76), name=control, label=label, value=value)
            drawn.append(at(-COLUMN * place, y, bit))
    for place in range(5):
        lamp = parts.lamp(bit_of(total, place), bit_of(old_total, place), waits[place] + RIPPLE // 2)
        drawn.append(at(-COLUMN * place, 280, lamp, text(0, 50, 2**place, 19, palette.CHALK)))
    ink = palette.AMBER if total == wanted else palette.PAPER
    shown = text(-2 * COLUMN, 370, f"{now[0]} + {now[1]} = {total}", 32, ink)
    drawn.append(group(shown, data_appear=max(waits) + RIPPLE if now != before else None))
    return on_felt((-4.5 * COLUMN - 6, -42, 5 * COLUMN + 12, 436), *drawn)
