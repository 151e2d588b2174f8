"""Wire a circuit that has a given truth table."""

from collections.abc import Sequence

from bitdeck.circuits.circuit import MOST_CARDS, OPEN, Circuit
from bitdeck.circuits.edits import Connect, Edit, Feed, Lay, Remove, Swap
from bitdeck.circuits.gates import GATES
from bitdeck.circuits.solving import edited, fewest, way_along, way_on
from bitdeck.circuits.table import Table, spoken
from bitdeck.course.logic.benches import BUILDING
from bitdeck.course.logic.wanted import circuit_fault, compared, key_of, wrong_row
from bitdeck.course.logic.wiring import EMPTY_HANDED, FEEDING, Wiring, signal_name
from bitdeck.plugin.bench import CHECK, Hints, Moment, Setting
from bitdeck.plugin.gate_mix_ups import as_believed
from bitdeck.plugin.teaching import Figure, Note
from bitdeck.text import _, n_


def gates_used(circuit: Circuit) -> int:
    """Cards that no lamp needs are not counted."""
    return len(circuit.feeding(lamp.signal for lamp in circuit.lamps) & circuit.numbered.keys())


def _taps(circuit: Circuit, edit: Edit) -> list[str]:
    """The moves that make an edit, with nothing in hand before or after."""
    match edit:
        case Lay(gate, inputs):
            moves = [f"lay {gate}", *(f"feed {each}" for each in inputs)]
        case Swap(card, gate):
            moves = [f"card {card}", f"swap {gate}"]
        case Feed(card):
            inputs = edit.on(circuit).numbered[card].inputs
            moves = [f"card {card}", "rewire", *(f"feed {each}" for each in inputs if each != OPEN)]
        case Connect(lamp, signal):
            moves = [f"lamp {circuit.lamp_names.index(lamp) + 1}", f"feed {signal}"]
        case Remove(card):
            moves = [f"card {card}", "remove"]
    return moves


def _told(circuit: Circuit, edit: Edit) -> tuple[str, str]:
    """An edit as a nudge, and in full."""

    def named(signals: Sequence[str]) -> str:
        return ", ".join(signal_name(circuit, each) for each in signals if each != OPEN)

    match edit:
        case Lay(gate, inputs):
            return (
                _("The next card could be {gate}.", gate=gate),
                _("Lay {gate}, and feed it with: {signals}.", gate=gate, signals=named(inputs)),
            )
        case Swap(card, gate):
            return (
                _("Card {number} has the wrong gate.", number=card),
                _("Swap card {number} for {gate}.", number=card, gate=gate),
            )
        case Feed(card):
            signals = named(edit.on(circuit).numbered[card].inputs)
            return (
                _("Look at what feeds card {number}.", number=card),
                _("Rewire card {number}, and feed it with: {signals}.", number=card, signals=signals),
            )
        case Connect(lamp, signal):
            return (
                _("The signal for {lamp} is there already.", lamp=lamp),
                _("Tap the lamp {lamp}, and feed it with: {signals}.", lamp=lamp, signals=named([signal])),
            )
        case Remove(card):
            return _("You have a card too many."), _("Take card {number} away.", number=card)


