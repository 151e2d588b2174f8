"""What can be asked about a circuit: light its lamp, try its rows, fill in its table, build it, name it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from bitdeck.circuits.circuit import Circuit
from bitdeck.circuits.gates import EMPTY, NOT
from bitdeck.circuits.table import Row, spoken
from bitdeck.core.gates import Gate
from bitdeck.course.logic.wanted import circuit_fault, wrong_row
from bitdeck.course.panel import ANSWER, BITS, BLANK, Panel
from bitdeck.draw import circuit as drawing
from bitdeck.draw.circuit import Tap, Taps
from bitdeck.plugin.bench import Hints, Look, Moment, Setting
from bitdeck.plugin.gate_mix_ups import as_believed
from bitdeck.plugin.teaching import Figure, Note
from bitdeck.text import _, later
from bitdeck.text.gate_names import gate_name

TABLES, TERMS, BUILDING = later("Truth tables"), later("Terms"), later("Building circuits")
RULES = {
    Gate.AND: later("{gate} gives 1 only if both inputs are 1."),
    Gate.OR: later("{gate} gives 1 if at least one input is 1."),
    Gate.XOR: later("{gate} gives 1 if exactly one input is 1."),
    Gate.NAND: later("{gate} gives 0 only if both inputs are 1."),
    Gate.NOR: later("{gate} gives 1 only if both inputs are 0."),
    Gate.XNOR: later("{gate} gives 1 if both inputs are the same."),
    NOT: later("{gate} turns 0 into 1, and 1 into 0."),
}


def rules(*gates: str) -> str:
    return " ".join(_(RULES[gate], gate=gate) for gate in dict.fromkeys(gates))


def _key(row: Row) -> str:
    return "row" + "".join(map(str, row))


def _slot_tap(slot: str, gate: str) -> Tap:
    label = _("Slot {slot}", slot=slot) + ("" if gate == EMPTY else f": {gate_name(gate)}")
    return Tap(label, {"data_put": f"set {{}} {slot}"})


class _AtCircuit(Panel):
    """Its switches are controls, and they work once it is solved."""

    def __init__(self, text: str, circuit: Circuit, topic: str, more: Mapping[str, Sequence[str]]) -> None:
        self.note, self.circuit = Note(text), circuit
        self.topic = str(circuit.gates[0]) if len(circuit.gates) == 1 else topic
        self.movable_when_solved = self.circuit.letters
        self.controls = {**dict.fromkeys(self.circuit.letters, BITS), **more}
        self.start = dict.fromkeys(self.circuit.letters, "0") | dict.fromkeys(more, BLANK)

    def row(self, setting: Setting) -> Row:
        return tuple(int(setting[switch]) for switch in self.circuit.letters)

    def switched(self, row: Row) -> dict[str, str]:
        return dict(zip(self.circuit.letters, map(str, row), strict=True))

    def spoken(self, row: Row) -> str:
        return spoken(self.circuit.switches, row)

    def lamps(self, bits: Sequence[int]) -> str:
        return spoken(self.circuit.lamp_names, bits)

    def seems_to_match(self, chosen: Circuit, offered: Iterable[Circuit], misconception: str) -> bool:
        """If the misconception makes none of those offered match, a right choice is no sign against it."""

        def matches(circuit: Circuit) -> bool:
            return as_believed(circuit, misconception).makes(self.circuit.table)

        return matches(chosen) or (chosen.makes(self.circuit.table) and not any(map(matches, offered)))

    def try_switches(self) -> Note:
        marks = [("move", f"flip {name}") for name in self.circuit.letters]
        return Note(_("Tap a switch, and watch the wires."), marks=marks)

    def table(self, moment: Moment, cells: Mapping[Row, Sequence[object]], **more: object) -> Figure:
        rows = [
            (_key(row), row, cells.get(row, BLANK * len(self.circuit.lamps))) for row in self.circuit.rows
        ]
        facts = {
            "circuit": self.circuit,
            "rows": rows,
            "current": self.row(moment.now),
            "wrong": moment.wrong,
        }
        return Figure("bench_table.html", facts | {"asks": False} | more)

    def running(self, moment: Moment, face_down: bool = False, switches: bool = True) -> Look:
        """With its wires showing their values."""
        row, circuit = self.row(moment.now), self.circuit
        now, before = circuit.signals(row), circuit.signals(self.row(moment.before))
        shown = self.circuit.empty if face_down else circuit
        picture = drawing.on_felt(shown, now, {} if moment.wrong else before, Taps(switches))
        said = f"{self.spoken(row)}: {self.lamps(circuit.lit(row))}."
        return Look(picture, said if face_down else f"{said} {circuit.term()}")


class Light(_AtCircuit):
    """Set the switches so that the lamps show these bits."""

    checked = False

    def __init__(self, text: str, circuit: Circuit, *wanted: int, start: Row = (), face_down: bool = False):
        super().__init__(text, circuit, BUILDING, {})
        self.wanted, self.face_down = wanted, face_down
        self.start = self.switched(start) if start else self.start

    def is_right(self, setting: Setting) -> bool:
        return self.circuit.lit(self.row(setting)) == self.wanted

    def _row(self) -> Row:
        return next(row for row in self.circuit.rows if self.circuit.lit(row) == self.wanted)

    def solution(self) -> Sequence[tuple[str, str]]:
        return list(self.switched(self._row()).items())

    def hints(self) -> Hints:
        return (
            self.try_switches(),
            Note(_("Count the switches that are on.") if self.face_down else rules(*self.circuit.gates)),
            Note(_("Set the switches like this: {rows}.", rows=self.spoken(self._row()))),
        )

    def look(self, moment: Moment) -> Look:
        return self.running(moment, self.face_down)


class Explore(_AtCircuit):
    """Try every row. The table fills itself."""

    checked = False

    def __init__(self, text: str, circuit: Circuit, face_down: bool = False) -> None:
        seen = {_key(row): BITS[not any(row)] for row in circuit.rows}
        super().__init__(text, circuit, TABLES, dict.fromkeys(seen, BITS))
        self.start, self.face_down = {**self.start, **seen}, face_down

    def changed(self, setting: Setting, control: str, value: str) -> Setting:
        after = {**setting, control: value}
        return after | {_key(self.row(after)): "1"}

    def is_right(self, setting: Setting) -> bool:
        return all(setting[_key(row)] == "1" for row in self.circuit.rows)

    def solution(self) -> Sequence[tuple[str, str]]:
        return [each for row in self.circuit.rows[1:] for each in self.switched(row).items()]

    def hints(self) -> Hints:
        rows = "; ".join(map(self.spoken, self.circuit.rows[1:]))
        return (
            self.try_switches(),
            Note(_("Find a row with a question mark, and set the switches as it says.")),
            Note(_("Set the switches like this: {rows}.", rows=rows)),
        )

    def look(self, moment: Moment) -> Look:
        seen = {row: self.circuit.lit(row) for row in self.circuit.rows if moment.now[_key(row)] == "1"}
        return self.running(moment, self.face_down)._replace(table=self.table(moment, seen))


class Fill(_AtCircuit):
    """Fill in the truth table of a circuit with one lamp. Face down, only the text tells what it does."""

    def __init__(self, text: str, circuit: Circuit, face_down: bool = False) -> None:
        self.rows = {_key(row): row for row in circuit.rows}
        super().__init__(text, circuit, TERMS if face_down else TABLES, dict.fromkeys(self.rows, BITS))
        self.face_down = face_down

    def changed(self, setting: Setting, control: str, value: str) -> Setting:
        """The switches follow the row that is being filled in."""
        return {**setting, **self.switched(self.rows.get(control, self.row(setting))), control: value}

    def solution(self) -> Sequence[tuple[str, str]]:
        return [(key, str(self.circuit.lit(row)[0])) for key, row in self.rows.items()]

    def is_right(self, setting: Setting) -> bool:
        return all(setting[key] == bit for key, bit in self.solution())

    def seems_right(self, setting: Setting, misconception: str) -> bool:
        believed = as_believed(self.circuit, misconception)
        return all(setting[key] == str(believed.lit(row)[0]) for key, row in self.rows.items())

    def fault(self, setting: Setting) -> tuple[Note, Setting]:
        row = next(self.rows[key] for key, bit in self.solution() if setting[key] != bit)
        return self._worked_out(row), {**setting, **self.switched(row)}

    def _worked_out(self, row: Row) -> Note:
        workings = ", ".join(each.replace(" ", "\xa0") for each in self.circuit.workings(row))
        return Note(_("Look at the row {row}: {workings}.", row=self.spoken(row), workings=workings))

    def hints(self) -> Hints:
        bits = ", ".join(bit for _row, bit in self.solution())
        marks = [("move", f"set {bit} {key}") for key, bit in self.solution()]
        return (
            Note(rules(*self.circuit.gates)),
            self._worked_out(self.circuit.rows[-1]),
            Note(_("From the top, the column reads {bits}.", bits=bits), marks=marks),
        )

    def look(self, moment: Moment) -> Look:
        cells = {row: moment.now[key] for key, row in self.rows.items()}
        table = self.table(moment, cells, asks=not moment.solved)
        if moment.judged:
            return self.running(moment, switches=moment.solved)._replace(table=table)
        shown = self.circuit.empty if self.face_down else self.circuit
        inputs = dict(zip(self.circuit.letters, self.row(moment.now), strict=True))
        return Look(drawing.on_felt(shown, inputs, inputs), self.circuit.term(), table)


class Build(_AtCircuit):
    """Put gates into the slots. Any circuit is right that has the truth table of this one."""

    def __init__(
        self,
        text: str,
        circuit: Circuit,
        cards: Sequence[str],
        tip: str = "",
        laid: int = 0,
        table: bool = True,
    ) -> None:
        """The first slots are `laid` already. Without `table`, the text says what is wanted."""
        self.open = list(circuit.numbered)[laid:]
        super().__init__(text, circuit, BUILDING if table else TERMS, dict.fromkeys(self.open, cards))
        self.cards, self.tip, self.shows_table = cards, tip, table

    def built(self, setting: Setting) -> Circuit:
        return self.circuit.holding(
            setting.get(slot, card.gate) for slot, card in self.circuit.numbered.items()
        )

    def is_right(self, setting: Setting) -> bool:
        return self.built(setting).makes(self.circuit.table)

    def seems_right(self, setting: Setting, misconception: str) -> bool | None:
        if not self.shows_table and len(self.circuit.lamps) == 1:
            return None  # a term is only copied, and no gate is worked out
        fillings = product(self.cards, repeat=len(self.open))
        offered = (self.built(dict(zip(self.open, gates, strict=True))) for gates in fillings)
        return self.seems_to_match(self.built(setting), offered, misconception)

    def fault(self, setting: Setting) -> tuple[Note, Setting]:
        made, wanted = self.built(setting).table, self.circuit.table
        return circuit_fault(made, wanted), {**setting, **self.switched(wrong_row(made, wanted))}

    def shown_when_solved(self, setting: Setting) -> Setting:
        return {**setting, **self.switched(max(self.circuit.rows, key=self.circuit.lit))}

    def solution(self) -> Sequence[tuple[str, str]]:
        return [(slot, self.circuit.numbered[slot].gate) for slot in self.open]

    def hints(self) -> Hints:
        lays = [_("{gate} in slot {slot}", gate=gate, slot=slot) for slot, gate in self.solution()]
        slot, gate = self.solution()[-1]
        begin = _("Begin with {lay}.", lay=lays[-1])
        return (
            Note(self.tip or _("Lay any gates, then try the switches. Compare the lamp with each row.")),
            Note(begin, marks=[("pick", gate), ("put", f"set {{}} {slot}")])
            if len(lays) > 1
            else Note(rules(*self.cards)),
            Note(_("This works: {lays}.", lays=", ".join(lays))),
        )

    def look(self, moment: Moment) -> Look:
        built, row = self.built(moment.now), self.row(moment.now)
        now, before = built.signals(row), self.built(moment.before).signals(self.row(moment.before))
        slots = {} if moment.solved else {slot: _slot_tap(slot, moment.now[slot]) for slot in self.open}
        picture = drawing.on_felt(built, now, before, Taps(switches=True, cards=slots))
        wanted = {row: self.circuit.lit(row) for row in self.circuit.rows}
        table = self.table(moment, wanted) if self.shows_table or moment.solved else None
        says = "" if EMPTY in built.gates else f"{self.spoken(row)}: {self.lamps(built.lit(row))}."
        return Look(picture, says, table, {gate: drawing.card(gate) for gate in self.cards})


class Name(_AtCircuit):
    """Choose the circuit's term among those of some circuits. Any is right that has its truth table."""

    def __init__(self, text: str, circuit: Circuit, offered: Sequence[Circuit]) -> None:
        self.offered = {str(number): each for number, each in enumerate(offered, start=1)}
        super().__init__(text, circuit, TERMS, {ANSWER: list(self.offered)})

    def is_right(self, setting: Setting) -> bool:
        return self.offered[setting[ANSWER]].makes(self.circuit.table)

    def seems_right(self, setting: Setting, misconception: str) -> bool | None:
        chosen = self.offered[setting[ANSWER]]
        if chosen == self.circuit:
            return None  # its own term is read off the drawing, and no gate is worked out
        return self.seems_to_match(chosen, self.offered.values(), misconception)

    def fault(self, setting: Setting) -> tuple[Note, Setting]:
        chosen = self.offered[setting[ANSWER]]
        row = chosen.differs_at(self.circuit.table)
        assert row
        text = _(
            "With {row}, that term is {got}. But the circuit gives {wanted}.",
            row=self.spoken(row),
            got=chosen.lit(row)[0],
            wanted=self.circuit.lit(row)[0],
        )
        return Note(text), {**setting, **self.switched(row)}

    def solution(self) -> Sequence[tuple[str, str]]:
        return [(ANSWER, next(number for number in self.offered if self.is_right({ANSWER: number})))]

    def hints(self) -> Hints:
        number = self.solution()[0][1]
        ones = [self.spoken(row) for row in self.circuit.rows if self.circuit.lit(row)[0]]
        if self.offered[number] == self.circuit:
            think = _("The gate next to the lamp comes last. It stands outside the brackets.")
        else:
            think = _("The lamp is on with {rows}.", rows="; ".join(ones))
        return (
            Note(_("Try the switches. The right term is 1 whenever the lamp is on, and only then.")),
            Note(think),
            Note(_("It is {term}.", term=self.offered[number].term()), marks=[("move", f"answer {number}")]),
        )

    def look(self, moment: Moment) -> Look:
        return self.running(moment)._replace(answers={key: each.term() for key, each in self.offered.items()})
