"""A few simulated learners of each kind; benchmarks/tutor.py has many."""

from random import Random

import pytest

import bitdeck
from bitdeck import catalog
from bitdeck.learner.counting import Try, count
from bitdeck.learner.progress import Progress
from bitdeck.tutor.puzzles import Puzzles
from bitdeck.tutor.tasks import work_on
from bitdeck.tutor.work import evidence_of
from tests.support.learners import MISCONCEPTIONS, THINK, fits, labels

LEARNERS = 30


@pytest.fixture
def source():
    return Puzzles(Random(0))


@pytest.mark.parametrize(("game", "flaw"), MISCONCEPTIONS)
def test_a_misconception_is_found_within_20_answers_in_9_cases_of_10(source, game, flaw):
    found = [labels(source, game, flaw, 0.05, seed) for seed in range(LEARNERS)]
    assert found.count({flaw}) >= 0.9 * LEARNERS


@pytest.mark.parametrize("game", THINK)
def test_whoever_slips_one_time_in_ten_is_labelled_in_under_1_case_of_20(source, game):
    assert sum(bool(labels(source, game, None, 0.1, seed)) for seed in range(LEARNERS)) < LEARNERS / 20


def test_whoever_guesses_is_rarely_labelled(source):
    assert sum(bool(labels(source, "digitalo", None, 0.5, seed)) for seed in range(LEARNERS)) < LEARNERS / 5


def test_wrong_moves_in_real_games_show_a_misconception_and_right_ones_clear_it():
    progress, rng = Progress(), Random(0)

    def play(flaw, seed):
        state = bitdeck.dealt(bitdeck.start("digitalo"), seed)
        while not state.over:
            view = state.view(state.turn)
            lays = catalog.teaching("digitalo").questions.thinkable(view)
            if believed := [move for move in lays if fits(view, move, flaw)]:
                evidence = evidence_of(view, rng.choice(believed))
                count(progress, Try(evidence.right, evidence))
            state = bitdeck.dealt(state.play(rng.choice(view.legal())), seed)
        return progress.beliefs_in("digitalo").diagnosis

    assert [play("negation", seed) for seed in range(2)][-1] == "negation"
    assert [play(None, seed) for seed in range(2)][-1] is None


@pytest.mark.parametrize(("game", "flaw"), MISCONCEPTIONS)
def test_practice_is_aimed_at_the_misconception(source, game, flaw):
    works = [work_on(source.practice(game, flaw, 1)) for _puzzle in range(12)]
    tripped = [not work.tried(THINK[game](work.view, work.asked_about, flaw))[1].right for work in works]
    assert sum(tripped) >= 7
