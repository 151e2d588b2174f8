"""Pupils who leave, sleep and change devices, one case at a time."""

import sqlite3
from contextlib import closing

import pytest

from bitdeck import codes
from bitdeck.classroom import absence, seating
from bitdeck.classroom.plans import text_of
from bitdeck.classroom.ranking import ranking, unranked
from bitdeck.classroom.ready import ready_plan
from bitdeck.problems import Problem
from bitdeck.tutor.tasks import work_on
from tests.classroom.simulated import CODE, QUICK


def ranks(lesson):
    room = lesson.room
    return ranking(room.sittings, room.pupils)


def stood_in(lesson):
    return [seat.name for each in lesson.room.sittings for seat in lesson.table(each).seats if seat.bot]


def test_games_that_the_computer_played_for_a_pupil_are_not_the_pupils(lesson):
    gone, *_others = lesson.join(6)
    lesson.begin("tournament", **QUICK)
    lesson.sleep(gone)
    lesson.play_out()
    room, name = lesson.room, lesson.room.pupils[1].name
    assert sorted((rank.pupil, rank.games) for rank in ranks(lesson)) == [(n, 2) for n in range(2, 7)]
    assert unranked(room.sittings, room.pupils) == [1]
    assert lesson.sheet("Tournaments")[-1][2:] == (None, name, None, 0)
    assert [row[1:3] for row in lesson.sheet("Pupils") if row[0] == name] == [(0, 0)]
    assert [cell for row in lesson.sheet("Games") for cell in row[2:4] if cell.endswith(name)] == [
        f"Computer, for {name}"
    ] * 4
    assert "The computer played for you" in lesson.orders(gone).notice
    assert not any(lesson.orders(each).notice for each in lesson.awake)


def test_a_stand_in_comes_only_for_a_move_that_is_waited_for_and_stays_through_a_pause(lesson):
    devices = lesson.join(2)
    lesson.begin("games", **QUICK)
    mover = next(each for each in devices if lesson.orders(each).seat == 0)
    (other,) = {*devices} - {mover}
    lesson.sleep(*devices)
    lesson.wait(100)
    lesson.wake(other)
    lesson.wait(25)
    assert not stood_in(lesson)
    lesson.wait(10)
    (name,) = stood_in(lesson)
    for interruption in (lambda: lesson.pause(True), lambda: lesson.pause(False), lesson.restart):
        interruption()
        lesson.wait(2)
        assert stood_in(lesson) == [name]
    lesson.wake(mover)
    lesson.sleep(other)
    lesson.wait(100)
    assert (stood_in(lesson), lesson.room.sittings[0].stand_ins) == ([], [0])


def test_a_throw_away_name_leaves_nothing_in_the_ranking(lesson):
    old, *_others = lesson.join(4)
    lesson.wait(1)
    lesson.begin("tournament", **QUICK)
    lesson.sleep(old)
    lesson.wait(1)
    (new,) = lesson.join()
    lesson.wait(10)
    assert (len(lesson.room.sittings), lesson.desks()[1].newcomers) == (3, [5])
    lesson.teach(lambda room: room.readmit(1, 5))
    lesson.wait(1)
    lesson.play_out()
    assert sorted((rank.pupil, rank.games) for rank in ranks(lesson)) == [(n, 2) for n in range(1, 5)]
    assert [bool(each.results) for each in lesson.room.sittings].count(True) == 4
    assert not lesson.orders(new).notice


def test_readmitting_the_wrong_pupil_loses_nothing(lesson):
    _first, second = lesson.join(2)
    lesson.wait(10)
    lesson.begin("games", **QUICK)
    lesson.play_out()
    before = lesson.sheet("Pupils"), lesson.sheet("Games")
    assert lesson.desks()[1].newcomers == []
    lesson.teach(lambda room: room.readmit(1, 2))
    assert (lesson.sheet("Pupils"), lesson.sheet("Games")) == before
    room = lesson.room
    assert lesson.orders(second).name == room.pupils[1].name
    lesson.restart()
    assert {seat.name: seat.token_hash for seat in lesson.table(room.sittings[0]).seats} == {
        pupil.name: pupil.token_hash for pupil in room.pupils.values()
    }


