"""What a better move keeps or denies in Digit."""

from collections.abc import Iterator

from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.digit.figures import card_of
from bitdeck.games.digit.rules import DigitBoard, one_move_from
from bitdeck.games.digit.tutor.advice import lays, made
from bitdeck.plugin.reasons import Reason
from bitdeck.text import _, n_
from bitdeck.text.percent import in_percent


def _longest_run(card: int, hand: frozenset[int]) -> int:
    """The matches that can follow one another from this figure."""
    return max((1 + _longest_run(near, hand - {near}) for near in one_move_from(card) & hand), default=0)


def _run(view: View[DigitBoard], move: Move, better: Move) -> Iterator[Reason]:
    def after(each: Move) -> int:
        card, hand = card_of(made(view, each)), frozenset(view.hand)
        if lays(view, each):
            return 1 + _longest_run(card, hand - {card})
        return _longest_run(card, hand) if view.seats == 1 else 0

    if (many := after(better)) > (few := after(move)):
        yield Reason(
            n_(
                "The better move keeps {n} match in reach, instead of {few}.",
                "The better move keeps {n} matches in a row in reach, instead of {few}.",
                many,
                few=few,
            )
        )


def _denial(view: View[DigitBoard], got: int, could: int) -> Iterator[Reason]:
    shown = view.hands[(view.board.mover + 1) % view.seats]
    cards = set(view.unseen() if shown is None else shown)
    many, few = (len(one_move_from(card) & cards - {card}) for card in (got, could))
    if few < many and shown is None:
        yield Reason(
            _(
                "The better move leaves the next player fewer chances. Unseen cards one move away: "
                "{few} instead of {many}.",
                few=few,
                many=many,
            )
        )
    elif many and not few:
        yield Reason(_("The better move leaves the next player no match."))


def _nearness(view: View[DigitBoard], got: int, could: int) -> Iterator[Reason]:
    def share(card: int) -> float:
        hand, replies = set(view.hand) - {card}, one_move_from(card)
        return in_percent(sum(bool(hand & {near, *one_move_from(near)}) for near in replies) / len(replies))

    if (many := share(could)) > (few := share(got)):
        text = _(
            "The better move stays near your cards: {many}% of the figures that your opponent can make "
            "give you a match, instead of {few}%.",
            many=many,
            few=few,
        )
        yield Reason(text)


def _card_kept(got: int, could: int) -> Iterator[Reason]:
    many, few = (len(one_move_from(card) - {card}) for card in (got, could))
    if many > few:
        text = _(
            "The better move lays the harder card: {few} figures lead to card {laid}, "
            "and {many} to card {kept}, which you keep.",
            laid=could,
            kept=got,
            few=few,
            many=many,
        )
        yield Reason(text, got)


def _two_moves_away(view: View[DigitBoard], got: int, could: int) -> Iterator[Reason]:
    def ways(card: int) -> int:
        hand = set(view.hand) - {card}
        return sum(bool(hand & one_move_from(near)) for near in one_move_from(card) - {card})

    if (many := ways(could)) > (few := ways(got)):
        text = _(
            "The better move stays near your cards. Next figures that are one move from a match: "
            "{many} instead of {few}.",
            many=many,
            few=few,
        )
        yield Reason(text)


def reasons(view: View[DigitBoard], move: Move, better: Move) -> Iterator[Reason]:
    got, could = (card_of(made(view, each)) for each in (move, better))
    variant = view.board.options.variant
    if variant != "standard":
        yield from _run(view, move, better)
    # In Plus, the next player gets the figure only after a move that lays no card.
    if variant == "standard" or (variant == "plus" and not lays(view, move) and not lays(view, better)):
        yield from _denial(view, got, could)
    if lays(view, move) and lays(view, better):
        yield from _card_kept(got, could)
    if variant == "standard" and view.seats == 2:
        yield from _nearness(view, got, could)
    if variant == "solitaire":
        few, many = (len(one_move_from(card).intersection(view.hand) - {card}) for card in (got, could))
        if many > few:
            text = _(
                "The better move keeps more choice. Your cards one move away: {many} instead of {few}.",
                many=many,
                few=few,
            )
            yield Reason(text)
    yield from _two_moves_away(view, got, could)
