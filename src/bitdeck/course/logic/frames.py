"""The circuits of each level, for puzzles and worksheets."""

from collections.abc import Sequence
from functools import cache
from random import Random

from bitdeck.circuits.circuit import Circuit
from bitdeck.circuits.wirings import CHAIN, CROSSED, MIRRORED, PYRAMID
from bitdeck.core.gates import Gate
from bitdeck.plugin.gate_choice import Gates, by_level

USUAL_GATES = (Gate.AND, Gate.OR, Gate.XOR, Gate.NAND, Gate.NOR)
FRAMES = {"chain": CHAIN, "mirrored": MIRRORED, "pyramid": PYRAMID, "crossed": CROSSED}
FRAMES_AT = {1: (CHAIN, MIRRORED, PYRAMID), 2: (PYRAMID, CROSSED), 3: (PYRAMID,)}


def gates_at(level: int, chosen: Gates = ()) -> list[str]:
    return [str(gate) for gate in by_level(chosen or USUAL_GATES, level)]


@cache
def circuits_at(level: int, gates: Gates = ()) -> Sequence[Circuit]:
    """Those whose lamp is not the same in every row."""
    circuits = (each for frame in FRAMES_AT[level] for each in frame.fillings(gates_at(level, gates)))
    return [circuit for circuit in circuits if len(set(map(circuit.lit, circuit.rows))) > 1]


def look_alikes(circuit: Circuit, gates: Sequence[str], rng: Random) -> list[Circuit]:
    """It and up to two others, each with another truth table, shuffled. The same gates are preferred."""
    frames = [frame for frame in FRAMES.values() if frame.switches == circuit.switches]
    others = [
        each for frame in frames if len(frame.cards) == len(circuit.gates) for each in frame.fillings(gates)
    ]
    rng.shuffle(others)
    found = {circuit.table: circuit}
    for other in sorted(others, key=lambda each: sorted(each.gates) != sorted(circuit.gates)):
        if len(found) < 3:
            found.setdefault(other.table, other)
    return rng.sample(list(found.values()), len(found))
