"""The cards that do not lie face up: the hands and the pile."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from bitdeck.core.moves import Card

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    rest = list(items)
    rest.remove(item)
    return tuple(rest)


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """A pile has no order, so equal piles are kept in the same one: that of their notation."""
    return tuple(sorted(cards, key=str))


@dataclass(frozen=True)
class FaceDown(Generic[Card]):
    hands: tuple[tuple[Card, ...], ...]
    pile: tuple[Card, ...]
    # For each seat and each card it holds, oldest first: what everyone saw that this card is not.
    ruled_out: tuple[tuple[frozenset[Card], ...], ...]
    shuffles: int = 0

    @classmethod
    def fresh(cls, deck: Iterable[Any], seats: int) -> Self:
        return cls(((),) * seats, in_order(deck), ((),) * seats)

    def draw(self, card: Card, seat: int | None) -> Self:
        """The card leaves the pile for a seat's hand or, with None, for the table."""
        hands, ruled_out = self.hands, self.ruled_out
        if seat is not None:
            hands = put(hands, seat, (*hands[seat], card))
            ruled_out = put(ruled_out, seat, (*ruled_out[seat], frozenset()))
        return replace(self, hands=hands, pile=without(self.pile, card), ruled_out=ruled_out)

    def holder(self, card: Card, seats: Iterable[int]) -> int | None:
        """The first of these seats that holds the card."""
        for seat in seats:
            if card in self.hands[seat]:
                return seat
        return None

    def spend(self, card: Card, seat: int) -> Self:
        # The others cannot tell which place in the hand the card came from. Most is known about the
        # oldest place, so dropping that one leaves nothing in `ruled_out` that could be false.
        known = self.ruled_out[seat]
        oldest = next(cards for cards in known if card not in cards)
        hands = put(self.hands, seat, without(self.hands[seat], card))
        return replace(self, hands=hands, ruled_out=put(self.ruled_out, seat, without(known, oldest)))

    def lacks(self, cards: Iterable[Card], *seats: int) -> Self:
        """Everyone has seen that these seats hold none of the cards."""
        lacking, ruled_out = frozenset(cards), list(self.ruled_out)
        for seat in seats:
            # Cards of which the same is known share one set, since a live table keeps many states.
            now_known = {known: known | lacking for known in set(ruled_out[seat])}
            ruled_out[seat] = tuple(now_known[known] for known in ruled_out[seat])
        return replace(self, ruled_out=tuple(ruled_out))

    def reshuffle(self, cards: Iterable[Card]) -> Self:
        return replace(self, pile=in_order(cards), shuffles=self.shuffles + 1)
