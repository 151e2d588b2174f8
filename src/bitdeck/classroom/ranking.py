"""A tournament's ranking. A pupil is compared only with those who held the same cards, so luck cancels."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import mean
from typing import NamedTuple

from bitdeck.classroom.room import Result, Sitting


class Rank(NamedTuple):
    place: int
    pupil: int
    percent: float  # of the others with the same cards, those who did worse; an equal result counts half
    games: int


def ranking(sittings: Iterable[Sitting]) -> list[Rank]:
    same_cards: defaultdict[tuple[int, int], dict[int, Result]] = defaultdict(dict)
    for sitting in sittings:
        for seat, result in enumerate(sitting.results or ()):
            if (pupil := sitting.pupils[seat]) is not None and sitting.contest:
                same_cards[sitting.leg, seat][pupil] = result
    percents = defaultdict(list)
    for results in same_cards.values():
        for pupil, own in results.items():
            others = [
                (own[:2] > other[:2]) + (own[:2] == other[:2]) / 2
                for who, other in results.items()
                if who != pupil
            ]
            percents[pupil].append(100 * mean(others or [0.5]))
    scores = {pupil: round(mean(each), 1) for pupil, each in percents.items()}
    places = {pupil: 1 + sum(other > score for other in scores.values()) for pupil, score in scores.items()}
    return sorted(Rank(places[pupil], pupil, score, len(percents[pupil])) for pupil, score in scores.items())
