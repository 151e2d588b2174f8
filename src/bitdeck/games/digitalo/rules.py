"""Digitalo: two players race to build a pyramid of gates on a shared row of bits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from bitdeck.core.board import Board
from bitdeck.core.face_down import FaceDown, put
from bitdeck.core.moves import Draw, Move, NotInHand, Refusal, in_notation_order
from bitdeck.games.digitalo import notation, refusals
from bitdeck.games.digitalo.cards import GATE_CARDS, NOT, Card, GateCard
from bitdeck.games.digitalo.notation import FLIPS, Accept, Bits, Counter, Discard, Lay, Not, discard, lay
from bitdeck.games.digitalo.options import DigitaloOptions
from bitdeck.games.digitalo.pyramid import FITTING, Pyramid


class Fall(NamedTuple):
    seat: int
    slot: int
    card: GateCard


class LastMove(NamedTuple):
    seat: int
    move: Move
    bit: int | None = None  # that a NOT was aimed at
    fallen: tuple[Fall, ...] = ()


@dataclass(frozen=True)
class DigitaloBoard(Board[Card]):
    game = "digitalo"
    examples = notation.EXAMPLES
    parse = staticmethod(notation.parse)

    options: DigitaloOptions
    pyramids: tuple[Pyramid, ...] = ()  # none until the bits are laid
    discards: tuple[Card, ...] = ()
    due: tuple[int, ...] = ()
    turns: int = 0
    aimed: int | None = None  # the bit whose NOT waits for an answer
    finished: frozenset[int] = frozenset()
    last: LastMove | None = None

    @property
    def mover(self) -> int:
        return self.turns % 2

    @property
    def over(self) -> bool:
        last_round = bool(self.finished) or self.turns == 2 * self.options.max_rounds
        return last_round and self.mover == 0 and self.aimed is None and not self.due

    @property
    def turn(self) -> int | None:
        if not self.pyramids or self.due or self.over:
            return None
        return self.mover if self.aimed is None else 1 - self.mover

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(pyramid.size for pyramid in self.pyramids) or (0, 0)

    def winners(self) -> Iterable[int]:
        return self.finished or (0, 1)

    @property
    def cut_off(self) -> bool:
        return not self.finished

    def target(self, seat: int) -> int:
        """The rightmost bit as this seat sees it. Seat 1 sits opposite, so that is the first."""
        return self.pyramids[seat].bits[0 if seat else -1]

    def tops_off(self, card: GateCard | None, seat: int) -> bool:
        """Whether this card, as the apex of a full pyramid, finishes it."""
        return card is not None and (not self.options.has_target or card.output == self.target(seat))

    def deck(self) -> Iterable[Card]:
        return self.options.deck()

    def face_up(self) -> Iterable[Card]:
        return [*self.discards, *(card for pyramid in self.pyramids for card in pyramid.cards if card)]

    def chances(self, pile: Sequence[Card]) -> Sequence[Move]:
        return super().chances(pile) if self.pyramids else notation.rows(self.options.bits)

    def tries(self, hand: Sequence[Card]) -> list[Move]:
        if self.aimed:
            return [Accept(), Counter()] if NOT in hand else [Accept()]
        pyramid, held, may_replace = self.pyramids[self.mover], set(hand), self.options.has_target
        moves: list[Move] = [
            lay(card, slot)
            for slot, inputs in pyramid.supported.items()
            if not (lying := pyramid.cards[slot - 1]) or may_replace
            for card in FITTING[inputs] & held
            if card != lying
        ]
        if NOT in hand:
            moves += FLIPS[: self.options.bits]
        return moves if any(self.forced_lays(hand)) else moves + list(map(discard, held))

    def legal(self, hand: Sequence[Card]) -> list[Move]:
        # `tries` gives only legal moves here, as a test checks. Calling `refusal` on each would be slow.
        return in_notation_order(self.tries(hand))

    def refusal(self, move: Move, hand: Sequence[Card]) -> Refusal | None:
        if isinstance(move, (Accept, Counter)) != (self.aimed is not None):
            return refusals.AnswerDue() if self.aimed else refusals.NothingToAnswer()
        if (card := card_spent(move)) and card not in hand:
            return NotInHand(card)
        match move:
            case Lay(GateCard() as card, slot):
                return self.refuse_lay(card, slot)
            case Lay():
                return refusals.NotOnSlot()
            case Not(bit) if not 1 <= bit <= self.options.bits:
                return refusals.NoSuchBit(self.options.bits)
            case Discard():
                return next((refusals.MustLay(*forced) for forced in self.forced_lays(hand)), None)
        return None

    def refuse_lay(self, card: GateCard, slot: int) -> Refusal | None:
        pyramid = self.pyramids[self.mover]
        if slot not in pyramid.slots:
            return refusals.NoSuchSlot(pyramid.apex)
        if (lying := pyramid.card(slot)) and not self.options.has_target:
            return refusals.SlotTaken(slot)
        if (inputs := pyramid.active_inputs(slot)) is None:
            return refusals.Unsupported(slot)
        if card not in FITTING[inputs]:
            return refusals.WrongOutput(card, inputs)
        if lying == card:
            return refusals.SameCard(card)
        return None

    def forced_lays(self, cards: Sequence[Card]) -> Iterator[tuple[GateCard, int]]:
        """The lays that forbid a discard: on an empty slot, costing no gate, and no wrong apex."""
        pyramid = self.pyramids[self.mover]
        for slot, inputs in pyramid.supported.items():
            if pyramid.cards[slot - 1]:
                continue
            for card in cards:
                if card == NOT or card not in FITTING[inputs] or pyramid.loses_gates_to(card, slot):
                    continue
                if slot != pyramid.apex or self.tops_off(card, self.mover):
                    yield card, slot

    def after(self, move: Move, cards: FaceDown[Card]) -> tuple[Self, FaceDown[Card]]:
        match move:
            case Bits(row):
                empty = (None,) * self.options.slots
                pyramids = Pyramid(row, empty), Pyramid(tuple(1 - bit for bit in row), empty)
                board = replace(
                    self, pyramids=pyramids, due=(0,) * self.options.hand + (1,) * self.options.hand
                )
            case Draw():
                board, cards = replace(self, due=self.due[1:]), cards.draw(move.card, self.due[0])
            case _:
                board = self.played(move)
                assert board.last
                if isinstance(move, Discard):
                    cards = cards.lacks((card for card, _slot in self.forced_lays(GATE_CARDS)), self.mover)
                if spent := card_spent(move):
                    cards = cards.spend(spent, board.last.seat)
        if board.due and not cards.pile:
            return replace(board, discards=()), cards.reshuffle(board.discards)
        return board, cards

    def played(self, move: Move) -> Self:
        """The board after a player's legal move, before anyone draws."""
        mover, other = self.mover, 1 - self.mover
        match move:
            case Lay() if move.card != NOT:
                own = self.pyramids[mover]
                pyramids = put(self.pyramids, mover, own.with_card(move.card, move.slot))
                return self._turn_ends(LastMove(mover, move), pyramids, own.card(move.slot))
            case Discard():
                return self._turn_ends(LastMove(mover, move), self.pyramids, move.card)
            case Not(bit):
                return replace(
                    self, aimed=bit, discards=(*self.discards, NOT), last=LastMove(mover, move, bit)
                )
            case Accept() if self.aimed:
                pyramids = tuple(pyramid.flipped(self.aimed) for pyramid in self.pyramids)
                return self._turn_ends(LastMove(other, move, self.aimed), pyramids, None)
            case _:
                return self._turn_ends(LastMove(other, move, self.aimed), self.pyramids, NOT)

    def _turn_ends(self, last: LastMove, pyramids: Sequence[Pyramid], discarded: Card | None) -> Self:
        settled, fallen = list(pyramids), list[Fall]()
        for seat in (0, 1):
            if pyramids[seat] is not self.pyramids[seat]:
                settled[seat], falls = pyramids[seat].settled()
                fallen += [Fall(seat, slot, card) for slot, card in falls.items()]
        gone: list[Card] = [discarded] if discarded else []
        board = replace(
            self,
            pyramids=tuple(settled),
            discards=(*self.discards, *gone, *(fall.card for fall in fallen)),
            due=(self.mover, 1 - self.mover) if isinstance(last.move, Counter) else (self.mover,),
            turns=self.turns + 1,
            aimed=None,
            last=last._replace(fallen=tuple(fallen)),
        )
        finished = {
            seat
            for seat, pyramid in enumerate(settled)
            if all(pyramid.cards) and board.tops_off(pyramid.cards[-1], seat)
        }
        return replace(board, finished=self.finished | finished) if finished else board

    def facts(self) -> dict[str, Any]:
        return {
            "bits": ["".join(map(str, pyramid.bits)) for pyramid in self.pyramids],
            "pyramids": [[card and str(card) for card in pyramid.cards] for pyramid in self.pyramids],
            "targets": [self.target(0), self.target(1)]
            if self.pyramids and self.options.has_target
            else None,
            "discards": [str(card) for card in self.discards],
            "turns": self.turns,
            "aimed": self.aimed,
            "finished": sorted(self.finished),
        }


def card_spent(move: Move) -> Card | None:
    if isinstance(move, (Lay, Discard)):
        return move.card
    return NOT if isinstance(move, (Not, Counter)) else None
