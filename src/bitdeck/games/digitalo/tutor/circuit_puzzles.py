"""Puzzles on circuits. Each is its frame, its gates and the cards on offer: `chain AND OR / AND OR`."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from bitdeck.circuits.circuit import Circuit
from bitdeck.core.gates import Gate
from bitdeck.games.digitalo.circuits import FRAMES, circuits_at, gates_at, look_alikes
from bitdeck.games.digitalo.tutor.benches import Build, Fill, Name
from bitdeck.games.digitalo.tutor.gate_lessons import UNDEALT, step
from bitdeck.plugin.bench import Given
from bitdeck.plugin.gate_choice import Gates
from bitdeck.plugin.teaching import PuzzleKind, Setup, Task, require
from bitdeck.text import _, later

NAMES = {frame: name for name, frame in FRAMES.items()}


def _setups(rng: Random, level: int, gates: Gates = ()) -> Iterator[Setup]:
    circuits = circuits_at(level, gates)
    for circuit in cycle(rng.sample(circuits, len(circuits))):
        words = [NAMES[circuit.empty], *circuit.gates, "/", *gates_at(level, gates)]
        yield Setup(UNDEALT, Given(" ".join(words)))


def _given(setup: Setup) -> tuple[Circuit, list[str]]:
    (name, *gates), cards = map(str.split, str(setup.move).split("/"))
    require(name in FRAMES and len(gates) == len(FRAMES[name].cards))
    require(set(gates) <= set(cards) <= set(Gate) and len(set(cards)) == len(cards))
    return FRAMES[name].holding(gates), cards


def _read(setup: Setup) -> Task:
    return step(Fill(_("Fill in the truth table of this circuit."), _given(setup)[0]))


def _build(setup: Setup) -> Task:
    return step(Build(_("Build a circuit that has this truth table."), *_given(setup)))


def _term(setup: Setup) -> Task:
    circuit, cards = _given(setup)
    offered = look_alikes(circuit, cards, Random(str(setup.move)))
    return step(Name(_("Which term belongs to this circuit?"), circuit, offered))


PUZZLES = (
    PuzzleKind("read", later("Read a circuit"), _setups, _read, daily=False),
    PuzzleKind("build", later("Build to a table"), _setups, _build, daily=False),
    PuzzleKind("term", later("Find the term"), _setups, _term, daily=False),
)
