"""A finished league's ranking. As in the arena, one value in a sample is a whole deal."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations, permutations
from typing import Any, NamedTuple

from bitdeck.lab.faults import NO_BOT, Fault
from bitdeck.lab.intervals import Sample
from bitdeck.lab.league.legs import Played
from bitdeck.lab.league.plan import League, Leg
from bitdeck.lab.league.submissions import Submission
from bitdeck.lab.match import BuiltIn
from bitdeck.text import one_line

RESULTS = {"wins": 2, "draws": 1, "losses": 0}  # in half points


class Game(NamedTuple):
    leg: Leg
    deal: int
    played: Played


def games(league: League, done: Mapping[str, Any]) -> Iterator[Game]:
    for leg in league.legs():
        for deal, played in zip(leg.deals, done[leg.key], strict=True):
            yield Game(leg, deal, Played(*played))


class Duel(NamedTuple):
    """A game as one of its bots sees it."""

    bot: int
    rival: int
    points: int  # halves
    game: Game


def duels(league: League, done: Mapping[str, Any]) -> Iterator[Duel]:
    """In a game for one, the better result on a deal wins."""
    if league.match.seats == 2:
        for game in games(league, done):
            for bot, rival, won in zip(game.leg.bots, game.leg.bots[::-1], game.played.won, strict=True):
                yield Duel(bot, rival, 2 // sum(game.played.won) if won else 0, game)
        return
    alone = {(game.leg.bots[0], game.deal): game for game in games(league, done)}
    results = {
        key: () if played.faults[0] else (played.won[0], played.leads[0])
        for key, (_leg, _deal, played) in alone.items()
    }
    for bot, rival in permutations(range(len(league.members)), 2):
        for deal in range(league.match.deals):
            own, other = results[bot, deal], results[rival, deal]
            yield Duel(bot, rival, (own > other) + (own >= other) if own else 0, alone[bot, deal])


def origin(member: Submission | BuiltIn) -> dict[str, Any]:
    """Whose bot it is and what was read, as JSON."""
    if not isinstance(member, Submission):
        return {**dict.fromkeys(["id", "file", "sha256"]), "not_taken": []}
    return {
        "id": member.student and member.student.id,
        "file": member.path,
        "sha256": member.file_digest,
        "not_taken": list(member.not_taken),
    }


class Standings:
    def __init__(self, league: League, done: Mapping[str, Any]) -> None:
        self._league, self._done, self._bots = league, done, range(len(league.members))
        self._forfeits: list[dict[str, dict[str, Any]]] = [{} for _bot in self._bots]
        for game in games(league, done):
            self._note_forfeits(game)
        self._forfeited = [sum(each["games"] for each in found.values()) for found in self._forfeits]
        own_games = league.games * league.match.seats // len(self._bots)
        self._playing = {bot for bot in self._bots if 2 * self._forfeited[bot] < own_games}
        # Wins against a broken bot say nothing, unless there are no other games.
        self._counted = self._playing if len(self._playing) > 1 else set(self._bots)
        self._by_deal = [[0] * league.match.deals for _bot in self._bots]
        self._against = [Counter[int]() for _bot in self._bots]
        self._results = [Counter[int]() for _bot in self._bots]
        for bot, rival, points, game in duels(league, done):
            self._against[bot][rival] += points
            if rival in self._counted:
                self._by_deal[bot][game.deal] += points
                self._results[bot][points] += 1

    def _note_forfeits(self, game: Game) -> None:
        for bot, texts in zip(game.leg.bots, game.played.faults, strict=True):
            if texts:
                if (fault := Fault(*texts)).cause not in self._forfeits[bot]:
                    record = str(self._league.record_path(game.leg, game.deal))
                    first = {"cause": fault.cause, "games": 0, "reason": str(fault), "record": record}
                    self._forfeits[bot][fault.cause] = first
                self._forfeits[bot][fault.cause]["games"] += 1

    def _sample(self, bot: int, half_points: list[int]) -> Sample:
        sample, most = Sample(), 2 * self._league.match.seats * len(self._counted - {bot})
        for points, times in Counter(half_points).items():
            sample = sample.plus(Fraction(points, most), times)
        return sample

    def _is_ahead(self, bot: int, rival: int) -> bool:
        """Whether the 95% interval of its lead, deal by deal, lies above 0."""
        if (bot in self._playing) != (rival in self._playing):
            return bot in self._playing
        leads = self._sample(
            bot, [a - b for a, b in zip(self._by_deal[bot], self._by_deal[rival], strict=True)]
        )
        # Two deals each way, by one pairing's worth, or a few deals that happen to agree would look certain.
        pairing = Fraction(1, len(self._counted - {bot}))
        interval = leads.plus(pairing, times=2).plus(-pairing, times=2).interval()
        return bool(interval and interval[0] > 0)

    def ranking(self) -> list[dict[str, Any]]:
        members, forfeits = self._league.members, self._forfeited
        totals = [(bot not in self._playing, -sum(self._by_deal[bot])) for bot in self._bots]
        order = sorted(self._bots, key=lambda bot: (totals[bot], forfeits[bot]))
        ahead = {pair for pair in combinations(order, 2) if self._is_ahead(*pair)}

        def line(bot: int) -> dict[str, Any]:
            score, rivals = self._sample(bot, self._by_deal[bot]), [each for each in order if each != bot]
            found = self._done.get(self._league.trial_key(bot))
            return {
                "place": 1 + sum(total < totals[bot] for total in totals),
                "name": members[bot].name,
                "plays": bot in self._playing,
                "score": score.mean,
                "interval": score.share_interval(),
                "places": [
                    1 + sum((rival, bot) in ahead for rival in rivals),
                    len(order) - sum((bot, rival) in ahead for rival in rivals),
                ],
                "not_separated_from": [
                    members[rival].name for rival in rivals if ahead.isdisjoint([(bot, rival), (rival, bot)])
                ],
                **{name: self._results[bot][points] for name, points in RESULTS.items()},
                "forfeits": forfeits[bot],
                "reasons": list(self._forfeits[bot].values()),
                "against": {
                    members[rival].name: self._against[bot][rival] / (2 * self._league.match.games)
                    for rival in rivals
                },
                "class": one_line(found) if isinstance(found, str) else None,
                **origin(members[bot]),
            }

        return [*map(line, order), *map(self._line_without_bot, self._league.without_bot)]

    def _line_without_bot(self, student: Submission) -> dict[str, Any]:
        return {
            "place": (last := len(self._bots) + 1),
            "name": student.name,
            "plays": False,
            "score": 0.0,
            "interval": None,
            "places": [last, last],
            "not_separated_from": [],
            **dict.fromkeys([*RESULTS, "forfeits"], 0),
            "reasons": [{"cause": NO_BOT, "games": 0, "reason": student.problem, "record": None}],
            "against": {},
            "class": None,
            **origin(student),
        }

    def facts(self) -> dict[str, Any]:
        """The results as JSON."""
        plan = self._league.facts() | {"sandbox": self._done["sandbox"]}
        return {**plan, "ranking": self.ranking(), "left_out": list(self._league.left_out)}
