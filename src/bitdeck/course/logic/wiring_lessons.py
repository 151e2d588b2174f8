"""The lessons in which learners wire their own circuits, and write their own terms."""

from dataclasses import replace
from typing import Any

from bitdeck.circuits.circuit import Circuit, Lamp
from bitdeck.circuits.term_reader import read_terms
from bitdeck.circuits.wirings import full_adder, half_adder
from bitdeck.course.logic.keypad import Keypad
from bitdeck.course.logic.wire import Wire
from bitdeck.plugin.teaching import BenchTask, Chapter
from bitdeck.text import _, later

BASIC, WITH_XOR = "AND OR NOT", "AND OR XOR NOT"


def _circuit(term: str, *names: str) -> Circuit:
    """Of a term in A, B and C. The names, if any, are for its switches and then its lamp."""
    circuit = read_terms(term, [letter for letter in "ABC" if letter in term.replace("AND", "")]).circuit()
    if not names:
        return circuit
    return replace(circuit, switches=names[:-1], lamps=(Lamp(names[-1], circuit.lamps[0].signal),))


def _wire(text: str, circuit: Circuit, gates: str, praise: str = "", **more: Any) -> BenchTask:
    return BenchTask(Wire(text, circuit.table, gates.split(), known=circuit, is_taught=True, **more), praise)


def _to_term(term: str, gates: str, praise: str = "", tip: str = "") -> BenchTask:
    circuit = _circuit(term)
    return _wire(_("Build Y = {term}.", term=circuit.term()), circuit, gates, praise, tip=tip)


def _wiring() -> list[BenchTask]:
    inside_out = _("Begin with what stands in brackets. The gate outside them comes last.")
    return [
        _wire(
            _("Now you do the wiring. Lay the AND card, then tap the two signals that feed it: A and B."),
            _circuit("A AND B"),
            "AND",
            _("Bitdeck lays the wires for you. Try the switches!"),
        ),
        _wire(
            _("A card can feed the next. Lay NOT on B, then AND on A and that card."),
            _circuit("A AND NOT B"),
            "AND NOT",
            _("A must be on, and B must not."),
        ),
        _wire(
            _("One card here is wrong. Tap it, and swap it for another gate."),
            _circuit("(A OR B) AND C"),
            BASIC,
            _("In the same way you can rewire a card, or take it away."),
            begun=_circuit("(A AND B) AND C"),
        ),
        _to_term("(A AND B) OR NOT C", BASIC, tip=inside_out),
        _wire(
            _(
                "One signal can feed several gates. Build Y = {term}.",
                term=_circuit("(A OR B) AND NOT (A AND B)").term(),
            ),
            _circuit("(A OR B) AND NOT (A AND B)"),
            BASIC,
            _("That is XOR. Tap a wire to see where it leads."),
            tip=inside_out,
        ),
    ]


def _stories() -> list[BenchTask]:
    def story(text: str, circuit: Circuit, gates: str, tip: str) -> BenchTask:
        return _wire(text, circuit, gates, tip=tip, shows_table=False)

    return [
        story(
            _("A car beeps when its engine runs and the belt is not fastened. Build that."),
            _circuit("A AND NOT B", _("Engine"), _("Belt"), _("Beep")),
            BASIC,
            _("Look for the words “and”, “or” and “not” in the story."),
        ),
        story(
            _("The alarm rings if the door or the window is open, but not while the key is in. Build that."),
            _circuit("(A OR B) AND NOT C", _("Door"), _("Window"), _("Key"), _("Alarm")),
            BASIC,
            _("“But not” means “and not”."),
        ),
        story(
            _("A stair light has three switches. With all at 0 it is off, and each flip turns it on or off."),
            _circuit("A XOR B XOR C", _("Cellar"), _("Hall"), _("Attic"), _("Light")),
            WITH_XOR,
            _("Solve it for two switches first. Then do the same with the third."),
        ),
        story(
            _("Three people vote, and 1 means yes. The lamp shines if at least two say yes."),
            _circuit("(A AND B) OR (A AND C) OR (B AND C)", "Ada", "Ben", "Cem", _("Majority")),
            BASIC,
            _("Which pairs can make a majority? Give each pair an AND."),
        ),
    ]


