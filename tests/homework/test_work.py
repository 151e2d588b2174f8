"""Doing homework, through the server's API."""

from random import Random

import pytest

from bitdeck import catalog
from bitdeck.classroom.activity import topics
from bitdeck.classroom.ready import ready_plan
from bitdeck.homework.assignment import Homework
from bitdeck.homework.standing import Standing
from bitdeck.learner.counting import Try
from bitdeck.tutor.puzzles import Puzzles
from bitdeck.tutor.tasks import work_on
from tests.support.progress import tries_at
from tests.support.server import refused
from tests.support.tasks import TAUGHT, solution, tries

REFEREE = {"activity": "puzzles", "game": "digitalo", "topic": "referee"}
MARKUP = '<script>alert("&")</script>{{ 7 }}'


class Pupil:
    def __init__(self, server, *parts, title=""):
        made = server.http.post("/api/homework", json={"title": title, "parts": parts}).raise_for_status()
        self.http, self.link, self.kept = server.http, made.json()["link"], ""

    def tell(self, **news):
        report = self.http.post(f"/api/homework/{self.link}/work", json={"kept": self.kept, **news})
        self.kept = report.raise_for_status().json()["kept"]
        return report.json()

    def on_its_page(self, task, **asked):
        body = {"task": task, "homework": self.link, "part": 0, "kept": self.kept, **asked}
        worked = self.http.post("/api/tasks", json=body).raise_for_status().json()
        self.kept = worked["homework"]["kept"]
        return worked

    def solve(self, task, part=0):
        moves = solution(task)
        return [
            self.tell(part=part, task=task, made=moves[:at], attempt=each) for at, each in enumerate(moves)
        ][-1]


@pytest.mark.parametrize("game", TAUGHT, ids=lambda game: game.name)
def test_everything_on_offer_can_be_finished(game):
    parts = [
        {"activity": kind, "topic": topic} for kind in ("lesson", "puzzles") for topic in topics(game, kind)
    ]
    homework, puzzles = Homework.read("", [part | {"game": game.name} for part in parts]), Puzzles(Random(0))
    standing = Standing(homework)
    for index, part in enumerate(homework.parts):
        for _task in range(part.size):
            assert not standing.complete
            for tried in tries_at(standing.next_task(index, puzzles)):
                standing.count(index, tried)
        assert standing.next_task(index, puzzles) is None
    assert (standing.complete, standing.score, standing.misconceptions) == (True, 100, [])


def test_another_device_does_not_offer_the_puzzle_just_solved():
    standing = Standing(Homework.read("", [REFEREE | {"count": 2}]))
    task = standing.next_task(0, Puzzles(Random(0)))
    standing.count(0, *tries_at(task))
    assert standing.next_task(0, Puzzles(Random(0))) != task


def test_a_first_try_scores_in_full_and_a_later_one_half(server):
    pupil = Pupil(server, REFEREE | {"count": 4})
    first = pupil.tell(part=0)["next_task"]
    second = pupil.solve(first)["next_task"]
    assert pupil.solve(first)["parts"][0]["done"] == 1
    pupil.tell(part=0, task=second, attempt=tries(work_on(second))[1][0])
    # Leaving for another puzzle does not undo the wrong try.
    third = pupil.solve(pupil.tell(part=0)["next_task"])["next_task"]
    pupil.tell(part=0, task=third)
    report = pupil.solve(pupil.solve(third)["next_task"])
    assert (report["complete"], report["score"], report["next_task"]) == (True, 75, None)


def test_a_shown_solution_scores_nothing_and_further_puzzles_make_up_for_it(server):
    pupil = Pupil(server, REFEREE | {"count": 3})
    task = pupil.tell(part=0)["next_task"]
    assert [pupil.on_its_page(task, hint=number)["hints_left"] for number in (1, 2, 3)] == [2, 1, 0]
    pupil.solve(pupil.solve(task)["next_task"])
    assert "so far: 50% of what you have done" in pupil.tell()["picture"]
    task = pupil.tell(part=0)["next_task"]
    pupil.on_its_page(task, hint=1)
    last = pupil.on_its_page(task, attempt=solution(task)[0])
    assert ([each["act"] for each in last["onward"]], last["heading"]["text"]) == (
        ["go", "more"],
        "3 of 3 done",
    )
    scores = [pupil.solve(pupil.tell(part=0, more=True)["next_task"])["score"] for _further in range(2)]
    assert [last["homework"]["score"], *scores] == [50, 83, 100]
    assert pupil.tell(part=0, more=True)["next_task"] is None


def test_two_copies_become_the_further_in_any_order(server):
    pupil = Pupil(server, REFEREE | {"count": 4}, REFEREE | {"count": 4})
    shared = pupil.solve(pupil.tell(part=0)["next_task"])["kept"]
    here = pupil.solve(pupil.tell(part=0)["next_task"])["kept"]
    there = pupil.solve(pupil.tell(kept=shared, part=1)["next_task"], part=1)["kept"]
    for first, *others in [(here, there), (there, "damaged", shared, here, here)]:
        assert [part["done"] for part in pupil.tell(kept=first, copies=others)["parts"]] == [2, 1]


