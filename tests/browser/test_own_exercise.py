import pytest
from playwright.sync_api import expect

from bitdeck.tutor.own import exercise_at
from tests.browser.test_access import serious
from tests.support.browser import PHONE, TABLET
from tests.support.exercises import VOTE, link, moves, set_the_alarm

pytestmark = pytest.mark.chromium
READY = "#ready:not([hidden]):not([inert])"


def test_a_term_becomes_a_link_homework_and_a_worksheet(device):
    set_the_alarm(device(size=TABLET, locale="de"), device())


def test_mistakes_are_shown_and_a_table_is_clicked_or_pasted(device):
    teacher = device().go("exercise")
    page = teacher.page

    def stored():
        page.wait_for_selector(READY)
        return exercise_at(page.input_value("#link"))

    page.fill("#terms", "A AND <b>")
    expect(page.locator("#misread mark")).to_have_text("<b>")
    page.fill("#terms", "A OR B")
    for gate in "OR", "XOR", "NAND", "NOR", "NOT":
        page.uncheck(f"[name=gates][value={gate}]")
    expect(page.locator("#mistake")).to_contain_text("AND")
    expect(page.locator("#ready")).to_be_hidden()
    page.check("[name=gates][value=NAND]")
    page.check("[name=kind][value=table]")
    teacher.tap("#cell-3")
    page.fill("#switches", "Up, Down")
    assert stored().facts()["table"].split() == ["Up", "Down", "Y", *"000011101110"]
    teacher.tap("details[data-for=table] summary")
    page.fill("#pasted", VOTE)
    assert stored() == exercise_at(link(VOTE, gates="AND NAND"))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert serious(page) == []


def test_a_pupil_fills_in_a_long_table_on_a_phone(device):
    task = link("Both = A AND B; Other = C XOR D", ask="table")
    phone = device().go(f"p/{task}")
    page = phone.page
    page.wait_for_selector("#table:not(.unread) .sheet")
    for move in [*moves(task)[:-1], "set 0 1111 1"]:
        page.tap(f"[data-move='{move}']")
    phone.tap("[data-move=check]:enabled")
    expect(page.locator(".faulted .coach")).to_be_in_viewport()
    expect(page.locator("tr.failed")).to_be_in_viewport()
    assert serious(page) == []
    phone.tap("[data-move='set 1 1111 1']")
    phone.tap("[data-move=check]")
    expect(page.locator(".solved .coach")).to_contain_text("Solved!")


def test_links_are_pasted_into_homework_and_a_test(device):
    address = f"http://school.test/p/{link(title='Own')}?lang=de"
    teacher = device(size=TABLET).go("homework")
    page = teacher.page
    teacher.tap("#own summary")
    page.fill("#own-link", address)
    teacher.tap("#own form button")
    expect(page.locator("#chosen b")).to_have_text("Own")
    teacher.go("print/test?lessons=").tap("#own summary")
    page.fill("#own-link", address)
    expect(page.locator("[name=own]")).to_be_checked()
    page.wait_for_selector("#preview img", timeout=90_000)
