"""The steps on gates, circuits and adders on the path."""

from functools import partial

from bitdeck.circuits.gates import NOT
from bitdeck.draw import cards, palette, parts
from bitdeck.draw.circuit import tile
from bitdeck.draw.svg import Svg, at, box, dot, line, text
from bitdeck.plugin.path import Stage, Step, emblem
from bitdeck.text import later
from bitdeck.text.gate_names import gate_name

GAP = box(44, 44, 6, "none", stroke=palette.AMBER, stroke_width=3, stroke_dasharray="5 6")


def _gate(gate: str) -> Svg:
    return emblem(at(0, 0, tile(gate), scale=1.3))


def _table(*outputs: str) -> Svg:
    rows = (
        text(0, 21 * row - 31, f"{row >> 1} {row & 1}   {bit}".replace(" ", "\xa0"), 20)
        for row, bit in enumerate(outputs)
    )
    return emblem(box(80, 92, 8, palette.PAPER), line("M10 -38V38", palette.INK, 2), *rows)


def _term(gate: str | None) -> Svg:
    return emblem(box(108, 48, 8, palette.PAPER), text(0, 0, f"A {gate_name(gate) if gate else '?'} B", 20))


def _nands() -> Svg:
    return emblem(*(at(x, y, tile("NAND"), scale=0.64) for x, y in ((-23, 21), (23, 21), (0, -25))))


def _build() -> Svg:
    wires = line("M-10 32V46M10 32V46M0 -12V-24", palette.CHALK, 3)
    return emblem(wires, at(0, 10, GAP), at(0, -35, parts.bulb(1), scale=0.7))


def _pair(lower: str, upper: str) -> Svg:
    wire = line("M-22 0V-22H0", palette.BRIGHT[1], 4)
    return emblem(wire, at(-22, 20, tile(lower), scale=0.7), at(20, -20, tile(upper), scale=0.7))


def _sockets() -> Svg:
    rings = (
        line(f"M{x} 16V30", palette.AMBER, 4) + dot(x, 37, 7, "none", stroke=palette.AMBER, stroke_width=4)
        for x in (-14, 14)
    )
    return emblem(*rings, at(0, -12, tile("OR"), scale=0.95))


def _bell() -> Svg:
    bell = line("M-32 22Q-22 12 -22 -8A22 24 0 0 1 22 -8Q22 12 32 22Z", palette.AMBER, 4, palette.AMBER)
    return emblem(
        dot(0, 29, 9, palette.PAPER),
        bell,
        line("M-42 -12Q-42 -28 -32 -38M42 -12Q42 -28 32 -38", palette.CHALK, 4),
    )


def _keys() -> Svg:
    places = ((-21, -21), (21, -21), (-21, 21), (21, 21))
    return emblem(
        *(
            at(*place, box(37, 37, 7, palette.PAPER), text(0, 0, key, 24))
            for place, key in zip(places, "AB()", strict=True)
        )
    )


def _adder(*bits: int) -> Svg:
    total = sum(bits)
    return emblem(
        box(92, 80, 8, palette.PAPER),
        text(0, -19, "+".join(map(str, bits)), 25),
        cards.bit(-17, 17, total >> 1, 14),
        cards.bit(17, 17, total & 1, 14),
    )


GATES = {"or": "OR", "xor": "XOR", "inverter": NOT, "nand": "NAND", "nor": "NOR"}
STEPS = (
    Step("lesson", "and", partial(_gate, "AND"), Stage.GATES, start=later("No. On to the gates")),
    *(Step("lesson", name, partial(_gate, gate), Stage.GATES) for name, gate in GATES.items()),
    Step("lesson", "tables", partial(_table, *"0111"), Stage.CIRCUITS),
    Step("puzzles", "read", partial(_table, *"01??"), Stage.CIRCUITS),
    Step("puzzles", "build", _build, Stage.CIRCUITS),
    Step("lesson", "terms", partial(_term, "OR"), Stage.CIRCUITS),
    Step("puzzles", "term", partial(_term, None), Stage.CIRCUITS),
    Step("lesson", "wiring", partial(_pair, NOT, "AND"), Stage.CIRCUITS),
    Step("puzzles", "wire", _sockets, Stage.CIRCUITS),
    Step("lesson", "stories", _bell, Stage.CIRCUITS),
    Step("lesson", "rows", partial(_table, *"1001"), Stage.CIRCUITS),
    Step("puzzles", "write", _keys, Stage.CIRCUITS),
    Step("lesson", "morgan", partial(_pair, "OR", NOT), Stage.CIRCUITS),
    Step("lesson", "allnand", _nands, Stage.CIRCUITS),
    Step("lesson", "nands", partial(_pair, "NAND", "NAND"), Stage.CIRCUITS),
    Step("lesson", "half", partial(_adder, 1, 1), Stage.ADDING, order=1),
    Step("lesson", "full", partial(_adder, 1, 1, 1), Stage.ADDING, order=1),
    Step("lesson", "adders", partial(_pair, "XOR", "AND"), Stage.ADDING, order=1),
)