def _rows() -> list[BenchTask]:
    def from_table(text: str, term: str, praise: str) -> BenchTask:
        return BenchTask(Keypad(text, _circuit(term).table, BASIC.split()), praise)

    first, either = _circuit("(A OR B) AND NOT C"), _circuit("(NOT A AND B AND C) OR (A AND NOT B AND NOT C)")
    return [
        BenchTask(
            Keypad(
                _("Write a term for this circuit."),
                first.table,
                BASIC.split(),
                known=first,
                shows_circuit=True,
            ),
            _("Every term with the same truth table is right."),
        ),
        from_table(
            _("Only one row has a 1. Say it as a term: A is on, and B is not."),
            "A AND NOT B",
            _("An AND of all switches picks out one row. A switch at 0 gets a NOT."),
        ),
        from_table(
            _("Again just one row, now with three switches. Write its term."),
            "NOT A AND B AND NOT C",
            _("In this way, every row has a term of its own."),
        ),
        from_table(
            _("Two rows have a 1. Write the term of each, and join the two with OR."),
            "(NOT A AND NOT B) OR (A AND B)",
            _("This row or that row: each part adds one 1 to the table."),
        ),
        from_table(
            _("Write a term for this table, row by row."),
            "(NOT A AND NOT B AND C) OR (A AND NOT B AND NOT C) OR (A AND B AND C)",
            _("That works for any table. So AND, OR and NOT are enough for every circuit."),
        ),
        _wire(
            _("Now wire a table, row by row."),
            either,
            BASIC,
            tip=_("Write a term for each row with a 1, and join them with OR."),
        ),
    ]


def _de_morgan() -> list[BenchTask]:
    def unseen(term: str, gates: str, praise: str) -> BenchTask:
        circuit = _circuit(term)
        return _wire(_("Build Y = {term}.", term=circuit.term()), circuit, gates, praise, shows_table=False)

    turned, law = (
        _circuit("NOT A AND B"),
        _("Turn each input round, swap AND and OR, and turn the result round."),
    )
    return [
        unseen("NOT (A AND B)", "AND NOT", _("Remember its column: 1, 1, 1, 0.")),
        unseen(
            "NOT A OR NOT B", "OR NOT", _("1, 1, 1, 0 again! “Not both” means “one or the other is off”.")
        ),
        unseen("NOT (A OR B)", "OR NOT", _("This column reads 1, 0, 0, 0.")),
        _wire(
            _("Now build the same table without OR."),
            _circuit("NOT A AND NOT B"),
            "AND NOT",
            _("De Morgan’s laws: a NOT moves into the brackets, and AND and OR change places."),
            tip=_("“Neither” means “not this one, and not that one”."),
        ),
        _wire(
            _("The OR cards are all gone. Build OR from AND and NOT."),
            _circuit("NOT (NOT A AND NOT B)"),
            "AND NOT",
            tip=law,
        ),
        BenchTask(
            Keypad(
                _("Write {term} without OR.", term=_circuit("NOT (A OR NOT B)").term()),
                turned.table,
                ["AND", "NOT"],
                known=turned,
                tip=_("De Morgan’s laws: a NOT moves into the brackets, and AND and OR change places."),
            ),
            _("Turned round twice, a bit is as it was."),
        ),
    ]


def _nands() -> list[BenchTask]:
    def only(gate: str, wiring: str, tip: str) -> BenchTask:
        return _wire(_("Build {gate} from NAND alone.", gate=gate), Circuit.read(wiring), "NAND", tip=tip)

    xor = Circuit.read("A.B~NAND.A.B-NAND.A.1-NAND.B.1-NAND.2.3~Y.4")
    return [
        only("NOT", "A~NAND.A.A~Y.1", _("One signal can feed both inputs of a card.")),
        only("AND", "A.B~NAND.A.B-NAND.1.1~Y.2", _("NAND is AND turned round. Turn it round once more.")),
        only("OR", "A.B~NAND.A.A-NAND.B.B-NAND.1.2~Y.3", _("“Not both off” means “at least one on”: OR.")),
        _wire(
            _("Build XOR from only four NAND cards."),
            xor,
            "NAND",
            _("XOR too. Every circuit can be built from NAND alone."),
            most=4,
            tip=_("Begin with A NAND B, and let that card feed two others."),
        ),
    ]


def _adders() -> list[BenchTask]:
    gates, half, full = "AND OR XOR", half_adder(), full_adder()
    first_half = replace(full, cards=full.cards[:2], lamps=tuple(map(Lamp, full.lamp_names)))
    return [
        _wire(
            _("Wire a half adder. With two lamps, you tap each lamp and then its signal."),
            half,
            gates,
            _("You have built a half adder. Try its switches!"),
            tip=_("Only 1 + 1 has a carry."),
        ),
        _wire(
            _("This half adder adds A and B. Make it a full adder: add C to its sum, and join the carries."),
            full,
            gates,
            begun=first_half,
            tip=_("A second half adder takes card 2 and C. One carry is enough."),
        ),
        _wire(
            _("Now wire a full adder from nothing. It adds A, B and C."),
            full,
            gates,
            _("You have built a full adder. Every computer adds with these."),
            tip=_("Two half adders, and one gate that joins their carries."),
        ),
    ]


CHAPTERS = (
    Chapter("wiring", later("Wire it yourself"), _wiring, None, "wire"),
    Chapter("stories", later("Circuits from stories"), _stories, None, "wire"),
    Chapter("rows", later("From table to term"), _rows, None, "write"),
    Chapter("morgan", later("De Morgan"), _de_morgan, None, "write"),
    Chapter("nands", later("XOR from four NANDs"), _nands, None, "wire"),
    Chapter("adders", later("Wire both adders"), _adders, None, "wire"),
)
