"""A series between a phone on the site and one on a server."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import HOST, Device

pytestmark = pytest.mark.chromium

SHARES = "navigator.share = async ({ text }) => { window.shared = text; }"


def play_out(phone, choose):
    while phone.await_turn():
        phone.play(choose(phone.ask()["legal"]))


def shared_path(phone):
    phone.tap("#sending [value=share]")
    return "vs/" + phone.page.wait_for_function("window.shared").json_value().rpartition("/vs/")[2]


def test_a_series_of_two(visitor, browser, server):
    ada, ben = visitor(locale="de"), Device(browser, f"http://{HOST}:{server.port}/", locale="de")
    for each in (ada, ben):
        each.context.add_init_script(SHARES)
    ada.start("flipflop", "cards=20").await_turn()
    dealt = ada.ask()["view"]
    play_out(ada, min)
    ada.tap("#challenge")
    ada.page.fill("#sender", "Ada")
    first = shared_path(ada)

    expect(ben.go(first).page.locator("h1")).to_have_text("Ada fordert dich heraus!")
    ben.tap("#take-up button")
    ben.await_turn()
    code = ben.code
    assert ben.ask()["view"] == dealt
    expect(ben.page.locator("#hint:visible, #take-back:visible")).to_have_count(0)
    ben.go(first).tap("#take-up button:text('Weiterspielen')")
    assert ben.code == code
    for button in ("[data-opens=menu]", "#resign", "#really-resign", "#challenge.primary"):
        ben.tap(button)
    expect(ben.page.locator("#verdict h1")).to_have_text("Ada war besser.")
    ben.tap("#next-deal")
    play_out(ben, max)
    ben.tap("#challenge.primary")
    ben.page.fill("#sender", "Ben")
    second = shared_path(ben)

    expect(ada.go(second).page.locator("#verdict h1")).to_have_text("Du warst besser!")
    ada.tap("#take-up button")
    play_out(ada, max)
    ada.tap("#challenge.primary")
    expect(ada.page.locator("#verdict h1")).to_have_text("Gleichstand!")
    expect(ada.page.locator("#verdict .series b")).to_have_text("1 : 0")
    expect(ada.page.locator(".good-moves")).to_have_count(2, timeout=90_000)
    ada.page.evaluate("delete window.shared")
    ada.tap("#answer")
    third = shared_path(ada)
    expect(ben.go(third).page.locator("#verdict .series b")).to_have_text("0 : 1")
    ben.tap("#details[aria-busy=false] .button")  # Until then, the review's verdicts push it down.
    ben.tap("#start-review")
    with ben.page.expect_download():
        ben.tap("#save-record")

    # Someone else in the chat has not played yet.
    ben.page.evaluate("localStorage.clear()")
    expect(ben.go(third).page.locator("#covered")).to_be_visible()
    expect(ben.page.locator(".contender")).to_have_count(0)
    ben.tap("#uncover-games")
    expect(ben.page.locator(".contender bdi")).to_have_text(["Ben", "Ada"])
    ben.context.close()
    assert ben.complaints == []
