"""Wiring a circuit and entering a term, by touch on a small phone and by keys."""

import pytest
from playwright.sync_api import expect

from bitdeck.tutor.links import AtBench, link_to
from tests.browser.test_access import serious
from tests.browser.test_benches import at_step, operate, solve_at_bench
from tests.browser.test_learning import shown_task
from tests.browser.test_playing import MEASURE
from tests.support.browser import PHONE

pytestmark = pytest.mark.chromium


@pytest.mark.parametrize("step", ["digitalo.adders.2", "digitalo.rows.2"])
def test_it_fits_a_phone_passes_axe_and_is_solved(device, step):
    phone = at_step(device(locale="de"), step)
    measured = phone.page.evaluate(MEASURE)
    # A wire is thin, but a tap beside it counts.
    assert [each for each in measured["small"] if "data-signal" not in each] == []
    assert measured["page"] == list(PHONE)
    assert serious(phone.page) == []
    solve_at_bench(phone)


def test_the_full_adder_lies_beside_its_table_on_a_phone(device):
    phone = at_step(device(locale="de"), "digitalo.adders.2")
    for card in ("XOR 2 C", "AND 2 C", "OR 1 4"):
        for verb, word in zip(("lay", "feed", "feed"), card.split(), strict=True):
            operate(phone, f"{verb} {word}")
    expect(phone.page.locator(".sheet")).to_be_in_viewport(ratio=0.99)


def test_a_circuit_is_wired_by_keys_alone(device):
    screen = at_step(device(touch=False), "digitalo.wiring.1")
    screen.page.press('[data-move="lay AND"]', "Enter")
    expect(screen.page.locator('[data-move="feed A"]')).to_be_focused()
    expect(screen.page.locator("#spoken")).to_contain_text("Tap the first signal")
    for key in ("Enter", "b"):
        screen.page.keyboard.press(key)
    expect(screen.page.locator("#spoken")).to_contain_text("Y = A AND B")
    screen.page.press(".check", "Enter")
    expect(screen.page.locator(".solved .coach")).to_contain_text("It took 1 gate.")


def test_the_free_bench_is_named_and_outlasts_a_reload(device):
    phone = device().go("bench")
    shown_task(phone)
    for move in ("lay XOR", "flip A", "flip B"):
        operate(phone, move)
    phone.tap("[data-asks]")
    phone.page.locator("#naming input").first.fill("Tür, Fenster")
    phone.tap("#naming .primary")
    expect(phone.page.locator(".terms")).to_have_text("Y = Tür XOR Fenster")
    phone.page.reload()
    expect(phone.page.locator(".terms")).to_have_text("Y = Tür XOR Fenster")


def test_a_deep_circuits_switches_stay_in_sight_and_a_tap_beside_a_wire_lights_it(device):
    deep = link_to(AtBench("digitalo", "free", "A.B~NOT.A-NOT.1-NOT.2-NOT.3-AND.4.B~Y.5"))
    phone = device().go(f"bench?task={deep}")
    shown_task(phone)
    docked = phone.page.locator('.docked [data-move="flip B"]')
    expect(phone.page.locator(".docked")).to_be_in_viewport(ratio=0.99)
    assert phone.page.locator(".docked").bounding_box()["height"] < 80
    docked.tap()
    expect(docked).to_have_attribute("aria-checked", "true")
    assert serious(phone.page) == []
    wire = phone.page.locator('[data-signal="B"] .edge').bounding_box()
    phone.page.touchscreen.tap(wire["x"] + wire["width"] + 14, wire["y"] + 120)
    expect(phone.page.locator('[data-signal="B"]')).to_have_attribute("aria-pressed", "true")
