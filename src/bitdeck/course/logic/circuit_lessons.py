"""From a pyramid to its table and its term, gates made of NAND, and the adders."""

from bitdeck.circuits.circuit import Circuit, Lamp
from bitdeck.circuits.wirings import (
    CHAIN,
    CROSSED,
    MIRRORED,
    PYRAMID,
    SINGLE,
    full_adder,
    half_adder,
    lighting,
    wired,
)
from bitdeck.course.logic.benches import Build, Explore, Fill, Light, Name
from bitdeck.plugin.teaching import BenchTask, Chapter
from bitdeck.text import _, later

TWO, THREE = ("AND", "OR"), ("AND", "OR", "XOR")


def _tables() -> list[BenchTask]:
    to_table = _("Now the other way: lay gates so that the lamp follows the table.")
    return [
        BenchTask(
            Explore(
                _("A pyramid is a circuit, and its bits are switches. Try all eight rows."),
                PYRAMID.holding("AND AND OR"),
            ),
            _("Three switches make 2 · 2 · 2 = 8 rows. The table tells all that the circuit does."),
        ),
        BenchTask(
            Fill(_("Work out each row yourself, from the switches up to the lamp."), CHAIN.holding("AND OR")),
            _("Whenever C is 1, the lamp is on. That settles four rows at once."),
        ),
        BenchTask(Fill(_("Fill in the truth table of this circuit."), PYRAMID.holding("OR OR AND"))),
        BenchTask(
            Build(to_table, CHAIN.holding("OR AND"), TWO, _("Whenever C is 0, Y is 0. Which gate does that?"))
        ),
        BenchTask(
            Build(_("Build a circuit that has this truth table."), PYRAMID.holding("OR AND OR"), TWO),
            _("All eight rows are right. C makes no difference here: did you notice?"),
        ),
    ]


def _from_term(circuit: Circuit) -> Build:
    tip = _("The gate next to the lamp comes last. It stands outside the brackets.")
    return Build(_("Build Y = {term}.", term=circuit.term()), circuit, TWO, tip, table=False)


def _terms() -> list[BenchTask]:
    which = _("Which term belongs to this circuit?")
    chain, pyramid, worked = CHAIN.holding("AND OR"), PYRAMID.holding("OR AND OR"), MIRRORED.holding("OR AND")
    return [
        BenchTask(
            Name(
                _("A term is a circuit written in one line. Which one is this?"),
                SINGLE.holding("OR"),
                [SINGLE.holding(gate) for gate in TWO],
            ),
            _("The gate stands between its two inputs."),
        ),
        BenchTask(
            Name(
                _("Brackets hold what is worked out first. Which term is this?"),
                chain,
                [MIRRORED.holding("OR AND"), CHAIN.holding("OR AND"), chain],
            ),
            _("The gate next to the lamp comes last. It stands outside the brackets."),
        ),
        BenchTask(
            Name(which, pyramid, [PYRAMID.holding("AND OR OR"), pyramid, PYRAMID.holding("OR OR AND")])
        ),
        BenchTask(_from_term(MIRRORED.holding("AND OR"))),
        BenchTask(_from_term(PYRAMID.holding("AND OR AND"))),
        BenchTask(
            Fill(_("Fill in the truth table of Y = {term}.", term=worked.term()), worked, face_down=True),
            _("Circuit, table and term: three ways to say the same."),
        ),
    ]


def _all_nand() -> list[BenchTask]:
    def acts_like(slots: str) -> Name:
        circuit = wired("AB", slots).holding("NAND" for _slot in slots.split())
        text = _("Only NAND gates. Try the switches: what do they make together?")
        return Name(text, circuit, [SINGLE.holding(gate) for gate in THREE])

    return [
        BenchTask(
            Fill(
                _("One switch feeds both inputs of a NAND. What does the lamp show?"),
                wired("A", "AA").holding("NAND"),
            ),
            _("You have made a NOT from a NAND."),
        ),
        BenchTask(
            acts_like("AB 11"),
            _("The second NAND turns the first round: AND."),
        ),
        BenchTask(
            acts_like("AA BB 12"),
            _("“Not both off” means “at least one on”: OR."),
        ),
        BenchTask(
            Build(
                _("Build XOR from other gates."),
                CROSSED.holding("OR NAND AND"),
                ("AND", "OR", "NAND"),
                _("Exactly one means: at least one, and not both."),
            ),
            _("Exactly one means: at least one, and not both."),
        ),
        BenchTask(
            acts_like("AB A1 1B 23"),
            _("XOR too. Every circuit can be built from NAND alone."),
        ),
    ]


def _half() -> list[BenchTask]:
    def alone(lamp: str, gate: str) -> Circuit:
        return lighting(SINGLE, Lamp(lamp, "1")).holding(gate)

    ones = _("Look for the rows in which the lamp is on.")
    return [
        BenchTask(
            Explore(_("These hidden gates add A and B. Try all four sums."), half_adder(), face_down=True),
            _("1 + 1 is two, in bits 10: the sum is 0, and 1 is carried."),
        ),
        BenchTask(
            Build(_("Which gate gives the sum?"), alone(_("Sum"), "XOR"), THREE, ones),
            _("The sum is 1 if exactly one bit is 1."),
        ),
        BenchTask(
            Build(_("Which gate gives the carry?"), alone(_("Carry"), "AND"), THREE, ones),
            _("Only 1 + 1 has a carry."),
        ),
        BenchTask(
            Build(
                _("Now build it from memory: a circuit that adds A and B."),
                half_adder(),
                (*THREE, "NAND"),
                _("Only 1 + 1 has a carry."),
                table=False,
            ),
            _("You have built a half adder. Try its switches!"),
        ),
    ]


def _full() -> list[BenchTask]:
    three = _("A full adder adds three bits: A, B and the carry C from the place before. Light both lamps.")
    return [
        BenchTask(Light(three, full_adder(), 1, 1, face_down=True), _("1 + 1 + 1 is three, in bits 11.")),
        BenchTask(
            Build(
                _("First the sum alone: add A and B, then add C to that."),
                lighting(CHAIN, Lamp(_("Sum"), "2")).holding("XOR XOR"),
                THREE,
                _("Which gate gave the sum in the half adder?"),
            ),
            _("The sum is 1 if one switch is on, or all three."),
        ),
        BenchTask(
            Build(
                _("Two half adders are in place, and either may carry. Which gate joins their carries?"),
                full_adder(),
                THREE,
                _("One carry is enough."),
                laid=4,
            ),
            _("They never both carry, so OR and XOR both work."),
        ),
        BenchTask(
            Build(
                _("Now build the whole full adder."),
                full_adder(),
                THREE,
                _("Slots 1 and 2 are a half adder, and so are 3 and 4."),
            ),
            _("You have built a full adder. Every computer adds with these."),
        ),
    ]


CHAPTERS = (
    Chapter("tables", later("From pyramid to table"), _tables, None, "read"),
    Chapter("terms", later("Terms"), _terms, None, "term"),
    Chapter("allnand", later("Everything from NAND"), _all_nand, None, "build"),
    Chapter("half", later("The half adder"), _half, None, "build"),
    Chapter("full", later("The full adder"), _full, None, "build"),
)
