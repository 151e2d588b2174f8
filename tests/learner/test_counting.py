"""What a try adds to a learner's progress."""

from datetime import date, timedelta
from random import Random

import pytest

from bitdeck.core.gates import Gate
from bitdeck.learner.counting import FinishedGame, count, count_game, next_puzzle, set_anew
from bitdeck.learner.dailies import statistics
from bitdeck.learner.progress import Progress, Result
from bitdeck.learner.stars import Earned, earned, next_bot
from bitdeck.tutor.daily import today
from bitdeck.tutor.puzzles import Puzzles
from tests.support.learners import MISCONCEPTIONS
from tests.support.progress import carried, do, stars_of, tries_at
from tests.support.tasks import every_kind, some_puzzles

LESSON = [f"digitalo.target.{step}" for step in (1, 2, 3, 4)]
MONDAY = date(2027, 1, 4)


def as_set(progress, puzzles, game, kind, gates=()):
    puzzle = next_puzzle(progress, puzzles, game, kind, gates)
    set_anew(progress, puzzle)
    return puzzle.link


@pytest.mark.parametrize(
    ("slips", "levels"), [("000000110", "112223322"), ("00010101", "11222222"), ("0000000011", "1122233332")]
)
def test_three_right_in_a_row_lead_up_and_two_misses_down(slips, levels):
    progress, links = Progress(), some_puzzles("binary", "work", 2, len(slips))
    after = (do(progress, link, slips=2 * int(slip)) for link, slip in zip(links, slips, strict=True))
    assert "".join(str(each.level("binary", "work")) for each in after) == levels
    assert progress.solved == {"binary.work": len(slips)}


def test_a_puzzle_counts_once():
    progress = do(Progress(), *some_puzzles("binary", "work", 1, 2) * 5)
    assert (progress.solved, progress.level("binary", "work")) == ({"binary.work": 2}, 1)
    assert progress.beliefs_in("binary").answers == 2


@pytest.mark.parametrize("gates", [(), (Gate.AND, Gate.OR)], ids=["all", "AND and OR"])
def test_a_weak_pupil_who_has_met_every_circuit_still_wins_three_stars(gates):
    progress, puzzles = Progress(), Puzzles(Random(0))
    for kind, times in (("read", 6), ("build", 9), ("term", 20)):
        for _puzzle in range(times):
            do(progress, as_set(progress, puzzles, "digitalo", kind, gates), hint=True)
    for _puzzle in range(6):
        do(progress, as_set(progress, puzzles, "digitalo", "term", gates))
    assert (stars_of(progress)["puzzles/digitalo/term"], progress.solved["digitalo.term"]) == (3, 26)


@every_kind
def test_a_learner_gets_no_puzzle_again_while_there_are_others(game, kind):
    progress = Progress()
    for _puzzle in range(3):
        do(progress, next_puzzle(progress, Puzzles(Random(0)), game, kind).link)
    assert progress.solved == {f"{game}.{kind}": 3}


@pytest.mark.parametrize(("game", "flaw"), MISCONCEPTIONS)
def test_practice_does_not_repeat_itself(game, flaw):
    source = Puzzles(Random(0))
    assert len({source.practice(game, flaw, 1) for _request in range(20)}) == 20


def test_practice_counts_right_first_tries_in_a_row_up_to_five():
    progress, links = Progress(), some_puzzles("binary", "work", 1, 9)
    runs = [
        do(progress, link, slips=int(slip), practice="addition").practice["binary.addition"]
        for link, slip in zip(links, "001000000", strict=True)
    ]
    assert runs == [1, 2, 0, 1, 2, 3, 4, 5, 1]


def test_a_lesson_is_done_when_all_its_steps_are():
    progress = Progress()
    assert [do(progress, LESSON[step]).steps["digitalo.target"] for step in (3, 0, 2, 1)] == [0, 1, 1, 4]


def test_a_lesson_is_redone_for_more_stars_and_never_loses_one():
    progress = do(Progress(), *LESSON[:3], slips=1)
    assert earned(progress) == {"learn/digitalo/target": Earned(0, 3, 4)}
    won = [
        stars_of(do(progress, *steps, slips=slips))["learn/digitalo/target"]
        for steps, slips in [(LESSON[3:], 0), (LESSON[:2], 0), (LESSON, 1), (LESSON[2:3], 0), (LESSON, 2)]
    ]
    assert won == [1, 2, 2, 3, 3]


