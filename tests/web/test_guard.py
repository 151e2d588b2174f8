import re
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.classes import Teacher
from tests.support.server import Server, TableClient, refused

TWO = ("human", "human")
NEW = {"game": "digit", "seats": TWO}


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Origin": "https://other.example"}, "foreign_origin"),
        ({"Origin": "http://127.0.0.1:1"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, "foreign_origin"),
        ({"Host": "other.example", "Origin": "http://other.example"}, "unknown_host"),
    ],
)
def test_another_sites_page_cannot_drive_the_server(server, headers, code):
    assert refused(server.http.post("/api/tables", json=NEW, headers=headers))[1] == code


def test_another_sites_page_cannot_open_a_socket_but_may_link_to_a_table(server):
    table = server.open_table("digit")
    with pytest.raises(InvalidStatus, match="403"):
        connect(
            f"ws://127.0.0.1:{server.port}{table.path}/live", origin="https://other.example", proxy=None
        ).close()
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    assert server.http.get(f"/t/{table.code}", headers=link).status_code == 200


def test_the_host_can_allow_a_public_name(tmp_path):
    with Server(tmp_path, "--url", "https://School.example/bitdeck") as server:
        headers = {"Host": "school.example", "Origin": "https://school.example"}
        code = server.http.post("/api/tables", json=NEW, headers=headers).json()["code"]
        assert 'data-address="https://school.example/bitdeck/"' in server.http.get(f"/t/{code}").text


def test_every_answer_has_a_strict_content_security_policy(server):
    for path in ("/", "/static/table.js", "/api/tables/NOWHERE", "/qr.svg?link=http://school.test/"):
        policy = server.http.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_browsers_keep_only_the_files_of_this_version(server):
    (script,) = re.findall(r'src="\./(static-\w+/start.js)"', server.http.get("/").text)
    current, earlier = server.http.get(script), server.http.get("/static-0123456789ab/start.js")
    assert current.text == earlier.text
    assert "immutable" in current.headers["cache-control"]
    for answer in (earlier, server.http.get(f"{script}.missing"), server.http.get("/")):
        assert answer.headers["cache-control"] == "no-store"


def test_names_and_bodies_have_limits(server):
    table = server.open_table("digit", TWO, join=False)
    assert refused(table.post("seats", name="x" * 25)) == (422, "bad_name")
    assert refused(table.post("seats", name="x" * 70_000)) == (413, "too_large")
    assert refused(server.http.post("/api/tables", content=iter([b" " * 40_000] * 2))) == (413, "too_large")
    table.join("  Ada\x00\u202e \n" + "x" * 20)
    assert table.see()["players"][0]["name"] == "Ada " + "x" * 20


def test_no_token_and_no_address_is_stored_or_logged(tmp_path):
    with Server(tmp_path) as server:
        phone = httpx.Client(base_url=server.url, transport=httpx.HTTPTransport(local_address="127.0.0.77"))
        opened = phone.post("/api/tables", json=NEW).json()
        table = TableClient(phone, opened["code"], opened["host_token"])
        table.join("Ada"), table.join()
        (
            table.play_one(),
            table.move(1, "stop"),
            phone.get("/api/tables/C2C2C2"),
            phone.post("/api/tables", content=b"{"),
        )
        with table.live(0) as news:
            news()
        written = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"Ada" in written
    keys = [code.replace(" ", "")[6:] for code in table.return_codes.values()]
    for secret in ("127.0.0.77", table.host_token, *table.tokens.values(), *keys):
        assert secret.encode() not in written
    assert all(len(token) >= 32 for token in table.tokens.values())


def test_sixty_pupils_with_typos_get_in_from_one_address_and_a_guesser_is_stopped(tmp_path):
    with Server(tmp_path) as server:
        tables = [server.open_table("digit", TWO, join=False) for _table in range(30)]

        def pupil(table):
            typos = [server.http.get(f"/api/tables/{table.code[:5]}{slip}").status_code for slip in "OI"]
            return typos, table.get().status_code, table.join()

        with ThreadPoolExecutor(10) as pool:
            assert sorted(pool.map(pupil, tables * 2)) == [
                ([404, 404], 200, seat) for seat in (0, 1) for _ in tables
            ]
        ticket = server.http.get(f"/t/{tables[0].code}").headers["set-cookie"].split(";")[0]
        guesses = (server.http.get(f"/api/tables/C2C2C{number}") for number in range(1000))
        assert refused(next(guess for guess in guesses if guess.status_code != 404)) == (429, "too_fast")
        assert refused(tables[0].get()) == (429, "too_fast")
        reloads = [server.http.get(f"/t/{table.code}", headers={"Cookie": ticket}) for table in tables[:2]]
        assert [answer.status_code for answer in reloads] == [200, 429]
        assert tables[0].move(0, tables[0].see(0)["legal"][0]).status_code == 200


def test_the_number_of_tables_has_a_limit(tmp_path):
    script = "from bitdeck import cli; from bitdeck.storage import tables as t; t.MOST_TABLES = 2; cli.main()"
    with Server(tmp_path, command=[sys.executable, "-c", script]) as server:
        answers = [server.http.post("/api/tables", json=NEW) for _table in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 503]
    assert answers[-1].json()["code"] == "too_many_tables"


def test_a_page_is_told_an_options_label_and_a_program_its_name(server):
    from_page = {"Referer": f"{server.url}/"}
    assert "The option gates" in server.http.get("/play/digitalo/options?gates=").json()["message"]
    said = server.http.get("/play/digitalo/options?gates=", headers=from_page).json()["message"]
    assert said == "Under “Gates”, choose at least one."
    page = server.http.get("/play/digitalo?level=odd", headers={"Accept": "text/html"}).text
    assert "“Level” cannot be" in page
    assert "Choose from: Easy; Medium; Hard." in page
    teacher = Teacher(server)
    lesson = 'title="a"\nstep=[{title="b", minutes=1, activity="games", game="digitalo", options={bits=30}}]'
    loaded = server.http.post(f"{teacher.path}/lesson", content=lesson, headers=teacher.headers | from_page)
    assert "The option bits" in loaded.json()["message"]
