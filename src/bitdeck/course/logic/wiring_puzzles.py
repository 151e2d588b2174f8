"""Puzzles to wire or to write. Each is one solution and the gates on offer: `A~NOT.A~Y.1 / NOT`."""

from collections.abc import Iterator, Sequence
from random import Random

from bitdeck.circuits.circuit import MOST_CARDS, Card, Circuit, Lamp
from bitdeck.circuits.gates import GATES, NOT, input_count
from bitdeck.circuits.solving import fewest
from bitdeck.core.gates import Gate
from bitdeck.course.logic.frames import gates_at
from bitdeck.course.logic.keypad import Keypad
from bitdeck.course.logic.wire import Wire, gates_used
from bitdeck.plugin.gate_choice import Gates
from bitdeck.plugin.gate_mix_ups import truths
from bitdeck.plugin.teaching import BenchKind, BenchTask, Note, require
from bitdeck.text import _, later

CARDS_AT = {1: (2, 3), 2: (3, 4), 3: (4, 5)}
GLANCE = 5000  # steps of the search: enough to try every circuit of two gates
FROM_TABLE, FROM_CIRCUIT = "table", "circuit"
FEWEST = " / fewest"  # after a puzzle to wire: no more gates are allowed than its solution has


def _is_lean(circuit: Circuit) -> bool:
    """Every card is needed and makes something new, and every switch makes a difference."""
    columns, rows = list(circuit.columns.values()), circuit.rows

    def matters(place: int) -> bool:
        return any(circuit.lit(row) != circuit.lit((*row[:place], 0, *row[place + 1 :])) for row in rows)

    is_new = len({0, 2 ** len(rows) - 1, *columns}) == len(columns) + 2
    return (
        gates_used(circuit) == len(circuit.cards)
        and is_new
        and all(map(matters, range(len(circuit.switches))))
    )


def _drawn(rng: Random, count: int, gates: Sequence[str]) -> Circuit:
    """Each card mostly takes signals that feed nothing yet, so that few are left over."""
    switches = tuple("ABC" if count > 2 or rng.random() < 0.5 else "AB")
    signals, unused, cards = list(switches), list(switches), []
    for number in range(1, count + 1):
        gate = rng.choice(gates)
        offered = [*rng.sample(unused, len(unused)), *rng.sample(signals, len(signals))]
        inputs = list(dict.fromkeys(offered[rng.random() < 0.3 :]))[: input_count(gate)]
        cards.append(Card(gate, tuple(sorted(inputs, key=signals.index))))
        signals.append(str(number))
        unused = [*(each for each in unused if each not in inputs), str(number)]
    return Circuit(switches, tuple(cards), (Lamp("Y", str(count)),))


def random_circuit(rng: Random, level: int, gates: Gates = ()) -> tuple[Circuit, list[str]]:
    """And the gates of its level. NOT is always among them."""
    offered = [*gates_at(level, gates), NOT]
    while True:
        circuit = _drawn(rng, rng.choice(CARDS_AT[level]), offered)
        # Many cards can come to a table that two would make, which is too easy after the first level.
        if _is_lean(circuit) and (level == 1 or fewest(circuit.table, offered, circuit, GLANCE).at_least > 2):
            return circuit, offered


def _to_wire(rng: Random, level: int, gates: Gates = ()) -> Iterator[str]:
    while True:
        circuit, offered = random_circuit(rng, level, gates)
        yield f"{circuit} / {' '.join(offered)}"


def _to_write(rng: Random, level: int, gates: Gates = ()) -> Iterator[str]:
    """At first a term is read off a circuit. Later, every other one is found from a table."""
    for words in _to_wire(rng, level, gates):
        yield f"{words} / {FROM_TABLE if level > 1 and rng.random() < 0.5 else FROM_CIRCUIT}"


def _given(words: str) -> tuple[Circuit, list[str]]:
    text, offered = words.split("/")
    circuit, gates = Circuit.read(text), offered.split()
    require(
        circuit.is_complete
        and set(circuit.gates) <= set(gates) <= set(GATES)
        and len(set(gates)) == len(gates)
    )
    return circuit, gates


def _wire(words: str) -> BenchTask:
    circuit, gates = _given(words.removesuffix(FEWEST))
    text, most = _("Build a circuit that has this truth table."), MOST_CARDS
    if words.endswith(FEWEST):
        most = len(circuit.cards)
        text = _("Build this table with the fewest gates: {number} are enough.", number=most)
    return BenchTask(Wire(text, circuit.table, gates, known=circuit, most=most))


def _rule() -> Note:
    how = _("Tap a gate card, then the signals that feed it. One signal can feed several gates.")
    return Note(how + " " + _("Every gate counts one, NOT too."), truths(set(Gate) - {Gate.XNOR}))


def _write(words: str) -> BenchTask:
    given, _slash, source = words.rpartition(" / ")
    circuit, gates = _given(given)
    require(source in (FROM_TABLE, FROM_CIRCUIT))
    shown = source == FROM_CIRCUIT
    text = _("Write a term for this circuit.") if shown else _("Write a term that has this truth table.")
    return BenchTask(Keypad(text, circuit.table, gates, known=circuit, shows_circuit=shown))


PUZZLES = (
    BenchKind("digitalo", "wire", later("Wire to a table"), _to_wire, _wire, _rule),
    BenchKind("digitalo", "write", later("Write the term"), _to_write, _write),
)