@pytest.mark.parametrize("activity", ["tournament", "games"])
def test_an_activity_ends_without_the_pupil_who_plays_the_bot(lesson, activity):
    devices = lesson.join(5)
    lesson.begin(activity, **QUICK)
    odd = next(each for each in lesson.room.sittings if None in each.pupils)
    lesson.sleep(gone := devices[max(filter(None, odd.pupils)) - 1])
    lesson.play_out()
    # Outside a tournament the game can wait for its pupil.
    orders = lesson.orders(gone)
    assert (orders.table, bool(orders.notice)) == (
        (odd.table, False) if activity == "games" else (None, True)
    )
    if activity == "tournament":
        lesson.wait(1)
        assert {desk.status for desk in lesson.desks().values()} == {"done"}
        with pytest.raises(Problem, match="ended"):
            lesson.run(lesson.school.check_running(lesson.table(odd)))


def test_a_tournament_outlasts_a_wifi_that_fails_for_all(lesson):
    devices = lesson.join(4)
    lesson.begin("tournament", **QUICK)
    lesson.sleep(*devices)
    lesson.wait(300, step=20)
    for device in devices:
        lesson.wake(device)
        lesson.wait(5)
    lesson.play_out()
    assert [rank.games for rank in ranks(lesson)] == [2] * 4


def test_the_places_close_up_when_the_winner_is_removed(lesson):
    lesson.join(6)
    lesson.begin("tournament", **QUICK)
    lesson.play_out()
    while winners := ranks(lesson):
        assert [row[2] for row in lesson.sheet("Tournaments")] == [rank.place for rank in winners]
        assert winners[0].place == 1
        lesson.teach(lambda room: room.remove(winners[0].pupil))


@pytest.mark.parametrize("asleep", [True, False])
def test_pupils_who_come_one_by_one_play_each_other(lesson, asleep):
    devices = lesson.join(6 * asleep)
    lesson.sleep(*devices)
    lesson.wait(60)
    lesson.begin("games", **QUICK)
    for number in range(7):
        lesson.wake(devices[number]) if devices[number:] else lesson.join()
        lesson.wait(2.5)
    assert [each.pupils.count(None) for each in lesson.room.sittings] == [0, 0, 0]
    assert lesson.orders(lesson.devices[-1]).go == f"c/{CODE}"
    lesson.wait(5)
    assert [each.pupils.count(None) for each in lesson.room.sittings] == [0, 0, 0, 1]


def test_a_readmitted_device_is_sent_to_the_lesson_anew(lesson):
    lesson.join()
    lesson.begin("lesson", game="binary", topic="first")
    (new,) = lesson.join()
    before = lesson.orders(new)
    lesson.teach(lambda room: room.readmit(1, 2))
    assert (lesson.orders(new).go, lesson.orders(new).key != before.key) == (before.go, True)


def test_misses_at_the_first_try_show_as_stuck_and_an_answer_in_a_pause_counts(lesson):
    (device,) = lesson.join()
    lesson.begin("puzzles", game="binary", topic="work")
    lesson.wait(1)
    tasks = [f"binary.bits.{step}" for step in range(4, 8)]
    right = {task: min(work_on(task).task.what.choice.right) for task in tasks}
    for task in tasks[:3]:
        lesson.answer(device, task, right[task][:-1] + "10"[int(right[task][-1])])
        lesson.answer(device, task, right[task])
    assert lesson.desks()[1].status == "stuck"
    lesson.pause(True)
    assert lesson.answer(device, tasks[3], right[tasks[3]]).done["binary.bits"] == {4, 5, 6, 7}
    lesson.pause(False)
    assert sum(row.answers for row in lesson.notes().counts) == 4
    assert lesson.desks()[1].status == "working"


def test_time_in_a_pause_or_before_joining_makes_nobody_stuck(lesson):
    def statuses():
        return [desk.status for _number, desk in sorted(lesson.desks().items())]

    lesson.join(2)
    lesson.begin("puzzles", game="binary", topic="work")
    lesson.pause(True)
    lesson.wait(95)
    lesson.pause(False)
    assert statuses() == ["working"] * 2
    lesson.wait(95)
    lesson.join()
    assert statuses() == ["stuck", "stuck", "working"]


