from typing import NamedTuple

from bitdeck.core.gates import Gate

SUITS = ("OR", "AND", "XOR", "NOT")
OPERATORS = (Gate.OR, Gate.AND, Gate.XOR)
PICTURES = {0b1011: "palmtop", 0b1100: "printer", 0b1101: "computer"}
# The number that each digit's player wants.
NUMBERS = (0b0000, 0b1111)


class Card(NamedTuple):
    suit: str
    value: int

    def __str__(self) -> str:
        return f"{self.suit}{self.bits}"

    @property
    def bits(self) -> str:
        return f"{self.value:04b}"

    @property
    def operator(self) -> Gate | None:
        return None if self.suit == "NOT" else Gate[self.suit]

    @property
    def is_red(self) -> bool:
        return self.suit in ("OR", "AND")


DECK = tuple(Card(suit, value) for suit in SUITS for value in range(1, 14))
CARDS = {str(card): card for card in DECK}
