"""The tutor through the API: working moves out, hints, progress, reviews."""

import json
import re
import sqlite3
import time
from contextlib import closing
from datetime import timedelta

import pytest

import bitdeck
from bitdeck.tutor.daily import daily_puzzle, number_of, today
from bitdeck.tutor.links import read_link
from bitdeck.tutor.tasks import work_on
from tests.support.games import playthrough
from tests.support.learners import THINK, fits
from tests.support.server import Server, eventually, refused
from tests.support.tasks import solution

HUMANS = ("human", "human")


def answer(table, seat, given):
    return table.post("answers", seat, version=table.see(seat)["version"], answer=given)


def as_learner(server):
    return {"Bitdeck-Learner": server.http.post("/api/learners").raise_for_status().json()["code"]}


def table_with_lays(server, **settings):
    """A table of Digitalo, a first lay that fits, and one that does not. A rare deal lacks one of them."""
    for _deal in range(10):
        table = server.open_table("digitalo", HUMANS, settings=settings, hand=8)
        seen = table.see(0)
        tried = [f"lay {card} {slot}" for card in seen["view"]["hand"] for slot in (1, 2, 3)]
        good = [move for move in tried if move in seen["legal"]]
        bad = [move for move in tried if move not in good]
        if good and bad:
            break
    return table, good[0], bad[0]


def test_in_binary_a_trick_is_scored_once_its_bits_are_right(tmp_path, database):
    with Server(tmp_path / "server", "--database", database) as server:
        table = server.open_table("binary", HUMANS, settings={"work_it_out": True})
        move = table.see(1)["legal"][0]
        asked = table.move(1, move).json()
        server.kill()
        server.start()
        assert table.see(1)["question"] == asked["question"]
        assert (asked["legal"], asked["scores"], table.see(0)["question"]) == ([], [0, 0], None)
        right = THINK["binary"](None, move, None)
        wrong = answer(table, 1, right[:3] + "10"[int(right[3])]).json()
        assert (wrong["right"], wrong["version"]) == (False, asked["version"])
        assert "column 4" in wrong["note"]["message"]
        assert refused(table.move(1, move)) == (409, "answer_due")
        assert refused(answer(table, 0, right)) == (422, "not_your_turn")
        assert refused(answer(table, 1, "2")) == (422, "no_such_answer")
        assert answer(table, 1, right).json()["right"]
        assert sum(table.see()["scores"]) > 0
        assert refused(answer(table, 0, right)) == (409, "no_question")


@pytest.mark.parametrize("ruling", ["pass", "call"])
def test_in_digitalo_the_opponent_referees_but_only_a_legal_gate_stays(server, ruling):
    table, good, bad = table_with_lays(server, work_it_out=True)
    assert table.move(0, bad).json()["turn"] == 1
    assert table.see(1)["question"]["move"] == bad
    assert answer(table, 1, ruling.upper()).json()["right"] == (ruling == "call")
    seen = table.see(0)
    assert (seen["turn"], seen["scores"], "does not fit" in seen["picture"]) == (0, [0, 0], True)
    table.move(0, good)
    assert answer(table, 1, ruling).json()["right"] == (ruling == "pass")
    table.post("resign", 1)
    assert [move for move in table.record().json()["moves"] if move.startswith("lay")] == [good]


def test_a_bot_now_and_then_offers_a_wrong_gate(server):
    rulings = []
    while len(rulings) < 50 and len(set(rulings)) < 2:
        table = server.open_table("digitalo", settings={"work_it_out": True})
        while not (seen := table.await_human())["over"]:
            if seen["question"]:
                rulings.append(answer(table, 0, "pass").json()["right"])
            else:
                table.play_one(max)
    assert set(rulings) == {True, False}
    assert bitdeck.read_record(table.record().content).replay().over


