"""The answers to the exercises on circuits and numbers, worked out without the product's code."""

from itertools import product

COLUMNS = {"AND": "0001", "OR": "0111", "XOR": "0110", "NAND": "1110", "NOR": "1000", "XNOR": "1001"}


def outputs(wires, gates, row):
    """Of every slot, as a text of bits."""
    values = dict(zip("ABC", map(str, row), strict=False))
    for number, (inputs, gate) in enumerate(zip(wires, gates, strict=True), start=1):
        bits = "".join(values[source] for source in inputs)
        values[str(number)] = "10"[int(bits)] if gate == "NOT" else COLUMNS[gate][int(bits, 2)]
    return "".join(values.values())[len(row) :]


def gate_table(gates, rows, helped):
    return ["".join(outputs(["AB"], [gate], row) for row in rows) for gate in gates]


def circuit_output(wires, gates, row):
    return [outputs(wires, gates, row)]


def circuit_table(wires, gates):
    rows = product((0, 1), repeat=3 if "C" in "".join(wires) else 2)
    return ["".join(outputs(wires, gates, row)[-1] for row in rows)]


def circuit_term(wires, gates):
    def written(name):
        if name.isalpha():
            return name
        return "(" + f" {gates[int(name) - 1]} ".join(map(written, wires[int(name) - 1])) + ")"

    return [written(str(len(wires)))[1:-1]]


def build_circuit(wires, gates, column):
    return [
        " ".join(each) for each in product(gates, repeat=len(wires)) if circuit_table(wires, each) == [column]
    ]


def draw_circuit(wires, gates, column):
    return [column] if circuit_table(wires, gates) == [column] else []


def table_term(ones):
    rows = [
        " AND ".join(
            f"NOT {name}" if bit == "0" else name for name, bit in zip("ABC", f"{row:03b}", strict=True)
        )
        for row in ones
    ]
    return [rows[0] if len(rows) == 1 else " OR ".join(f"( {row} )" for row in rows)]


def de_morgan(inside):
    opposite = {"AND": "OR", "OR": "AND", "NOT": "NOT"}
    return [" ".join(opposite.get(word, f"NOT {word}") for word in inside.split()).replace("NOT NOT ", "")]


def half_adder(rows, wires, names):
    """The last slot but one gives a full adder's sum, and a half adder's carry."""

    def adds(gates, row):
        bits = outputs(wires, gates, row)[-2:]
        return int(bits if len(row) == 2 else bits[::-1], 2) == sum(row)

    terms = {
        2: ["{0} AND {1}", "{0} XOR {1}"],
        3: ["({0} AND {1}) OR (({0} XOR {1}) AND {2})", "({0} XOR {1}) XOR {2}"],
    }
    fillings = product(("AND", "OR", "XOR"), repeat=len(wires)) if wires else []
    return [
        "".join(str(sum(row) // 2) for row in rows),
        "".join(str(sum(row) % 2) for row in rows),
        *(" ".join(gates) for gates in fillings if all(adds(gates, row) for row in rows)),
        *(term.format(*names) for term in (terms[len(names)] if names else [])),
    ]


full_adder = half_adder


def to_binary(numbers, width):
    return [bin(number)[2:].zfill(width) for number in numbers]


def add_numbers(pairs):
    return [bin(a + b)[2:] for a, b in pairs]


def ripple_adder(a, b):
    return [bin(((a + b) ^ a ^ b) >> 1)[2:].zfill(4), bin(a + b)[2:].zfill(5)]
