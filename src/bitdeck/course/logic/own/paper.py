"""An own exercise on a worksheet or in a test, and in the key."""

from random import Random

from bitdeck.circuits.gates import GATES
from bitdeck.circuits.solving import fewest
from bitdeck.circuits.table import Row, Table
from bitdeck.course import circuit_paper as paper
from bitdeck.course.logic.own.exercise import CIRCUIT, TABLE, TERM, OwnExercise
from bitdeck.course.logic.own.task import effort, right_terms
from bitdeck.plugin.exercise import LEVELS, Exercise, Picture
from bitdeck.text import _

# Millimetres of height to answer in.
ROOM_FOR_A_TERM, ROOM_FOR_A_GATE, ROOM_AROUND_GATES = 17, 7, 45


def level_of(own: OwnExercise) -> int:
    """Each further switch doubles the table."""
    return max(len(own.table.switches) - 1, LEVELS[0])


def _rows(table: Table, version: int) -> list[Row]:
    """After version A they are shuffled, so that a neighbour's column does not fit."""
    rows, rng = list(table.rows), Random(version)
    can_differ = len(set(map(table.lit, rows))) > 1
    while version and can_differ and list(map(table.lit, rows)) == list(map(table.lit, table.rows)):
        rng.shuffle(rows)
    return rows


def _filled(table: Table, rows: list[Row]) -> list[Picture]:
    return paper.table(table.switches, table.lamps, [row + table.lit(row) for row in rows])


def _question(own: OwnExercise) -> str:
    names = _(
        "Switches: {switches}. Lamps: {lamps}.",
        switches=", ".join(own.table.switches),
        lamps=", ".join(own.table.lamps),
    )
    is_named = own.ask == TABLE or own.given in (TABLE, TERM, CIRCUIT)
    gates = "" if own.gates == GATES else _("Use: {gates}.", gates=", ".join(own.gates))
    terms = str(own.terms) if (own.ask, own.given) == (TABLE, TERM) else ""
    return "\n".join(filter(None, [own.text, own.request, terms, "" if is_named else names, gates]))


def on_paper(own: OwnExercise, version: int = 0) -> Exercise:
    """Of an exercise that is `solvable`. Version A is 0."""
    table, shown, room, drawn = own.table, [], 0, list[Picture]()
    if own.given == TABLE:
        shown.append(_filled(table, list(table.rows)))
    if own.given == CIRCUIT and own.circuit:
        shown.append(paper.picture(own.circuit))
    if own.ask == TABLE:
        rows = _rows(table, version)
        shown.append(paper.table(table.switches, table.lamps, rows))
        columns = map(paper.digits, zip(*map(table.lit, rows), strict=True))
        answer = paper.columns_key(dict(zip(table.lamps, columns, strict=True)))
    elif own.ask == TERM:
        terms = right_terms(own)
        answer = "\n".join([_("Every term with this truth table is right, such as:"), *terms])
        # A term that is written row by row takes more room, but the page must hold it.
        room = ROOM_FOR_A_TERM * min(len(table.lamps) + len("".join(terms)) // 150, 4)
    else:
        found = fewest(table, own.gates, own.circuit)
        answer = _("Every circuit with this truth table is right.") + " " + effort(found)
        # By their sizes: the teacher's own, and the smallest if that is smaller.
        circuits = {len(each.cards): each for each in (found.circuit, own.allowed_circuit) if each}
        drawn = [
            picture for size in sorted(circuits, reverse=True) for picture in paper.picture(circuits[size])
        ]
        room = ROOM_AROUND_GATES + ROOM_FOR_A_GATE * max(circuits)
    # To mark a circuit or a term that differs from the key's, a teacher needs the table.
    drawn += _filled(table, list(table.rows)) if own.ask != TABLE else []
    return Exercise(
        _question(own),
        shown,
        answer,
        own.facts(),
        (str(table),),
        boxed=own.ask != TABLE,
        title=own.title,
        room=room,
        key_pictures=drawn,
    )
