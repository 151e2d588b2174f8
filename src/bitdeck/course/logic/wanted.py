"""What a learner has made, held against the truth table that is wanted."""

from collections.abc import Sequence

from bitdeck.circuits.circuit import Circuit
from bitdeck.circuits.gates import Column
from bitdeck.circuits.table import Row, Table, bit_at, spoken
from bitdeck.plugin.bench import Moment, one_of
from bitdeck.plugin.teaching import Figure, Note
from bitdeck.text import _


def key_of(row: Row) -> str:
    return "".join(map(str, row))


def row_of(rows: Sequence[Row], key: str) -> Row:
    return tuple(map(int, one_of(list(map(key_of, rows)), key)))


def with_flipped(circuit: Circuit, key: str, switch: str) -> str:
    """The key of the row that differs from this one in that switch alone."""
    place = circuit.letters.index(one_of(circuit.letters, switch))
    return key[:place] + str(1 - int(key[place])) + key[place + 1 :]


def compared(named: Circuit, made: Sequence[Column | None], wanted: Table | None, moment: Moment) -> Figure:
    """Each lamp's column as it is `made`, if it has one yet, beside the one that is wanted."""

    def cells(row: Row) -> list[tuple[int | None, int | None]]:
        bits = [None if column is None else bit_at(column, row) for column in made]
        return list(zip(wanted.lit(row) if wanted else [None] * len(bits), bits, strict=True))

    rows = [(row, key_of(row) == moment.now["row"], cells(row)) for row in named.rows]
    return Figure("compared.html", {"named": named, "rows": rows, "wanted": wanted, "wrong": moment.wrong})


def wrong_row(made: Table, wanted: Table) -> Row:
    return next(row for row in wanted.rows if made.lit(row) != wanted.lit(row))


def circuit_fault(made: Table, wanted: Table) -> Note:
    row = wrong_row(made, wanted)
    return Note(
        _(
            "With {row}, your circuit gives {got}. It should give {wanted}.",
            row=spoken(wanted.switches, row),
            got=spoken(wanted.lamps, made.lit(row)),
            wanted=spoken(wanted.lamps, wanted.lit(row)),
        )
    )
