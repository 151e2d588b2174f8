"""The puzzle of the day: that no date's ever changes, and that each is worth its day."""

from datetime import date, timedelta
from hashlib import sha256
from itertools import groupby, permutations
from statistics import mean

import pytest

from bitdeck import catalog, text
from bitdeck.carte_binarie.cards import OPERATORS
from bitdeck.circuits.solving import fewest
from bitdeck.packing import BadLink, packed, unpacked
from bitdeck.render.templates import figure
from bitdeck.tutor import daily
from bitdeck.tutor.daily import FIRST_CHOSEN, FIRST_DAY, daily_puzzle
from bitdeck.tutor.links import LONGEST
from bitdeck.tutor.tasks import kind_named, work_on

ROUND = 385  # days
CHOSEN = [FIRST_CHOSEN + timedelta(ahead) for ahead in range(ROUND)]
EVERY_DAY = [FIRST_DAY + timedelta(ahead) for ahead in range(8)] + CHOSEN
# People have played and shared these. If one differs, mend the code, and never this list.
PINNED = {
    "2026-12": "bdd0e5d5",
    "2027-01": "6673829a",
    "2027-02": "86102e17",
    "2027-03": "7699877d",
    "2027-04": "9e7790c1",
    "2027-05": "fc1f20c1",
    "2027-06": "97b2e58f",
    "2027-07": "86f51b59",
    "2027-08": "208c9ddd",
    "2027-09": "e0f31948",
    "2027-10": "e60de3d7",
    "2027-11": "59304325",
    "2027-12": "2f7e90d5",
    "2028-01": "5e11811d",
}


def work_of(day):
    return work_on(daily_puzzle(day))


def test_no_dates_puzzle_ever_changes():
    def pin(days):
        works = list(map(work_of, days))
        return sha256(str([(each.puzzle, each.linked.fingerprint) for each in works]).encode()).hexdigest()[
            :8
        ]

    assert {month: pin(days) for month, days in groupby(EVERY_DAY, lambda day: str(day)[:7])} == PINNED
    assert [daily_puzzle(day + timedelta(ROUND)) for day in CHOSEN] == list(map(daily_puzzle, CHOSEN))
    assert daily.number_of(date(2027, 1, 1)) == 8


def test_the_subjects_take_turns_and_a_puzzle_tells_its_day():
    kinds = [work_of(day).puzzle for day in CHOSEN]
    assert kinds == ["clear", "finish", "wire", "sweep", "chain"] * (ROUND // 5)
    assert len(set(map(daily_puzzle, EVERY_DAY))) == len(EVERY_DAY)
    for day in EVERY_DAY[::4]:
        work = work_of(day)
        found = [daily.day_of(work, day + timedelta(later)) for later in (-1, 0, 364, 365)]
        assert found == [None, day, day, None]


@pytest.mark.parametrize("subject", [0, 1, 3, 4])
def test_most_obvious_moves_fail_and_the_weekend_takes_longer(subject):
    lengths = {weekday: [] for weekday in range(7)}
    for day in CHOSEN[subject::5]:
        work = work_of(day)
        view, greedy = work.view, catalog.game(work.game).greedy
        worth = {move: greedy(view, move) for move in view.legal()}
        if work.puzzle == "sweep":
            worth = {move: points > 0 for move, points in worth.items()}
        obvious = {move for move in worth if worth[move] == max(worth.values())}
        assert 2 * len(obvious.intersection(work.task.what.right(view))) < len(obvious), day
        lengths[day.weekday()].append(len(work.solved()[0].made))
    assert min(map(min, lengths.values())) >= 4
    # A chain always has five cards.
    assert mean(lengths[0]) < mean(lengths[6]) or work.puzzle == "chain"


def test_a_circuit_is_right_only_with_the_fewest_gates_which_are_proven():
    needed = {}
    for day in CHOSEN[2::5]:
        bench = work_of(day).task.what
        assert fewest(bench.wanted, bench.gates).count == bench.most, day
        needed.setdefault(day.weekday(), set()).add(bench.most)
    assert (needed[0], needed[3], needed[6]) == ({3}, {4}, {5})
    assert all(work_of(day).solved()[0].done for day in CHOSEN[2:35:5])


def test_binarys_table_is_taken_in_one_way_only():
    def takes(card, on):
        operators = [card.operator or on.operator] if card.operator or on.operator else OPERATORS
        return any(operator.bitwise(card.value, on.value, 4) == 0b1111 for operator in operators)

    for work in map(work_of, CHOSEN[3::5]):
        hand, table = work.view.hand, work.view.board.table
        (way,) = (order for order in permutations(hand) if all(map(takes, order, table)))
        right = {(move.card, move.on) for move in work.task.what.right(work.view)}
        assert right == set(zip(way, table, strict=True))


@pytest.mark.parametrize("kind", [None, "take", "work"])
def test_a_table_that_no_game_has_opens_only_as_its_puzzle(kind):
    version, (*position, _kind, move) = unpacked(daily_puzzle(CHOSEN[3]), LONGEST)
    with pytest.raises(BadLink):
        work_on(packed(version, *position, kind, move))


def test_every_kind_tells_its_rule_in_every_language():
    for work in map(work_of, EVERY_DAY[:13]):
        said = set()
        for language in text.LANGUAGES:
            with text.speaking(language):
                rule = kind_named(work.game, work.puzzle).rule()
                assert figure(rule.figure)
                said.add(rule.text)
        assert len(said) == len(text.LANGUAGES)
    assert "NOT card inverts nothing" in kind_named("binary", "sweep").rule().text
