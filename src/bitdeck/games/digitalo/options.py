from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bitdeck.core.gates import Gate
from bitdeck.core.options import Options, option
from bitdeck.games.digitalo.cards import NOT, Card, GateCard
from bitdeck.text import _, later

LEVELS = {"easy": later("Easy"), "medium": later("Medium"), "hard": later("Hard")}
USUAL_GATES = (Gate.AND, Gate.OR, Gate.XOR, Gate.NAND, Gate.NOR)


@dataclass(frozen=True)
class DigitaloOptions(Options):
    level: str = option(
        "easy", later("Level"), LEVELS, help=later("Medium adds a target for the tip. Hard adds NOT cards.")
    )
    bits: int = option(4, later("Bit cards"), range(2, 9))
    hand: int = option(4, later("Cards in hand"), range(1, 9))
    gates: tuple[Gate, ...] = option(USUAL_GATES, later("Gates"), dict.fromkeys(Gate, ""), several=True)
    copies: int = option(5, later("Copies of each gate card"), range(1, 21))
    nots: int = option(6, later("NOT cards (level Hard)"), range(21))
    max_rounds: int = option(200, later("Rounds until a draw"), range(1, 1001))

    @classmethod
    def defaults_for(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return {"copies": {7: 8, 8: 11}.get(given.get("bits", 4), 5)}

    @property
    def slots(self) -> int:
        return self.bits * (self.bits - 1) // 2

    @property
    def has_target(self) -> bool:
        """With a target comes the right to replace gates."""
        return self.level != "easy"

    def deck(self) -> list[Card]:
        deck: list[Card] = [GateCard(gate, output) for gate in self.gates for output in (0, 1)]
        deck *= self.copies
        if self.level == "hard":
            deck += [NOT] * self.nots
        return deck

    def problem(self) -> str | None:
        cards, needed = len(self.deck()), 2 * (self.slots + self.hand)
        if cards >= needed:
            return None
        return _(
            "This deck has {cards} cards, but two pyramids and two hands need {needed}. Add copies or gates.",
            cards=cards,
            needed=needed,
        )
