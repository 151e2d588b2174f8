"""The gates of a circuit, worked out for all rows of a truth table at once."""

from bitdeck.core.gates import Gate
from bitdeck.text.gate_names import gate_name

NOT = "NOT"
EMPTY = "?"  # a slot in a ready wiring, which waits for its gate
GATES = ("AND", "OR", "XOR", "NAND", "NOR", NOT)  # those that a learner builds with

# A column of a truth table. Its lowest bit is the first row.
Column = int


def input_count(gate: str) -> int:
    return 1 if gate == NOT else 2


def output(gate: str, full: Column, *inputs: Column) -> Column:
    """`full` is the column that has a 1 in every row."""
    if gate == NOT:
        return full ^ inputs[0]
    (a, b), gives = inputs, Gate(gate)
    return gives(0, 0) * (full ^ (a | b)) | gives(0, 1) * (a ^ b) | gives(1, 1) * (a & b)


def spelled(gate: str, *operands: str) -> str:
    """Such as `(A AND B) OR C`, in the reader's names for gates. An operand that is a term gets brackets."""
    first, *others = (f"({each})" if " " in each or "¬" in each else each for each in operands)
    name = gate_name(gate)
    if others:
        return f"{first} {name} {others[0]}"
    return f"{name} {first}" if name.isalpha() else name + first
