"""Writing a bot in a real browser, by touch, in German."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import HOST
from tests.support.commands import command
from tests.support.editor import BOT, CURIOUS, REACHED_NOTHING, STORE_WORK, Student, noting_host
from tests.support.server import BITDECK, Server
from tests.support.site import PATH


@pytest.fixture(scope="module")
def host(www):
    with noting_host(www) as running:
        yield running


@pytest.fixture(scope="module")
def at_the_site(browser, host):
    """One device for all tests, since Python's start is the dearest part of each."""
    student = Student(browser, f"http://127.0.0.1:{host[0]}/{PATH}/", locale="de")
    # At this address, as over HTTPS, a page has caches, and the site stores itself for offline use.
    student.go("learn").page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    student.fetched_before = list(host[1])
    yield student
    student.context.close()


@pytest.fixture
def student(at_the_site):
    if not at_the_site.page.url.endswith("bot/binary"):
        at_the_site.open("binary")
    yield at_the_site
    errors, at_the_site.complaints[:] = at_the_site.errors(), []
    assert errors == []


def test_no_other_page_fetches_the_editor(at_the_site):
    assert any("bitdeck.zip" in path for path in at_the_site.fetched_before)
    assert not [path for path in at_the_site.fetched_before if "/editor/" in path]


def test_an_error_shows_its_line_and_position_and_what_was_printed(student):
    said = student.run(BOT.format("print('<b>', view.facts()['table'])\n        import numpy"))
    assert "numpy gibt es hier nicht" in said
    assert "Zeile 4" in said
    expect(student.page.locator(".at-fault")).to_have_text("import numpy")
    expect(student.page.locator("#sight-title")).to_have_text("In dieser Stellung ist es passiert")
    expect(student.page.locator("#printed pre")).to_contain_text("<b> ['")
    assert student.page.inner_text("#printed pre").split("<b>")[1].strip() in student.page.inner_text(
        "#position"
    )


def test_the_whole_standard_library_is_there_and_assertions_count(student):
    code = (
        "import doctest, heapq, json.tool, sqlite3, statistics, unittest\nassert 0, statistics.mean([1, 6])"
    )
    assert "AssertionError: 3.5" in student.run(code)


def test_the_bot_reaches_neither_the_network_nor_stored_work(student, host):
    assert student.page.evaluate(STORE_WORK)
    code = CURIOUS.replace("HOME", f"{student.root}manifest.json")
    said = student.run(code)
    for _again in range(20):
        said = said if "left 0" in said else student.run()
    assert REACHED_NOTHING in said
    assert not [path for path in host[1] if "?" in path]
    student.complaints.clear()  # the refusals


def test_a_bot_that_never_returns_is_stopped_and_the_code_survives(student):
    code = BOT.format("print('here')\n        while True: pass")
    student.page.evaluate("workshop.dataset.moveSeconds = 2")
    student.tap("#another")
    assert "länger als 10 s" in student.run(code)
    student.page.evaluate("workshop.dataset.moveSeconds = 10")
    expect(student.page.locator("#sight-title")).to_have_text("In dieser Stellung ist es passiert")
    expect(student.page.locator("#printed pre")).to_contain_text("here")
    assert student.saved() == code.encode()
    assert "ZeroDivisionError" in student.run("1 / 0")


def test_a_game_against_ones_own_bot(student):
    student.write(BOT.format("return view.legal()[0] if view.facts()['round'] < 3 else 1 / 0"))
    student.tap("#duel")
    while student.page.wait_for_selector(":is(#table:not(.sending) .my-turn, #fault):visible") and (
        student.page.is_visible("#table")
    ):
        log = student.page.inner_text(".log")
        student.tap(".hand [data-pick]")
        student.tap(".board [data-put]")
        if student.page.is_visible("#choice"):
            student.tap("#choice .choices button")
        student.page.wait_for_function("(old) => document.querySelector('.log')?.innerText !== old", arg=log)
    assert "ZeroDivisionError" in student.page.inner_text("#fault")
    expect(student.page.locator("#position")).to_contain_text("'round': 3")


def test_the_same_seed_gives_the_arenas_games_and_a_lost_one_opens(student, tmp_path, monkeypatch):
    student.open("digitalo?level=medium")
    student.page.fill("[name=seed]", "9007199254740993")
    student.page.select_option("[name=opponent]", "strong")
    student.write("import random  # Größe\n" + BOT.format("return random.choice(view.legal()[:3])"))
    assert "gegen Byte" in student.run()
    (tmp_path / "bot.py").write_bytes(code := student.saved())
    monkeypatch.chdir(tmp_path)
    words = student.page.text_content("#command").split()[1:]
    arena = json.loads(command(*words, "--json", "--workers=1", "--records=games").stdout)["bots"][0]
    here = student.call("storage", "recall('bot-result:digitalo')")
    assert [here[key] for key in ("wins", "losses")] == [arena["wins"], arena["losses"]]
    assert here["interval"] == pytest.approx(arena["interval"])
    there = [json.loads(file.read_text())["moves"] for file in sorted(tmp_path.glob("games/*.json"))]
    assert len(here["lost"]) > 5
    assert [json.loads(lost["record"])["moves"] for lost in here["lost"]] == [
        there[lost["game"] - 1] for lost in here["lost"]
    ]

    student.tap("#lost button")
    expect(student.page.locator(".me .plate")).to_contain_text("bot.py")
    student.tap("#to-code")
    student.page.wait_for_selector("#play:enabled")
    expect(student.page.locator("#lost button")).to_have_count(arena["losses"])
    assert student.saved() == code
    assert student.page.url.endswith("#/bot/digitalo?level=medium")


def test_a_server_has_the_page_too(browser, www, tmp_path):
    files = f"packer.used_files(packer.Path({str(www / PATH)!r}))"
    start = f"from bitdeck.web.homework import packer; packer._site = lambda: {files}"
    with Server(
        tmp_path, command=[BITDECK[0], "-c", f"{start}; from bitdeck.cli import main; main()"]
    ) as server:
        student = Student(browser, f"http://{HOST}:{server.port}/", on_server=True, locale="de").open(
            "flipflop"
        )
        assert "Quote" in student.run()
        assert student.errors() == []
        assert "origin null" in student.run("import js\nraise Exception('origin ' + js.origin)")
        (file := tmp_path / "mine.py").write_bytes(b"\xef\xbb\xbfone = 1\r\ntwo = 2\r\n")
        student.page.set_input_files("#file", file)
        expect(student.page.locator(".cm-content")).to_contain_text("two")
        student.page.goto(f"{student.root}bot", wait_until="commit")
        student.page.wait_for_selector("#workshop[data-game=flipflop] #play:enabled")
        assert student.saved() == b"one = 1\ntwo = 2\n"
        student.context.close()
