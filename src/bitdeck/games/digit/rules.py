"""Digit: move one stick so that the figure shows a card in your hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple, Self

from bitdeck.core.board import Board, best_seats
from bitdeck.core.face_down import FaceDown, put
from bitdeck.core.moves import Draw, Move, Refusal
from bitdeck.games.digit import notation, refusals
from bitdeck.games.digit.figures import FIGURES, Figure, card_of, free_neighbours, pieces, shifted
from bitdeck.games.digit.notation import StickMove, Stop
from bitdeck.games.digit.options import DigitOptions

HAND = 5
MOST_MISSES = 100
REMEMBERED = 8


def refuse_stick_move(figure: Figure, move: StickMove) -> Refusal | None:
    if move.take not in figure:
        return refusals.NoStickThere(move.take)
    if move.put in figure:
        return refusals.EdgeTaken(move.put)
    if len(pieces(move.on(figure))) > 1:
        return refusals.FallsApart(move.on(figure))
    return None


@cache
def stick_moves(figure: Figure) -> dict[StickMove, Figure]:
    """The legal stick moves, each with the figure it leaves. There are only 372 figures to cache."""
    tries = (StickMove(take, edge) for take in figure for edge in free_neighbours(figure))
    legal = sorted((move for move in tries if not refuse_stick_move(figure, move)), key=str)
    return {move: shifted(move.on(figure)) for move in legal}


@cache
def one_move_from(card: int) -> frozenset[int]:
    return frozenset(map(card_of, stick_moves(FIGURES[card]).values()))


class LastMove(NamedTuple):
    seat: int
    move: StickMove
    before: Figure
    laid_by: int | None


class Miss(NamedTuple):
    """A move that laid no card down, from one card's figure to another's."""

    seat: int
    before: int
    made: int


@dataclass(frozen=True)
class DigitBoard(Board[int]):
    game = "digit"
    examples = notation.EXAMPLES
    parse = staticmethod(notation.parse)

    options: DigitOptions
    due: tuple[int | None, ...]
    laid: tuple[tuple[int, ...], ...]
    held: tuple[int, ...]
    start: int | None = None
    figure: Figure = ()
    mover: int = 0
    chain: int = 0  # cards laid down in this turn of Plus
    misses: int = 0  # in a row
    minus: int = 0
    turns_left: int | None = None  # counted in Plus, once the pile is empty
    ended: bool = False
    last: LastMove | None = None
    missed: tuple[Miss, ...] = ()  # the latest REMEMBERED, which hint at the others' hands

    @property
    def over(self) -> bool:
        return not self.due and (self.ended or self.misses >= MOST_MISSES)

    @property
    def turn(self) -> int | None:
        return None if self.due or self.over else self.mover

    @property
    def scores(self) -> tuple[int, ...]:
        if self.options.variant == "plus":
            return tuple(map(len, self.laid))
        return self.held if self.options.variant == "standard" else (self.minus,)

    def winners(self) -> Iterable[int]:
        if self.options.variant == "solitaire":
            return [0] if self.ended else []
        return best_seats(self.scores, (min if self.fewest_wins else max)(self.scores))

    @property
    def open_hands(self) -> bool:
        return self.options.open or self.options.variant == "solitaire"

    @property
    def fewest_wins(self) -> bool:
        return self.options.variant != "plus"

    @property
    def cut_off(self) -> bool:
        return not self.ended

    def deck(self) -> Iterable[int]:
        return FIGURES.keys()

    def face_up(self) -> Iterable[int]:
        return [card for cards in self.laid for card in cards] + ([self.start] if self.start else [])

    def tries(self, hand: Sequence[int]) -> Iterable[Move]:
        return [*stick_moves(self.figure), Stop()]

    def legal(self, hand: Sequence[int]) -> list[Move]:
        moves: list[Move] = list(stick_moves(self.figure))
        return [*moves, Stop()] if self.chain else moves

    def refusal(self, move: Move, hand: Sequence[int]) -> Refusal | None:
        if isinstance(move, StickMove):
            return None if move in stick_moves(self.figure) else refuse_stick_move(self.figure, move)
        return None if self.chain else refusals.NoPassing()

    def after(self, move: Move, cards: FaceDown[int]) -> tuple[Self, FaceDown[int]]:
        if isinstance(move, Draw):
            return self._drawn(move.card, cards.draw(move.card, self.due[0]))
        if not isinstance(move, StickMove):
            return self._plus_turn_ends(cards), cards
        board, cards = self._moved(move, cards)
        matched = board.misses == 0
        if self.options.variant == "standard":
            due = (self.mover,) if cards.pile and not matched else ()
            return replace(board, due=due, mover=self._next, ended=0 in board.held), cards
        if self.options.variant == "solitaire":
            return replace(board, due=(0,)) if matched else replace(board, minus=self.minus + 1), cards
        if matched and board.held[self.mover]:
            return replace(board, chain=self.chain + 1), cards
        return board._plus_turn_ends(cards), cards

    @property
    def _next(self) -> int:
        return (self.mover + 1) % self.options.players

    def _drawn(self, card: int, cards: FaceDown[int]) -> tuple[Self, FaceDown[int]]:
        board = replace(self, due=self.due[1:], held=tuple(map(len, cards.hands)))
        if self.due[0] is None:
            board = replace(board, start=card, figure=FIGURES[card])
        elif not cards.pile and self.options.variant == "plus":
            board = replace(board, turns_left=self.options.players)
        elif not cards.pile and self.options.variant == "solitaire":
            board = replace(board, ended=True)
        return board, cards

    def _moved(self, move: StickMove, cards: FaceDown[int]) -> tuple[Self, FaceDown[int]]:
        """Move the stick, and lay down the card that the figure shows where the variant allows it."""
        figure = stick_moves(self.figure)[move]
        card = card_of(figure)
        may_lay = range(self.options.players) if self.options.variant == "standard" else [self.mover]
        holder = cards.holder(card, may_lay)
        last = LastMove(self.mover, move, self.figure, holder)
        if holder is None:
            cards = cards.lacks([card], *may_lay)
            missed = (*self.missed[1 - REMEMBERED :], Miss(self.mover, card_of(self.figure), card))
            return replace(self, figure=figure, last=last, misses=self.misses + 1, missed=missed), cards
        laid = put(self.laid, holder, (*self.laid[holder], card))
        held = put(self.held, holder, self.held[holder] - 1)
        return replace(self, figure=figure, last=last, misses=0, laid=laid, held=held), cards.spend(
            card, holder
        )

    def _plus_turn_ends(self, cards: FaceDown[int]) -> Self:
        due = (self.mover,) * min(HAND - self.held[self.mover], len(cards.pile))
        turns_left = None if self.turns_left is None else self.turns_left - 1
        return replace(self, due=due, mover=self._next, chain=0, turns_left=turns_left, ended=turns_left == 0)

    def facts(self) -> dict[str, Any]:
        return {
            "figure": [str(stick) for stick in self.figure],
            "shows": str(card_of(self.figure)) if self.figure else None,
            "start": self.start and str(self.start),
            "laid": [[str(card) for card in cards] for cards in self.laid],
            "chain": self.chain,
            "misses": self.misses,
            "turns_left": self.turns_left,
        }


def first_board(options: DigitOptions) -> DigitBoard:
    seats = range(options.players)
    due = (None, *(seat for seat in seats for _ in range(HAND)))
    return DigitBoard(options, due, laid=((),) * len(seats), held=(0,) * len(seats))
