"""A game, move by move. Each move is judged from its player's view, so no hindsight gets in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bitdeck import catalog
from bitdeck.bots import search
from bitdeck.core.moves import Move
from bitdeck.core.state import State, View
from bitdeck.plugin.reasons import Reason
from bitdeck.plugin.teaching import Note
from bitdeck.records import Record
from bitdeck.text import _, later, n_
from bitdeck.tutor.hints import Weighed
from bitdeck.tutor.outlook import at_the_end, in_points, outlook, spoken

GOOD, LOGIC_ERROR, WEAKER_CHOICE, BAD_LUCK = "good", "logic_error", "weaker_choice", "bad_luck"
TITLES = {
    GOOD: later("A good move"),
    LOGIC_ERROR: later("Logic error"),
    WEAKER_CHOICE: later("Weaker choice"),
    BAD_LUCK: later("Bad luck"),
}
# The least loss of winning chance that earns each verdict. Less is not worth a learner's time.
LEAST_ERROR, LEAST_WEAKER, LEAST_BAD_LUCK = 0.005, 0.03, 0.12
SOLITAIRE_POINT = 0.1  # the winning chance that a point counts as, in a game for one
REVIEW_BUDGET = 10  # the most that a review searches, counted in moves of `master`
MOST_MOMENTS = 5


class Turn(NamedTuple):
    step: int  # among the players' moves, from 0
    number: int  # in the record, from 1
    state: State[Any]
    move: Move

    @property
    def ordinal(self) -> int:
        """Its number as players count, without the cards that are drawn."""
        return self.step + 1

    @property
    def view(self) -> View[Any]:
        return self.state.view(self.state.turn)


def turns_of(record: Record) -> tuple[list[Turn], State[Any]]:
    """The players' moves, and the last state."""
    states = list(record.states())
    played = [(number, state) for number, state in enumerate(states[:-1], start=1) if state.turn is not None]
    return [
        Turn(step, number, state, state.parse(record.moves[number - 1]))
        for step, (number, state) in enumerate(played)
    ], states[-1]


def effort(turns: int) -> float:
    return min(REVIEW_BUDGET / max(turns, 1), 1)


def reason(view: View[Any], move: Move, better: Move) -> Reason:
    """What the better move keeps or denies."""
    reasons = catalog.teaching(view.game).reasons
    found = reasons(view, move, better) if reasons else ()
    unseen = _("The table does not show the difference yet. It came out when both moves were played on.")
    return next(iter(found), Reason(unseen))


@dataclass(frozen=True)
class Judged:
    turn: Turn
    verdict: str
    cost: float  # the winning chance that was lost
    weighed: Weighed
    then: float | None  # the outlook at the seat's next turn, or at the end
    oversight: str | None = None
    refused: Move | None = None  # tried before the move that was made

    @property
    def better(self) -> Move | None:
        mistaken = self.verdict in (LOGIC_ERROR, WEAKER_CHOICE) and not self.refused
        return self.weighed.best.move if mistaken else None

    @property
    def certain(self) -> bool:
        """Whether the game was worked out to its end, after the move and after the best."""
        return all(rating.certain for rating in self.weighed)

    @property
    def cut_short(self) -> bool:
        """Whether a search for a way to win gave up, with neither a way nor a proof that there is none."""
        return search.of(self.turn.state.game).solves and not self.certain

    @property
    def lost_the_game(self) -> bool:
        best, played = self.weighed
        return self.certain and bool(self.better) and played.chance == 0 < best.chance

    @property
    def title(self) -> str:
        return _("The losing move") if self.lost_the_game else _(TITLES[self.verdict])

    def gist(self) -> str:
        """What happened, and why, in a few sentences."""
        if self.refused:
            return _("The rules refused the first try.")
        if self.better:
            why = self.oversight or reason(self.turn.view, self.turn.move, self.better).text
            return f"{why} {self._cost()}"
        if self.verdict == BAD_LUCK:
            return self._bad_luck()
        if self.certain and not self.weighed.best.chance:
            return _("Against best play, the game was lost already.")
        if self.cut_short:
            return _("The game may have been lost already: no way to win was found.")
        return _("No other move is clearly better.")

    def _bad_luck(self) -> str:
        state = self.turn.state
        a, b = spoken(outlook(self.weighed.played, state), state), spoken(self.then or 0, state)
        if in_points(state):
            return _(
                "The move was fine, but the cards were not: the minus points to expect went from {a} to {b}.",
                a=a,
                b=b,
            )
        return _("The move was fine, but the cards were not: the chances fell from {a} to {b}.", a=a, b=b)

    def _cost(self) -> str:
        state, (best, played) = self.turn.state, self.weighed
        if not played.noise:
            return self._certain_cost()
        if self.cut_short:
            return _("After this move no way to win was found. That there is none is not certain.")
        could, got = (outlook(rating, state) for rating in (best, played))
        a, b = spoken(could, state), spoken(got, state)
        if in_points(state) and got > could + 0.05:
            return _("Minus points to expect: {b} instead of {a}.", a=a, b=b)
        if not in_points(state) and a != b:
            return _("Chances: {b} instead of {a}.", a=a, b=b)
        return _("It cost points.")

    def _certain_cost(self) -> str:
        best, played = self.weighed
        if self.turn.state.seats == 1:
            return _("This is certain: until this move the game could be won, and after it no longer.")
        if self.certain and played.chance < best.chance:
            cost = {
                (1.0, 0.0): _("with best play, this move turns a win into a loss"),
                (1.0, 0.5): _("with best play, this move turns a win into a draw"),
                (0.5, 0.0): _("with best play, this move turns a draw into a loss"),
            }[best.chance, played.chance]
        else:
            cost = n_(
                "with best play, you end the deal {n} point worse off",
                "with best play, you end the deal {n} points worse off",
                round(best.lead - played.lead),
            )
        return _("All cards could be known, so this is certain: {cost}.", cost=cost)

    def note(self) -> Note:
        """The gist and the better move."""
        view, teaching = self.turn.view, catalog.teaching(self.turn.state.game)
        if self.refused and (question := teaching.questions.question(view, self.refused)):
            why = question.explain(min(question.choice.right))
            return Note(
                f"{self.gist()} {why.text}", why.figure, teaching.advice.hints(view, self.refused)[-1].marks
            )
        if not self.better:
            return Note(self.gist())
        hint = teaching.advice.hints(view, self.better)[-1]
        text, plain = (_("Better: {move}", move=each) for each in (hint.text, hint.plain))
        return Note(f"{self.gist()}\n{text}", marks=hint.marks, unmarked=f"{self.gist()} {plain}")


