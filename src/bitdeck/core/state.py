"""A position with all its cards, and the view of it that one seat has."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any, Generic, Self, TypeVar

from bitdeck.core.board import Board
from bitdeck.core.errors import BitdeckError, CannotResign, IllegalMove, MalformedMove
from bitdeck.core.face_down import FaceDown, in_order
from bitdeck.core.moves import (
    Chance,
    ChanceDue,
    Draw,
    GameOver,
    Move,
    NoSuchOutcome,
    NotInPile,
    PlayerDue,
    Refusal,
)
from bitdeck.text import _

B = TypeVar("B", bound=Board[Any])


@dataclass(frozen=True)
class Position(ABC, Generic[B]):
    """What states and views both tell."""

    board: B
    resigned: int | None

    @property
    def game(self) -> str:
        return self.board.game

    @property
    def seats(self) -> int:
        return self.board.options.seats

    @property
    def turn(self) -> int | None:
        return self.board.turn if self.resigned is None else None

    @property
    def over(self) -> bool:
        return self.resigned is not None or self.board.over

    @property
    def scores(self) -> list[int]:
        return list(self.board.scores)

    @property
    def winners(self) -> list[int]:
        if self.resigned is not None:
            return [seat for seat in range(self.seats) if seat != self.resigned]
        return sorted(self.board.winners()) if self.board.over else []

    @property
    def is_draw(self) -> bool:
        return len(self.winners) == self.seats > 1

    def share_of_win(self, seat: int) -> float:
        """Winners share one point."""
        winners = self.winners
        return (seat in winners) / max(len(winners), 1)

    @abstractmethod
    def legal(self) -> list[Move]: ...

    def summary(self) -> dict[str, Any]:
        """How the game stands, as JSON."""
        return {
            "turn": self.turn,
            "over": self.over,
            "legal": [str(move) for move in self.legal()],
            "scores": self.scores,
            "winners": self.winners,
        }


@dataclass(frozen=True)
class View(Position[B]):
    """What one seat may know. With `seat` None, what an onlooker may."""

    seat: int | None
    hands: tuple[tuple[Any, ...] | None, ...]
    ruled_out: tuple[tuple[frozenset[Any], ...], ...]
    pile_size: int
    shuffles: int

    @property
    def hand(self) -> tuple[Any, ...]:
        return () if self.seat is None else self.hands[self.seat] or ()

    @property
    def hand_sizes(self) -> list[int]:
        return [len(cards) for cards in self.ruled_out]

    @property
    def my_turn(self) -> bool:
        return self.seat is not None and self.turn == self.seat

    def legal(self) -> list[Move]:
        """This seat's legal moves; none unless it is its turn."""
        return self.board.legal(self.hand) if self.my_turn else []

    def unseen(self) -> tuple[Any, ...]:
        """The cards that must be in the pile or in a hidden hand."""
        seen = Counter(self.board.face_up())
        for hand in self.hands:
            seen.update(hand or ())
        return in_order((Counter(self.board.deck()) - seen).elements())

    def imagine(self, rng: Random) -> "State[B]":
        """Deal the unseen cards in a way that fits all this seat has seen."""
        unseen = list(self.unseen())
        rng.shuffle(unseen)
        hidden = [seat for seat, hand in enumerate(self.hands) if hand is None]
        places = [(seat, place) for seat in hidden for place in range(len(self.ruled_out[seat]))]
        dealt = fill_hands([self.ruled_out[seat][place] for seat, place in places], unseen)
        hands = [list(hand or ()) for hand in self.hands]
        for (seat, _place), index in zip(places, dealt, strict=True):
            hands[seat].append(unseen[index])
        pile = in_order(card for index, card in enumerate(unseen) if index not in dealt)
        cards = FaceDown(tuple(map(tuple, hands)), pile, self.ruled_out, self.shuffles)
        return State(self.board, self.resigned, cards)

    def facts(self) -> dict[str, Any]:
        """The view as JSON."""
        return {
            "hand": [str(card) for card in self.hand],
            "hands": [None if hand is None else [str(card) for card in hand] for hand in self.hands],
            "hand_sizes": self.hand_sizes,
            "pile": self.pile_size,
            **self.board.facts(),
        }


@lru_cache(16384)
def _parsed(board: type[Board[Any]], text: str) -> Move:
    if move := board.parse(",".join(part.strip() for part in text.upper().split(",")).split()):
        return move
    raise MalformedMove(text, board.examples)


