"""Each gate alone, with switches and a lamp."""

from bitdeck.circuits.gates import NOT
from bitdeck.circuits.wirings import CHAIN, SINGLE, wired
from bitdeck.games.digitalo.options import DigitaloOptions
from bitdeck.games.digitalo.rules import DigitaloBoard
from bitdeck.games.digitalo.tutor.benches import Build, Explore, Fill, Light, rules
from bitdeck.plugin.bench import Bench, undealt
from bitdeck.plugin.teaching import Chapter, Task
from bitdeck.text import _, later

UNDEALT = undealt(DigitaloBoard(DigitaloOptions()))
NEGATED = wired("AB", "AB 1")
ONE_NEGATED = wired("AB", "A 1B")


def step(bench: Bench, praise: str = "") -> Task:
    return Task(UNDEALT, bench, praise)


def _meet(gate: str, lamp: int, start: tuple[int, int]) -> Task:
    if lamp:
        text = _("This is the {gate} gate. Tap the switches until the lamp is on.", gate=gate)
    else:
        text = _("This is the {gate} gate. Tap the switches until the lamp is off.", gate=gate)
    return step(Light(text, SINGLE.holding(gate), lamp, start=start), rules(gate))


def _explore(gate: str) -> Task:
    text = _("Try all four ways to set the switches. The table notes what the lamp does.")
    praise = _("That is the truth table of {gate}.", gate=gate)
    return step(Explore(text, SINGLE.holding(gate)), praise)


def _recall(gate: str) -> Task:
    text = _("Now without the lamp: what does {gate} give in each row?", gate=gate)
    return step(Fill(text, SINGLE.holding(gate)), rules(gate))


def _choose(text: str, gate: str, cards: str) -> Task:
    tip = _("Look for the rows in which Y is 1.")
    return step(Build(text, SINGLE.holding(gate), cards.split(), tip), rules(gate))


def _and() -> list[Task]:
    return [
        _meet("AND", 1, (0, 0)),
        _explore("AND"),
        _recall("AND"),
        step(
            Light(_("One gate can feed another. Switch the lamp on."), CHAIN.holding("AND AND"), 1),
            _("All three must be on, like three locks on one door."),
        ),
    ]


def _or() -> list[Task]:
    return [
        _meet("OR", 0, (1, 1)),
        _explore("OR"),
        _recall("OR"),
        _choose(
            _("A bell has two buttons, and either one rings it. Put the right card in the slot."),
            "OR",
            "AND OR",
        ),
        step(
            Light(_("Two different gates. Switch the lamp on."), CHAIN.holding("OR AND"), 1),
            _("C must be on, and at least one of A and B."),
        ),
    ]


def _xor() -> list[Task]:
    stairs = _("A light on the stairs: each switch turns it on or off, whatever the other says. Which gate?")
    return [_meet("XOR", 1, (1, 1)), _explore("XOR"), _recall("XOR"), _choose(stairs, "XOR", "AND OR XOR")]


def _inverter() -> list[Task]:
    text = _("The NOT gate has only one input. Switch the lamp on.")
    return [
        step(Light(text, wired("A", "A").holding(NOT), 1, start=(1,)), rules(NOT)),
        step(
            Fill(
                _("NOT twice. What does the lamp show?"),
                wired("A", "A 1").holding("NOT NOT"),
            ),
            _("Turned round twice, a bit is as it was."),
        ),
        step(
            Light(
                _("Two different gates. Switch the lamp on."), ONE_NEGATED.holding("NOT AND"), 1, start=(1, 0)
            ),
            _("B must be on, and A must not."),
        ),
        step(Fill(_("Fill in the truth table of this circuit."), ONE_NEGATED.holding("NOT OR"))),
    ]


def _negated(plain: str, gate: str, meeting: Task, choice: Task) -> list[Task]:
    together = Explore(
        _("{gate}, and then NOT. Try all four rows.", gate=plain), NEGATED.holding(f"{plain} NOT")
    )
    praise = _("The opposite of {gate} in every row. One gate does both jobs: {name}.", gate=plain, name=gate)
    return [step(together, praise), meeting, _recall(gate), choice]


def _nand() -> list[Task]:
    text = _("A warning lamp goes out only when both doors are shut. Shut is 1. Which gate?")
    return _negated("AND", "NAND", _meet("NAND", 0, (0, 0)), _choose(text, "NAND", "AND OR NAND"))


def _nor() -> list[Task]:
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