def judge(turn: Turn, weighed: Weighed, then: float | None = None) -> Judged:
    view, state, (best, played) = turn.view, turn.state, weighed
    # Where a game for one can be solved, only winning counts, and no luck comes after the deal.
    solvable = search.of(state.game).solves
    if played.behind > max(played.noise, LEAST_ERROR) and (best.chance > played.chance or not solvable):
        if oversight := catalog.teaching(view.game).advice.oversight(view, turn.move, best.move):
            return Judged(turn, LOGIC_ERROR, played.behind, weighed, then, oversight)
        if played.behind >= LEAST_WEAKER:
            return Judged(turn, WEAKER_CHOICE, played.behind, weighed, then)
    # The outlook assumed good play by the others, so what makes it fall is the cards.
    fall = 0 if then is None or solvable else outlook(played, state) - then
    fall *= -SOLITAIRE_POINT if in_points(state) else 1
    return Judged(turn, BAD_LUCK if fall >= LEAST_BAD_LUCK else GOOD, max(fall, 0), weighed, then)


def _with_later_wins(found: Sequence[Weighed]) -> list[Weighed]:
    """A way to win from a later turn clears the moves before it, where their own searches gave up."""
    last_won = max((number for number, each in enumerate(found) if each.best.chance), default=0)
    cleared = [each.played._replace(chance=1.0, lead=0.0, behind=0.0, noise=0.0) for each in found[:last_won]]
    return [*(Weighed(each, each) for each in cleared), *found[last_won:]]


def judge_seat(turns: Sequence[Turn], found: Sequence[Weighed], last: State[Any], seat: int) -> list[Judged]:
    """`turns` are one seat's, and `found` is what search has made of them so far."""
    if search.of(last.game).solves:
        found = _with_later_wins(found)
    thens: list[float | None] = [outlook(following.best, last) for following in found[1:]]
    thens.append(at_the_end(last, seat) if len(found) == len(turns) else None)
    return [judge(*each) for each in zip(turns, found, thens, strict=False)]


def _wrong_tries(judged: Sequence[Judged], refused: Sequence[tuple[int, str]]) -> list[Judged]:
    """At each turn, the first refused move that was a logic error, such as a gate that does not fit."""
    found = []
    for each in judged:
        tried = [each.turn.state.parse(text) for after, text in refused if after == each.turn.number - 1]
        bluffs = catalog.teaching(each.turn.state.game).questions.bluffs(each.turn.view) if tried else ()
        found += [
            Judged(each.turn, LOGIC_ERROR, LEAST_WEAKER, each.weighed, None, None, move)
            for move in tried
            if move in bluffs
        ][:1]
    return found


def moments(judged: Sequence[Judged], refused: Sequence[tuple[int, str]] = ()) -> list[Judged]:
    """The few moves that mattered, in their order. Luck teaches less, so it gets two places at most."""
    worst_first = sorted(
        [*judged, *_wrong_tries(judged, refused)], key=lambda each: (not each.lost_the_game, -each.cost)
    )
    unlucky = [each for each in worst_first if each.verdict == BAD_LUCK][:2]
    own = [each for each in worst_first if each.verdict in (LOGIC_ERROR, WEAKER_CHOICE)]
    return sorted((unlucky + own)[:MOST_MOMENTS], key=lambda each: each.turn.step)
