"""One seat's bits and the gates on them. Slots and bits are numbered from 1."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, Self

from bitdeck.core.face_down import put
from bitdeck.core.gates import INPUTS
from bitdeck.games.digitalo.cards import GateCard


class Place(NamedTuple):
    """Row 0 holds the bits. The gate at (row, column) takes (row - 1, column) and the next."""

    row: int
    column: int

    def inputs(self) -> tuple["Place", "Place"]:
        return Place(self.row - 1, self.column), Place(self.row - 1, self.column + 1)


@cache
def layout(bits: int) -> dict[int, Place]:
    places = [Place(row, column) for row in range(1, bits) for column in range(bits - row)]
    return dict(enumerate(places, start=1))


@cache
def _feeds(bits: int) -> tuple[tuple[int, int], ...]:
    """Each slot's two inputs, as indexes into the bits followed by the slots."""
    order = [Place(0, column) for column in range(bits)] + list(layout(bits).values())
    return tuple((order.index(a), order.index(b)) for a, b in map(Place.inputs, layout(bits).values()))


@cache
def can_give(card: GateCard, left: int | None, right: int | None) -> bool:
    """Whether the card can give its output, whatever value a missing input might take."""
    return any(card.gate(a, b) == card.output for a, b in INPUTS if left in (a, None) and right in (b, None))


@dataclass(frozen=True)
class Pyramid:
    bits: tuple[int, ...]
    cards: tuple[GateCard | None, ...]

    @property
    def slots(self) -> range:
        return range(1, len(self.cards) + 1)

    @property
    def apex(self) -> int:
        return len(self.cards)

    @property
    def size(self) -> int:
        return len(self.cards) - self.cards.count(None)

    def card(self, slot: int) -> GateCard | None:
        return self.cards[slot - 1]

    @cached_property
    def _active_inputs(self) -> list[tuple[int, int] | None]:
        live: list[int | None] = list(self.bits)
        found = []
        for card, (left, right) in zip(self.cards, _feeds(len(self.bits)), strict=True):
            a, b = live[left], live[right]
            found.append(None if a is None or b is None else (a, b))
            live.append(card.output if card and found[-1] else None)
        return found

    def active_inputs(self, slot: int) -> tuple[int, int] | None:
        """The values at a slot's inputs, if both are there and active."""
        return self._active_inputs[slot - 1]

    def is_active(self, slot: int) -> bool:
        return bool(self.card(slot) and self.active_inputs(slot))

    def with_card(self, card: GateCard, slot: int) -> Self:
        return type(self)(self.bits, put(self.cards, slot - 1, card))

    def loses_gates_to(self, card: GateCard, slot: int) -> bool:
        """Whether laying a card that fits would make another gate fall."""
        return any(self.cards[slot:]) and bool(self.with_card(card, slot).settled()[1])

    def flipped(self, bit: int) -> Self:
        return type(self)(put(self.bits, bit - 1, 1 - self.bits[bit - 1]), self.cards)

    def settled(self) -> tuple[Self, dict[int, GateCard]]:
        """The pyramid after settling, and the gates that went, by slot."""
        values: list[int | None] = list(self.bits)
        fallen = {}
        for slot, card, (left, right) in zip(self.slots, self.cards, _feeds(len(self.bits)), strict=True):
            a, b = values[left], values[right]
            if card and ((a is None and b is None) or not can_give(card, a, b)):
                fallen[slot] = card
            values.append(card.output if card and slot not in fallen else None)
        if not fallen:
            return self, fallen
        return type(self)(self.bits, tuple(None if s in fallen else self.card(s) for s in self.slots)), fallen
