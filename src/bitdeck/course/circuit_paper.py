"""Circuits and truth tables in the exercises on paper, and in their keys."""

from collections.abc import Sequence

from bitdeck.circuits.circuit import Circuit
from bitdeck.circuits.table import Row
from bitdeck.draw import circuit as drawing
from bitdeck.draw import palette
from bitdeck.draw.circuit_layout import ems
from bitdeck.draw.svg import line, svg, text
from bitdeck.plugin.exercise import Picture
from bitdeck.text import _
from bitdeck.text.gate_names import gate_name

STEP = 4.8  # millimetres from row to row
TYPE = 3.3  # its size in a table, in millimetres
SCALE = 0.15  # millimetres for a unit of a circuit's drawing


def _width(name: str) -> float:
    return TYPE * ems(name) + 2


def table(inputs: Sequence[str], outputs: Sequence[str], rows: Sequence[Sequence[object]]) -> list[Picture]:
    """A row that is too short leaves its last cells empty."""
    widths = [max(7.0, _width(name)) for name in inputs] + [max(12.0, _width(name)) for name in outputs]
    edges = [sum(widths[:column]) for column in range(len(widths) + 1)]
    width, height = edges[-1], STEP * (len(rows) + 1)
    cells = [
        text(left + wide / 2, STEP * (number + 0.5), cell, TYPE)
        for number, row in enumerate([[*inputs, *outputs], *rows])
        for left, wide, cell in zip(edges, widths, row, strict=False)
    ]
    across = "".join(f"M0 {STEP * number:g}H{width:g}" for number in range(len(rows) + 2))
    down = "".join(f"M{x:g} 0V{height:g}" for x in edges)
    heavy = line(f"M0 {STEP}H{width:g}M{edges[len(inputs)]:g} 0V{height:g}", palette.INK, 0.5)
    drawn = svg((-0.5, -0.5, width + 1, height + 1), line(across + down, palette.INK, 0.15), heavy, *cells)
    return [Picture(drawn, height + 1)]


def table_of(circuit: Circuit, rows: Sequence[Sequence[int]]) -> list[Picture]:
    return table(circuit.switches, circuit.lamp_names, rows)


def picture(circuit: Circuit, row: Row = ()) -> list[Picture]:
    given = dict(zip(circuit.letters, row, strict=False))
    return [Picture(drawing.on_paper(circuit, given), SCALE * drawing.paper_area(circuit)[3])]


def digits(bits: Sequence[int]) -> str:
    return "".join(map(str, bits))


def columns_key(columns: dict[str, str]) -> str:
    listed = "; ".join(f"{name}: {', '.join(bits)}" for name, bits in columns.items())
    return _("From the top:") + " " + listed


def slots_key(solutions: Sequence[Circuit]) -> str:
    ways = [
        ", ".join(f"{slot}: {gate_name(card.gate)}" for slot, card in each.numbered.items())
        for each in solutions
    ]
    return (" " + _("or") + " ").join(f"({way})" if len(ways) > 1 else way for way in ways)