def test_a_hint_costs_the_last_star():
    assert stars_of(do(do(Progress(), LESSON[0], hint=True), *LESSON[1:])) == {"learn/digitalo/target": 2}


def test_puzzles_earn_the_highest_level_reached():
    progress, links = Progress(), some_puzzles("binary", "work", 2, 12)
    slips = map(int, "101000000111")
    won = (stars_of(do(progress, link, slips=slip)) for link, slip in zip(links, slips, strict=True))
    assert "".join(str(each["puzzles/binary/work"]) for each in won) == "001112223333"
    other = carried(progress)
    assert (other.level("binary", "work"), stars_of(other)) == (2, {"puzzles/binary/work": 3})


def test_the_strongest_beaten_bot_gives_the_stars_and_the_next_opponent():
    progress, seen = Progress(), []
    for bot in ("random", "strong", "greedy", "master"):
        count_game(progress, FinishedGame("binary", [bot]))
        seen.append((stars_of(progress)["play/binary"], next_bot(progress, "binary")))
    assert seen == [(1, "greedy"), (2, "master"), (2, "master"), (3, None)]


def test_a_device_has_its_own_day_as_far_as_time_zones_go():
    earliest, latest = today("2001-01-01"), today("2999-01-01")
    assert earliest <= today() <= latest
    assert (latest - earliest).days in (1, 2)
    assert [today(str(day)) for day in (earliest, latest)] == [earliest, latest]


@pytest.mark.parametrize(
    ("days", "streak"), [([0], 1), ([0, 1, 1, 2], 3), ([0, 1, 3], 1), ([2, 0, 1], 2), ([400, 0, 1], 2)]
)
def test_a_streak_counts_days_in_a_row_with_a_puzzle_or_a_deal(days, streak):
    progress = Progress()
    for day, link in zip(days, some_puzzles("binary", "work", 1, len(days)), strict=True):
        if day % 2:
            count_game(
                progress, FinishedGame("digit", [], daily=(str(MONDAY + timedelta(day)), Result(4, True)))
            )
        else:
            do(progress, link, day=MONDAY + timedelta(day))
    assert progress.streak_on(MONDAY + timedelta(days[-1])) == streak


def test_the_daily_counts_for_the_day_it_was_begun_with_the_tries_of_that_go():
    progress, (link,) = Progress(), some_puzzles("binary", "work", 1, 1)
    *before_midnight, after = tries_at(link, slips=2, day=MONDAY)
    for tried in (*before_midnight, after._replace(day=None)):
        count(progress, tried)
    assert do(progress, link, day=MONDAY).daily_puzzles == {str(MONDAY): 3}


@pytest.mark.parametrize("begun_on_its_day", [True, False])
def test_a_day_that_is_caught_up_on_mends_no_streak(begun_on_its_day):
    progress, links = Progress(), some_puzzles("binary", "work", 1, 5)
    days = [MONDAY + timedelta(ahead) for ahead in range(5)]
    for number in (0, 1, 3):
        do(progress, links[number], day=days[number], slips=4 * number)
    if begun_on_its_day:
        count(progress, next(tries_at(links[2], slips=1, day=days[2])))
    for number in (1, 2):
        do(progress, links[number], day=days[number], late=True)
    do(progress, links[2])
    own = statistics(carried(progress), days[3])
    assert (own.streak, own.longest_streak) == (1, 2)
    assert [own.solved[day] for day in days[:4]] == [
        (0, False),
        (4, False),
        (begun_on_its_day, True),
        (12, False),
    ]
    assert own.by_slips == [2 - begun_on_its_day, begun_on_its_day, 0, 2]


@pytest.mark.parametrize("was_solved", [True, False])
def test_a_puzzle_that_comes_back_as_a_later_days_counts_for_that_day(was_solved):
    progress, (link,), later = Progress(), some_puzzles("binary", "work", 1, 1), MONDAY + timedelta(24)
    for tried in list(tries_at(link, slips=2, day=MONDAY))[: 2 + was_solved]:
        count(progress, tried)
    earlier = {str(MONDAY): 3} if was_solved else {}
    assert do(progress, link, day=later).daily_puzzles == earlier | {str(later): 1}
