"""A teacher, a projector and three pupils, through a whole lesson."""

import json
import re
import sqlite3
import time
from contextlib import closing
from io import BytesIO

import openpyxl
import pdfplumber
import pytest
from playwright.sync_api import expect

from bitdeck.classroom.ready import ready_plans
from bitdeck.text import speaking
from bitdeck.tutor.tasks import work_on
from tests.browser.test_learning import shown_task, solve
from tests.classroom.simulated import QUICK
from tests.support.browser import PROJECTOR
from tests.support.classes import Teacher, shared_tables
from tests.support.learners import THINK
from tests.support.pdfs import squeezed, texts
from tests.support.server import TableClient
from tests.web.test_tutor import answer

pytestmark = pytest.mark.chromium
LAPTOP = (1366, 768)


def new_class(device):
    teacher = device(size=LAPTOP, locale="de", touch=False).go()
    teacher.tap("a[href$=teach]")
    teacher.tap("#create .primary")
    teacher.page.wait_for_selector("#screen:not([hidden])")
    assert "#" not in teacher.page.url
    return teacher, teacher.page.get_attribute("#screen", "data-code")


def enter(device, code, late=False):
    phone = device(locale="de").go(f"c/{code}")
    if late:
        phone.tap("#enter .primary")
    expect(phone.page.locator(".bar .own-name")).not_to_be_empty()
    return phone


def referee(phone, flaw):
    work = work_on(shown_task(phone))
    given = THINK["digitalo"](work.view, work.asked_about, flaw)
    for attempt in dict.fromkeys([given, *work.task.what.choice.right]):
        phone.page.keyboard.press("Escape")
        phone.attempt(attempt)
        shown_task(phone)
    phone.tap(".onward .primary")
    phone.page.wait_for_selector("#table[data-shown$='/0']")


def finish_the_game(server, phones):
    """The first move is made by touch, and the others through the API."""
    code = phones[0].code
    table = TableClient(server.http, code, None)
    for phone in phones:
        table.tokens |= {
            each["seat"]: each["token"] for each in phone.call("storage", "tableNotes(it)", code)["seats"]
        }
    mover = next(phone for phone in phones if phone.ask()["legal"])
    mover.await_turn()
    mover.play(max(mover.ask()["legal"]))
    while not (seen := table.await_human())["over"]:
        if seen["question"]:
            answer(table, seen["seat"], "pass").raise_for_status()
        else:
            table.play_one(max)
    for phone in phones:
        phone.page.wait_for_selector(".over")


def test_a_whole_lesson(device, server):
    teacher, code = new_class(device)
    wall = device(size=PROJECTOR, touch=False)
    wall.page.goto(teacher.page.get_attribute("#projector", "href"))
    phones = [enter(device, code) for _pupil in range(2)]
    expect(wall.page.locator(".count")).to_contain_text("2")
    expect(teacher.page.locator(".desks button")).to_have_count(2)

    def next_step(number):
        teacher.tap(f"#now .primary[data-post='steps/{number}']")
        expect(teacher.page.locator(".steps [aria-current]")).to_contain_text(str(number))

    teacher.tap("[data-post='lesson?ready=digitalo']")
    next_step(1)
    expect(wall.page.locator(".questions li")).to_have_count(2)

    next_step(2)
    assert solve(phones[0]) == "digitalo.first.1"
    expect(teacher.page.locator(".desks")).to_contain_text("1 / 9")
    teacher.hurry()
    teacher.page.dblclick("#pause", delay=100)
    for phone in phones:
        expect(phone.page.locator("#paused")).to_be_visible()
        for _again in range(3):
            phone.page.keyboard.press("Escape")
        expect(phone.page.locator("#paused")).to_be_visible()
    teacher.page.wait_for_selector(".paused")
    teacher.page.wait_for_timeout(400)
    teacher.tap("#pause")
    expect(phones[1].page.locator("#paused")).to_be_hidden()

    next_step(3)
    phones[0].page.wait_for_url("**/puzzles/**")
    for _puzzle in range(25):
        if not teacher.page.locator(".trouble.sure").count():
            referee(phones[0], "and_or")
    expect(teacher.page.locator(".trouble.sure")).to_contain_text(phones[0].page.inner_text(".bar .own-name"))

    next_step(4)
    phones[0].page.wait_for_url("**/c/**")
    teacher.tap(".trouble [data-post=projector]")
    expect(wall.page.locator(".answers")).to_be_visible()
    teacher.tap(".projecting button")
    expect(wall.page.locator(".solved")).to_be_visible()

    next_step(5)
    for phone in phones:
        phone.page.wait_for_selector("#table[data-version]")
    late = enter(device, code, late=True)
    late.page.wait_for_selector("#table[data-version]")
    finish_the_game(server, phones)
    expect(teacher.page.locator(".desks .done")).to_have_count(2)

    next_step(6)
    late.page.wait_for_url("**/c/**")
    teacher.tap("[data-opens=menu]")
    with teacher.page.expect_download() as download:
        teacher.tap("#results")
    assert openpyxl.load_workbook(BytesIO(download.value.path().read_bytes())).worksheets[2].max_row == 3
    teacher.tap("[data-opens=deleting]")
    teacher.tap("#delete")
    expect(late.page.locator("main")).to_contain_text("keine Klasse")


