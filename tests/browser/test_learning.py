"""The tutor, by touch on a small phone."""

import json
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from bitdeck.tutor.daily import daily_puzzle, today
from bitdeck.tutor.tasks import chapter_named, work_on
from tests.browser.test_playing import MEASURE
from tests.support.browser import PHONE, PROJECTOR, TABLET
from tests.support.classes import Teacher
from tests.support.learners import THINK
from tests.support.tasks import every_table_chapter, every_table_kind, solution, tries

pytestmark = pytest.mark.chromium
BEGUN = "[data-what=lesson]:not([style='--share: 0;'])[style]"


def shown_task(phone):
    phone.page.wait_for_selector("#table[data-shown]:not(.sending)")
    return phone.page.get_attribute("#table", "data-shown").rpartition("/")[0]


def solve(phone):
    task = shown_task(phone)
    for made, attempt in enumerate(solution(task), start=1):
        assert phone.page.evaluate(MEASURE) == {"page": list(PHONE), "small": []}
        phone.attempt(attempt)
        phone.page.wait_for_selector(f"#table[data-shown='{task}/{made}']:not(.sending)")
    assert phone.page.evaluate(MEASURE) == {"page": list(PHONE), "small": []}
    expect(phone.page.locator(".solved .coach")).to_be_visible()
    return task


def solve_daily(phone):
    """Whichever kind today's is, after its rule."""
    task = shown_task(phone)
    if phone.page.locator("#rule[open]").count():
        phone.tap("#rule .primary")
    for move in solution(task):
        phone.attempt(move)
        shown_task(phone)
    expect(phone.page.locator(".solved .coach")).to_be_visible()
    return task


@every_table_chapter
def test_every_lesson_to_its_end_in_german(device, game, chapter):
    phone = device(locale="de").go("learn")
    phone.tap(f"[data-step='learn/{game}/{chapter}']")
    for step in range(len(chapter_named(game, chapter).steps())):
        assert solve(phone) == f"{game}.{chapter}.{step + 1}"
        phone.tap(".onward .primary")
    expect(phone.page.locator("#reached[open] .earned")).to_have_count(3)
    expect(phone.page.locator(".finished")).to_have_count(1)


@every_table_kind
def test_a_puzzle_explains_a_wrong_try_survives_a_reload_and_leads_on(device, game, kind):
    phone = device(locale="it").go(f"puzzles/{game}/{kind}")
    task = shown_task(phone)
    for wrong in tries(work_on(task))[1][:1]:
        phone.attempt(wrong)
        expect(phone.page.locator("#note-text")).not_to_be_empty()
    phone.page.reload()
    assert solve(phone) == task
    phone.tap(".onward .primary")
    phone.page.wait_for_selector("#table[data-shown$='/0']")


def test_hints_come_in_three_steps_and_the_last_marks_the_move(device):
    phone = device().start("digitalo", seat="0")
    phone.await_turn()
    said = []
    phone.tap("#hint")
    expect(phone.page.locator("#hinting")).to_contain_text("does not count as beating the bot")
    for button in ("#really-hint", "#more", "#more"):
        phone.tap(button)
        expect(phone.page.locator("#note-text")).not_to_have_text(said[-1] if said else "", timeout=90_000)
        said.append(phone.page.inner_text("#note-text"))
    expect(phone.page.locator("#more")).to_be_hidden()
    before = phone.version
    phone.tap(".hinted[data-pick]")
    phone.tap(".hinted[data-put]")
    phone.page.wait_for_selector(f"#table:not([data-version='{before}'])")


@pytest.mark.parametrize("game", ["binary", "digitalo", "digit"])
def test_moves_are_worked_out_on_a_shared_device(device, game):
    phone = device(locale="de").start(game, "hand=8" * (game == "digitalo"), mode="device", work_it_out=True)
    for _move in range(2):
        phone.await_turn()
        phone.play(max(phone.ask()["legal"]))
        phone.await_turn()
        assert phone.page.evaluate(MEASURE)["page"] == list(PHONE)
        asked = phone.ask()
        for given in (
            [THINK[game](None, asked["question"]["move"], None)]
            if game == "binary"
            else asked["question"]["answers"][::-1]
        ):
            phone.attempt(given)
            phone.page.wait_for_selector("#table:not(.sending)")
            if phone.version > asked["version"]:
                break
            phone.tap("#note .round")
        assert phone.version == asked["version"] + 1


