"""An own exercise as homework, in a lesson file and in a class; homework's instructions and level."""

import json
from random import Random

import pytest

from bitdeck.classroom.plans import BadPlan, read_plan
from bitdeck.core.errors import BitdeckError
from bitdeck.homework.assignment import Homework
from bitdeck.homework.hand_in import HandedWork, read_hand_in
from bitdeck.homework.left_out import left_out
from bitdeck.homework.standing import Standing
from bitdeck.tutor.own import exercise_at
from bitdeck.tutor.puzzles import Puzzles
from tests.support.classes import Teacher
from tests.support.exercises import ALARM, MARKUP, VOTE, link, solve
from tests.support.games import SAMPLES
from tests.support.progress import tries_at

REFEREE = {"activity": "puzzles", "game": "digitalo", "topic": "referee", "count": 9}
LESSON = f"""title = "Alarm"
aims = ["Wire it."]
gates = ["AND", "OR"]
instructions = ["For Friday.", "Work alone."]
level = 2
[[step]]
title = "Why?"
minutes = 5
activity = "talk"
[[step]]
title = "The alarm"
minutes = 10
activity = "exercise"
notes = "Walk round."
exercise.terms = "{ALARM}"
"""


def set_exercise(server, homework="", **facts):
    body = {"exercise": facts, "homework": homework}
    return server.http.post("/api/exercises", json=body).raise_for_status().json()


def test_homework_counts_each_exercise_in_its_own_part(server):
    first = set_exercise(server, terms=ALARM, title=MARKUP[:60])
    homework = set_exercise(server, first["homework"], terms=ALARM, title=MARKUP[:60])["homework"]
    for path in (
        f"/p/{first['link']}",
        f"/h/{homework}",
        f"/h/{homework}/parts/1",
        f"/exercise?start={first['link']}",
    ):
        page = server.http.get(path).raise_for_status().text
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page
    report = solve(server.http, link("A OR B"), homework=homework, part=0)["homework"]
    assert report["score"] == 0
    for part, score in enumerate([50, 100]):
        report = solve(server.http, first["link"], homework=homework, part=part, kept=report["kept"])[
            "homework"
        ]
        assert report["score"] == score
    assert report["complete"]


@pytest.mark.parametrize(
    "facts", [{"terms": ALARM, "gates": ["NAND"]}, {"table": VOTE, "text": 'Say "a\\b".'}]
)
def test_the_lines_for_a_lesson_file_give_the_same_exercise(server, facts):
    made = set_exercise(server, title="Own", **facts)
    assert read_plan(f'title = "T"\n{made["step"]}').steps[0].activity.path == f"p/{made['link']}"


def test_a_mistake_is_pointed_at_even_if_it_is_half_a_character(server):
    body = {
        "content": json.dumps({"source": "A AND \ud800"}),
        "headers": {"content-type": "application/json"},
    }
    assert "A AND <mark> </mark>" in server.http.post("/api/exercises/reading", **body).json()["picture"]


def test_a_class_works_on_it_and_the_teacher_sees_who_is_done(server):
    teacher, task = Teacher(server), link(ask="term")
    quick, _slow = teacher.admit(2)
    teacher.do("activity", activity="exercise", exercise=f"http://school.test/p/{task}?lang=de")
    assert quick.orders()["go"] == f"p/{task}"
    assert solve(server.http, task, quick.learner)["kept"]
    assert [pupil["status"] for pupil in teacher.see()["pupils"]].count("done") == 1


def test_a_lesson_file_becomes_homework_and_what_is_lost_is_named():
    plan = read_plan(LESSON)
    homework = Homework.of_link(Homework.of_plan(plan).link)
    assert (homework.instructions, homework.level) == ("For Friday.\nWork alone.", 2)
    assert [part.activity.own for part in homework.parts] == [exercise_at(link(title="The alarm"))]
    assert left_out(plan) == [
        "At the top: aims",
        'Step 1, "Why?": all of it, since it is a talk',
        'Step 2, "The alarm": notes',
    ]


@pytest.mark.parametrize(
    ("lesson", "reason"),
    [
        (LESSON + 'exercise.gates = ["AND"]', "Step 2, from line 10: .*switch"),
        (LESSON.replace("exercise.terms", "#"), "exercise is missing"),
        (LESSON.replace("level = 2", "level = 4"), "level must be"),
    ],
    ids=["gates", "missing", "level"],
)
def test_a_lesson_files_mistake_is_named(lesson, reason):
    with pytest.raises(BadPlan, match=reason):
        read_plan(lesson)


def test_puzzles_start_at_the_homeworks_level_and_go_on_from_there():
    standing, puzzles, levels = Standing(Homework.read("", [REFEREE], level=2)), Puzzles(Random(0)), []
    for _puzzle in range(4):
        task = standing.next_task(0, puzzles)
        levels.append(standing.progress.level("digitalo", "referee"))
        standing.count(0, *tries_at(task))
        standing = Standing.read(standing.homework, standing.kept)
    assert levels == [2, 2, 2, 3]


def test_instructions_stay_text_and_leave_the_work_on_each_part(server):
    plain, instructed = (
        Homework.read("T", [REFEREE]),
        Homework.read("T", [REFEREE], f" {MARKUP}\r\n\r\nB ", 3),
    )
    assert instructed.instructions == f"{MARKUP}\nB"
    assert instructed.part_keys == plain.part_keys
    assert "&lt;img src=x" in server.http.get(f"/h/{instructed.link}").text
    with pytest.raises(BitdeckError, match="600 characters"):
        Homework.read("T", [REFEREE], "x" * 601)


def test_a_hand_in_belongs_to_the_homework_with_its_instructions():
    homework = Homework.read("T", [{"activity": "exercise", "exercise": link()}], "For Friday.", 2)
    assert read_hand_in(HandedWork("Anna", Standing(homework)).link).standing.homework.key == homework.key


def test_the_sample_links_keep_their_meaning_and_their_keys():
    sample = json.loads((SAMPLES / "exercises-1.json").read_text())
    assert {each: exercise_at(each).facts() for each in sample["exercises"]} == sample["exercises"]
    homework = Homework.of_link(sample["homework"].pop("link"))
    assert {"key": homework.key, "part_keys": homework.part_keys} == sample["homework"]
    assert (homework.instructions, homework.level) == ("Arbeite allein.", 2)
