"""A game of Flip-Flop whose first move loses it, which takes many seconds to prove."""

from pathlib import Path

import pytest

import bitdeck
from bitdeck import catalog
from bitdeck.bots import search
from bitdeck.bots.solving import AWAITED_POSITIONS, Solving
from bitdeck.render.scene import Player
from bitdeck.tutor import hints, review
from bitdeck.tutor.lines import lines
from bitdeck.web.records import findings

TURNS, LAST = review.turns_of(
    bitdeck.read_record(Path(__file__).with_name("slow_solitaire.json").read_bytes())
)


@pytest.fixture
def budgets(monkeypatch):
    """Of each search that the solver makes."""
    given = []

    class Counting:
        def solve(self, board, positions):
            given.append(positions)
            return catalog.solver("flipflop").solve(board, positions)

    way = Solving("flipflop", Counting())
    monkeypatch.setattr(search, "of", lambda _game: way)
    return given


@pytest.mark.parametrize(("step", "begins"), [(0, "Look at"), (1, "The game may be"), (9, "The game can no")])
def test_a_hint_makes_one_short_search_and_says_what_it_knows(budgets, step, begins):
    view = TURNS[step].view
    assert hints.advised(view).notes(view)[0].text.startswith(begins)
    assert budgets == [AWAITED_POSITIONS // 2]


def test_a_review_is_bounded_and_says_what_is_not_certain(budgets):
    found = [hints.weighed(turn.view, turn.move, review.effort(len(TURNS))) for turn in TURNS]
    assert sum(budgets) <= (review.REVIEW_BUDGET + 1) * AWAITED_POSITIONS
    judged = review.judge_seat(TURNS, found, LAST, 0)
    (moment,) = review.moments(judged)
    assert (moment.turn.step, moment.title, "not certain" in moment.gist()) == (0, "Weaker choice", True)
    assert ("may have been lost" in judged[1].gist(), judged[-1].certain) == (True, True)
    assert "their verdict is not certain" in findings.overview(judged, [moment], len(TURNS), (Player("Ada"),))
    assert "too many ways" in lines(moment.turn.view, moment.turn.move, moment.better).caveat()


def test_a_move_is_not_doubted_once_a_later_turn_has_a_way_to_win():
    doubted = hints.weighed(TURNS[0].view, TURNS[0].move, 0)
    (alone,) = review.judge_seat(TURNS, [doubted], LAST, 0)
    cleared, _later = review.judge_seat(TURNS, [doubted, doubted], LAST, 0)
    assert (alone.verdict, cleared.verdict, cleared.certain) == (review.WEAKER_CHOICE, review.GOOD, True)
