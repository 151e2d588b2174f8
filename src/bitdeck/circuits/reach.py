"""Whether some gates can make a table at all, however many cards there are.

A set of gates that cannot make every table has habits that all its circuits share, such as giving 0 when all
switches are off. It makes exactly the tables that have all its habits, so a broken one is the reason why not.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import combinations

from bitdeck.circuits.gates import GATES, NOT
from bitdeck.circuits.table import Row, Table, spoken
from bitdeck.core.errors import BadOption
from bitdeck.text import _, quoted


class _Lamp:
    """One lamp of a table. Each method names the places where it breaks one habit."""

    def __init__(self, table: Table, place: int) -> None:
        self.name, self.switches, self.rows = table.lamps[place], table.switches, table.rows
        self.lit = {row: table.lit(row)[place] for row in table.rows}

    def _at(self, row: Row) -> str:
        return f"({spoken(self.switches, row)})"

    def _flips(self, switch: int) -> list[tuple[Row, Row]]:
        """The pairs of rows that differ in this switch alone, with the switch off in the first."""
        return [(row, (*row[:switch], 1, *row[switch + 1 :])) for row in self.rows if not row[switch]]

    def on_from_nothing(self) -> Iterator[str]:
        if self.lit[self.rows[0]]:
            yield _("With all switches off, they can only give 0, but {lamp} is to be 1.", lamp=self.name)

    def off_from_everything(self) -> Iterator[str]:
        if not self.lit[self.rows[-1]]:
            yield _("With all switches on, they can only give 1, but {lamp} is to be 0.", lamp=self.name)

    def put_out_by_a_switch(self) -> Iterator[str]:
        for place, switch in enumerate(self.switches):
            for off, on in self._flips(place):
                if self.lit[off] > self.lit[on]:
                    yield _(
                        "With them, turning a switch on never puts a lamp out. But at {row}, turning "
                        "{switch} on is to put {lamp} out.",
                        row=self._at(off),
                        switch=switch,
                        lamp=self.name,
                    )

    def turned_only_sometimes(self) -> Iterator[str]:
        for place, switch in enumerate(self.switches):
            turns = {self.lit[off] != self.lit[on]: off for off, on in reversed(self._flips(place))}
            if len(turns) > 1:
                yield _(
                    "With them, a switch changes a lamp either always or never. But {switch} is to change "
                    "{lamp} at {row}, and not at {other}.",
                    switch=switch,
                    lamp=self.name,
                    row=self._at(turns[True]),
                    other=self._at(turns[False]),
                )

    def not_of_one_switch(self) -> Iterator[str]:
        places = range(len(self.switches))
        if sum(any(self.lit[off] != self.lit[on] for off, on in self._flips(each)) for each in places) != 1:
            yield _("With them, a lamp follows exactly one switch, but {lamp} does not.", lamp=self.name)

    def _not_closed(self, value: int, join: Callable[[int, int], int]) -> Iterator[str]:
        """AND alone stays on for what two lit rows share; OR alone stays off for two dark rows joined."""
        for one, other in combinations([row for row in self.rows if self.lit[row] == value], 2):
            if self.lit[joined := tuple(map(join, one, other))] != value:
                yield _(
                    "With them, a lamp that is {value} at {row} and at {other} is {value} at {third} too. "
                    "But {lamp} is not.",
                    value=value,
                    row=self._at(one),
                    other=self._at(other),
                    third=self._at(joined),
                    lamp=self.name,
                )

    def broken_habits(self, gates: set[str]) -> Iterator[str]:
        if gates <= {"AND", "OR", "XOR"}:
            yield from self.on_from_nothing()
        if gates <= {"AND", "OR"}:
            yield from self.off_from_everything()
            yield from self.put_out_by_a_switch()
        if gates <= {NOT}:
            yield from self.not_of_one_switch()
        if gates <= {"XOR", NOT}:
            yield from self.turned_only_sometimes()
        if gates == {"AND"}:
            yield from self._not_closed(1, min)
        if gates == {"OR"}:
            yield from self._not_closed(0, max)


def why_impossible(table: Table, gates: Collection[str]) -> str | None:
    """The reason why no circuit of these gates has this table, or None if one has."""
    if not gates or set(gates) - set(GATES):
        raise BadOption(
            _(
                "{text} is no choice of gates. Choose from: {gates}.",
                text=quoted(", ".join(gates)),
                gates=", ".join(GATES),
            )
        )
    for place in range(len(table.lamps)):
        for reason in _Lamp(table, place).broken_habits(set(gates)):
            listed = ", ".join(gate for gate in GATES if gate in gates)
            return _("These gates cannot make the table: {gates}.", gates=listed) + " " + reason
    return None
