from typing import Final, Literal, NamedTuple

from bitdeck.core.gates import Gate


class GateCard(NamedTuple):
    gate: Gate
    output: int

    def __str__(self) -> str:
        return _NAMES[self]


NOT: Final = "NOT"
Card = GateCard | Literal["NOT"]

GATE_CARDS = tuple(GateCard(gate, output) for gate in Gate for output in (0, 1))
_NAMES = {card: f"{card.gate}{card.output}" for card in GATE_CARDS}
CARDS: dict[str, Card] = {NOT: NOT, **{str(card): card for card in GATE_CARDS}}
