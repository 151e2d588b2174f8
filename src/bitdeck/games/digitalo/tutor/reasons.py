"""What a better move keeps or denies in Digitalo."""

from collections.abc import Iterator, Sequence

from bitdeck.core.face_down import put, without
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.digitalo.cards import NOT, Card, GateCard
from bitdeck.games.digitalo.explain import card_name
from bitdeck.games.digitalo.pyramid import FITTING
from bitdeck.games.digitalo.rules import DigitaloBoard, card_spent
from bitdeck.games.digitalo.tutor.advice import losses, result
from bitdeck.plugin.reasons import Reason
from bitdeck.text import _, n_

AHEAD = 3  # gates


def _left(view: View[DigitaloBoard], move: Move) -> tuple[Card, ...]:
    spent = card_spent(move)
    return without(view.hand, spent) if spent else view.hand


def _lays(board: DigitaloBoard, seat: int, cards: Sequence[Card]) -> list[tuple[GateCard, int]]:
    """Those that would add a gate at this seat's next turn."""
    return list(DigitaloBoard(board.options, board.pyramids, turns=seat).forced_lays(cards))


def _gates(got: DigitaloBoard, could: DigitaloBoard, seat: int) -> Iterator[Reason]:
    if could.leads()[seat] <= got.leads()[seat]:
        return
    if could.scores[1 - seat] < got.scores[1 - seat]:
        yield Reason(
            n_(
                "The better move leaves the opponent {n} gate instead of {b}.",
                "The better move leaves the opponent {n} gates instead of {b}.",
                could.scores[1 - seat],
                b=got.scores[1 - seat],
            )
        )
    else:
        yield Reason(
            n_(
                "The better move leaves you {n} gate instead of {b}.",
                "The better move leaves you {n} gates instead of {b}.",
                could.scores[seat],
                b=got.scores[seat],
            )
        )


def _next_gate(view: View[DigitaloBoard], move: Move, better: Move, seat: int) -> Iterator[Reason]:
    def from_hand(made: Move) -> list[tuple[GateCard, int]]:
        return _lays(result(view.board, made), seat, _left(view, made))

    if from_hand(move):
        return
    for card, slot in from_hand(better)[:1]:
        text = _(
            "The better move keeps your next gate ready: {card} then fits slot {slot}.",
            card=card_name(card),
            slot=slot,
        )
        yield Reason(text, card)
    unseen = view.unseen()
    fitting = (
        {card for card, _slot in _lays(result(view.board, each), seat, unseen)} for each in (move, better)
    )
    few, many = (sum(card in cards for card in unseen) for cards in fitting)
    if many > few:
        yield Reason(
            _(
                "The better move keeps more ways open: {many} of the {all} unseen cards would fit next, "
                "instead of {few}.",
                many=many,
                few=few,
                all=len(unseen),
            )
        )


def _longest_run(board: DigitaloBoard, seat: int, hand: tuple[Card, ...], most: int) -> int:
    """The gates that can be laid one after another from this hand."""

    def rest(card: GateCard, slot: int) -> int:
        pyramids = put(board.pyramids, seat, board.pyramids[seat].with_card(card, slot))
        return _longest_run(DigitaloBoard(board.options, pyramids), seat, without(hand, card), most - 1)

    longest = 0
    for lay in set(_lays(board, seat, hand)) if most else ():
        longest = max(longest, 1 + rest(*lay))
        if longest == most:  # A large hand on a wide pyramid has millions of such runs.
            break
    return longest


def _run(view: View[DigitaloBoard], move: Move, better: Move, seat: int) -> Iterator[Reason]:
    few, many = (
        _longest_run(result(view.board, each), seat, _left(view, each), AHEAD) for each in (move, better)
    )
    if many > few > 0:
        text = _(
            "The better move keeps cards that fit together: {many} more gates can follow from your hand, "
            "instead of {few}.",
            many=many,
            few=few,
        )
        yield Reason(text)


