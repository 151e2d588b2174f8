"""A game so far, and what one seat has seen of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, NamedTuple, Self

from bitdeck.core.moves import Draw, Move
from bitdeck.core.state import State


class Sight(NamedTuple):
    """One move as a seat saw it."""

    move: Move | None  # None for a card drawn face down
    seat: int | None  # that moved, or got the card
    shown: tuple[tuple[int, Any], ...]  # the cards that left a hand, each after its seat
    lacking: tuple[frozenset[Any], ...]  # by seat: what it is now known not to hold
    new_pile: tuple[Any, ...] | None  # after a shuffle, which takes only cards that all have seen

    def __str__(self) -> str:
        # `lacking` and `new_pile` follow from the moves, so the text leaves them out.
        line = f"{'-' if self.seat is None else self.seat}: {self.move or 'draw ?'}"
        return line + "".join(f", {seat} shows {card}" for seat, card in self.shown)


@dataclass(frozen=True)
class Transition:
    before: State[Any]
    move: Move
    after: State[Any]

    def seen_by(self, seat: int) -> Sight:
        sight = self._sight
        private = isinstance(self.move, Draw) and not self.before.board.open_hands
        return sight._replace(move=None) if private and sight.seat not in (None, seat) else sight

    @cached_property
    def lines(self) -> list[str]:
        return [str(self.seen_by(seat)) for seat in range(self.before.seats)]

    @cached_property
    def _sight(self) -> Sight:
        before, after = self.before.cards, self.after.cards
        hands = enumerate(zip(before.hands, after.hands, strict=True))
        return Sight(
            self.move,
            self.before.board.due[0] if isinstance(self.move, Draw) else self.before.turn,
            tuple((seat, card) for seat, (old, new) in hands if old is not new for card in _gone(old, new)),
            tuple(frozenset.intersection(*held) if held else frozenset() for held in after.ruled_out),
            after.pile if after.shuffles != before.shuffles else None,
        )


def _gone(old: Iterable[Any], new: Iterable[Any]) -> list[Any]:
    gone = list(old)
    for card in new:
        if card in gone:
            gone.remove(card)
    return gone


@dataclass(frozen=True)
class History:
    start: State[Any]
    steps: tuple[Transition, ...] = ()

    @property
    def state(self) -> State[Any]:
        return self.steps[-1].after if self.steps else self.start

    def play(self, move: Move) -> "History":
        state = self.state
        return History(self.start, (*self.steps, Transition(state, move, state.play(move))))

    def seen_by(self, seat: int) -> list[Sight]:
        return [step.seen_by(seat) for step in self.steps]

    def told_to(self, seat: int) -> str:
        """All that the seat has seen, a move a line. It is a key for programs, so it is not translated."""
        return "\n".join([f"seat {seat}", *[step.lines[seat] for step in self.steps]])

    def __deepcopy__(self, _memo: object) -> Self:
        # OpenSpiel clones a state by copying its attributes, and this one never changes.
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.start, [step.move for step in self.steps])


def _replayed(start: State[Any], moves: list[Move]) -> History:
    return reduce(History.play, moves, History(start))
