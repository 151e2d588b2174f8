"""The ready wirings of lessons, puzzles and worksheets."""

from dataclasses import replace

from bitdeck.circuits.circuit import Card, Circuit, Lamp
from bitdeck.circuits.gates import EMPTY
from bitdeck.text import _


def wired(switches: str, slots: str) -> Circuit:
    """Empty slots, each given by its inputs, as in `AB 1C`. The last one lights the lamp Y."""
    cards = tuple(Card(EMPTY, tuple(inputs)) for inputs in slots.split())
    return Circuit(tuple(switches), cards, (Lamp("Y", str(len(cards))),))


def lighting(circuit: Circuit, *lamps: Lamp) -> Circuit:
    return replace(circuit, lamps=lamps)


SINGLE = wired("AB", "AB")
CHAIN = wired("ABC", "AB 1C")
MIRRORED = wired("ABC", "BC A1")
PYRAMID = wired("ABC", "AB BC 12")
CROSSED = wired("AB", "AB AB 12")


def half_adder() -> Circuit:
    return lighting(wired("AB", "AB AB").holding("AND XOR"), Lamp(_("Carry"), "1"), Lamp(_("Sum"), "2"))


def full_adder() -> Circuit:
    gates = wired("ABC", "AB AB 2C 2C 13").holding("AND XOR AND XOR OR")
    return lighting(gates, Lamp(_("Carry"), "5"), Lamp(_("Sum"), "4"))
