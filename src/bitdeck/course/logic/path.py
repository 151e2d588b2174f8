"""The steps on gates, circuits and adders on the path."""

from functools import partial

from bitdeck.circuits.gates import NOT
from bitdeck.draw import cards, palette, parts
from bitdeck.draw.circuit import tile
from bitdeck.draw.svg import Svg, at, box, line, text
from bitdeck.plugin.path import Stage, Step, emblem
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


def _adder(*bits: int) -> Svg:
    total = sum(bits)
    return emblem(
        box(92, 80, 8, palette.PAPER),
        text(0, -19, "+".join(map(str, bits)), 25),
        cards.bit(-17, 17, total >> 1, 14),
        cards.bit(17, 17, total & 1, 14),
    )


GATES = {"and": "AND", "or": "OR", "xor": "XOR", "inverter": NOT, "nand": "NAND", "nor": "NOR"}
STEPS = (
    *(Step("lesson", name, partial(_gate, gate), Stage.GATES) for name, gate in GATES.items()),
    Step("lesson", "tables", partial(_table, *"0111"), Stage.CIRCUITS),
    Step("puzzles", "read", partial(_table, *"01??"), Stage.CIRCUITS),
    Step("puzzles", "build", _build, Stage.CIRCUITS),
    Step("lesson", "terms", partial(_term, "OR"), Stage.CIRCUITS),
    Step("puzzles", "term", partial(_term, None), Stage.CIRCUITS),
    Step("lesson", "allnand", _nands, Stage.CIRCUITS),
    Step("lesson", "half", partial(_adder, 1, 1), Stage.ADDING, order=1),
    Step("lesson", "full", partial(_adder, 1, 1, 1), Stage.ADDING, order=1),
)