def test_in_digit_the_mover_points_to_the_card(server):
    table = server.open_table("digit", settings={"work_it_out": True})
    seen = table.move(0, table.see(0)["legal"][0]).json()
    assert seen["question"]["answers"] == sorted([*seen["view"]["hand"], "none"])
    assert table.see(None)["view"]["hands"] == [None, None]
    right = next(given for given in seen["question"]["answers"] if answer(table, 0, given).json()["right"])
    assert table.await_human()["view"]["laid"][0][:1] == [right] or right == "none"


def test_hints_are_off_between_humans_unless_the_table_allows_them(server):
    def hints(table, seat):
        return server.http.get(f"{table.path}/hints", headers=table.headers(seat), timeout=120)

    assert refused(hints(server.open_table("binary", HUMANS), 1)) == (403, "no_hints")
    assert refused(hints(server.open_table("digit", settings={"hints": False}), 0)) == (403, "no_hints")
    for table in (
        server.open_table("binary", HUMANS, settings={"hints": True}),
        server.open_table("binary", ("bot:random", "human")),
    ):
        given = hints(table, 1).json()
        assert (len(given["hints"]), given["move"] in table.see(1)["legal"]) == (3, True)
        assert refused(hints(table, None)) == (401, "bad_token")
    assert refused(hints(server.open_table("binary", HUMANS, settings={"hints": True}), 0)) == (
        422,
        "not_your_turn",
    )


def test_a_running_tables_link_holds_no_hand(server):
    table = server.open_table("digitalo", HUMANS)
    path = server.http.get(f"{table.path}/position", headers=table.headers(0)).json()["path"]
    assert read_link(path.removeprefix("p/")).view.hands == (None, None)
    assert server.http.get(path).status_code == 200
    damaged = server.http.get(path[:-9], headers={"Accept": "text/html"})
    assert (damaged.status_code, "damaged or cut off" in damaged.text) == (422, True)


def test_the_daily_deal_is_the_same_for_everyone(server):
    def dealt(**settings):
        return server.open_table("digit", ("human",), settings=settings, variant="solitaire").see(0)["view"]

    assert dealt(daily=True) == dealt(daily=True) != dealt()
    wanted = {"game": "digit", "seats": HUMANS, "daily": True}
    assert refused(server.http.post("/api/tables", json=wanted)) == (422, "bad_daily")


def test_progress_follows_its_code_names_a_misconception_and_can_be_erased(tmp_path, database):
    with Server(tmp_path / "server", "--database", database) as server:
        learner, found = as_learner(server), None
        step = {"task": "digit.first.1", "attempt": solution("digit.first.1")[0]}
        assert server.http.post("/api/tasks", json=step, headers=learner).json()["done"]
        for _puzzle in range(60):
            task = server.http.get("/api/puzzles/digitalo/referee", headers=learner).json()["task"]
            work = work_on(task)
            body = {
                "task": task,
                "attempt": "pass" if fits(work.view, work.asked_about, "and_or") else "call",
            }
            note = server.http.post("/api/tasks", json=body, headers=learner).json()["note"]
            if found := note and note["finding"]:
                break
        assert (found["title"], server.http.get(found["practice"]).status_code) == ("AND and OR swapped", 200)
        typed = {name: code.lower().replace(" ", "-") for name, code in learner.items()}
        progress = server.http.get("/api/learner", headers=typed).json()
        assert (progress["steps"], progress["findings"]) == ({"digit.first": 1}, [found])
        server.http.post("/api/learner/erase", headers=learner).raise_for_status()
        assert refused(server.http.get("/api/learner", headers=learner)) == (404, "no_such_learner")
        worked = server.http.post("/api/tasks", json=step, headers=learner).json()
        assert (worked["done"], worked["kept"]) == (True, False)


def do(server, learner, task, **more):
    *moves, attempt = solution(task)
    work = work_on(task)
    for move in moves:
        work, _outcome = work.tried(move)
    body = {"task": task, "made": work.made, "attempt": attempt, **more}
    assert server.http.post("/api/tasks", json=body, headers=learner).json()["kept"]


