"""The changes by which a circuit is built. One that cannot be made raises BadCircuit."""

from dataclasses import dataclass, replace

from bitdeck.circuits.circuit import OPEN, Card, Circuit, Lamp, Signal
from bitdeck.circuits.gates import input_count
from bitdeck.circuits.words import BadCircuit
from bitdeck.text import _, quoted


def _card(circuit: Circuit, number: Signal) -> Card:
    if number not in circuit.numbered:
        raise BadCircuit(_("There is no card {number}.", number=quoted(number)))
    return circuit.numbered[number]


def _fitted(gate: str, inputs: tuple[Signal, ...]) -> Card:
    return Card(gate, (*inputs, OPEN, OPEN)[: input_count(gate)])


def _with_card(circuit: Circuit, number: Signal, card: Card) -> Circuit:
    return replace(circuit, cards=tuple((circuit.numbered | {number: card}).values()))


@dataclass(frozen=True)
class Lay:
    """A new card, which gets the next number. Inputs that are not given stay open."""

    gate: str
    inputs: tuple[Signal, ...] = ()

    def on(self, circuit: Circuit) -> Circuit:
        return replace(circuit, cards=(*circuit.cards, _fitted(self.gate, self.inputs)))


@dataclass(frozen=True)
class Swap:
    """Another gate on the same wires. A NOT keeps the first."""

    card: Signal
    gate: str

    def on(self, circuit: Circuit) -> Circuit:
        return _with_card(circuit, self.card, _fitted(self.gate, _card(circuit, self.card).inputs))


@dataclass(frozen=True)
class Feed:
    """A signal, or OPEN, for one input of a card. The inputs count from 0."""

    card: Signal
    input: int
    signal: Signal

    def on(self, circuit: Circuit) -> Circuit:
        gate, inputs = _card(circuit, self.card)
        fed = dict(enumerate(inputs)) | {self.input: self.signal}
        return _with_card(circuit, self.card, Card(gate, tuple(fed.values())))


@dataclass(frozen=True)
class Connect:
    """A signal, or OPEN, for the lamp of this name."""

    lamp: str
    signal: Signal

    def on(self, circuit: Circuit) -> Circuit:
        if self.lamp not in circuit.lamp_names:
            raise BadCircuit(_("There is no lamp {name}.", name=quoted(self.lamp)))
        lamps = (Lamp(name, self.signal if name == self.lamp else old) for name, old in circuit.lamps)
        return replace(circuit, lamps=tuple(lamps))


@dataclass(frozen=True)
class Remove:
    """Whatever the card fed is left open, and the later cards move down by one number."""

    card: Signal

    def on(self, circuit: Circuit) -> Circuit:
        _card(circuit, self.card)
        kept = {number: card for number, card in circuit.numbered.items() if number != self.card}
        moved = {old: str(new) for new, old in enumerate(kept, start=1)} | {self.card: OPEN}
        return Circuit(
            circuit.switches,
            tuple(
                Card(gate, tuple(moved.get(each, each) for each in inputs)) for gate, inputs in kept.values()
            ),
            tuple(Lamp(name, moved.get(signal, signal)) for name, signal in circuit.lamps),
        )


Edit = Lay | Swap | Feed | Connect | Remove