def test_an_own_activity_an_own_lesson_and_a_pupil_who_changes_devices(device):
    teacher, code = new_class(device)
    old = enter(device, code)
    teacher.tap("[data-opens=choose]")
    for gate in ("XOR", "NAND", "NOR"):
        teacher.tap(f"[data-game=digitalo] .for-tasks [value={gate}]")
    teacher.tap("[data-game=digitalo] .primary")
    assert solve(old) == "digitalo.first_and_or.1"
    expect(teacher.page.locator(".desks")).to_contain_text("1 / 6")

    teacher.tap("[data-opens=choose]")
    teacher.tap("#which-game [value=digit]")
    teacher.page.select_option("[data-game=digit] [name=activity]", "tournament")
    teacher.tap("[data-game=digit] [value=solitaire]")
    teacher.tap("[data-game=digit] .primary")
    assert old.await_turn()
    hand, name = old.page.inner_text(".hand"), old.page.inner_text(".bar .own-name")

    new = device(locale="de").go()
    new.page.fill("#code", f"{code[:4]} {code[4:]}".lower())
    new.tap("#code-form button")
    new.tap("#returning")
    expect(new.page.locator("#door-number")).to_have_text("2")
    teacher.tap("[data-knock='2']")
    expect(teacher.page.locator(".desks button")).to_have_count(1)
    teacher.page.select_option("#owner", "1")
    teacher.tap("#recognize button")
    expect(new.page.locator(".me")).to_contain_text(name)
    assert new.page.inner_text(".hand") == hand
    expect(old.page.locator("#enter")).to_be_visible()

    teacher.tap("[data-opens=own]")
    for text, said in (
        (b'title = "x"\nminutes 5', "#own .mistake"),
        (b'title = "Meine"\n[[step]]\ntitle = "a"\nminutes = 1\nactivity = "talk"', "#now h2"),
    ):
        teacher.page.set_input_files("#file", {"name": "a.toml", "mimeType": "text/plain", "buffer": text})
        expect(teacher.page.locator(said)).to_contain_text("Zeile 2" if "mistake" in said else "Meine")


def test_a_pupil_whose_games_are_over_moves_to_a_phone_that_sits_at_another_table(device, server):
    api = Teacher(server)
    pupils = api.admit(2)
    api.do("activity", activity="games", **QUICK)
    (table,) = shared_tables(pupils)
    table.play_out(max)
    phone = enter(device, api.code, late=True)
    phone.page.wait_for_selector("#table[data-version]")
    teacher = device(size=LAPTOP, locale="de", touch=False).go(f"teach/{api.code}#{api.token}")
    teacher.tap("[data-pupil='1']")
    teacher.page.select_option("#newcomer", "3")
    name = pupils[0].orders()["name"]
    teacher.tap("#readmit button")
    assert shown_task(phone)
    expect(phone.page.locator(".bar .own-name")).to_have_text(name)


