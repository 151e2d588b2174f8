"""Random circuits, whole and half built."""

from bitdeck.circuits.circuit import OPEN, Card, Circuit, Lamp
from bitdeck.circuits.gates import GATES, input_count

NAMES = [
    "A",
    "b",
    "Tür",
    "Fenster",
    "Schlüssel",
    "Bewegungsmelder",
    "W" * 20,
    "非常口のスイッチ",
    "x_1",
    "Alarm",
]


def random_circuit(rng, cards=None, open_share=0.0, gates=GATES):
    """Its cards are numbered in any order. Some circuits are wide and some deep."""
    names = rng.sample(NAMES, 7)
    switches, lamps = names[: rng.randint(1, 4)], names[4 : rng.randint(5, 7)]
    count = rng.randint(0, 14) if cards is None else cards
    signals, laid, recent = (
        list("ABCD"[: len(switches)]),
        {},
        rng.choice([slice(4), slice(-3, None), slice(None)]),
    )

    def source(among):
        return OPEN if rng.random() < open_share else rng.choice(among)

    for number in rng.sample(range(1, count + 1), count):
        gate = rng.choice(gates)
        among = rng.choice([signals, signals[recent], signals[recent]])
        laid[number] = Card(gate, tuple(source(among) for _input in range(input_count(gate))))
        signals.append(str(number))
    return Circuit(
        tuple(switches),
        tuple(laid[number] for number in sorted(laid)),
        tuple(Lamp(name, source(signals[-5:])) for name in lamps),
    )
