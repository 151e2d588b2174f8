"""From choice to result: by link on a server, and from the site into a learning platform."""

import pytest
from playwright.sync_api import expect

from bitdeck import catalog, text
from bitdeck.classroom.ready import ready_plans
from bitdeck.homework.assignment import Homework
from bitdeck.homework.standing import Standing
from bitdeck.tutor.tasks import work_on
from tests.support import scorm
from tests.support.browser import HOST, PHONE, TABLET, Device
from tests.support.site import PATH, SiteDevice, plain_host
from tests.support.tasks import solution, tries

pytestmark = pytest.mark.chromium

LAPTOP = 1280, 800
MISTAKE, HELD = next(iter(catalog.teaching("digitalo").questions.MISCONCEPTIONS.items()))


def offer(topic):
    return f"[data-game=digitalo] [data-offers*='\"{topic}\"']"


def homework_at(address):
    return Homework.of_link(address.partition("?")[0].rpartition("/")[2])


def shown_task(pupil):
    pupil.page.wait_for_selector("#table[data-shown$='/0']:not(.sending)")
    return pupil.page.get_attribute("#table", "data-shown").removesuffix("/0")


def solve(pupil, wrong=False):
    task = shown_task(pupil)
    if wrong:
        pupil.attempt(tries(work_on(task))[1][0])
        expect(pupil.page.locator("#note-text")).not_to_be_empty()
    for made, attempt in enumerate(solution(task), start=1):
        pupil.attempt(attempt)
        pupil.page.wait_for_selector(f"#table[data-shown='{task}/{made}']:not(.sending)")
    pupil.tap(".onward .primary")
    pupil.page.wait_for_selector(f"#table[data-shown^='{task}/']", state="detached")


def test_by_link(browser, server):
    root = f"http://{HOST}:{server.port}/"
    teacher, pupil = Device(browser, root, TABLET).go("teach"), Device(browser, root, locale="de")
    teacher.tap("a[href$=homework]")
    teacher.tap("[data-game=digitalo] > summary")
    for box in (offer("games"), offer("referee"), "[data-game=digitalo] [data-gate][value=XOR]"):
        teacher.tap(box)
    teacher.page.select_option("#count-1", "3")
    teacher.tap("#up-1")
    teacher.page.fill("#title", "<i>7b</i>")
    teacher.page.wait_for_selector("#count-0 [value='3'][selected]", state="attached")
    teacher.tap("#qr summary")
    teacher.page.wait_for_selector("#qr img[src]")
    link = teacher.page.input_value("#link").removeprefix(root)
    homework = homework_at(link)
    assert [(part.name, part.count, "XOR" in part.activity.gates) for part in homework.parts] == [
        ("puzzles.digitalo.referee", 3, False),
        ("games.digitalo", 1, False),
    ]
    teacher.page.reload()
    expect(teacher.page.locator("#link")).to_have_value(root + link)

    pupil.go(link).tap("#standing:not([inert]) [data-part='0']")
    solve(pupil, wrong=True)
    with pupil.page.route("**/api/homework/**", lambda route: route.abort()):
        unread = pupil.go(link).page.locator("[data-part='0'] small")
        expect(unread).to_have_css("visibility", "hidden")
    pupil.go(link).tap("#standing:not([inert]) [data-part='0']")
    solve(pupil)
    shown_task(pupil)
    pupil.tap("#hint")
    expect(pupil.page.locator("#note-text")).not_to_be_empty()
    solve(pupil)
    pupil.tap("#standing:not([inert]) [data-part='1']")
    pupil.page.wait_for_selector("#table[data-version]", state="attached")
    (seated,) = pupil.call("storage", "tableNotes(it)", pupil.code)["seats"]
    server.table(seated | {"code": pupil.code}).play_out()
    pupil.page.reload()
    pupil.page.wait_for_selector(".game-over")
    pupil.tap("#back-to-homework")
    pupil.page.fill("#pupil", "Ada")
    pupil.tap("#hand-in button")
    pupil.page.wait_for_selector("#handing[open] img[src]")
    heading, score, warning, handed_in = pupil.page.input_value("#result").splitlines()
    assert (heading, score) == ("[Bitdeck] Ada · <i>7b</i>", "Parts done: 2 of 2. Score: 66%")
    assert "can be forged" in warning
    expect(teacher.go(handed_in.removeprefix(root)).page.locator(".scores tbody")).to_contain_text("Ada 66")
    pupil.tap("#handing .round")

    pupil.tap("#someone-else")
    pupil.page.fill("#newcomer input", "Ben")
    pupil.tap("#newcomer button")
    expect(pupil.page.locator("#standing")).to_contain_text("0 of 3 puzzles")
    pupil.tap("#standing [data-part='0']")
    solve(pupil)
    expect(pupil.go(link).page.locator("#pupil")).to_have_value("Ben")
    pupil.go("learn").tap("#account summary")
    with pupil.page.expect_download() as saving:
        pupil.tap("#save")
    pupil.go(link).tap("#someone-else")
    pupil.tap("#others button:text-is('Ada')")
    expect(pupil.page.locator("#standing")).to_contain_text("All done. Score: 66%")

    teacher.go("learn").page.set_input_files("#file", saving.value.path())
    teacher.page.wait_for_selector("#merged:not([hidden])", state="attached")
    expect(teacher.go(link).page.locator("#standing")).to_contain_text("1 of 3 puzzles")
    assert (teacher.page.input_value("#pupil"), "Ada" in saving.value.path().read_text()) == ("Ben", False)
    for device in (teacher, pupil):
        device.context.close()
        assert device.complaints == []


