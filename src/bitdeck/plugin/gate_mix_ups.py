"""The usual mix-ups of gates, for every game that has some."""

from collections.abc import Iterable

from bitdeck.circuits.circuit import Circuit
from bitdeck.core.gates import Gate
from bitdeck.plugin.teaching import Figure, Misconception
from bitdeck.text import later

# Under each misconception, the gate that a gate is taken for.
TAKEN_FOR = {
    "or_as_xor": {Gate.OR: Gate.XOR, Gate.NOR: Gate.XNOR},
    "xor_as_or": {Gate.XOR: Gate.OR, Gate.XNOR: Gate.NOR},
    "and_or": {Gate.AND: Gate.OR, Gate.OR: Gate.AND, Gate.NAND: Gate.NOR, Gate.NOR: Gate.NAND},
    "negation": {Gate.NAND: Gate.AND, Gate.NOR: Gate.OR, Gate.XNOR: Gate.XOR},
}


def taken_for(gate: Gate, misconception: str | None) -> Gate:
    return TAKEN_FOR.get(misconception or "", {}).get(gate, gate)


def as_believed(circuit: Circuit, misconception: str) -> Circuit:
    """The circuit that someone with this misconception works out in its place."""
    mixed_up = {str(gate): str(other) for gate, other in TAKEN_FOR.get(misconception, {}).items()}
    return circuit.holding(mixed_up.get(gate, gate) for gate in circuit.gates)


def truths(gates: Iterable[Gate], inputs: tuple[int, int] | None = None) -> Figure:
    """The gates' truth tables as one, with the row of these inputs marked."""
    shown = set(gates)
    return Figure("truths.html", {"gates": [gate for gate in Gate if gate in shown], "marked": inputs})


MIX_UPS = {
    "or_as_xor": Misconception(
        later("OR taken for XOR"),
        later("OR gives 1 when both inputs are 1, too. Only XOR gives 0 there."),
        lambda: truths([Gate.OR, Gate.XOR], (1, 1)),
    ),
    "xor_as_or": Misconception(
        later("XOR taken for OR"),
        later("XOR wants exactly one 1. With two ones it gives 0."),
        lambda: truths([Gate.OR, Gate.XOR], (1, 1)),
    ),
    "and_or": Misconception(
        later("AND and OR swapped"),
        later("AND needs a 1 at both inputs. For OR, one is enough."),
        lambda: truths([Gate.AND, Gate.OR], (1, 0)),
    ),
}
