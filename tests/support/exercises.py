"""A teacher's own exercises."""

from playwright.sync_api import expect

from bitdeck.course.logic.own.exercise import OwnExercise
from bitdeck.tutor.own import link_of
from bitdeck.tutor.tasks import work_on
from tests.support.pdfs import texts

ALARM = "Alarm = (Tür ODER Fenster) UND NICHT Schlüssel"
ALARM_COLUMN = [0, 0, 1, 0, 1, 0, 1, 0]
VOTE = "\n".join(map("\t".join, ["ABCY", "0000", "0010", "0100", "0111", "1000", "1011", "1101", "1111"]))
MARKUP = '<img src=x onerror="alert(1)">{{ 7 * 7 }} #read("x") $a$ {gate}'


def link(terms=ALARM, **facts):
    return link_of(OwnExercise.read({"terms": terms, **facts}))


def moves(task):
    """Those that solve it."""
    bench = work_on(task).task.what
    return bench.moves_from(bench.start)


def solve(http, task, headers=None, **more):
    """Through the API, as the page does. Gives the last answer."""
    body = {"task": task, "made": [], **more}
    for move in moves(task):
        answer = (
            http.post("/api/tasks", json=body | {"attempt": move}, headers=headers).raise_for_status().json()
        )
        body["made"] = answer["made"]
    return answer


def set_the_alarm(teacher, pupil):
    """In German: from typing the term to homework that is done, and to the worksheet's PDF."""
    page, ready = teacher.go("teach").page, "#ready:not([hidden]):not([inert])"
    teacher.tap("a[href$=exercise]")
    page.wait_for_selector("[data-mounted] #terms").fill(ALARM)
    expect(page.locator("#reading")).to_contain_text(
        "(Tür ODER Fenster) UND (NICHT Schlüssel)", timeout=90_000
    )
    page.wait_for_selector(ready)
    expect(page.locator("#preview")).to_contain_text("Baue eine Schaltung")
    task = page.input_value("#link").rpartition("/p/")[2].partition("?")[0]

    teacher.tap("#as-homework")
    page.wait_for_selector("[data-mounted] #chosen li")
    page.wait_for_selector("#ready:not([hidden])")
    plain = page.input_value("#link")
    page.fill("#instructions", "Bis Freitag.")
    expect(page.locator("#link")).not_to_have_value(plain)
    pupil.page.goto(page.input_value("#link"))
    expect(pupil.page.locator(".instructions")).to_have_text("Bis Freitag.", timeout=90_000)
    pupil.tap("#standing:not([inert]) [data-part]")
    expect(pupil.page.locator(".tray")).to_contain_text("NICHT")
    for move in moves(task):
        pupil.tap(f"#table:not(.unread, .sending) .tray [data-move='{move}']")
    pupil.tap("#table:not(.unread) .onward button")
    expect(pupil.page.locator("#standing h2")).to_contain_text("100")

    page.go_back()
    page.wait_for_selector("#on-paper[href]")
    page.wait_for_selector(ready)
    teacher.tap("#on-paper")
    page.wait_for_selector("#preview img", timeout=90_000)
    with page.expect_download() as saved:
        teacher.tap(".finish button")
    asked, key = texts(saved.value.path().read_bytes())
    assert "TürFensterSchlüsselAlarm" in asked
    assert "ODER" in key
