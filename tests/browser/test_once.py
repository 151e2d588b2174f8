"""A held key or a double tap acts once."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import TABLET

pytestmark = pytest.mark.chromium

WATCH = "void new MutationObserver(() => {%s}).observe(document.body, { childList: true, subtree: true })"
TAP_AT_ONCE = WATCH % "if (window.uncover) { window.tapped = true; uncover.click(); }"
NOTE_COVERS = (
    WATCH % "window.offered ??= new Set(); if (window.uncover) offered.add(uncover.children[0].textContent)"
)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_held_or_pressed_again_does_not_lift_the_cover_of_a_shared_device(device, key):
    laptop = device(size=TABLET, touch=False).start("digitalo", mode="device")
    laptop.await_turn()
    version, (card, place) = laptop.version, laptop.parts(laptop.ask()["legal"][0])
    laptop.page.press(card, key)
    laptop.page.focus(place)
    laptop.page.keyboard.down(key)
    expect(laptop.page.locator("#uncover")).to_be_enabled()
    laptop.page.keyboard.down(key)
    laptop.page.keyboard.up(key)
    laptop.page.keyboard.press(key)
    laptop.page.wait_for_timeout(200)
    expect(laptop.page.locator(".held svg")).to_have_count(0)
    assert laptop.version == version + 1
    laptop.page.keyboard.press("Tab")
    laptop.page.keyboard.press(key)
    expect(laptop.page.locator(".held svg")).to_have_count(4)


def test_a_tap_just_as_the_cover_appears_does_not_lift_it(device):
    phone = device().start("digitalo", mode="device")
    phone.await_turn()
    phone.page.evaluate(TAP_AT_ONCE)
    phone.play(phone.ask()["legal"][0])
    expect(phone.page.locator("#uncover")).to_be_enabled()
    assert phone.page.evaluate("window.tapped")
    expect(phone.page.locator(".held svg")).to_have_count(0)


def test_who_has_resigned_on_a_shared_device_is_not_offered_their_cards(device):
    tablet = device(size=TABLET).start("digit", "players=3", mode="device")
    tablet.await_turn()
    others = {player["name"] for player in tablet.ask()["players"][1:]}
    tablet.page.evaluate(NOTE_COVERS)
    for button in ("[data-opens=menu]", "#resign", "#really-resign"):
        tablet.tap(button)
    seats = []
    while seats[-2:] != [2, 1]:
        expect(tablet.page.locator("#uncover")).to_be_visible()
        tablet.await_turn()
        seats.append(tablet.ask()["seat"])
        tablet.play(tablet.ask()["legal"][0])
    assert set(tablet.page.evaluate("[...offered]")) == others


@pytest.mark.parametrize("touch", [True, False])
def test_a_double_tap_acts_once_and_a_later_tap_again(device, touch):
    phone = device(touch=touch).go("play/digit")
    summary, opened = "details.options summary", phone.page.locator("details.options[open]")
    phone.double_tap(summary)
    expect(opened).to_have_count(1)
    phone.page.wait_for_timeout(400)
    phone.tap(summary)
    expect(opened).to_have_count(0)


def test_a_double_tap_on_check_does_not_skip_the_explanation(device):
    phone = device().go("learn/binary/bits")
    phone.tap("#table[data-shown] [data-column]")
    phone.double_tap("[data-answer]")
    expect(phone.page.locator("#table:not(.sending)")).to_have_attribute("data-shown", "binary.bits.1/1")
