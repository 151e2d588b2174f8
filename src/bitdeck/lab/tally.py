"""A match's results. They take the same memory for any number of games, which may come in any order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from bitdeck.lab.intervals import Sample
from bitdeck.lab.match import Forfeit, Match, Outcome

FIRST_FEW = 3


@dataclass
class BotResults:
    """One bot's results. Each value in its samples is a whole deal, whose games are not independent."""

    name: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    score: Sample = field(default_factory=Sample)
    game_score: Sample = field(default_factory=Sample)
    first_forfeits: list[Forfeit] = field(default_factory=list)

    def add(self, bot: int, deal: Sequence[Outcome]) -> None:
        shared_by = [len(game.winners) for game in deal if bot in game.winners]
        self.wins += shared_by.count(1)
        self.draws += len(shared_by) - shared_by.count(1)
        self.losses += len(deal) - len(shared_by)
        self.score = self.score.plus(sum(Fraction(1, winners * len(deal)) for winners in shared_by))
        forfeits = [game.forfeit for game in deal if game.forfeit]
        # Forfeited games are left out, or a bot could avoid minus points by crashing early.
        if not forfeits:
            self.game_score = self.game_score.plus(
                Fraction(sum(game.scores[bot] for game in deal), len(deal))
            )
        own = [forfeit for forfeit in forfeits if forfeit.bot == bot]
        self.forfeits += len(own)
        self.first_forfeits = sorted(self.first_forfeits + own, key=lambda forfeit: forfeit.game)[:FIRST_FEW]

    def facts(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "score": self.score.mean,
            "interval": self.score.share_interval(),
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "game_score": self.game_score.mean,
            "game_score_interval": self.game_score.interval(),
            "forfeits": self.forfeits,
            "first_forfeits": [
                {"game": forfeit.game, "seat": forfeit.view.seat, "cause": forfeit.fault.cause}
                for forfeit in self.first_forfeits
            ],
        }


class Tally:
    def __init__(self, match: Match) -> None:
        self.match, self.deals = match, 0
        self.standings = [BotResults(entrant.name) for entrant in match.entrants]

    @property
    def games(self) -> int:
        return self.deals * self.match.seats

    @property
    def complete(self) -> bool:
        return self.deals == self.match.deals

    @property
    def deals_played_out(self) -> int:
        """Those without a forfeit."""
        return self.standings[0].game_score.count

    def add(self, deal: Sequence[Outcome]) -> None:
        self.deals += 1
        for bot, standing in enumerate(self.standings):
            standing.add(bot, deal)

    def facts(self) -> dict[str, Any]:
        """The results as JSON."""
        return {
            "game": self.match.game,
            "options": self.match.options.changed(),
            "seed": self.match.seed,
            "games": self.games,
            "deals": self.deals,
            "deals_played_out": self.deals_played_out,
            "complete": self.complete,
            "bots": [standing.facts() for standing in self.standings],
        }
