"""Fill in a whole truth table, from terms, a circuit or a story."""

from collections.abc import Iterator

from bitdeck.circuits.table import Row, spoken
from bitdeck.course.logic.benches import TABLES, rules
from bitdeck.course.logic.own.exercise import CIRCUIT, TERM, TEXT, OwnExercise
from bitdeck.course.logic.wanted import key_of, row_of
from bitdeck.course.panel import BITS, BLANK
from bitdeck.draw import circuit as drawing
from bitdeck.draw.svg import Svg
from bitdeck.plugin.bench import CHECK, Bench, Hints, Look, Moment, Setting, does_nothing, one_of
from bitdeck.plugin.gate_mix_ups import as_believed
from bitdeck.plugin.teaching import Figure, Note
from bitdeck.text import _


class Tabulate(Bench):
    """Its moves are `set BIT ROW LAMP`, as in `set 1 010 2`, and `check`.

    A lamp's whole column is one control, since a request may bring only a few.
    """

    topic = TABLES

    def __init__(self, text: str, exercise: OwnExercise) -> None:
        self.note, self.exercise, self.table = Note(text), exercise, exercise.table
        # A pupil who has only the story can make nothing of the gates behind it.
        self.circuit = None if exercise.given == TEXT else exercise.circuit
        self.rows = self.table.rows
        self.lamps = [str(place + 1) for place in range(len(self.table.lamps))]
        self.start = {"row": ""} | dict.fromkeys(self.lamps, BLANK * len(self.rows))

    def read(self, changes: Setting) -> Setting:
        setting = self.start_with(changes)
        for lamp in self.lamps:
            if len(setting[lamp]) != len(self.rows) or set(setting[lamp]) - {*BITS, BLANK}:
                raise does_nothing(setting[lamp])
        return setting | {"row": setting["row"] and key_of(row_of(self.rows, setting["row"]))}

    def moved(self, setting: Setting, typed: str, solved: bool) -> tuple[Setting, bool]:
        match typed.lower().split():
            case ["set", bit, key, number] if not solved:
                row, lamp = row_of(self.rows, key), one_of(self.lamps, number)
                cells = list(setting[lamp])
                cells[self.rows.index(row)] = one_of(BITS, bit)
                return {**setting, lamp: "".join(cells), "row": key_of(row)}, False
        raise does_nothing(typed)

    def _filled(self, setting: Setting, row: Row) -> str:
        return "".join(setting[lamp][self.rows.index(row)] for lamp in self.lamps)

    def _not_right(self, setting: Setting) -> Iterator[Row]:
        return (row for row in self.rows if self._filled(setting, row) != key_of(self.table.lit(row)))

    def is_ready(self, setting: Setting) -> bool:
        return all(BLANK not in setting[lamp] for lamp in self.lamps)

    def is_right(self, setting: Setting) -> bool:
        return not any(self._not_right(setting))

    def seems_right(self, setting: Setting, misconception: str) -> bool | None:
        if not self.circuit:
            return None
        believed = as_believed(self.circuit, misconception)
        return all(self._filled(setting, row) == key_of(believed.lit(row)) for row in self.rows)

    def _worked_out(self, row: Row) -> Note:
        steps = self.circuit.workings(row) if self.circuit else []
        workings = ", ".join(each.replace(" ", "\xa0") for each in steps)
        return Note(
            _(
                "Look at the row {row}: {workings}.",
                row=spoken(self.table.switches, row),
                workings=workings or spoken(self.table.lamps, self.table.lit(row)),
            )
        )

    def fault(self, setting: Setting) -> tuple[Note, Setting]:
        row = next(self._not_right(setting))
        return self._worked_out(row), {**setting, "row": key_of(row)}

    def shown_when_solved(self, setting: Setting) -> Setting:
        return {**setting, "row": key_of(max(self.rows, key=self.table.lit))}

    def moves_from(self, setting: Setting) -> list[str]:
        moves = [
            f"set {bit} {key_of(row)} {lamp}"
            for row in self._not_right(setting)
            for lamp, bit in zip(self.lamps, self.table.lit(row), strict=True)
        ]
        return [*moves, CHECK]

    def hints_at(self, setting: Setting) -> Hints:
        if not (row := next(self._not_right(setting), None)):
            done = Note(_("Every row is right. Have it checked."), marks=[("move", CHECK)])
            return done, done, done
        gates = self.circuit.gates if self.circuit else ()
        return (
            Note(rules(*gates) or _("Take one row at a time, and read the task again for just that case.")),
            self._worked_out(row),
            Note(
                _("The right cells are marked."), marks=[("move", m) for m in self.moves_from(setting)[:-1]]
            ),
        )

    def _picture(self, moment: Moment) -> Svg:
        """The switches follow the row that is being filled in. The wires tell nothing before a try."""
        if not (self.circuit and self.exercise.given == CIRCUIT):
            return Svg("")
        values = self.circuit.signals(row_of(self.rows, moment.now["row"] or key_of(self.rows[0])))
        shown = values if moment.judged else {letter: values[letter] for letter in self.circuit.letters}
        return drawing.on_felt(self.circuit, shown, shown, legible=True)

    def look(self, moment: Moment) -> Look:
        terms = str(self.exercise.terms).splitlines() if self.exercise.given in (TERM, CIRCUIT) else []
        facts = {
            "table": self.table,
            "terms": terms if self.exercise.given == TERM else [],
            "rows": [(key_of(row), row, self._filled(moment.now, row)) for row in self.rows],
            "moment": moment,
        }
        # A screen reader is told the circuit's term once, and not again after each cell.
        says = "" if moment.now != self.start else "; ".join(terms)
        tray = Figure("tabulating.html", {})
        return Look(self._picture(moment), says, Figure("tabulated.html", facts), tray=tray)