def test_a_phone_reaches_its_next_table_though_the_page_is_slow_lost_or_refused(device, server):
    api = Teacher(server)
    (partner,) = api.admit()
    phone, held = enter(device, api.code), []
    page = phone.page

    def new_round():
        api.do("activity", activity="games", **QUICK)
        return partner.orders()["table"]

    def hold_next_page():
        page.route("**/t/*", lambda route: held.append(route), times=1)
        with page.expect_request("**/t/*"):
            table = new_round()
        while not held:
            page.wait_for_timeout(20)
        return table, held.pop()

    def arrives_at(table):
        page.wait_for_selector(f"#table[data-code='{table}'][data-version]")

    arrives_at(new_round())

    # Meanwhile the old table is deleted, and its page learns so.
    table, slow = hold_next_page()
    time.sleep(6)
    slow.continue_()
    arrives_at(table)

    table, refused = hold_next_page()
    refused.continue_(url=refused.request.url.replace(table, "AAAAAA"))
    expect(page.locator(".error-page")).to_be_visible()
    arrives_at(table)

    table, lost = hold_next_page()
    lost.abort("aborted")
    page.clock.set_system_time(time.time() + 15)
    api.do("pupils/2/rename", name="Ada")  # so that its waiting request is answered now
    arrives_at(table)


def test_a_pupil_who_walks_off_is_asked_and_a_bot_plays_until_they_are_back(device, server):
    api = Teacher(server)
    phone = enter(device, api.code)
    api.do("activity", activity="games", game="digit", options={"variant": "solitaire"})
    assert phone.await_turn()
    phone.page.clock.set_system_time(time.time() + 125)
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.tap("#still-there[open] button")
    expect(phone.page.locator("dialog[open]")).to_have_count(0)

    teacher = device(size=LAPTOP, locale="de", touch=False).go(f"teach/{api.code}#{api.token}")
    teacher.tap("[data-pupil='1']")
    teacher.tap("#bot")
    expect(teacher.page.locator(".desks .away")).to_contain_text("Computer")
    phone.tap("#still-there[open] button")
    expect(phone.page.locator("#class-notice")).to_contain_text("Computer für dich")
    expect(teacher.page.locator(".desks")).not_to_contain_text("Computer")


def screens_of(device, api):
    teacher = device(size=LAPTOP, locale="de", touch=False).go(f"teach/{api.code}#{api.token}")
    wall = device(size=(1280, 720), locale="de", touch=False).go(
        f"projector/{api.code}#{api.projector.token}"
    )
    return teacher, wall


def test_a_full_class_fits_the_teachers_screen_and_the_projector(device, server):
    def cut(page, selector):
        return page.locator(selector).evaluate_all(
            """all => all.filter(each => each.scrollWidth > each.clientWidth + 1
                || each.getBoundingClientRect().bottom > innerHeight).map(each => each.textContent)"""
        )

    api = Teacher(server)
    api.admit(28)
    too_wide = {"W" * 24, "﷽" * 24}
    for number, name in enumerate(["Schmetterling", "Eichhörnchen", "Hummingbird", *too_wide], 1):
        api.post(f"pupils/{number}/rename", name=name)
    api.do("settings", shows_names=True)
    teacher, wall = screens_of(device, api)
    expect(wall.page.locator(".names li")).to_have_count(28)
    expect(teacher.page.locator(".desks li")).to_have_count(28)
    assert set(cut(wall.page, "#page, .names li")) <= too_wide
    assert set(cut(teacher.page, ".desks bdi")) <= too_wide

    questions = json.dumps(
        ["Wie viele verschiedene Signale kannst du mit vier Lampen geben, und warum?"] * 12
    )
    plan = f'title = "a"\n[[step]]\ntitle = "b"\nminutes = 1\nactivity = "talk"\nquestions = {questions}'
    api.http.post(f"{api.path}/lesson", content=plan, headers=api.headers).raise_for_status()
    api.do("steps/1")
    expect(wall.page.locator(".questions li")).to_have_count(12)
    assert cut(wall.page, "#page") == []

    api.do("projector", task="binary.first.1", misconception="addition")
    api.do("settings", paused=True)
    expect(wall.page.locator("#pause-sign")).to_be_visible()
    question = api.http.post("/api/tasks?lang=de", json={"task": "binary.first.1"}).json()["picture"]
    asked, _answered = wall.page.inner_text(".coach p").split(" Jemand hat geantwortet")
    assert asked
    assert asked in re.sub("<[^>]*>", "", question)