def test_whoever_wins_one_game_and_leaves_ranks_after_all_who_finished(lesson):
    devices = lesson.join(6)
    lesson.begin("tournament", game="digitalo", options={"bits": 3})
    lesson.play()
    lesson.wait(1)
    leader = ranks(lesson)[0].pupil
    lesson.sleep(devices[leader - 1])
    lesson.play_out()
    *finished, last = ranks(lesson)
    assert (last.place, last.pupil, last.games) == (6, leader, 1)
    assert last.percent > finished[-1].percent


def mover_and_partner(lesson):
    devices = lesson.join(2)
    lesson.begin("games", **QUICK)
    return sorted(devices, key=lambda device: lesson.orders(device).seat)


def test_a_bot_plays_for_whoever_leaves_the_page_open_on_their_turn(lesson):
    mover, partner = mover_and_partner(lesson)
    lesson.wait(120)
    for device in (mover, partner):
        lesson.run(lesson.school.left_untouched(*lesson.run(lesson.school.pupil(CODE, codes.hashed(device)))))
    assert [lesson.orders(each).walked_off for each in (mover, partner)] == [True, False]
    lesson.wait(25)
    assert not stood_in(lesson)
    lesson.wait(10)
    assert stood_in(lesson) == [lesson.orders(mover).name]


def test_the_teacher_lets_a_bot_play_at_once_and_until_the_pupil_is_back(lesson):
    mover, _partner = mover_and_partner(lesson)
    number = lesson.room.pupil_with(codes.hashed(mover)).number
    lesson.teach(lambda room: absence.let_bot_play(room, number))
    for seconds in (1, 60):
        lesson.wait(seconds)
        assert stood_in(lesson) == [lesson.orders(mover).name]
    lesson.teach(lambda room: room.pupil(number).come_back())
    lesson.wait(1)
    assert not stood_in(lesson)
    lesson.play_out()
    assert len(lesson.room.sittings[0].own_results()) == 1
    with pytest.raises(Problem, match="not playing"):
        lesson.teach(lambda room: absence.let_bot_play(room, number))


@pytest.mark.parametrize(
    "activity", [{"activity": "games", **QUICK}, {"activity": "puzzles", "game": "binary", "topic": "work"}]
)
def test_a_week_later_pupils_wait_until_the_teacher_goes_on(lesson, activity):
    devices = lesson.join(2)
    lesson.begin(**activity)
    last_week = [lesson.orders(each).go for each in devices]
    lesson.now += 7 * 24 * 3600
    new = lesson.knock()
    lesson.wait(60)
    assert {lesson.orders(each).go for each in (*devices, new)} == {f"c/{CODE}"}
    assert (lesson.room.sitting_of(3), {desk.status for desk in lesson.desks().values()}) == (
        None,
        {"waiting"},
    )
    lesson.pause(False)
    assert [lesson.orders(each).go for each in devices] == last_week


def test_a_week_later_a_new_lesson_is_on_offer_until_the_teacher_decides(lesson):
    lesson.join(2)
    lesson.begin("games", **QUICK)
    lesson.play_out()
    lesson.pause(True)
    assert not lesson.room.left_over
    lesson.now += 7 * 24 * 3600
    assert lesson.room.left_over
    assert lesson.teach(lambda room: room.rename(1, "")).left_over
    room = lesson.teach(lambda room: seating.set_lesson(room, text_of(ready_plan("binary"))))
    assert (room.left_over, room.paused, room.activity.activity) == (False, False, "talk")
    assert len(lesson.sheet("Games")) == 2


@pytest.mark.parametrize("whole_class", [True, False])
def test_names_are_wiped_as_soon_as_another_reader_lets_go_even_after_a_restart(lesson, whole_class):
    def wiped():
        lesson.run(lesson.school.store.wipe())
        files = lesson.file, lesson.file.with_suffix(".sqlite3-wal")
        found = any("Jürgen".encode() in file.read_bytes() for file in files)
        return lesson.run(lesson.school.store.is_wiped()), not found

    lesson.join(2)
    lesson.teach(lambda room: room.rename(1, "Jürgen"))
    lesson.begin("games", **QUICK)
    with closing(sqlite3.connect(lesson.file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM pupils").fetchall()
        lesson.run(lesson.school.delete(CODE)) if whole_class else lesson.teach(lambda room: room.remove(1))
        assert wiped() == (False, False)
        lesson.restart()
    assert wiped() == (True, True)
