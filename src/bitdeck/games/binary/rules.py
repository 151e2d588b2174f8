"""Binary: two players combine 4-bit cards; one wants 1111, the other 0000."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple, Self

from bitdeck.carte_binarie.cards import DECK, NUMBERS, OPERATORS, PICTURES, Card
from bitdeck.core.board import Board, best_seats
from bitdeck.core.face_down import FaceDown, without
from bitdeck.core.gates import Gate
from bitdeck.core.moves import Draw, Move, NotInHand, Refusal, in_notation_order
from bitdeck.games.binary import notation, refusals
from bitdeck.games.binary.notation import Bonus, Play
from bitdeck.games.binary.options import BinaryOptions

ROUNDS = 12
TRICKS = 2 * ROUNDS


class Trick(NamedTuple):
    """Two cards combined, in a play or a bonus, and the points that each seat got."""

    seat: int
    cards: tuple[Card, Card]
    operator: Gate
    result: int
    points: tuple[int, int]
    doubled: bool = False
    bonus: bool = False


def first_draws(leader: int) -> tuple[int | None, ...]:
    return (leader,) * 3 + (1 - leader,) * 3 + (None, None)


def bonus_operators(hand: Sequence[Card]) -> Sequence[Gate]:
    return [card.operator for card in hand if card.operator] or OPERATORS


@cache
def plays(card: Card, on: Card) -> list[Play]:
    """Only between two NOT cards is the operator named."""
    if card.operator or on.operator:
        return [Play(card, on)]
    return [Play(card, on, named) for named in OPERATORS]


@dataclass(frozen=True)
class BinaryBoard(Board[Card]):
    game = "binary"
    examples = notation.EXAMPLES
    parse = staticmethod(notation.parse)

    options: BinaryOptions
    table: tuple[Card, ...] = ()
    played: tuple[Card, ...] = ()  # in this deal
    due: tuple[int | None, ...] = first_draws(leader=1)
    deal: int = 1
    points: tuple[int, int] = (0, 0)
    last: tuple[Trick, ...] = ()  # the latest three, so that each seat's own is among them

    def digit(self, seat: int) -> int:
        """The digit that a seat plays. It is also the seat that plays a digit."""
        return 1 - seat if self.options.swap_sides and self.deal % 2 == 0 else seat

    @property
    def tricks(self) -> int:
        return len(self.played) // 2

    @property
    def round(self) -> int:
        return min(self.tricks // 2 + 1, ROUNDS)

    @property
    def bonus_due(self) -> bool:
        return self.tricks >= TRICKS

    @property
    def mover(self) -> int:
        # The lead alternates, so the digits play 1 0, 0 1, 1 0 and so on, into the bonus.
        return self.digit((1, 0, 0, 1)[self.tricks % 4])

    @property
    def over(self) -> bool:
        return len(self.played) == len(DECK)

    @property
    def turn(self) -> int | None:
        return None if self.due or self.over else self.mover

    @property
    def scores(self) -> tuple[int, ...]:
        return self.points

    def winners(self) -> Iterable[int]:
        return best_seats(self.points, max(self.points))

    def deck(self) -> Iterable[Card]:
        return DECK

    def face_up(self) -> Iterable[Card]:
        return self.table + self.played

    def tries(self, hand: Sequence[Card]) -> list[Move]:
        if self.bonus_due:
            return [Bonus(operator) for operator in set(bonus_operators(hand))]
        return [move for card in hand for on in self.table for move in plays(card, on)]

    def legal(self, hand: Sequence[Card]) -> list[Move]:
        return in_notation_order(self.tries(hand))

    def refusal(self, move: Move, hand: Sequence[Card]) -> Refusal | None:
        if isinstance(move, Bonus):
            if not self.bonus_due:
                return refusals.BonusTooEarly()
            return None if move.operator in bonus_operators(hand) else refusals.OperatorNotHeld(move.operator)
        assert isinstance(move, Play)
        if self.bonus_due:
            return refusals.BonusDue()
        if move.card not in hand:
            return NotInHand(move.card)
        if move.on not in self.table:
            return refusals.NotOnTable(move.on)
        if fixed := move.card.operator or move.on.operator:
            return refusals.OperatorFixed(fixed) if move.named else None
        return None if move.named else refusals.OperatorNeeded()

    def worth(self, card: Card) -> int:
        plain_picture = self.options.not_cards == "numbers" and card.value in PICTURES
        return 2 if card.suit == "NOT" and not plain_picture else 1

    def trick(self, move: Move, hand: Sequence[Card]) -> Trick:
        """What a legal move by the seat to act comes to."""
        if isinstance(move, Bonus):
            return self._bonus(move.operator, hand[0], hand[1])
        assert isinstance(move, Play)
        operator = move.card.operator or move.on.operator or move.named
        assert operator
        result, seat = operator.bitwise(move.card.value, move.on.value, 4), self.mover
        doubled = result == NUMBERS[self.digit(1 - seat)]
        taker = seat if result == NUMBERS[self.digit(seat)] else 1 - seat
        points = (self.worth(move.card) + self.worth(move.on)) * (2 if doubled else 1)
        return Trick(
            seat, (move.card, move.on), operator, result, (0, points) if taker else (points, 0), doubled
        )

    def _bonus(self, operator: Gate, a: Card, b: Card) -> Trick:
        result = operator.bitwise(a.value, b.value, 4)

        def points(seat: int) -> int:
            scoring = seat == self.mover or self.options.bonus == "both"
            return f"{result:04b}".count(str(self.digit(seat))) if scoring else 0

        return Trick(self.mover, (a, b), operator, result, (points(0), points(1)), bonus=True)

    def after(self, move: Move, cards: FaceDown[Card]) -> tuple[Self, FaceDown[Card]]:
        if isinstance(move, Draw):
            table = (*self.table, move.card) if self.due[0] is None else self.table
            return replace(self, table=table, due=self.due[1:]), cards.draw(move.card, self.due[0])
        seat = self.mover
        trick = self.trick(move, cards.hands[seat])
        for card in trick.cards if trick.bonus else trick.cards[:1]:
            cards = cards.spend(card, seat)
        table = self.table if trick.bonus else without(self.table, trick.cards[1])
        board = replace(
            self,
            table=table,
            played=self.played + trick.cards,
            due=(1 - seat, seat, None, None) if cards.pile and not table else (),
            points=(self.points[0] + trick.points[0], self.points[1] + trick.points[1]),
            last=(*self.last[-2:], trick),
        )
        if board.over and not board._decided():
            board = replace(board, played=(), deal=self.deal + 1)
            return replace(board, due=first_draws(board.mover)), cards.reshuffle(DECK)
        return board, cards

    def _decided(self) -> bool:
        goal = self.options.play_to
        return not goal or (max(self.points) >= goal and self.points[0] != self.points[1])

    def facts(self) -> dict[str, Any]:
        return {
            "table": [str(card) for card in self.table],
            "played": [str(card) for card in self.played],
            "digits": [self.digit(0), self.digit(1)],
            "deal": self.deal,
            "round": self.round,
        }