def test_a_pupil_comes_back_and_so_does_the_teacher_a_week_later(device, server):
    api = Teacher(server)
    (old,) = api.admit()
    api.do("activity", activity="lesson", game="binary", topic="bits")
    for step, attempt in ((1, "1"), (2, "10")):
        server.http.post(
            "/api/tasks", json={"task": f"binary.bits.{step}", "attempt": attempt}, headers=old.learner
        )
    phone = enter(device, api.code, late=True)
    assert shown_task(phone) == "binary.bits.1"
    api.do("pupils/1/readmit", newcomer=2)
    phone.page.wait_for_selector("#table[data-shown='binary.bits.3/0']")

    api.do("activity", activity="games", game="binary")
    server.tamper(api.code, "UPDATE sittings SET stand_ins = '[0, 1]'")
    phone.page.wait_for_selector("#table[data-version]")
    expect(phone.page.locator("#class-notice")).to_contain_text("Computer für dich")
    phone.tap("#class-notice button")
    api.do("settings", paused=True)
    teacher, other = (device(size=LAPTOP, locale="de", touch=False) for _computer in range(2))
    for button in (".last-time button", "[data-post='lesson?ready=digit']"):
        server.tamper(api.code, "UPDATE classes SET paused = 1, taught_at = taught_at - 7 * 24 * 3600")
        teacher.go(f"teach/{api.code}#{api.token}").page.wait_for_selector(".last-time")
        teacher.tap(button)
        expect(teacher.page.locator(".last-time, body.paused")).to_have_count(0)
    phone.page.wait_for_url("**/c/**")
    expect(phone.page.locator("dialog[open]")).to_have_count(0)

    other.go(f"teach/{api.code}#{api.token}).").page.wait_for_selector("#screen:not([hidden])")
    other.go("teach").tap("#mine button")
    expect(other.page.locator("#mine button")).to_contain_text("gibt es noch")
    with closing(sqlite3.connect(server.folder / "bitdeck.sqlite3")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM pupils").fetchall()
        assert api.do("delete").json() == {"deleted": True, "wiped": False}
        expect(other.go("teach").page.locator("#unwiped")).to_be_visible()
    expect(other.page.locator("#unwiped")).to_be_hidden()
    other.tap("#mine button")
    expect(other.page.locator("#mine")).to_be_hidden()


@pytest.mark.parametrize("language", ["en", "de", "it"])
def test_the_data_sheet_is_one_page(device, language):
    sheet = device(size=LAPTOP, touch=False).go(f"teach/data-sheet?lang={language}")
    with pdfplumber.open(BytesIO(sheet.page.pdf(format="A4"))) as printed:
        assert (len(printed.pages), "180" in printed.pages[0].extract_text()) == (1, True)


def test_each_lessons_plan_is_one_page_with_its_answers(device):
    sheet = device(size=LAPTOP, touch=False)
    for language in ("de", "it"):
        with speaking(language):
            plans = ready_plans()
        for name, plan in plans.items():
            (page,) = texts(sheet.go(f"guide/{name}?lang={language}").page.pdf(format="Letter"))
            assert squeezed(plan.steps[-1].answers[-1]) in page


def test_a_plans_link_for_pupils_keeps_its_gates_and_the_teachers_names(device):
    teacher = device(size=LAPTOP, locale="de", touch=False).go("guide/and-or?symbols=iec-german")
    teacher.tap("a[href*='homework?start=']")
    expect(teacher.page.locator("#ready")).to_be_visible()
    phone = device().go(teacher.page.input_value("#link").removeprefix(teacher.root))
    expect(phone.page.locator(".parts")).to_contain_text("Passt das? · UND, ODER")
