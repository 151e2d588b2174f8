"""A learner's own statistics of the daily puzzle."""

from collections import Counter
from datetime import date
from itertools import groupby
from typing import NamedTuple

from bitdeck.learner.progress import Progress

MANY_SLIPS = 3  # from here on, they are counted together


class Solved(NamedTuple):
    slips: int | None  # wrong tries and hints; None if they are not known
    late: bool


class Statistics(NamedTuple):
    solved: dict[date, Solved]
    by_slips: list[int]  # how many puzzles took none, one, and so on
    streak: int
    longest_streak: int


def _longest_run(days: set[str]) -> int:
    numbers = sorted(date.fromisoformat(day).toordinal() for day in days)
    # Along a run, a day's number and its place rise together.
    runs = groupby(number - place for place, number in enumerate(numbers))
    return max((len(list(run)) for _offset, run in runs), default=0)


def statistics(progress: Progress, today: date) -> Statistics:
    solved = {
        date.fromisoformat(day): Solved(tries - 1 if tries else None, day not in progress.daily_puzzles)
        for day, tries in (progress.caught_up | progress.daily_puzzles).items()
    }
    counts = Counter(min(slips, MANY_SLIPS) for slips, _late in solved.values() if slips is not None)
    by_slips = [counts[slips] for slips in range(MANY_SLIPS + 1)]
    return Statistics(solved, by_slips, progress.streak_on(today), _longest_run(progress.streak_days))
