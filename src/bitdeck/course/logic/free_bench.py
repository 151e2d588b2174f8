"""The bench with no task. Its link holds the circuit."""

from collections.abc import Iterator
from itertools import repeat, zip_longest
from random import Random

from bitdeck.circuits.circuit import OPEN, Card, Circuit, Lamp
from bitdeck.circuits.gates import GATES
from bitdeck.circuits.words import BadCircuit, names_fault, tidied
from bitdeck.course.logic.benches import BUILDING
from bitdeck.course.logic.wiring import Wiring
from bitdeck.plugin.bench import Hints, Setting
from bitdeck.plugin.teaching import BenchKind, BenchTask, Note, require
from bitdeck.text import _, later

CLEAR = "A.B.C~~Y.0"


def _renamed(circuit: Circuit, typed: str) -> Circuit:
    """From such as `Door Key = Alarm`. The cards stay; what a missing switch fed is left open."""
    left, _sign, right = tidied(typed).replace(",", " ").replace(";", " ").partition("=")
    switches, lamps = tuple(left.split()), right.split()
    if fault := names_fault(switches, lamps):
        raise BadCircuit(fault)
    gone = dict.fromkeys(circuit.letters[len(switches) :], OPEN)
    cards = (Card(gate, tuple(gone.get(each, each) for each in inputs)) for gate, inputs in circuit.cards)
    fed = (gone.get(lamp.signal, lamp.signal) for lamp in circuit.lamps[: len(lamps)])
    return Circuit(
        switches, tuple(cards), tuple(Lamp(*each) for each in zip_longest(lamps, fed, fillvalue=OPEN))
    )


class FreeBench(Wiring):
    """It has one more move, `name A B = Y`, which sets the switches and the lamps."""

    topic, checked = BUILDING, False

    def __init__(self, circuit: Circuit) -> None:
        super().__init__(circuit, GATES)
        self.note = Note("")

    def _fits(self, circuit: Circuit) -> bool:
        return set(circuit.gates) <= set(GATES)

    def moved(self, setting: Setting, typed: str, solved: bool) -> tuple[Setting, bool]:
        verb, _space, names = typed.strip().partition(" ")
        if verb.lower() != "name":
            return super().moved(setting, typed, solved)
        circuit = _renamed(self.built(setting), names)
        return {**self.with_circuit(setting, circuit), "row": "0" * len(circuit.switches)}, False

    def is_right(self, setting: Setting) -> bool:
        return False

    def moves_from(self, setting: Setting) -> list[str]:
        return []

    def words_for(self, setting: Setting) -> str:
        return setting["circuit"]

    def hints_at(self, setting: Setting) -> Hints:
        return (
            Note(_("Tap a gate card, then the signals that feed it. One signal can feed several gates.")),
            Note(
                _("Tap a card to swap it, rewire it or take it away. Tap a lamp to give it another signal.")
            ),
            Note(_("Tap a wire to see where it leads. The menu has a link to your circuit.")),
        )


def _clear(_rng: Random, _level: int) -> Iterator[str]:
    return repeat(CLEAR)


def _task(words: str) -> BenchTask:
    circuit = Circuit.read(words)
    require(set(circuit.gates) <= set(GATES))
    return BenchTask(FreeBench(circuit))


KIND = BenchKind("digitalo", "free", later("Free bench"), _clear, _task)