def test_the_puzzle_of_the_day_follows_the_devices_date(server):
    learner, day = as_learner(server), ({today("2001-01-01"), today("2999-01-01")} - {today()}).pop()
    assert daily_puzzle(day) in server.http.get("/daily", params={"day": str(day)}).text
    assert daily_puzzle(today()) in server.http.get("/daily").text
    do(server, learner, daily_puzzle(day), day=str(day))
    asked = [
        server.http.get(f"/api/learner?{query}", headers=learner) for query in (f"day={day}", "", "day=soon")
    ]
    assert [asked[0].json()["daily"], asked[1].json()["daily"], asked[2].status_code] == [True, False, 422]


def test_the_puzzle_of_a_day_that_has_just_ended_everywhere_still_counts_for_it(server):
    learner, begun = as_learner(server), today("2001-01-01") - timedelta(1)
    do(server, learner, daily_puzzle(begun), day=str(begun))
    seen = server.http.get("/api/learner?day=2001-01-01", headers=learner).json()
    assert (seen["last_daily"], seen["streak"], seen["daily"]) == (str(begun), 1, False)


def test_an_earlier_day_is_caught_up_on_by_its_number_and_a_later_one_is_not_shown(server):
    learner, day = as_learner(server), today()
    yesterday, number = day - timedelta(1), number_of(day) - 1
    assert daily_puzzle(yesterday) in server.http.get(f"/daily/{number}").text
    for wrong in (number + 3, 0, "x", "²", "9" * 5000):
        assert refused(server.http.get(f"/daily/{wrong}")) == (404, "not_found")
    for each in (yesterday, day):
        do(server, learner, daily_puzzle(each), day=str(day))
    late, on_time = (
        server.http.get("/api/dailies", params={"result": asked}, headers=learner).json()["shared"]
        for asked in (number, "")
    )
    assert late == {
        "title": f"Puzzle of the day no. {number}",
        "result": "✅ Solved at the first try (caught up)",
        "streak": 0,
        "path": f"daily/{number}",
    }
    assert (on_time["streak"], on_time["path"]) == (1, f"daily/{number + 1}")
    assert server.http.get("/api/dailies").json()["shared"] is None


def test_progress_is_merged_by_its_code_and_by_a_file(server):
    phone, tablet, laptop = (as_learner(server) for _device in range(3))
    do(server, phone, "digit.first.1")
    do(server, tablet, "binary.bits.1")
    do(server, laptop, "digit.first.2")

    def post(route, learner, **body):
        return server.http.post(f"/api/learner/{route}", headers=learner, **body)

    def steps(learner):
        return server.http.get("/api/learner", headers=learner).json()["steps"]

    assert refused(post("merge", phone, json={"code": "CCC"})) == (404, "no_such_learner")
    code = tablet["Bitdeck-Learner"]
    assert post("merge", phone, json={"code": code.lower()}).json() == {"code": code}
    assert steps(phone) == steps(tablet) == {"digit.first": 1, "binary.bits": 1}
    results = {
        "best": {"digit": 2},
        "beaten": {"binary": ["master"]},
        "dailies": {"digit": {"2027-01-31": [4, 1]}},
    }
    file = post("save", phone, json=results | {"best": {"digit": 2, "chess": 1}}).content
    assert refused(post("load", laptop, content=file[:-5])) == (422, "bad_progress")
    assert refused(post("load", {"Bitdeck-Learner": "CLASS/token"}, content=file))[1] == "teacher_only"
    assert post("load", laptop, content=file).json() == results | {"homework": {}}
    assert steps(laptop) == {"digit.first": 2, "binary.bits": 1}

    post("merge", tablet, json={"code": laptop["Bitdeck-Learner"]}).raise_for_status()
    do(server, phone, "digit.first.3")
    seen = [server.http.get("/api/learner", headers=each).json() for each in (phone, tablet, laptop)]
    assert [(each["steps"]["digit.first"], each["path"]["play/binary"]["stars"]) for each in seen] == [
        (3, 3)
    ] * 3
    post("erase", tablet).raise_for_status()
    assert [
        server.http.get("/api/learner", headers=each).status_code for each in (phone, tablet, laptop)
    ] == [404] * 3


