"""Choosing a learner's next puzzle."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from bitdeck import catalog
from bitdeck.core.errors import UnknownName
from bitdeck.plugin.exercise import LEVELS
from bitdeck.plugin.gate_choice import Gates, narrowed
from bitdeck.plugin.teaching import BenchKind, Kind, Misconception, Question, Setup
from bitdeck.text import _, quoted
from bitdeck.tutor.diagnosis import Beliefs
from bitdeck.tutor.links import AtBench, Linked, link_to

# The share of questions aimed at a misconception. The rest are random, so the answers follow no pattern.
AIMED_SHARE = 0.8
FEWEST_KEPT, MOST_KEPT = 60, 600  # puzzles kept of a kind and level
MOST_TRIES = 20  # puzzles made of a level for one request, in search of a fresh one
RESTING = 40  # requests for which a puzzle that was given out is not fresh

# The fingerprints of the puzzles that a learner has had lately. The later, the higher its number.
Met = Mapping[str, int]
NONE_MET: Met = {}


@dataclass
class _Puzzle:
    link: str
    fingerprint: str
    trips: frozenset[str]  # the misconceptions that get it wrong
    given: int = -RESTING  # at which request it was last given out


def _puzzle(kind: Kind, setup: Any) -> _Puzzle:
    if isinstance(kind, BenchKind):
        at_bench = AtBench(kind.game, kind.name, setup)
        return _Puzzle(link_to(at_bench), at_bench.fingerprint, frozenset())
    asked, linked = kind.task(setup).what if setup.move else None, Linked(setup.view, kind.name, setup.move)
    trips = filter(asked.choice.trips, asked.choice.believed) if isinstance(asked, Question) else ()
    return _Puzzle(link_to(linked), linked.fingerprint, frozenset(trips))


def _keeping_to(kind: Kind, gates: Gates) -> Kind:
    positions: Any = narrowed(kind.positions, gates)
    return kind._replace(positions=positions)


class _Stock:
    """The puzzles of one kind and level. They are kept, since few show up a given misconception."""

    def __init__(self, kind: Kind, setups: Iterator[Setup | str]) -> None:
        self._kind, self._setups = kind, setups
        self._kept: dict[str, _Puzzle] = {}
        first = next(setups)
        for setup in [
            first,
            *islice(setups, FEWEST_KEPT if isinstance(first, Setup) and first.move else 0),
        ]:
            self._keep(setup)

    @property
    def tested(self) -> list[str]:
        return sorted(frozenset[str]().union(*(each.trips for each in self._kept.values())))

    def _keep(self, setup: Setup | str) -> _Puzzle:
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        made = _puzzle(self._kind, setup)
        return self._kept.setdefault(made.fingerprint, made)

    def offers(self, misconception: str | None) -> Iterator[_Puzzle]:
        """Those that show up the misconception: the longest unused, then new ones. With None, any new."""
        kept = (each for each in self._kept.values() if misconception in each.trips)
        yield from sorted(kept, key=lambda each: each.given)
        for made in map(self._keep, islice(self._setups, MOST_TRIES)):
            if misconception is None or misconception in made.trips:
                yield made


class Puzzles:
    def __init__(self, rng: Random) -> None:
        self._rng, self._requests = rng, 0
        self._stocks: dict[tuple[Kind, int], _Stock] = {}

    def _stock(self, kind: Kind, level: int) -> _Stock:
        if (kind, level) not in self._stocks:
            self._stocks[kind, level] = _Stock(kind, kind.positions(self._rng, level))
        return self._stocks[kind, level]

    def _aimed(self, kind: Kind, levels: Sequence[int], misconception: str | None, met: Met) -> str:
        """A fresh one. If none turns up, the one that this learner had longest ago, if ever."""
        self._requests += 1
        stale = []
        for puzzle in (each for level in levels for each in self._stock(kind, level).offers(misconception)):
            if puzzle.fingerprint not in met and self._requests - puzzle.given > RESTING:
                break
            stale.append(puzzle)
        else:
            if misconception and all(each.fingerprint in met for each in stale):
                return self._aimed(kind, levels, None, met)
            puzzle = min(stale, key=lambda each: (met.get(each.fingerprint, -1), each.given))
        puzzle.given = self._requests
        return puzzle.link

    def next(self, kind: Kind, level: int, beliefs: Beliefs, met: Met = NONE_MET, gates: Gates = ()) -> str:
        """Of the questions, mostly one that would show up what the learner is suspected of."""
        kind = _keeping_to(kind, gates)
        tested = self._stock(kind, level).tested if self._rng.random() < AIMED_SHARE else []
        suspected = max(
            tested, key=lambda name: beliefs.suspicion(name) * self._rng.uniform(0.5, 1), default=None
        )
        return self._aimed(kind, [level], suspected, met)

    def practice(
        self, game: str, misconception: str, level: int, met: Met = NONE_MET, gates: Gates = ()
    ) -> str:
        """A question that this misconception gets wrong or, now and then, any other."""
        aim = misconception if self._rng.random() < AIMED_SHARE else None
        drill = _keeping_to(catalog.teaching(game).puzzles[0], gates)
        # The lower levels may not have the gates that it is about.
        return self._aimed(drill, LEVELS[LEVELS.index(level) :], aim, met)


def misconception_named(game: str, name: str) -> Misconception:
    if found := catalog.teaching(game).questions.MISCONCEPTIONS.get(name):
        return found
    raise UnknownName(_("There are no puzzles called {name}.", name=quoted(name)))
