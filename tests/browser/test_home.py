"""The home page and the path's map."""

import json
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from bitdeck.tutor import path
from bitdeck.tutor.daily import daily_puzzle, number_of, today
from bitdeck.tutor.tasks import chapter_named
from tests.browser.test_access import serious
from tests.browser.test_benches import solve_at_bench
from tests.browser.test_learning import shown_task, solve_daily
from tests.browser.test_playing import MEASURE
from tests.support.browser import PHONE, PROJECTOR, TABLET

pytestmark = pytest.mark.chromium
STOPS = [stop for stops in path.stages().values() for stop in stops]
OFFER = ".offer:not([hidden])"
CELLS = "(cells) => cells.map((cell) => cell.getBoundingClientRect().toJSON())"


def keep(device, key, value):
    device.page.evaluate(
        "([key, json]) => localStorage.setItem(key, json)", [f"bitdeck:{key}", json.dumps(value)]
    )


def test_a_newcomer_is_right_within_three_taps_and_is_led_on(device):
    phone, (game, step) = device(locale="de").go(), STOPS[0]
    phone.page.evaluate("sessionStorage.taps = 0")
    phone.context.add_init_script(
        "addEventListener('pointerup', (e) => e.isTrusted && sessionStorage.taps++)"
    )
    expect(phone.page.locator("main .primary:visible")).to_have_count(1)
    expect(phone.page.locator(f"{OFFER} a")).to_be_in_viewport(ratio=1)
    phone.go().tap(f"{OFFER} a")
    phone.tap("#first-question a")
    solve_at_bench(phone)
    assert int(phone.page.evaluate("sessionStorage.taps")) <= 3

    phone.go(STOPS[0].address).tap("#hint")
    phone.tap("#note .round")
    for _step in chapter_named(game.name, step.name).steps()[1:]:
        solve_at_bench(phone)
        phone.tap(".onward .primary")
    expect(phone.page.locator("#reached[open] .earned")).to_have_count(2)
    assert serious(phone.page) == []
    phone.tap("#onward")
    phone.page.wait_for_url(f"**/{STOPS[1].address}*")

    # The site's Python takes seconds to start, and the offer must not wait for it.
    phone.page.route("**/api/**", lambda route: route.abort())
    expect(phone.go().page.locator(f"{OFFER} a")).to_have_attribute("href", phone.root + STOPS[1].address)


def test_a_newcomer_who_knows_bits_begins_with_the_gates_and_is_not_asked_again(device):
    phone = device().go("learn")
    phone.tap("#go-on")
    assert serious(phone.page) == []
    phone.tap("#first-question a:last-child")
    assert shown_task(phone) == "digitalo.and.1"
    expect(phone.go().page.locator(f"{OFFER} a")).to_have_attribute("href", phone.root + "learn/digitalo/and")


def test_the_next_thing_is_a_game_then_the_daily_of_a_streak_then_the_step(device):
    phone = device()
    phone.context.new_cdp_session(phone.page).send("Emulation.setTimezoneOverride", {"timezoneId": "UTC"})
    phone.go("learn").tap("[data-step='learn/digit/first']")
    shown_task(phone)
    expect(phone.go().page.locator(f"{OFFER} a")).to_have_attribute("href", phone.root + "learn/digit/first")

    yesterday = str(datetime.now(UTC).date() - timedelta(1))
    keep(phone, "results", {"dailies": {"digit": {yesterday: {"score": 4, "won": True}}}})
    phone.go().tap("#next-daily a")
    shown_task(phone)
    for button in ("#rule .primary", "#hint", "#note .round"):
        phone.tap(button)
    solve_daily(phone)
    phone.tap(".onward .primary")
    expect(phone.page.locator(".figures dd")).to_have_text(["1", "2", "2"])
    assert (serious(phone.page), phone.page.evaluate(MEASURE)["small"]) == ([], [])
    phone.tap("#share-daily")
    number = number_of(today())
    assert phone.page.input_value("#result-text").splitlines() == [
        f"Bitdeck · Puzzle of the day no. {number}",
        "🟨✅ Wrong tries and hints: 1",
        "🔥 Days in a row: 2",
        f"{phone.root}daily/{number}",
    ]
    phone.go("dailies").tap(".weeks .on-time")
    shown_task(phone)
    expect(phone.page.locator("#rule")).to_be_hidden()
    phone.go("dailies").tap(".paper a")
    assert shown_task(phone) == daily_puzzle(today() - timedelta(1))
    expect(phone.go().page.locator(OFFER)).to_have_id("next-step")

    code = phone.start("binary").code
    expect(phone.go().page.locator(f"{OFFER} a")).to_have_attribute("href", f"{phone.root}t/{code}")
    keep(phone, "table:CCC222", {"game": "digit", "seats": [{"seat": 0, "token": "gone"}], "at": 9e12})
    expect(phone.go().page.locator(f"{OFFER} h2")).to_have_text("Binary")
    expect(phone.page.locator("#other-games")).to_be_hidden()


def test_beaten_bots_show_on_the_ladder_and_on_a_map_that_winds_at_every_size(device):
    screen = device(locale="de").go()
    keep(screen, "results", {"beaten": {"binary": ["random", "strong"]}})
    keep(screen, "summary", "junk")
    ladder = screen.go().page.locator("[data-ladder=binary] a")
    expect(ladder).to_have_class(["beaten", "", "beaten", "proposed"])
    assert screen.page.evaluate(MEASURE)["small"] == []

    step = screen.go("learn").page.locator("[data-step='play/binary']")
    expect(step.locator(".earned")).to_have_count(2)
    expect(step).to_have_attribute("href", screen.root + "play/binary?bot=master")
    assert serious(screen.page) == []
    for width, height in (PHONE, TABLET, PROJECTOR):
        screen.page.set_viewport_size({"width": width, "height": height})
        cells = screen.go("learn").page.locator(".stage:nth-child(4) .stops > *").evaluate_all(CELLS)
        assert screen.page.evaluate(MEASURE)["page"][0] == width
        for a, b in pairwise(cells):
            beside = a["y"] == b["y"] and abs(a["x"] - b["x"]) == pytest.approx(a["width"], abs=1)
            assert beside or (b["x"], b["y"]) == pytest.approx((a["x"], a["bottom"]), abs=1)