def test_a_review_shows_the_better_move_and_lets_you_try_again(device, server):
    phone, table = device(locale="de"), server.open_table("binary")
    table.play_out()
    phone.go(f"replay?table={table.code}&review")
    phone.page.wait_for_selector("#summary[aria-busy=false]", timeout=90_000)
    phone.tap(".moments :is(.logic_error, .weaker_choice)")
    expect(phone.page.locator(".hinted[data-pick]")).to_have_count(1)
    for width, height in (TABLET, PROJECTOR, PHONE):
        phone.page.set_viewport_size({"width": width, "height": height})
        assert phone.page.evaluate(MEASURE)["page"] == [width, height]
    hand = phone.page.locator(".hand .card").all_inner_texts()
    phone.tap("[data-act=line]")
    expect(phone.page.locator(".coach strong")).to_have_text("Mit dem besseren Zug")
    phone.tap("[data-act=onward]")
    expect(phone.page.locator(".trick")).to_be_visible()
    phone.tap("#last")
    phone.tap("[data-act=line][data-value=played]")
    expect(phone.page.locator(".coach strong")).to_have_text("Mit dem gespielten Zug")
    phone.tap("[data-act=moment]")
    expect(phone.page.locator("#count")).to_contain_text("/ 26")
    phone.tap("[data-act=retry]")
    phone.page.wait_for_url("**/t/*")
    assert phone.await_turn()
    assert phone.page.locator(".hand .card").all_inner_texts() == hand


def test_progress_moves_to_another_device_and_a_puzzle_is_a_link(device):
    first, second = device().go("daily"), device()
    task = solve_daily(first)
    first.tap("[data-opens=menu]")
    first.tap("#link")
    second.page.goto(first.page.input_value("#share input"))
    assert shown_task(second) == task
    first.go("learn").tap("#account summary")
    expect(first.page.locator("#learner-code")).not_to_be_empty()
    second.go("learn").tap("#account summary")
    second.page.fill("#typed", first.page.inner_text("#learner-code").lower())
    second.tap("#bring button")
    expect(second.page.locator("#merged")).to_be_visible()
    expect(second.go().page.locator("#daily .chip")).to_be_visible()
    second.tap("[data-daily]")
    assert second.await_turn()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_puzzle_of_the_day_is_that_of_the_devices_date(device, zone):
    phone = device()
    phone.context.new_cdp_session(phone.page).send("Emulation.setTimezoneOverride", {"timezoneId": zone})
    phone.page.goto(phone.root + "daily")
    assert shown_task(phone) == daily_puzzle(datetime.now(ZoneInfo(zone)).date())


def test_a_daily_that_is_begun_stays_through_a_reload_after_midnight_until_it_is_solved(device):
    phone, day = device(), today()
    midnight = datetime.combine(day + timedelta(1), time())
    phone.page.clock.set_system_time(midnight - timedelta(minutes=5))
    shown_task(phone.go(f"daily?day={day}"))
    phone.page.clock.set_system_time(midnight + timedelta(minutes=1))
    phone.page.reload()
    assert (solve_daily(phone), phone.page.url) == (daily_puzzle(day), f"{phone.root}daily?day={day}")
    phone.page.reload(wait_until="commit")
    expect(phone.page).to_have_url(f"{phone.root}daily?day={midnight.date()}")


def test_a_code_typed_at_home_and_a_file_are_merged_with_the_devices_progress(device, tmp_path):
    first, second, third = device().go("learn/digit/first"), device().go("learn/binary/bits"), device()
    solve(first)
    solve(second)
    second.go().page.fill("#code", first.page.evaluate("JSON.parse(localStorage['bitdeck:learner'])"))
    second.page.evaluate("localStorage['bitdeck:best:digit'] = JSON.stringify({score: 2, code: 'CCC222'})")
    results = {
        "beaten": {"binary": ["random"]},
        "dailies": {"digit": {"2026-01-31": {"score": 4, "won": True}}},
    }
    second.page.evaluate("(it) => { localStorage['bitdeck:results'] = JSON.stringify(it); }", results)
    second.tap("#code-form button")
    expect(second.page.locator(BEGUN)).to_have_count(2)
    second.tap("#account summary")
    with second.page.expect_download() as saving:
        second.tap("#save")
    third.go("learn").tap("#account summary")
    third.page.set_input_files(
        "#file", {"name": "x.json", "mimeType": "text/plain", "buffer": b"x" * 999_999}
    )
    expect(third.page.locator("#mistake")).to_contain_text("512 KiB")
    third.page.set_input_files("#file", saving.value.path())
    expect(third.page.locator("#merged")).to_be_visible()
    expect(third.page.locator(BEGUN)).to_have_count(2)
    for each in (first, third):
        summary = each.go().call("learner", "refreshSummary()")
        assert (summary["beaten"], summary["best"]) == (results["beaten"], {"digit": 2})
    assert json.loads(saving.value.path().read_bytes())["daily_deals"] == {"digit": {"2026-01-31": [4, True]}}

    second.double_tap("#erase", apart=0.12)
    expect(second.page.locator("#erasing")).to_be_visible()
    assert first.call("learner", "fetchProgress()")
    second.tap("#really-erase")
    expect(second.page.locator(BEGUN)).to_have_count(0)
    assert first.call("learner", "fetchProgress()") is None


