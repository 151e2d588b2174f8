"""Exercises on truth tables, circuits and terms."""

from random import Random
from typing import Any

from bitdeck.circuits.circuit import Circuit
from bitdeck.circuits.solving import fewest
from bitdeck.circuits.table import Table
from bitdeck.circuits.term_reader import read_terms
from bitdeck.core.gates import INPUTS, Gate
from bitdeck.course import circuit_paper as paper
from bitdeck.course.logic.frames import circuits_at, gates_at
from bitdeck.course.logic.keypad import row_by_row, written
from bitdeck.course.logic.wiring_puzzles import random_circuit
from bitdeck.draw import circuit as drawing
from bitdeck.draw import palette
from bitdeck.draw.svg import dot, line, svg, text
from bitdeck.plugin.exercise import Exercise, Generator, Picture
from bitdeck.plugin.gate_choice import Gates
from bitdeck.text import _, later
from bitdeck.text.gate_names import gate_name


def _mixed(rng: Random, level: int, gates: Gates) -> Circuit:
    """Not of one gate alone, which would be dull."""
    return rng.choice([circuit for circuit in circuits_at(level, gates) if len(set(circuit.gates)) > 1])


def _given(circuit: Circuit) -> dict[str, Any]:
    return {"wires": ["".join(card.inputs) for card in circuit.cards], "gates": list(circuit.gates)}


def _column(circuit: Circuit) -> str:
    return paper.digits([circuit.lit(row)[0] for row in circuit.rows])


def gate_table(rng: Random, level: int, gates: Gates = ()) -> Exercise:
    """At first a cell of each column is given. Later the rows are out of order."""
    offered = gates_at(level, gates)
    asked = rng.sample(offered, min(level + 1, len(offered)))
    rows = list(INPUTS) if level == 1 else rng.sample(INPUTS, 4)
    helped = [rng.randrange(4) if level == 1 else None for _gate in asked]
    cells = [
        [*row, *(Gate(gate)(*row) if at == number else "" for gate, at in zip(asked, helped, strict=True))]
        for number, row in enumerate(rows)
    ]
    columns = {gate_name(gate): paper.digits([Gate(gate)(*row) for row in rows]) for gate in asked}
    return Exercise(
        _("Fill in what each gate gives."),
        [[Picture(drawing.card(gate), 22) for gate in asked], paper.table("AB", list(columns), cells)],
        paper.columns_key(columns),
        {"gates": asked, "rows": rows, "helped": helped},
        tuple(columns.values()),
        boxed=False,
    )


def circuit_output(rng: Random, level: int, gates: Gates = ()) -> Exercise:
    circuit = _mixed(rng, level, gates)
    row = rng.choice(circuit.rows[1:-1])
    outputs = [circuit.signals(row)[number] for number in circuit.numbered]
    return Exercise(
        _("Write beside each gate what it gives. What is Y?"),
        [paper.picture(circuit, row)],
        "; ".join([*circuit.workings(row), f"Y = {outputs[-1]}"]),
        _given(circuit) | {"row": row},
        (paper.digits(outputs),),
    )


def circuit_table(rng: Random, level: int, gates: Gates = ()) -> Exercise:
    circuit = _mixed(rng, level, gates)
    column = _column(circuit)
    return Exercise(
        _("Fill in the truth table of this circuit."),
        [paper.picture(circuit), paper.table_of(circuit, circuit.rows)],
        paper.columns_key({"Y": column}),
        _given(circuit),
        (column,),
        boxed=False,
    )


def circuit_term(rng: Random, level: int, gates: Gates = ()) -> Exercise:
    circuit = _mixed(rng, level, gates)
    return Exercise(
        _("Write this circuit as a term. Use brackets."),
        [paper.picture(circuit)],
        f"Y = {circuit.term()}",
        _given(circuit),
        (circuit.term(),),
    )