@pytest.mark.parametrize(
    ("part", "remark"),
    [
        ({"activity": "games", "game": "binary"}, "played with all its cards"),
        ({"activity": "lesson", "game": "digitalo", "topic": "half"}, "its own gates"),
        (REFEREE | {"topic": "xor_as_or"}, "None of the chosen gates"),
        (REFEREE | {"topic": "or_as_xor"}, None),
        ({"activity": "games", "game": "digitalo"}, None),
    ],
)
def test_a_choice_of_gates_that_cannot_hold_is_said_so(server, part, remark):
    picture = server.http.post("/api/homework", json={"parts": [part | {"gates": "AND,OR"}]}).json()[
        "picture"
    ]
    assert remark in picture if remark else "remark" not in picture


def test_a_lesson_counts_step_by_step_with_the_chosen_gates(server):
    pupil = Pupil(server, {"activity": "lesson", "game": "digitalo", "topic": "first", "gates": "AND,OR"})
    assert pupil.tell(part=0)["next_task"] == "digitalo.first_and_or.1"
    for other in ("digitalo.first_and_or.2", "digitalo.first.1"):
        assert pupil.solve(other)["parts"][0]["done"] == 0
    assert pupil.solve("digitalo.first_and_or.1")["next_task"] == "digitalo.first_and_or.2"
    assert "digitalo.first_and_or" in server.http.get(f"/h/{pupil.link}/parts/0").text


def test_a_misconception_is_named_and_long_work_stays_small():
    homework, puzzles = Homework.read("", [REFEREE | {"count": 30}] * 10), Puzzles(Random(0))
    name, held = next(iter(catalog.teaching("digitalo").questions.MISCONCEPTIONS.items()))
    kept, longest = "", 0
    for number in range(300):
        standing = Standing.read(homework, kept)
        task = standing.next_task(number // 30, puzzles)
        choice = work_on(task).task.what.choice
        for answer in dict.fromkeys([min(choice.believed[name]), min(choice.right)]):
            work, outcome = work_on(task).tried(answer)
            standing.count(number // 30, Try(outcome.right, outcome.evidence, work))
        kept, longest = standing.kept, max(longest, len(kept))
    assert standing.misconceptions == [f"Digitalo: {held.title}"]
    assert longest < 1200


def test_a_game_counts_once_it_is_played_to_its_end(server):
    pupil = Pupil(server, {"activity": "games", "game": "digitalo", "count": 2})
    given_up, played = server.open_table("digitalo"), server.open_table("digitalo")
    given_up.post("resign", 0).raise_for_status()
    assert pupil.tell(part=0, table=given_up.code)["parts"][0]["done"] == 0
    assert pupil.tell(part=0, table="ZZZZZZ")["parts"][0]["table"] == ""
    assert pupil.tell(part=0, table=played.code)["parts"][0]["table"] == played.code
    played.play_out()
    assert [pupil.tell(part=0, table=played.code)["score"] for _again in range(3)] == [50, 50, 50]


@pytest.mark.parametrize("game", catalog.names())
def test_every_game_opens_inside_a_homework(server, game):
    pupil = Pupil(server, {"activity": "games", "game": game, "hints": True})
    opened = server.http.post("/api/tables", json=pupil.tell()["parts"][0]["new_table"]).raise_for_status()
    for page in (f"t/{opened.json()['code']}", f"rules/{game}"):
        assert "Back to the homework" in server.http.get(f"/h/{pupil.link}/{page}").text


def test_a_title_stays_text(server):
    link = Pupil(server, REFEREE, title=MARKUP).link
    for path in (f"/h/{link}", f"/homework?start={link}"):
        page = server.http.get(path).text
        assert "&lt;script&gt;alert(&#34;&amp;&#34;)&lt;/script&gt;{{ 7 }}" in page
        assert "<script>" not in page


def test_a_lesson_file_becomes_a_link(server):
    def load(content):
        return server.http.post("/api/homework/lesson", content=content)

    as_windows_saves = b"\xef\xbb\xbf" + ready_plan("digit").replace(b"\n", b"\r\n")
    assert load(as_windows_saves).json()["link"] in server.http.get("/homework").text
    assert refused(load(b"title =")) == (422, "bad_lesson")
    only_talk = b'title = "T"\n[[step]]\ntitle = "S"\nminutes = 5\nactivity = "talk"'
    assert refused(load(only_talk)) == (422, "bad_homework")


def test_parts_that_are_not_there(server):
    link = Pupil(server, REFEREE).link
    for answer in (
        server.http.get(f"/h/{link}/parts/1"),
        server.http.get(f"/h/{link}/parts/-1"),
        server.http.post(f"/api/homework/{link}/work", json={"part": 1}),
    ):
        assert refused(answer) == (404, "not_found")
