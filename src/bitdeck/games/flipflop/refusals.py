from dataclasses import dataclass

from bitdeck.carte_binarie.cards import Card
from bitdeck.core.moves import Refusal
from bitdeck.games.flipflop.pairs import Sum
from bitdeck.text import _


@dataclass(frozen=True)
class SameCard(Refusal):
    def __str__(self) -> str:
        return _("A pair is two different cards.")


@dataclass(frozen=True)
class AlreadyTaken(Refusal):
    card: Card

    def __str__(self) -> str:
        return _("{card} has already been taken.", card=self.card.label)


@dataclass(frozen=True)
class Covered(Refusal):
    card: Card

    def __str__(self) -> str:
        return _("{card} is not free: another card lies on it.", card=self.card.label)


@dataclass(frozen=True)
class NotDealt(Refusal):
    card: Card

    def __str__(self) -> str:
        return _("{card} is not in this game.", card=self.card.label)


@dataclass(frozen=True)
class NoPair(Refusal):
    sums: tuple[Sum, ...]

    def __str__(self) -> str:
        return _("These two give neither 1111 nor 0000: {sums}.", sums="; ".join(map(str, self.sums)))


@dataclass(frozen=True)
class OtherJokersTurn(Refusal):
    sums: tuple[Sum, ...]
    wanted: int

    def __str__(self) -> str:
        number = f"{self.wanted:04b}"
        return _(
            "It is the turn of {number}, but these two give: {sums}.",
            number=number,
            sums="; ".join(map(str, self.sums)),
        )
