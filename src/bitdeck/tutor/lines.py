"""Two ways for a game to go on, with the same cards: after the better move, and after the one that was made.

They start from the mover's view, so the cards that it does not show are made up.
"""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from bitdeck import bots, catalog
from bitdeck.bots import search
from bitdeck.core.dealer import dealt
from bitdeck.core.moves import Move
from bitdeck.core.state import State, View
from bitdeck.text import _
from bitdeck.tutor import endgame, review

DEALS, EXAMPLES = 36, 3  # the most deals that are tried, to find so many in which the better move pays
# An example's length. It grows by a round after every so many deals.
ROUNDS, MOVES_ALONE, DEALS_TO_GROW = 2, 6, 12
WIN = 100  # in points


class Line(NamedTuple):
    moves: Sequence[Move]  # of the players
    states: Sequence[State[Any]]  # before each, and after the last, with all due cards drawn

    def worth(self, seat: int) -> float:
        end = self.states[-1]
        share = end.share_of_win(seat) if end.over else 1 / end.seats
        return float(WIN * share + end.board.leads()[seat])

    def plays(self, card: Any, seat: int) -> bool:
        held = self.states[0].cards.hands[seat].count(card)
        moved = (state.after(move) for state, move in zip(self.states, self.moves, strict=False))
        return any(state.cards.hands[seat].count(card) < held for state in moved)


class Lines(NamedTuple):
    better: Line
    played: Line
    certain: bool  # best play to the end, and not an example

    def caveat(self) -> str:
        if self.certain:
            return _("From here, best play to the end. No card is guessed.")
        if search.of(self.better.states[0].game).solves:
            return _("From here, the best play that was found. There were too many ways to try them all.")
        return _("One way it could go on. Unseen cards are made up, the same for both moves.")

    def comparison(self, names: Sequence[str], played: bool = False) -> str:
        """How it stands at the end of one line, and of the other."""
        ends = [line.states[-1].view(None) for line in (self.better, self.played)]
        better, made = (_standing(end, names) for end in ends)
        if played:
            return _("Now: {now}. With the better move: {other}.", now=made, other=better)
        return _("Now: {now}. With the move that was made: {other}.", now=better, other=made)


def _standing(view: View[Any], names: Sequence[str]) -> str:
    scores = [catalog.game(view.game).words.score(view, seat) for seat in range(view.seats)]
    if view.seats == 1:
        return scores[0]
    return ", ".join(f"{score} ({name})" for score, name in zip(scores, names, strict=True))


def lines(view: View[Any], move: Move, better: Move) -> Lines:
    way = search.of(view.game)
    first, second = (way.solution(view, way.budget(view, 1), each) for each in (better, move))
    if first and second:
        certain = first.certain and second.certain
        return Lines(_followed(view, first.line), _followed(view, second.line), certain)
    if endings := endgame.endings(view):
        return Lines(_followed(view, endings[better].line), _followed(view, endings[move].line), True)
    return _example(view, move, better)


def _followed(view: View[Any], moves: Sequence[Move]) -> Line:
    states = [view.imagine(Random(0))]
    for move in moves:
        states.append(states[-1].after(move))
    return Line(moves, states)


def _example(view: View[Any], move: Move, better: Move) -> Lines:
    """A middling one of the deals in which the better move pays; if possible, by the card that it keeps."""
    seat, kept = view.seat or 0, review.reason(view, move, better).kept
    tried: list[Lines] = []

    def gain(both: Lines) -> float:
        return both.better.worth(seat) - both.played.worth(seat)

    def merit(both: Lines) -> tuple[bool, bool, bool]:
        return gain(both) > 0, gain(both) >= 0, kept is None or both.better.plays(kept, seat)

    def dealt_out(deal: int) -> Lines:
        start = view.imagine(Random(deal))
        tried.append(Lines(_played_on(start, better, deal), _played_on(start, move, deal), False))
        return tried[-1]

    telling = list(islice((both for both in map(dealt_out, range(DEALS)) if all(merit(both))), EXAMPLES))
    return sorted(telling, key=gain)[(len(telling) - 1) // 2] if telling else max(tried, key=merit)


def _played_on(start: State[Any], first: Move, deal: int) -> Line:
    bot, moves, states, rounds = bots.bot("greedy", deal), [first], [start], 0
    while True:
        states.append(state := dealt(states[-1].after(moves[-1]), deal))
        rounds += state.turn == start.turn != states[-2].turn
        enough = len(moves) == MOVES_ALONE if state.seats == 1 else rounds == ROUNDS + deal // DEALS_TO_GROW
        if state.over or enough:
            return Line(moves, states)
        moves.append(bot.choose(state.view(state.turn)))
