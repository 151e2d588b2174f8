"""A tournament's ranking. A pupil is compared only with those who held the same cards, so luck cancels."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import mean
from typing import Any, NamedTuple

from bitdeck.classroom.room import Result, Sitting
from bitdeck.core.state import State
from bitdeck.text.percent import in_percent


class Rank(NamedTuple):
    place: int
    pupil: int
    percent: float  # of the others with the same cards, those who did worse; an equal result counts half
    games: int


def results_of(state: State[Any]) -> list[Result]:
    """Of a finished game, by seat."""
    shares = map(state.share_of_win, range(state.seats))
    return list(map(Result, shares, state.board.leads(), state.scores))


def ranking(sittings: Iterable[Sitting], pupils: Collection[int]) -> list[Rank]:
    """Of these pupils, by the games that they played themselves: first by how many, then by how well."""
    same_cards: defaultdict[tuple[int, int], dict[int, Result]] = defaultdict(dict)
    for sitting in sittings:
        for pupil, result in sitting.own_results().items():
            if sitting.contest and pupil in pupils:
                same_cards[sitting.leg, sitting.pupils.index(pupil)][pupil] = result
    return compared(same_cards.values())


def compared(same_cards: Iterable[Mapping[int, Result]]) -> list[Rank]:
    """Each group has the results, by pupil, of those who held the same cards."""
    shares = defaultdict(list)
    for results in same_cards:
        for pupil, own in results.items():
            others = [
                (own[:2] > other[:2]) + (own[:2] == other[:2]) / 2
                for who, other in results.items()
                if who != pupil
            ]
            shares[pupil].append(mean(others or [0.5]))
    scores = {pupil: (len(each), in_percent(mean(each), 1)) for pupil, each in shares.items()}
    places = {pupil: 1 + sum(other > score for other in scores.values()) for pupil, score in scores.items()}
    return sorted(Rank(places[pupil], pupil, percent, games) for pupil, (games, percent) in scores.items())


def unranked(sittings: Sequence[Sitting], pupils: Iterable[int]) -> list[int]:
    """Those of these pupils whose games in a tournament were all the computer's, or given up."""
    return [
        pupil
        for pupil in pupils
        if any(each.contest and each.ended_at and pupil in each.pupils for each in sittings)
        and not any(pupil in each.own_results() for each in sittings)
    ]
