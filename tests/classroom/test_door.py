"""Devices that wait for the teacher to say whose they are."""

import pytest

from bitdeck.classroom.room import KNOCK_SECONDS, MOST_PUPILS, Room
from bitdeck.problems import Problem
from tests.classroom.simulated import CODE, QUICK


@pytest.mark.parametrize(
    ("activity", "returning"), [("games", True), ("tournament", True), ("tournament", False)]
)
def test_a_new_device_has_no_name_and_no_cards_until_it_gets_its_owners(lesson, activity, returning):
    old, *_others = lesson.join(4)
    lesson.begin(activity, **QUICK)
    before = lesson.orders(old)
    new = lesson.knock(returning)
    lesson.restart()
    lesson.wait(60)
    waiting, room = lesson.orders(new), lesson.room
    assert (waiting.at_door, waiting.name, waiting.go) == (5, "", f"c/{CODE}")
    assert (len(room.pupils), len(room.sittings)) == (4, 2)
    with pytest.raises(Problem, match="not in the class"):
        lesson.answer(new, "binary.first.1", "0000")

    lesson.sleep(old)
    lesson.teach(lambda room: room.readmit(1, 5))
    assert (lesson.orders(new), lesson.room.knocks) == (before, [])
    lesson.wait(1)
    lesson.play_out()
    assert all(len(each.own_results()) == 2 for each in lesson.room.sittings)


def test_a_latecomer_to_a_tournament_comes_in_with_the_teachers_word_or_the_next_activity(lesson):
    lesson.join(2)
    lesson.begin("tournament", **QUICK)
    welcome, overlooked, returning = lesson.knock(), lesson.knock(), lesson.knock(returning=True)
    lesson.teach(lambda room: room.let_in(3))
    lesson.wait(10)
    assert [bool(lesson.orders(each).table) for each in (welcome, overlooked)] == [True, False]
    lesson.begin("games", **QUICK)
    assert (bool(lesson.orders(overlooked).table), lesson.orders(returning).at_door) == (True, 5)


def test_a_device_leaves_the_door_when_it_is_turned_away_or_has_waited_too_long(lesson):
    lesson.join()
    first, second = lesson.knock(returning=True), lesson.knock(returning=True)
    lesson.teach(lambda room: room.remove(2))
    assert lesson.orders(second).at_door == 3
    lesson.now += KNOCK_SECONDS
    assert lesson.room.knocks == []
    for device in (first, second):
        with pytest.raises(Problem, match="not in the class"):
            lesson.orders(device)


def test_a_pupil_can_take_back_that_they_were_here_before():
    room = Room("C", "", "", "", "en", typed_names=True)
    for returning in (True, True, False):
        room.admit("key", "Lea", returning)
    assert ([(each.number, each.name) for each in room.pupils.values()], room.knocks) == ([(1, "Lea")], [])


def test_a_full_class_lets_its_own_pupils_knock_but_only_so_many():
    room = Room("C", "", "", "", "en")
    for number in range(2 * MOST_PUPILS):
        room.admit(str(number), "", returning=number >= MOST_PUPILS)
    with pytest.raises(Problem, match="full"):
        room.admit("one more", "", returning=True)
