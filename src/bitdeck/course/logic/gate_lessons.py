"""Each gate alone, with switches and a lamp."""

from bitdeck.circuits.gates import NOT
from bitdeck.circuits.wirings import CHAIN, SINGLE, wired
from bitdeck.course.logic.benches import Build, Explore, Fill, Light, rules
from bitdeck.plugin.teaching import BenchTask, Chapter
from bitdeck.text import _, later

NEGATED = wired("AB", "AB 1")
ONE_NEGATED = wired("AB", "A 1B")


def _meet(gate: str, lamp: int, start: tuple[int, int]) -> BenchTask:
    if lamp:
        text = _("This is the {gate} gate. Tap the switches until the lamp is on.", gate=gate)
    else:
        text = _("This is the {gate} gate. Tap the switches until the lamp is off.", gate=gate)
    return BenchTask(Light(text, SINGLE.holding(gate), lamp, start=start), rules(gate))


def _explore(gate: str) -> BenchTask:
    text = _("Try all four ways to set the switches. The table notes what the lamp does.")
    praise = _("That is the truth table of {gate}.", gate=gate)
    return BenchTask(Explore(text, SINGLE.holding(gate)), praise)


def _recall(gate: str) -> BenchTask:
    text = _("Now without the lamp: what does {gate} give in each row?", gate=gate)
    return BenchTask(Fill(text, SINGLE.holding(gate)), rules(gate))


def _choose(text: str, gate: str, cards: str) -> BenchTask:
    tip = _("Look for the rows in which Y is 1.")
    return BenchTask(Build(text, SINGLE.holding(gate), cards.split(), tip), rules(gate))


def _and() -> list[BenchTask]:
    return [
        _meet("AND", 1, (0, 0)),
        _explore("AND"),
        _recall("AND"),
        BenchTask(
            Light(_("One gate can feed another. Switch the lamp on."), CHAIN.holding("AND AND"), 1),
            _("All three must be on, like three locks on one door."),
        ),
    ]


def _or() -> list[BenchTask]:
    return [
        _meet("OR", 0, (1, 1)),
        _explore("OR"),
        _recall("OR"),
        _choose(
            _("A bell has two buttons, and either one rings it. Put the right card in the slot."),
            "OR",
            "AND OR",
        ),
        BenchTask(
            Light(_("Two different gates. Switch the lamp on."), CHAIN.holding("OR AND"), 1),
            _("C must be on, and at least one of A and B."),
        ),
    ]


def _xor() -> list[BenchTask]:
    stairs = _("A light on the stairs: each switch turns it on or off, whatever the other says. Which gate?")
    return [_meet("XOR", 1, (1, 1)), _explore("XOR"), _recall("XOR"), _choose(stairs, "XOR", "AND OR XOR")]


def _inverter() -> list[BenchTask]:
    text = _("The NOT gate has only one input. Switch the lamp on.")
    return [
        BenchTask(Light(text, wired("A", "A").holding(NOT), 1, start=(1,)), rules(NOT)),
        BenchTask(
            Fill(
                _("NOT twice. What does the lamp show?"),
                wired("A", "A 1").holding("NOT NOT"),
            ),
            _("Turned round twice, a bit is as it was."),
        ),
        BenchTask(
            Light(
                _("Two different gates. Switch the lamp on."), ONE_NEGATED.holding("NOT AND"), 1, start=(1, 0)
            ),
            _("B must be on, and A must not."),
        ),
        BenchTask(Fill(_("Fill in the truth table of this circuit."), ONE_NEGATED.holding("NOT OR"))),
    ]


def _negated(plain: str, gate: str, meeting: BenchTask, choice: BenchTask) -> list[BenchTask]:
    together = Explore(
        _("{gate}, and then NOT. Try all four rows.", gate=plain), NEGATED.holding(f"{plain} NOT")
    )
    praise = _("The opposite of {gate} in every row. One gate does both jobs: {name}.", gate=plain, name=gate)
    return [BenchTask(together, praise), meeting, _recall(gate), choice]


def _nand() -> list[BenchTask]:
    text = _("A warning lamp goes out only when both doors are shut. Shut is 1. Which gate?")
    return _negated("AND", "NAND", _meet("NAND", 0, (0, 0)), _choose(text, "NAND", "AND OR NAND"))


def _nor() -> list[BenchTask]:
    text = _("The sign “free” shines only when nobody sits on either seat. Taken is 1. Which gate?")
    return _negated("OR", "NOR", _meet("NOR", 1, (1, 1)), _choose(text, "NOR", "AND OR NAND NOR"))


CHAPTERS = (
    Chapter("and", later("The AND gate"), _and, None, "read"),
    Chapter("or", later("The OR gate"), _or, None, "read"),
    Chapter("xor", later("The XOR gate"), _xor, None, "read"),
    Chapter("inverter", later("The NOT gate"), _inverter, None, "read"),
    Chapter("nand", later("The NAND gate"), _nand, None, "read"),
    Chapter("nor", later("The NOR gate"), _nor, None, "read"),
)
