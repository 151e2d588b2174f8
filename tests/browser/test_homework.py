"""Homework by link, on a device that pupils share."""

import pytest
from playwright.sync_api import expect

from bitdeck.homework.assignment import Homework
from tests.homework.test_journeys import shown_task, solve

pytestmark = pytest.mark.chromium

LINK = "h/" + Homework.read("", [{"activity": "puzzles", "game": "digitalo", "topic": "referee"}]).link
FIRST_PART = "#standing:not([inert]) [data-part='0']"


def test_a_tab_stays_with_its_pupil_while_another_pupil_works_in_a_second(device):
    tablet = device().go(LINK)
    adas_tab, bens_tab = tablet.page, tablet.context.new_page()
    adas_tab.fill("#pupil", "Ada")
    tablet.page = bens_tab
    tablet.go(LINK).tap("#someone-else")
    bens_tab.fill("#newcomer input", "Ben")
    tablet.tap("#newcomer button")
    expect(bens_tab.locator("#pupil")).to_have_value("Ben")

    tablet.page = adas_tab
    tablet.tap(FIRST_PART)
    solve(tablet)
    for tab, name, work in ((adas_tab, "Ada", "All done"), (bens_tab, "Ben", "0 of 1")):
        tablet.page = tab
        expect(tablet.go(LINK).page.locator("#standing:not([inert])")).to_contain_text(work)
        expect(tab.locator("#pupil")).to_have_value(name)


def test_the_count_fits_into_the_bar_and_the_result_is_handed_in_with_a_name(device):
    phone = device().go(LINK)
    phone.tap(FIRST_PART)
    shown_task(phone)
    heading, table = (phone.page.locator(each).bounding_box() for each in (".heading", "#table"))
    assert 2 <= heading["y"] <= table["y"] - heading["height"] - 2
    solve(phone)
    phone.tap("#hand-in:not([hidden]) button")
    expect(phone.page.locator("#pupil")).to_be_focused()
    phone.page.fill("#pupil", "Ada")
    phone.tap("#hand-in button")
    with phone.page.expect_download() as saving:
        phone.tap("#handing[open] [value=save]")
    assert saving.value.suggested_filename == "bitdeck-Ada.txt"
