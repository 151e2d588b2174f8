"""What search advises. These functions are slow at first, so a server runs them in its worker."""

from random import Random
from typing import Any, NamedTuple

from bitdeck import catalog
from bitdeck.bots import search
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.plugin.solver import Solution
from bitdeck.plugin.teaching import Note
from bitdeck.search.rating import Rating
from bitdeck.text import _
from bitdeck.tutor import endgame

POINT = 0.005  # of a win, where a position is solved


class Weighed(NamedTuple):
    best: Rating
    played: Rating


class Advised(NamedTuple):
    move: Move
    solution: Solution | None

    def notes(self, view: View[Any]) -> list[Note]:
        """Three hints, each giving more away. The first also tells if the move is not known to win."""
        look, *more = catalog.teaching(view.game).advice.hints(view, self.move)
        if self.solution and not self.solution.won:
            warning = (
                _("The game can no longer be won. Take moves back, or go on:")
                if self.solution.lost
                else _("The game may be lost: no way to win was found. Take moves back, or go on:")
            )
            look = look._replace(text=f"{warning} {look.text}")
        return [look, *more]


def advised(view: View[Any], effort: float = 1) -> Advised:
    way = search.of(view.game)
    budget = way.budget(view, effort / 2)
    return Advised(way.best(view, Random(0), budget), way.solution(view, budget))


def weighed(view: View[Any], move: Move, effort: float = 0.5) -> Weighed:
    """A move beside the best."""
    simulations = search.of(view.game).budget(view, effort)
    if endings := endgame.endings(view):
        return _solved(view, next(iter(endings.values())), endings[move], simulations)
    ratings = search.of(view.game).rated(view, Random(0), simulations, required=[move])
    return Weighed(ratings[0], next(rating for rating in ratings if rating.move == move))


def _solved(view: View[Any], best: endgame.Ending, played: endgame.Ending, simulations: int) -> Weighed:
    chances = {ending.line[0]: ending.share for ending in (best, played) if ending.decided}
    if not (best.decided and played.decided):
        # The points of this deal are certain, but the chances in the match are not.
        sampled = search.of(view.game).rated(
            view, Random(0), simulations, required=[best.line[0], played.line[0]]
        )
        chances = {rating.move: rating.chance for rating in sampled} | chances

    def rating(own: endgame.Ending) -> Rating:
        chance = chances[own.line[0]]
        lost = max(chances[best.line[0]] - chance, 0) if own[:2] != best[:2] else 0
        behind = lost + POINT * max(best.lead - own.lead, 0)
        return Rating(own.line[0], chance, own.lead, behind, 0.0, 0 if own.decided else simulations)

    return Weighed(rating(best), rating(played))