def test_a_rule_for_the_games_leaves_the_gates_of_each_part_alone(browser, server):
    with text.speaking("en"):
        begun = Homework.of_plan(ready_plans()["more-gates"])
    teacher = Device(browser, f"http://{HOST}:{server.port}/", TABLET).go(f"homework?start={begun.link}")
    for thing in ("> summary", "details:last-of-type > summary", "[data-setting=hints]"):
        teacher.tap(f"[data-game=digitalo] {thing}")
    expect(teacher.page.locator("#chosen [data-facts*=hints]")).to_have_count(1)
    changed = homework_at(teacher.page.input_value("#link"))
    assert [part.activity.gates for part in changed.parts] == [part.activity.gates for part in begun.parts]
    teacher.context.close()


def made_on_the_site(browser, www):
    """A package of two puzzles, and its homework."""
    with plain_host(www) as port:
        teacher = SiteDevice(browser, f"http://{HOST}:{port}/{PATH}/", size=TABLET).go("teach")
        teacher.tap("a[href$=homework]")
        for thing in ("[data-game=digitalo] > summary", offer("referee")):
            teacher.tap(thing)
        teacher.page.select_option("#count-0", "2")
        with teacher.page.expect_download() as saved:
            teacher.tap("#package")
        expect(teacher.page.locator("#packed")).to_contain_text("MB")
        package, link = saved.value.path().read_bytes(), teacher.page.input_value("#link")
        teacher.context.close()
    assert teacher.complaints == []
    return package, homework_at(link)


def go_on(pupil, done, wrong=False):
    expect(pupil.page.locator("#standing")).to_contain_text(f"{done} of 2")
    pupil.tap("[data-part='0']")
    solve(pupil, wrong)


def graded(stored):
    return stored.get("cmi.core.lesson_status"), stored.get("cmi.core.score.raw")


def test_in_a_learning_platform(browser, www, tmp_path):
    package, homework = made_on_the_site(browser, www)
    scorm.install(package, tmp_path)
    with plain_host(tmp_path) as port:
        laptop, phone = (
            scorm.LmsDevice(browser, f"http://{HOST}:{port}/", size=size) for size in (LAPTOP, PHONE)
        )
        laptop.launch("ada").tap("[data-part='0']")
        shown_task(laptop)
        for thing in (".coach", "[data-answer]"):
            box = laptop.page.locator(thing).last.bounding_box()
            assert 0 <= box["y"] <= LAPTOP[1] - box["height"], "in sight"
        solve(laptop, wrong=True)
        half_way = laptop.stored
        laptop.lose_saves()
        shown_task(laptop)
        laptop.page.evaluate("location.reload()")
        expect(laptop.page.locator("#homework")).to_contain_text(
            "connection to the learning platform is lost"
        )
        expect(laptop.page.locator("#level")).to_have_text("1 of 2 done")
        solve(laptop)
        assert (graded(laptop.stored), laptop.player.evaluate("platform.finished")) == (
            ("incomplete", "25"),
            True,
        )

        # The next pupil at this device starts afresh, and a preview writes nothing.
        go_on(laptop.launch("ben", mode="browse"), 0)
        assert laptop.stored == {}

        # The first one's better copy has waited here.
        expect(laptop.launch("ada", half_way).page.locator("#standing")).to_contain_text("All done")
        assert graded(laptop.stored) == ("completed", "75")
        expect(laptop.launch("ada").page.locator("#standing")).to_contain_text("0 of 2")
        assert graded(laptop.stored) == ("incomplete", None), "a new attempt starts afresh"
        laptop.tap("#earlier-work button")
        expect(laptop.page.locator("#standing")).to_contain_text("All done")

        standing = Standing.read(homework, half_way["cmi.suspend_data"])
        standing.found.add(f"digitalo.{MISTAKE}")  # it takes many more puzzles to show
        go_on(phone.launch("ada", half_way | {"cmi.suspend_data": standing.kept}), 1)
        expect(phone.page.locator("#standing")).to_contain_text("All done")
        stored = phone.stored
        assert (graded(stored), stored["cmi.comments"]) == (("completed", "75"), f"Digitalo: {HELD.title}. ")
        assert stored["cmi.interactions.0.student_response"] == f"Digitalo: {HELD.title}"

        dropped = {"cmi.core.lesson_status": "completed", "cmi.core.score.raw": "75"}
        expect(phone.launch("ada", dropped, mode="review").page.locator("#standing")).to_contain_text(
            "All done"
        )
        assert (phone.stored, phone.page.inner_text("#homework")) == (dropped, "")

        go_on(phone.launch("cem", refusing=["LMSSetValue"]), 0)
        expect(phone.page.locator("#homework")).to_contain_text("did not save this")

        phone.page = phone.player
        phone.page.goto(f"{phone.root}{scorm.DEEP}/index.html")
        expect(phone.page.locator("#homework")).to_contain_text("No learning platform", timeout=90_000)
        expect(phone.page.locator("#standing")).to_contain_text("0 of 2")
        for device in (laptop, phone):
            device.context.close()
            assert device.complaints == []