class Wire(Wiring):
    """Any circuit of these gates is right that has the table, and needs no more gates than `most`."""

    topic = BUILDING

    def __init__(
        self,
        text: str,
        wanted: Table,
        gates: Sequence[str] = GATES,
        *,
        known: Circuit | None = None,
        is_taught: bool = False,
        begun: Circuit | None = None,
        most: int = MOST_CARDS,
        shows_table: bool = True,
        tip: str = "",
    ) -> None:
        """A `known` solution helps the hints where the search gives out. The `tip` is the first of them.

        If that solution `is_taught`, the hints keep to it for as long as the learner does.
        """
        super().__init__(begun or Circuit.bare(wanted), gates)
        self.note, self.wanted, self.known = Note(text), wanted, known
        self.most, self.shows_table, self.tip = most, shows_table, tip
        self.taught = known if is_taught else None

    def _will_do(self, circuit: Circuit) -> bool:
        return circuit.makes(self.wanted) and gates_used(circuit) <= self.most

    def is_right(self, setting: Setting) -> bool:
        return self._will_do(self.built(setting))

    def seems_right(self, setting: Setting, misconception: str) -> bool | None:
        """A right circuit tells nothing: its table is in sight, so it may have been found by trying."""
        built = self.built(setting)
        return None if built.makes(self.wanted) else as_believed(built, misconception).makes(self.wanted)

    def fault(self, setting: Setting) -> tuple[Note, Setting]:
        built, setting = self.built(setting), {**setting, **EMPTY_HANDED}
        if built.makes(self.wanted):
            text = _(
                "Every row is right. Now do it with {most} gates, not {used}.",
                most=self.most,
                used=gates_used(built),
            )
            return Note(text), setting
        row = key_of(wrong_row(built.table, self.wanted))
        return circuit_fault(built.table, self.wanted), setting | {"row": row}

    def shown_when_solved(self, setting: Setting) -> Setting:
        return {**setting, **EMPTY_HANDED, "row": key_of(max(self.wanted.rows, key=self.wanted.lit))}

    def _fewest(self, built: Circuit) -> int | None:
        """None where it is not proven. The learner's own circuit may be what meets the bound."""
        found = fewest(self.wanted, self.gates, self.known)
        return found.at_least if gates_used(built) == found.at_least else found.count

    def can_be_bettered(self, setting: Setting) -> bool:
        built = self.built(setting)
        return self._fewest(built) not in (None, gates_used(built))

    def remark(self, setting: Setting) -> str:
        built = self.built(setting)
        used, least = gates_used(built), self._fewest(built)
        took = n_("It took {n} gate.", "It took {n} gates.", used)
        if least is None:
            return took
        if least == used:
            return took + " " + _("Nobody can do it with fewer.")
        return took + " " + _("The fewest that can do it: {number}.", number=least)

    def _next_edit(self, circuit: Circuit) -> Edit | None:
        """From the learner's cards on. If that needs too many, the last one goes. None if no way is found."""
        way = self.taught and way_along(circuit, self.taught, self.gates)
        way = way or way_on(circuit, self.wanted, self.gates, self.known)
        if way and self._will_do(edited(circuit, way)):
            return way[0]
        return Remove(str(len(circuit.cards))) if circuit.cards else None

    def moves_from(self, setting: Setting) -> list[str]:
        moves: list[str] = []
        while not self.is_right(setting):
            if not (edit := self._next_edit(circuit := self.built(setting))):
                return moves
            for move in ["drop"] * bool(setting["held"]) + _taps(circuit, edit):
                setting = self.moved(setting, move, solved=False)[0]
                moves.append(move)
        return [*moves, *["drop"] * bool(setting["held"]), CHECK]

    def _where_to_look(self, built: Circuit) -> str:
        if self.tip and not (built.is_complete and built.cards):
            return self.tip
        if not built.is_complete:
            return _("Look for the rows in which the lamp is on. What do they have in common?")
        if built.makes(self.wanted):
            return self.tip or _("Can one signal feed several gates?")
        right = sum(built.lit(row) == self.wanted.lit(row) for row in built.rows)
        return _(
            "Your circuit is right in {right} of {all} rows. Switch to {row}, and follow the wires.",
            right=right,
            all=len(built.rows),
            row=spoken(built.switches, wrong_row(built.table, self.wanted)),
        )

    def hints_at(self, setting: Setting) -> Hints:
        built = self.built(setting)
        if self._will_do(built):
            done = Note(_("Every row is right. Have it checked."), marks=[("move", CHECK)])
            return done, done, done
        look = Note(self._where_to_look(built))
        if not (edit := self._next_edit(built)):
            return look, look, look
        if isinstance(edit, Feed) and setting["held"] == f"{FEEDING} {edit.card}":
            tap = _("Feed it with: {signals}.", signals=signal_name(built, edit.signal))
            return (
                look,
                Note(_("The card in hand is a good choice.")),
                Note(tap, marks=[("move", f"feed {edit.signal}")]),
            )
        nudge, in_full = _told(built, edit)
        return look, Note(nudge), Note(in_full, marks=[("move", _taps(built, edit)[0])])

    def table(self, moment: Moment) -> Figure:
        built = self.built(moment.now)
        made = [built.columns.get(lamp.signal) for lamp in built.lamps]
        return compared(built, made, self.wanted if self.shows_table and not moment.solved else None, moment)