def fill_hands(ruled_out: list[frozenset[Any]], cards: list[Any]) -> list[int]:
    """For each place in a hidden hand, the index of a card of its own that is not ruled out there."""
    place_of: dict[int, int] = {}

    def find(place: int, tried: set[int]) -> bool:
        fitting = [index for index, card in enumerate(cards) if card not in ruled_out[place]]
        # A free card if there is one; otherwise one whose place can take another.
        for index in sorted(fitting, key=place_of.__contains__):
            if index not in tried:
                tried.add(index)
                if index not in place_of or find(place_of[index], tried):
                    place_of[index] = place
                    return True
        return False

    for place in range(len(ruled_out)):
        find(place, set())
    return sorted(place_of, key=place_of.__getitem__)


@dataclass(frozen=True)
class State(Position[B]):
    """A position with all its cards. It never changes: `play` returns a new one."""

    cards: FaceDown[Any]

    @classmethod
    def first(cls, board: B) -> Self:
        return cls(board, None, FaceDown.fresh(board.deck(), board.options.seats))

    def legal(self) -> list[Move]:
        """The distinct legal moves or, while chance is due, its distinct outcomes."""
        if (seat := self.turn) is not None:
            return self.board.legal(self.cards.hands[seat])
        return [] if self.over else list(self.board.chances(list(dict.fromkeys(self.cards.pile))))

    def parse(self, text: Move | str) -> Move:
        """The move of this game that a text stands for, in any letter case and with any spaces."""
        written = str(text)
        # Long texts stay out of the cache, which they could fill with megabytes.
        return (_parsed if len(written) < 40 else _parsed.__wrapped__)(type(self.board), written)

    def refusal(self, move: Move | str) -> Refusal | None:
        """Why the move is not legal; None if it is."""
        return self._refusal(self._own(move))

    def _own(self, move: Move | str) -> Move:
        """A move from this game's notation as it is. Any other may be another game's, and is read as text."""
        if isinstance(move, Draw) and self.board.draws.get(move.card) is move:
            return move
        if isinstance(move, Move) and type(move).__module__ == self.board.parse.__module__:
            return move
        return self.parse(move)

    def _refusal(self, move: Move) -> Refusal | None:
        if (seat := self.turn) is not None:
            return (
                PlayerDue() if isinstance(move, Chance) else self.board.refusal(move, self.cards.hands[seat])
            )
        if self.over:
            return GameOver()
        if isinstance(move, Draw) and self.board.due:
            return None if move.card in self.cards.pile else NotInPile(move.card)
        chances = self.board.chances(self.cards.pile)
        if move in chances:
            return None
        return NoSuchOutcome(chances[0]) if type(move) is type(chances[0]) else ChanceDue(chances[0])

    def play(self, move: Move | str) -> Self:
        """The state after a move or its text. Raises MalformedMove or IllegalMove."""
        move = self._own(move)
        if refusal := self._refusal(move):
            raise IllegalMove(move, refusal)
        return self.after(move)

    def after(self, move: Move) -> Self:
        """Like `play`, for a move that is known to be legal."""
        board, cards = self.board.after(move, self.cards)
        return replace(self, board=board, cards=cards)

    def resign(self, seat: int) -> Self:
        if self.over:
            raise CannotResign(str(GameOver()))
        if self.seats > 2:
            raise CannotResign(_("With three or four players nobody resigns."))
        if seat not in range(self.seats):
            raise CannotResign(_("There is no seat {seat}.", seat=seat))
        return replace(self, resigned=seat)

    def view(self, seat: int | None) -> View[B]:
        """What a seat may know or, with None, an onlooker."""
        if seat is not None and seat not in range(self.seats):
            raise BitdeckError(_("There is no seat {seat}.", seat=seat))
        return self._view(seat, self.board.open_hands)

    def open_view(self) -> View[B]:
        """All hands face up, for someone who holds the record."""
        return self._view(None, open_hands=True)

    def _view(self, seat: int | None, open_hands: bool) -> View[B]:
        cards = self.cards
        hands = tuple(hand if open_hands or owner == seat else None for owner, hand in enumerate(cards.hands))
        return View(self.board, self.resigned, seat, hands, cards.ruled_out, len(cards.pile), cards.shuffles)

    def _repr_svg_(self) -> str:
        """For notebooks. The one import against the layers: only the catalog knows a game's pictures."""
        from bitdeck import catalog

        return catalog.picture(self.open_view())


def view_of(board: B, seat: int | None, hands: Sequence[Sequence[Any] | int]) -> View[B]:
    """A view that no game has led to. A hidden hand is given by its size."""
    sizes = [hand if isinstance(hand, int) else len(hand) for hand in hands]
    known = tuple(None if isinstance(hand, int) else tuple(hand) for hand in hands)
    deck, face_up = Counter(board.deck()), Counter(board.face_up())
    pile = deck.total() - face_up.total() - sum(sizes)
    if pile < 0 or not face_up + Counter(card for hand in known for card in hand or ()) <= deck:
        raise ValueError("The deck has not got these cards.")
    return View(board, None, seat, known, tuple((frozenset[Any](),) * size for size in sizes), pile, 0)
