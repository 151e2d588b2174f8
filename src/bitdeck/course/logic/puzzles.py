"""Puzzles on circuits. Each is its frame, its gates and the cards on offer: `chain AND OR / AND OR`."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from bitdeck.circuits.circuit import Circuit
from bitdeck.core.gates import Gate
from bitdeck.course.logic.benches import Build, Fill, Name
from bitdeck.course.logic.frames import FRAMES, circuits_at, gates_at, look_alikes
from bitdeck.plugin.gate_choice import Gates
from bitdeck.plugin.teaching import BenchKind, BenchTask, require
from bitdeck.text import _, later

NAMES = {frame: name for name, frame in FRAMES.items()}


def _setups(rng: Random, level: int, gates: Gates = ()) -> Iterator[str]:
    circuits = circuits_at(level, gates)
    for circuit in cycle(rng.sample(circuits, len(circuits))):
        words = [NAMES[circuit.empty], *circuit.gates, "/", *gates_at(level, gates)]
        yield " ".join(words)


def _given(words: str) -> tuple[Circuit, list[str]]:
    (name, *gates), cards = map(str.split, words.split("/"))
    require(name in FRAMES and len(gates) == len(FRAMES[name].cards))
    require(set(gates) <= set(cards) <= set(Gate) and len(set(cards)) == len(cards))
    return FRAMES[name].holding(gates), cards


def _read(words: str) -> BenchTask:
    return BenchTask(Fill(_("Fill in the truth table of this circuit."), _given(words)[0]))


def _build(words: str) -> BenchTask:
    return BenchTask(Build(_("Build a circuit that has this truth table."), *_given(words)))


def _term(words: str) -> BenchTask:
    circuit, cards = _given(words)
    offered = look_alikes(circuit, cards, Random(words))
    return BenchTask(Name(_("Which term belongs to this circuit?"), circuit, offered))


PUZZLES = (
    BenchKind("digitalo", "read", later("Read a circuit"), _setups, _read),
    BenchKind("digitalo", "build", later("Build to a table"), _setups, _build),
    BenchKind("digitalo", "term", later("Find the term"), _setups, _term),
)
