"""A finished league's ranking. As in the arena, one value in a sample is a whole deal."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from bitdeck.lab.faults import NO_BOT, Fault
from bitdeck.lab.intervals import Sample
from bitdeck.lab.league.legs import Played
from bitdeck.lab.league.plan import League, Leg
from bitdeck.lab.league.season import trial_key
from bitdeck.lab.league.submissions import Submission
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


def _duels(league: League, done: Mapping[str, Any]) -> Iterator[tuple[int, int, int, list[bool]]]:
    """Two bots, a deal, and which of them has won. In a game for one, the better result on the deal wins."""
    if league.match.seats == 2:
        for leg, deal, played in games(league, done):
            yield leg.bots[0], leg.bots[1], deal, played.won
        return
    results = {
        (leg.bots[0], deal): () if played.faults[0] else (played.won[0], played.leads[0])
        for leg, deal, played in games(league, done)
    }
    for one, other in combinations(range(len(league.members)), 2):
        for deal in range(league.match.deals):
            both = results[one, deal], results[other, deal]
            yield one, other, deal, [bool(each) and each == max(both) for each in both]


class Standings:
    def __init__(self, league: League, done: Mapping[str, Any]) -> None:
        self._league, self._done, self._bots = league, done, range(len(league.members))
        self._rivals = len(self._bots) - 1
        self._by_deal = [[0] * league.match.deals for _bot in self._bots]
        self._against = [Counter[int]() for _bot in self._bots]
        self._results = [Counter[int]() for _bot in self._bots]
        for one, other, deal, won in _duels(league, done):
            for bot, rival, has_won in (one, other, won[0]), (other, one, won[1]):
                points = 2 // sum(won) if has_won else 0
                self._by_deal[bot][deal] += points
                self._against[bot][rival] += points
                self._results[bot][points] += 1
        self._forfeits: list[dict[str, dict[str, Any]]] = [{} for _bot in self._bots]
        for game in games(league, done):
            self._note_forfeits(game)

    def _note_forfeits(self, game: Game) -> None:
        for bot, texts in zip(game.leg.bots, game.played.faults, strict=True):
            if texts:
                if (fault := Fault(*texts)).cause not in self._forfeits[bot]:
                    record = str(self._league.record_path(game.leg, game.deal))
                    first = {"cause": fault.cause, "games": 0, "reason": str(fault), "record": record}
                    self._forfeits[bot][fault.cause] = first
                self._forfeits[bot][fault.cause]["games"] += 1

    def _sample(self, half_points: list[int]) -> Sample:
        sample, most = Sample(), 2 * self._league.match.seats * self._rivals
        for points, times in Counter(half_points).items():
            sample = sample.plus(Fraction(points, most), times)
        return sample

    def _is_ahead(self, bot: int, rival: int) -> bool:
        """Whether the 95% interval of its lead, deal by deal, lies above 0."""
        leads = self._sample([a - b for a, b in zip(self._by_deal[bot], self._by_deal[rival], strict=True)])
        # Two deals each way, by one pairing's worth, or a few deals that happen to agree would look certain.
        pairing = Fraction(1, self._rivals)
        interval = leads.plus(pairing, times=2).plus(-pairing, times=2).interval()
        return bool(interval and interval[0] > 0)

    def ranking(self) -> list[dict[str, Any]]:
        members, totals = self._league.members, list(map(sum, self._by_deal))
        forfeits = [sum(each["games"] for each in found.values()) for found in self._forfeits]
        order = sorted(self._bots, key=lambda bot: (-totals[bot], forfeits[bot]))
        ahead = {pair for pair in combinations(order, 2) if self._is_ahead(*pair)}

        def line(bot: int) -> dict[str, Any]:
            score, rivals = self._sample(self._by_deal[bot]), [each for each in order if each != bot]
            return {
                "place": 1 + sum(total > totals[bot] for total in totals),
                "name": members[bot].name,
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
                **self._origin(bot),
            }

        return [*map(line, order), *map(self._line_without_bot, self._league.without_bot)]

    def _line_without_bot(self, student: Submission) -> dict[str, Any]:
        return {
            "place": (last := len(self._bots) + 1),
            "name": student.name,
            "score": 0.0,
            "interval": None,
            "places": [last, last],
            "not_separated_from": [],
            **dict.fromkeys([*RESULTS, "forfeits"], 0),
            "reasons": [{"cause": NO_BOT, "games": 0, "reason": student.problem, "record": None}],
            "against": {},
            "file": one_line(student.path),
            "class": None,
            "sha256": None,
        }

    def _origin(self, bot: int) -> dict[str, str | None]:
        member, found = self._league.members[bot], self._done.get(trial_key(bot))
        if not isinstance(member, Submission):
            return dict.fromkeys(["file", "class", "sha256"])
        return {
            "file": one_line(member.path),
            "class": one_line(found) if isinstance(found, str) else None,
            "sha256": member.file_digest,
        }

    def facts(self) -> dict[str, Any]:
        """The results as JSON."""
        plan = {key: value for key, value in self._league.facts().items() if key != "bots"}
        plan["sandbox"] = self._done["sandbox"]
        return {**plan, "ranking": self.ranking(), "left_out": list(self._league.left_out)}
