"""Flip-Flop: clear the Carte Binarie in pairs that give 1111 or 0000."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, combinations
from typing import Any, Self

from bitdeck.carte_binarie.cards import DECK, Card
from bitdeck.core.board import Board
from bitdeck.core.face_down import FaceDown, put
from bitdeck.core.moves import Draw, Move, Refusal, in_notation_order
from bitdeck.games.flipflop import notation, refusals
from bitdeck.games.flipflop.notation import Pair, pair
from bitdeck.games.flipflop.options import FlipFlopOptions
from bitdeck.games.flipflop.pairs import ONES, ZEROS, Sum, giving, sums

LOOSE = 4
# By the number of cards: how many each stack is dealt. The columns come first, and then the loose cards.
ROOM = {52: (8,) * 6 + (1,) * LOOSE, 20: (4,) * 4 + (1,) * LOOSE}


def allowed(options: FlipFlopOptions, taken: int) -> tuple[int, ...]:
    """The numbers that a pair may give, once so many cards have been taken."""
    if options.level == "easy":
        return ONES, ZEROS
    return (ZEROS,) if taken // 2 % 2 else (ONES,)


@lru_cache(256)  # a position is asked several times whether it has any
def pairs_among(free: tuple[Card, ...], wanted: tuple[int, ...]) -> tuple[Move, ...]:
    return tuple(in_notation_order([pair(a, b) for a, b in combinations(free, 2) if giving(a, b, wanted)]))


@dataclass(frozen=True)
class FlipFlopBoard(Board[Card]):
    game = "flipflop"
    examples = notation.EXAMPLES
    parse = staticmethod(notation.parse)

    options: FlipFlopOptions
    # The columns, then each loose card as a stack of its own. The last card of a stack is free.
    # A lesson or a puzzle has only a few columns.
    stacks: tuple[tuple[Card, ...], ...]
    taken: frozenset[Card] = frozenset()
    due: tuple[int | None, ...] = ()
    last: Sum | None = None

    @classmethod
    def undealt(cls, options: FlipFlopOptions) -> Self:
        return cls(options, ((),) * len(ROOM[options.cards]), due=(None,) * options.cards)

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        return self.stacks[: len(ROOM[self.options.cards]) - LOOSE]

    @property
    def loose(self) -> tuple[tuple[Card, ...], ...]:
        return self.stacks[len(self.columns) :]

    @property
    def pairs(self) -> tuple[Move, ...]:
        return pairs_among(tuple(self.free), self.wanted)

    @property
    def free(self) -> list[Card]:
        return [stack[-1] for stack in self.stacks if stack]

    @property
    def wanted(self) -> tuple[int, ...]:
        return allowed(self.options, len(self.taken))

    @property
    def left(self) -> int:
        return self.options.cards - len(self.taken)

    @property
    def over(self) -> bool:
        return not self.due and not self.pairs

    @property
    def turn(self) -> int | None:
        return None if self.due or self.over else 0

    @property
    def scores(self) -> tuple[int, ...]:
        return (self.left,)

    @property
    def fewest_wins(self) -> bool:
        return True

    @property
    def open_hands(self) -> bool:
        return True

    def winners(self) -> Iterable[int]:
        return [] if self.left else [0]

    def deck(self) -> Iterable[Card]:
        return DECK

    def face_up(self) -> Iterable[Card]:
        return chain(self.taken, *self.stacks)

    def tries(self, hand: Sequence[Card]) -> Iterator[Move]:
        return (pair(a, b) for a, b in combinations(self.free, 2))

    def refusal(self, move: Move, hand: Sequence[Card]) -> Refusal | None:
        assert isinstance(move, Pair)
        a, b, free, wanted = move.a, move.b, self.free, self.wanted
        if a == b:
            return refusals.SameCard()
        for card in (a, b):
            if card in self.taken:
                return refusals.AlreadyTaken(card)
            if card not in free:
                return refusals.Covered(card) if card in self.face_up() else refusals.NotDealt(card)
        if giving(a, b, wanted):
            return None
        if giving(a, b, (ONES, ZEROS)):
            return refusals.OtherJokersTurn(tuple(sums(a, b)), wanted[0])
        return refusals.NoPair(tuple(sums(a, b)))

    def legal(self, hand: Sequence[Card]) -> list[Move]:
        return list(self.pairs)

    def sum_of(self, move: Move) -> Sum:
        """What makes a legal move legal."""
        assert isinstance(move, Pair)
        found = giving(move.a, move.b, self.wanted)
        assert found
        return found

    def without(self, move: Move) -> Self:
        """The board after a legal move."""
        last = self.sum_of(move)
        gone = last.a, last.b
        stacks = tuple(stack[:-1] if stack and stack[-1] in gone else stack for stack in self.stacks)
        return replace(self, stacks=stacks, taken=self.taken.union(gone), last=last)

    def freed(self, move: Move) -> list[Card]:
        """The cards that a legal move uncovers."""
        return [card for card in self.without(move).free if card not in self.free]

    def after(self, move: Move, cards: FaceDown[Card]) -> tuple[Self, FaceDown[Card]]:
        if not isinstance(move, Draw):
            return self.without(move), cards
        room = ROOM[self.options.cards]
        place = next(place for place, stack in enumerate(self.stacks) if len(stack) < room[place])
        stacks = put(self.stacks, place, (*self.stacks[place], move.card))
        return replace(self, stacks=stacks, due=self.due[1:]), cards.draw(move.card, None)

    def facts(self) -> dict[str, Any]:
        return {
            "columns": [[str(card) for card in column] for column in self.columns],
            "loose": [str(card) for stack in self.loose for card in stack],
            "taken": sorted(map(str, self.taken)),
            "wanted": [f"{number:04b}" for number in self.wanted],
        }