def _useful_draws(view: View[DigitaloBoard], move: Move, better: Move, seat: int) -> Iterator[Reason]:
    """A run that lacks one card, and the unseen cards that would complete it."""
    unseen = view.unseen()

    def runs(made: Move) -> list[int]:
        board, hand = result(view.board, made), _left(view, made)
        with_card = {card: _longest_run(board, seat, (*hand, card), AHEAD + 1) for card in set(unseen)}
        return [with_card[card] for card in unseen]

    got, could = runs(move), runs(better)
    for gates in range(2, AHEAD + 2):
        few, many = (sum(run >= gates for run in each) for each in (got, could))
        if many > few:
            text = _(
                "The better move makes more draws useful: after {many} of the {all} unseen cards you could "
                "lay {gates} gates in a row, instead of after {few}.",
                many=many,
                few=few,
                all=len(unseen),
                gates=gates,
            )
            yield Reason(text)


def _choice(view: View[DigitaloBoard], move: Move, better: Move, seat: int) -> Iterator[Reason]:
    few, many = (
        len(set(_lays(result(view.board, each), seat, _left(view, each)))) for each in (move, better)
    )
    if many > few > 0:
        text = _(
            "The better move keeps more choice: {many} ways to lay your next gate, instead of {few}.",
            many=many,
            few=few,
        )
        yield Reason(text)


def _blow(got: DigitaloBoard, could: DigitaloBoard, seat: int) -> Iterator[Reason]:
    def hardest(board: DigitaloBoard) -> int:
        falls = (losses(board, seat, bit) for bit in range(1, board.options.bits + 1))
        return max(0, *(theirs - mine for mine, theirs in falls))

    if (many := hardest(could)) > (few := hardest(got)):
        text = n_(
            "The better move prepares your NOT: it would gain you {n} gate, instead of {few}.",
            "The better move prepares your NOT: it would gain you {n} gates, instead of {few}.",
            many,
            few=few,
        )
        yield Reason(text, NOT)


def _safety(got: DigitaloBoard, could: DigitaloBoard, seat: int) -> Iterator[Reason]:
    bits = range(1, got.options.bits + 1)
    many, few = (max(losses(board, seat, bit)[0] for bit in bits) for board in (got, could))
    if few < many and could.scores[seat] >= got.scores[seat]:
        yield Reason(
            _(
                "The better move builds more safely: the opponent's NOT could bring down {few} of your "
                "gates, instead of {many}.",
                few=few,
                many=many,
            )
        )


def _card_kept(kept: Card | None, spent: Card | None) -> Iterator[Reason]:
    if isinstance(kept, GateCard) and isinstance(spent, GateCard):
        many, few = (sum(card in cards for cards in FITTING.values()) for card in (kept, spent))
        if many > few:
            text = _(
                "The better move keeps {kept}, which fits {many} of the 4 pairs of inputs. "
                "The other card fits {few}.",
                kept=card_name(kept),
                many=many,
                few=few,
            )
            yield Reason(text, kept)


def _tip_kept(board: DigitaloBoard, kept: Card | None, spent: Card | None, seat: int) -> Iterator[Reason]:
    tips = [isinstance(card, GateCard) and board.tops_off(card, seat) for card in (kept, spent)]
    near_the_tip = board.options.has_target and board.scores[seat] >= board.options.slots - AHEAD
    if kept and near_the_tip and tips == [True, False]:
        text = _(
            "The better move keeps {kept}, which has the output that your tip needs.", kept=card_name(kept)
        )
        yield Reason(text, kept)


def reasons(view: View[DigitaloBoard], move: Move, better: Move) -> Iterator[Reason]:
    seat, kept, spent = view.turn, card_spent(move), card_spent(better)
    assert seat is not None
    got, could = result(view.board, move), result(view.board, better)
    yield from _gates(got, could, seat)
    if kept == NOT != spent:
        yield Reason(_("The better move keeps your NOT, for a harder blow or to counter one."), NOT)
    yield from _next_gate(view, move, better, seat)
    yield from _run(view, move, better, seat)
    yield from _card_kept(kept, spent)
    if NOT in view.unseen():
        yield from _safety(got, could, seat)
    yield from _tip_kept(could, kept, spent, seat)
    if NOT in _left(view, better):
        yield from _blow(got, could, seat)
    yield from _useful_draws(view, move, better, seat)
    yield from _choice(view, move, better, seat)
