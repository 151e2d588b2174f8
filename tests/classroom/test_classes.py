"""Classes, through a real server."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from itertools import groupby, islice, repeat

import openpyxl
import pytest
from sqlalchemy import func, select

from bitdeck.classroom.store import sittings_of
from bitdeck.storage import schema
from bitdeck.storage.engine import open_engine
from bitdeck.tutor.tasks import work_on
from tests.support.classes import Caller, Pupil, Teacher, shared_tables
from tests.support.games import SAMPLES
from tests.support.learners import THINK
from tests.support.server import Server, eventually, refused

QUICK = {"game": "digitalo", "options": {"bits": 2, "hand": 8}}


def answer_puzzles(pupil, game, kind, flaw, count):
    tasks = (
        pupil.http.get(f"/api/puzzles/{game}/{kind}", headers=pupil.learner).json()["task"]
        for _ever in repeat(0)
    )
    for task, _same_again in islice(groupby(tasks), count):
        work = work_on(task)
        body = {"task": task, "attempt": THINK[game](work.view, work.asked_about, flaw)}
        pupil.http.post("/api/tasks", json=body, headers=pupil.learner).raise_for_status()


def number_of(teacher, pupil):
    return next(each["number"] for each in teacher.see()["pupils"] if each["name"] == pupil.orders()["name"])


def test_the_door(server):
    teacher, attempt = Teacher(server), "a secret of twenty characters"
    alias = teacher.join(name="Ada", attempt=attempt).json()
    assert (alias["name"] != "Ada", teacher.join(attempt=attempt).json()) == (True, alias)
    teacher.do("settings", typed_names=True)
    assert teacher.join(name="  Ada\n").json()["name"] == "Ada"
    assert refused(teacher.join(name="ADA")) == (409, "name_taken")
    assert refused(teacher.join(name="A" * 25)) == (422, "bad_name")
    teacher.do("settings", locked=True)
    assert refused(teacher.join()) == (403, "class_locked")
    teacher.do("settings", locked=False)
    teacher.admit(58)
    assert refused(teacher.join()) == (409, "class_full")
    typed = f"{teacher.code[:4]}-{teacher.code[4:]}".lower()
    assert server.http.get(f"/C/{typed}", follow_redirects=True).status_code == 200


def test_a_host_can_require_a_passphrase(tmp_path):
    with Server(tmp_path, "--class-passphrase", "grüner Tee") as server:
        assert refused(server.http.post("/api/classes", json={"passphrase": "Tee"})) == (
            403,
            "bad_passphrase",
        )
        assert Teacher(server, passphrase=" grüner  Tee ").see()["pupils"] == []


def test_no_token_opens_more_than_its_own(server):
    teacher, other = Teacher(server), Teacher(server)
    (pupil, _partner), (stranger,) = teacher.admit(2), other.admit()
    teacher.do("activity", activity="games", **QUICK)
    paths = [
        path
        for path in server.http.get("/openapi.json").json()["paths"].items()
        if "classes/{code}" in path[0]
    ]
    assert len(paths) >= 15
    for path, methods in paths:
        path = path.removeprefix("/api/classes/{code}").lstrip("/").replace("{number}", "1")
        owners = {"me": [pupil.token], "me/back": [pupil.token], "screen": [teacher.projector.token]}.get(
            path, []
        )
        for token in {pupil.token, stranger.token, other.token, teacher.projector.token, "x"} - set(owners):
            caller = Caller(server.http, teacher.code, token)
            if path != "pupils":
                assert (caller.get if "get" in methods else caller.post)(path).status_code == 403, path
    table = pupil.table()
    table.tokens["stranger"], (seat,) = stranger.token, table.tokens.keys() - {"stranger"}
    assert [refused(table.get(who)) for who in (None, "stranger")] == [
        (403, "class_table"),
        (401, "bad_token"),
    ]
    for action in ("resign", "takeback", "rematch", "seats", "seats/0/bot"):
        assert refused(table.post(action, seat)) == (403, "class_table")


def test_a_pause_stops_every_table_and_the_projector_shows_no_hand_and_no_name(server):
    teacher = Teacher(server)
    pupils = teacher.admit(3)
    teacher.do("activity", activity="games", game="digit", options={"open": True, "players": 3})
    (table,) = shared_tables(pupils)
    seen = pupils[0].orders()["seen"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(pupils[0].orders, seen=seen)
        teacher.do("settings", paused=True)
        assert waiting.result()["paused"]
    assert refused(table.move(0, table.see(0)["legal"][0])) == (409, "paused")
    teacher.do("settings", paused=False)
    table.play_one()
    teacher.do("projector", table=table.code)
    picture, name = teacher.projector.get("screen").json()["picture"], pupils[0].orders()["name"]
    assert ('data-id="hand' in picture, 'data-id="held' in picture, name in picture) == (False, False, False)
    teacher.do("settings", shows_names=True)
    assert name in teacher.projector.get("screen").json()["picture"]
    teacher.do("activity", activity="talk")
    assert refused(table.move(1, table.see(1)["legal"][0])) == (409, "activity_over")
    assert {each["table"] for each in teacher.see()["pupils"]} == {table.code}


def test_a_bot_takes_the_odd_seat_and_that_of_whoever_leaves_and_latecomers_join(server):
    teacher = Teacher(server)
    pupils = teacher.admit(3)
    teacher.do("activity", activity="games", **QUICK)
    pair, odd = sorted(shared_tables(pupils), key=lambda table: -len(table.tokens))
    assert sorted(player["bot"] for player in odd.see(*odd.tokens)["players"]) == [False, True]
    (late,) = teacher.admit()
    assert late.table().code not in (pair.code, odd.code)
    stays, leaves = (next(each for each in pupils if each.token == pair.tokens[seat]) for seat in (1, 0))
    teacher.do(f"pupils/{number_of(teacher, leaves)}/remove")
    assert refused(leaves.get("me")) == (403, "not_in_class")
    del pair.tokens[0]
    pair.play_out(max)
    assert eventually(lambda: stays.orders()["go"].startswith("puzzles/digitalo/"))


def test_a_pupil_moves_to_another_device_with_seat_and_progress(server):
    teacher = Teacher(server)
    (old,) = teacher.admit()
    answer_puzzles(old, "binary", "work", None, 2)
    teacher.do("activity", activity="games", game="binary")
    name, table = old.orders()["name"], old.table()
    (new,) = teacher.admit()
    teacher.do("pupils/1/readmit", newcomer=2)
    assert (new.orders()["name"], new.table().code, old.get("me").status_code) == (name, table.code, 403)
    assert server.http.get("/api/learner", headers=new.learner).json()["solved"] == {"binary.work": 2}
    eventually(lambda: new.table().get(*table.tokens).status_code == 200)
    assert table.get(*table.tokens).status_code == 401


def test_the_teacher_sees_who_gets_what_wrong_with_a_position_to_discuss(server):
    teacher = Teacher(server)
    adder, sound = teacher.admit(2)
    teacher.do("activity", activity="puzzles", game="binary", topic="work")
    answer_puzzles(adder, "binary", "work", "addition", 20)
    answer_puzzles(sound, "binary", "work", None, 5)
    seen = teacher.see()
    worst = seen["misconceptions"][0]
    assert (worst["name"], worst["diagnosed"], worst["pupils"]) == ("addition", [1], [1])
    assert sum(topic["answers"] for topic in seen["topics"]) == 25
    assert "Added instead of combined" in seen["parts"]["troubles"]
    work = work_on(worst["example"])
    assert not work.tried(THINK["binary"](None, work.asked_about, "addition"))[1].right
    teacher.do("projector", task=f"{server.url}/p/{worst['example']}", solved=True)
    assert "Someone answered" in seen["parts"]["troubles"]
    assert "Solved!" in teacher.projector.get("screen").json()["picture"]
    for _try in range(3):
        server.http.post(
            "/api/tasks", json={"task": "binary.first.1", "attempt": "0000"}, headers=sound.learner
        )
    assert {each["number"]: each["status"] for each in teacher.see()["pupils"]}[2] == "stuck"


def test_a_new_step_shows_nothing_of_the_last_ones_answers(server):
    teacher = Teacher(server)
    (pupil,) = teacher.admit()
    for answers in (3, 1):
        teacher.do("activity", activity="puzzles", game="binary", topic="work")
        assert teacher.see()["pupils"][0]["doing"] == ""
        answer_puzzles(pupil, "binary", "work", None, answers)
        assert teacher.see()["pupils"][0]["doing"] == f"Right: {answers}/{answers}"
    assert sum(topic["answers"] for topic in teacher.see()["topics"]) == 4


def first_cards(table):
    return [table.see(seat)["view"]["hand"] for seat in (0, 1)]


def test_a_tournament_through_a_restart_on_two_servers(tmp_path, database):
    with (
        Server(tmp_path / "a", "--database", database) as a,
        Server(tmp_path / "b", "--database", database) as b,
    ):
        teacher = Teacher(a, title="7b")
        teacher.do("settings", typed_names=True)
        names = ["=1+1", "Jürgen", "<b>", "+39"]
        pupils = [Pupil(b.http, teacher.code, teacher.admit(name=name)[0].token) for name in names]
        teacher.do("activity", activity="tournament", **QUICK)
        first = shared_tables(pupils)
        cards = first_cards(first[0])
        assert first_cards(first[1]) == cards
        first[0].play_out(max)
        held = {"headers": first[0].headers(0)}
        assert refused(b.http.get(f"{first[0].path}/record", **held)) == (403, "sealed")
        assert refused(b.http.get(f"{first[1].path}/position", headers=first[1].headers(0))) == (
            403,
            "sealed",
        )
        assert refused(teacher.post("projector", table=first[0].code)) == (403, "sealed")
        for server in (a, b):
            server.kill()
            server.start()
        first[1].play_out(min)
        second = shared_tables(pupils, other_than=first)
        assert first_cards(second[0]) == first_cards(second[1]) != cards
        assert sorted(table.tokens[0] for table in second) == sorted(table.tokens[1] for table in first)
        for table in second:
            table.play_out(max)
        eventually(lambda: [rank["games"] for rank in teacher.see()["ranking"]] == [2] * 4)
        assert b.http.get(f"{first[0].path}/record", **held).status_code == 200
        assert "Jürgen" not in teacher.projector.get("screen").json()["page"]
        teacher.do("settings", shows_ranking=True)
        assert "&lt;b&gt;" in teacher.projector.get("screen").json()["page"]
        teacher.do("activity", activity="talk")
        assert "Jürgen" not in teacher.projector.get("screen").json()["page"]

        book = openpyxl.load_workbook(BytesIO(teacher.get("results.xlsx", lang="de").content))
        assert [sheet.max_row for sheet in book] == [5, 1, 9, 5]
        assert [(row[0].value, row[0].data_type, row[1].value) for row in book.worksheets[0]][1:] == [
            (name, "s", 2) for name in sorted(names)
        ]
        assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)

        answer_puzzles(pupils[0], "digit", "which", "mirror", 2)
        teacher.do("delete")
        eventually(lambda: pupils[0].get("me").status_code == 404)
    engine = open_engine(database)
    with engine.connect() as connection:
        assert not any(
            connection.scalar(select(func.count()).select_from(each))
            for each in schema.metadata.tables.values()
        )
    engine.dispose()
    assert not any("Jürgen".encode() in file.read_bytes() for file in tmp_path.glob("*.sqlite3*"))


def test_a_solitaire_race_has_one_deal(server):
    teacher = Teacher(server)
    pupils = teacher.admit(2)
    teacher.do("activity", activity="tournament", game="digit", options={"variant": "solitaire"})
    one, other = shared_tables(pupils)
    assert one.see(0)["view"] == other.see(0)["view"]
    wanted = {"activity": "tournament", "game": "digit", "options": {"players": 3}}
    assert refused(teacher.post("activity", **wanted)) == (422, "bad_activity")


@pytest.mark.parametrize("revision", [3, 4])
def test_a_sample_database_keeps_every_value_and_its_results(tmp_path, revision):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as old:
        old.executescript((SAMPLES / f"database-{revision}.sql").read_text("utf-8"))
        columns = "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c"
        queries = [
            f'SELECT "{column}" FROM {table}'
            for table, column in old.execute(columns)
            if table in schema.metadata.tables
        ]
        before = [old.execute(query).fetchall() for query in queries]
        engine = open_engine(f"sqlite:///{tmp_path}/old.sqlite3")
        assert [old.execute(query).fetchall() for query in queries] == before
        with engine.connect() as connection:
            first = sittings_of(connection, "WR67M692")[0]
        engine.dispose()
    assert sorted(first.own_results()) == {3: [1, 2], 4: [2]}[revision]


@pytest.mark.parametrize(("days", "status"), [(59, 200), (61, 404)])
def test_the_sample_of_database_format_3_opens_until_its_class_expires(tmp_path, days, status):
    with closing(sqlite3.connect(tmp_path / "bitdeck.sqlite3")) as database:
        database.executescript((SAMPLES / "database-3.sql").read_text("utf-8"))
        code, token = database.execute("SELECT code, title FROM classes").fetchone()
        database.execute("UPDATE classes SET taught_at = ?", [time.time() - days * 24 * 3600])
        database.commit()
        with Server(tmp_path) as server:
            seen = Caller(server.http, code, token).get()
            assert seen.status_code == status
            if status == 200:
                assert (len(seen.json()["pupils"]), seen.json()["misconceptions"][0]["name"]) == (
                    2,
                    "addition",
                )
            eventually(
                lambda: database.execute("SELECT count(*) FROM pupils").fetchone() == (2 * (status == 200),)
            )