def test_a_lesson_steps_back_and_outlives_its_erased_code(device, server):
    phone = device().go("learn/digit/first")
    solve(phone)
    praise = phone.page.inner_text(".coach")
    phone.tap(".onward .primary")
    phone.page.wait_for_selector("#table[data-shown='digit.first.2/0']:not(.sending)")
    phone.tap("#earlier")
    expect(phone.page.locator(".solved .coach")).to_have_text(praise)
    phone.tap(".onward .primary")
    phone.page.wait_for_selector("#table[data-shown='digit.first.2/0']")
    code = phone.page.evaluate("JSON.parse(localStorage['bitdeck:learner'])")
    server.http.post("/api/learner/erase", headers={"Bitdeck-Learner": code}).raise_for_status()
    solve(phone)
    expect(phone.page.locator("#note-text")).to_contain_text("erased elsewhere")
    solve(phone.go("learn/digit/first"))
    assert shown_task(phone.go("learn/digit/first")) == "digit.first.3"
    code = phone.page.evaluate("JSON.parse(localStorage['bitdeck:learner'])")
    server.http.post("/api/learner/erase", headers={"Bitdeck-Learner": code}).raise_for_status()
    solve(phone)  # the first try on this page
    expect(phone.page.locator("#note-text")).to_contain_text("erased elsewhere")


def test_a_tap_as_a_puzzle_appears_does_not_answer_it(device):
    phone = device()
    phone.page.clock.install()
    phone.go("learn").page.clock.pause_at(datetime(2100, 1, 1))
    shown_task(phone.go("puzzles/digitalo/referee"))
    box = phone.page.locator("[data-answer]").first.bounding_box()
    for has_read in (False, True):
        phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        answered = phone.page.locator("#table.sending, .solved, #note:not([hidden])")
        expect(answered.first).to_have_count(int(has_read))
        phone.page.clock.run_for(2000)


@pytest.mark.parametrize("task", ["binary.first.8", "digitalo.not.5", "digit.first.6"])
def test_the_last_hint_covers_nothing_that_it_marks(device, task):
    game, chapter, _step = task.split(".")
    phone = device(locale="de").go(f"learn/{game}/{chapter}?task={task}")
    shown_task(phone)
    phone.take_hints()
    expect(phone.page.locator("#more")).to_be_hidden()
    note, marked = phone.page.locator("#note").bounding_box(), phone.page.locator(".hinted").all()
    assert marked
    for box in (thing.bounding_box() for thing in marked):
        assert box["y"] + box["height"] <= note["y"] or note["y"] + note["height"] <= box["y"]


def test_practice_that_failed_to_load_is_tried_again_and_has_an_end(device):
    phone = device()
    phone.page.route("**/api/practice/**", lambda route: route.abort(), times=1)
    phone.go("practice/digitalo/and_or").tap("#retry")
    for _puzzle in range(5):
        expect(phone.page.locator("#practised")).to_be_hidden()
        solve(phone)
        phone.tap(".onward .primary")
        phone.page.wait_for_selector("#table[data-shown$='/0']")
    expect(phone.page.locator("#practised")).to_be_visible()


def test_a_pupil_who_is_moved_to_a_new_device_goes_on_at_their_step(device, server):
    teacher = Teacher(server)
    (pupil,) = teacher.admit()
    teacher.do("activity", activity="lesson", game="digit", topic="first")
    for task in ("digit.first.1", "digit.first.2"):
        server.http.post(
            "/api/tasks", json={"task": task, "attempt": solution(task)[0]}, headers=pupil.learner
        )
    phone = device().go(f"c/{teacher.code}")
    phone.tap("#enter .primary")
    assert shown_task(phone) == "digit.first.1"
    expect(phone.page.locator(".bar .own-name")).not_to_be_empty()
    teacher.do("pupils/1/readmit", newcomer=2)
    expect(phone.page.locator("#table")).to_have_attribute("data-shown", "digit.first.3/0")