def build_circuit(rng: Random, level: int, gates: Gates = ()) -> Exercise:
    """The key lists every solution, so there are few."""
    offered = gates_at(level, gates)
    while True:
        circuit = _mixed(rng, level, gates)
        right = circuit.equivalents(offered)
        if len(right) < 5:
            break
    return Exercise(
        _("Write a gate in each slot, so that Y follows the table. Use: {gates}.", gates=", ".join(offered)),
        [
            paper.picture(circuit.empty),
            paper.table_of(circuit, [row + circuit.lit(row) for row in circuit.rows]),
        ],
        paper.slots_key(right),
        _given(circuit) | {"gates": offered, "column": _column(circuit)},
        tuple(" ".join(each.gates) for each in right),
        boxed=False,
    )


def _room_to_draw(circuit: Circuit) -> Picture:
    """The switches below and the lamp above, with nothing between them."""
    ink, places = palette.INK, enumerate(circuit.switches, start=1)
    step = 400 // (len(circuit.switches) + 1)
    switches = (dot(step * at, 290, 5, ink) + text(step * at, 312, name, 22) for at, name in places)
    lamp = dot(200, 20, 14, "none", stroke=ink, stroke_width=2) + line("M190 10l20 20m0 -20l-20 20", ink, 2)
    return Picture(svg((0, 0, 400, 326), *switches, lamp, text(232, 20, "Y", 22)), 56)


def draw_circuit(rng: Random, level: int, gates: Gates = ()) -> Exercise:
    known, offered = random_circuit(rng, level, gates)
    found = fewest(known.table, offered, known)
    circuit = found.circuit or known
    key = [_("For example: Y = {term}.", term=circuit.term()), _("Every circuit with this table is right.")]
    if found.count:
        key.append(_("The fewest gates that can do it: {number}.", number=found.count))
    return Exercise(
        _("Draw a circuit that has this truth table. Use: {gates}.", gates=", ".join(offered)),
        [paper.table_of(known, [row + known.lit(row) for row in known.rows]), [_room_to_draw(known)]],
        " ".join(key),
        _given(circuit) | {"column": _column(known)},
        (_column(circuit),),
        boxed=False,
    )


def table_term(rng: Random, level: int) -> Exercise:
    """With one row that has a 1, then two, then three."""
    ones = rng.sample(range(8), level)
    table = Table(tuple("ABC"), ("Y",), (sum(1 << row for row in ones),))
    keys = row_by_row(table)
    return Exercise(
        _("Write a term for this table, row by row."),
        [paper.table(table.switches, table.lamps, [row + table.lit(row) for row in table.rows])],
        f"Y = {written(table.switches, keys)}. " + _("Every term with the same truth table is right."),
        {"ones": sorted(ones)},
        (" ".join(keys),),
    )


def de_morgan(rng: Random, level: int) -> Exercise:
    """From the second level on, some switches come with a NOT. The third has three switches."""
    letters, (gate, other) = sorted(rng.sample("ABCD", max(2, level))), rng.sample(["AND", "OR"], 2)
    turned = rng.sample(letters, rng.randint(1, 2) if level > 1 else 0)
    inside = f" {gate} ".join("NOT " * (each in turned) + each for each in letters)
    answer = f" {other} ".join("NOT " * (each not in turned) + each for each in letters)
    asked = written("ABCD", f"NOT ( {inside} )".split())
    return Exercise(
        _("Write {term} without brackets. Use De Morgan’s laws.", term=asked),
        [paper.picture(read_terms(f"NOT ({inside})").circuit())],
        written("ABCD", answer.split()),
        {"inside": inside},
        (answer,),
    )


EXERCISES: dict[Generator, str] = {
    gate_table: later("Truth tables of gates"),
    circuit_output: later("Work out a circuit"),
    circuit_table: later("From circuit to table"),
    circuit_term: later("From circuit to term"),
    build_circuit: later("Build to a table"),
    draw_circuit: later("Draw a circuit"),
    table_term: later("From table to term"),
    de_morgan: later("De Morgan"),
}