def test_unused_progress_expires(tmp_path):
    with Server(tmp_path) as server:
        old = as_learner(server)
        merging = {"code": old["Bitdeck-Learner"]}
        server.http.post("/api/learner/merge", headers=as_learner(server), json=merging).raise_for_status()
    with closing(sqlite3.connect(tmp_path / "bitdeck.sqlite3")) as database:
        database.execute("UPDATE learners SET seen_at = ?", [time.time() - 181 * 24 * 3600])
        database.commit()
        with Server(tmp_path) as server:
            new = as_learner(server)
            eventually(lambda: database.execute("SELECT count(*) FROM learners").fetchone() == (1,))
            assert [server.http.get("/api/learner", headers=each).status_code for each in (old, new)] == [
                404,
                200,
            ]


def review(server, record, headers=None, **query):
    lines = server.http.post("/api/review", content=record, params=query, headers=headers, timeout=120).text
    return [json.loads(event.removeprefix("data:")) for event in lines.split("\n\n") if event]


def test_a_review_shows_its_progress_and_a_players_own_refused_gates(server):
    table, good, bad = table_with_lays(server)
    table.move(0, bad)
    table.move(0, good)
    table.post("resign", 1)
    progress, own = review(server, table.record().content, table.headers(0), table=table.code)
    assert (progress, "refused the first try" in own["summary"]) == ({"done": 0, "of": 1}, True)
    assert (
        "refused"
        not in review(server, table.record().content, table.headers(1), table=table.code)[-1]["summary"]
    )
    assert refused(server.http.post("/api/review", content=b"{")) == (422, "bad_record")


def test_a_reviews_verdicts_come_one_by_one_and_each_mistake_has_its_lines(server):
    moves, _states = playthrough("binary", 0)
    record = bitdeck.Record("binary", {}, moves[:30]).to_json()
    first, *partial, result = review(server, record, seat=1)
    assert [each["done"] for each in partial] == list(range(1, first["of"]))
    assert [len(re.findall(r'<i class="\w+"></i>', each["so_far"])) for each in partial] == list(
        range(1, first["of"])
    )
    assert f"so far: 1 of {first['of']}" in partial[0]["so_far"]
    assert "so far" not in result["summary"]
    mistake = next(each for each in result["moments"] if each["better"])
    assert mistake in [moment for each in partial for moment in each["new"]]

    def line(**query):
        asked = {"step": mistake["step"], "better": mistake["better"]} | query
        return server.http.post("/api/review/line", content=record, params=asked, timeout=120)

    better, played = (line(played=which).json() for which in (False, True))
    assert (better["certain"], "made up" in better["pictures"][0]) == (False, True)
    assert better["pictures"][1] != played["pictures"][1]
    assert [refused(line(**odd))[0] for odd in ({"better": "bonus OR"}, {"better": "?"})] == [422, 422]
    assert refused(line(step=999))[1] == "no_position"


def test_a_game_can_be_tried_again_from_a_move(server):
    moves, states = playthrough("binary", 0)
    record, there = (
        bitdeck.Record("binary", {}, moves).to_json(),
        [state for state in states if state.turn is not None][7],
    )
    seat = server.http.post("/api/retry?step=7", content=record).raise_for_status().json()
    table = server.table(seat)
    seen = table.see(there.turn)
    assert (seen["view"], seen["may_take_back"]) == (there.view(there.turn).facts(), False)
    table.play_one()
    assert table.post("takeback", there.turn).json()["view"] == seen["view"]
    assert refused(server.http.post("/api/retry?step=26", content=record)) == (422, "no_position")
