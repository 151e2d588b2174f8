"""Switches, circuits and sums, by touch on a small phone."""

import pytest
from playwright.sync_api import expect

from bitdeck.tutor.tasks import work_on
from tests.browser.test_access import serious
from tests.browser.test_classroom import enter, screens_of
from tests.browser.test_learning import shown_task
from tests.browser.test_playing import MEASURE
from tests.support.browser import PHONE
from tests.support.classes import Teacher

pytestmark = pytest.mark.chromium


def operate(phone, move):
    parts = [f'[data-move="{move}"]']
    if move.startswith("set") and not phone.page.locator(parts[0]).count():
        _set, value, name = move.split()
        if value in "01":
            switch = f'[data-move="flip {name}"]'
            is_on = phone.page.get_attribute(switch, "aria-checked") == "true"
            parts = [switch] * (is_on != int(value))
        else:
            parts = [f'[data-pick="{value}"]', f'[data-put="set {{}} {name}"]']
    for part in parts:
        phone.tap(part)
        shown_task(phone)


def solve_at_bench(phone):
    bench = work_on(shown_task(phone)).task.what
    for move in bench.moves_from(bench.start):
        if not phone.page.locator(".solved").count():
            operate(phone, move)
    expect(phone.page.locator(".solved .coach")).to_be_visible()


def build_wrongly(phone):
    bench = work_on(shown_task(phone)).task.what
    wrong = next(each for each in bench.circuit.fillings(bench.cards) if not each.makes(bench.circuit.table))
    for move in (*(f"set {card.gate} {slot}" for slot, card in wrong.numbered.items()), "check"):
        operate(phone, move)


def at_step(phone, step):
    game, lesson, _number = step.split(".")
    assert shown_task(phone.go(f"learn/{game}/{lesson}?task={step}")) == step
    return phone


@pytest.mark.parametrize(
    "step",
    [
        *("digitalo.tables.2", "digitalo.terms.3", "digitalo.full.3"),
        *("binary.count.1", "binary.cards.3", "binary.adding.6", "binary.adder.3"),
    ],
)
def test_each_kind_fits_a_phone_passes_axe_and_is_solved(device, step):
    phone = at_step(device(locale="de"), step)
    assert phone.page.evaluate(MEASURE) == {"page": list(PHONE), "small": []}
    assert serious(phone.page) == []
    solve_at_bench(phone)


def test_a_wrong_circuit_is_shown_its_row_and_is_mended_by_keys(device):
    phone = at_step(device(), "digitalo.or.4")
    phone.page.wait_for_selector("#table:not(.unread)")
    phone.drag('[data-pick="AND"]', "[data-put]")
    phone.tap(".check:enabled")
    expect(phone.page.locator(".failed td")).to_have_text(["0", "1", "1"])
    phone.page.focus('[data-pick="OR"]')
    for _card_then_slot in range(2):
        phone.page.keyboard.press("Enter")
    expect(phone.page.locator("[data-put]")).to_have_attribute("aria-label", "Slot 1: OR")
    phone.page.press(".check", "Enter")
    expect(phone.page.locator(".onward .primary")).to_be_focused()
    phone.page.press('[data-move="flip B"]', "Space")
    expect(phone.page.locator(".shows")).to_contain_text("Y = 0")


def test_tables_with_or_worked_as_xor_bring_the_diagnosis(device):
    phone = device()
    for step, column in (("or.3", "0110"), ("inverter.4", "1001"), ("nor.3", "1001")):
        at_step(phone, f"digitalo.{step}")
        for row, bit in enumerate(column):
            operate(phone, f"set {bit} row{row:02b}")
        operate(phone, "check")
        expect(phone.page.locator(".faulted")).to_be_visible()
    expect(phone.page.locator("#finding")).to_be_visible()
    expect(phone.page.locator("#finding")).to_contain_text("OR taken for XOR")


def test_in_homework_only_a_wrong_check_costs_and_the_way_on_outlasts_a_switch(device, server):
    parts = [{"activity": "puzzles", "game": "digitalo", "topic": "build", "count": 2}]
    link = server.http.post("/api/homework", json={"parts": parts}).json()["link"]
    phone = device().go(f"h/{link}")
    phone.tap("#standing:not([inert]) [data-part='0']")
    first = shown_task(phone)
    solve_at_bench(phone)
    operate(phone, "flip A")
    phone.tap(".onward [data-act=more]")
    phone.page.wait_for_selector(f"#table:not([data-shown^='{first}/'])")
    build_wrongly(phone)
    solve_at_bench(phone)
    phone.tap(".onward [data-value^='h/']")
    expect(phone.page.locator("#standing")).to_contain_text("2 of 2 puzzles, 1 at the first try")


def test_a_class_builds_with_chosen_gates_and_sees_a_mistake_on_the_projector(device, server):
    api = Teacher(server)
    phone, (teacher, wall) = enter(device, api.code), screens_of(device, api)
    api.do("activity", activity="puzzles", game="digitalo", topic="build", gates="XOR,NOR")
    build_wrongly(phone)
    expect(phone.page.locator("[data-pick]")).to_contain_text(["XOR", "NOR"])
    expect(phone.page.locator("[data-pick]")).to_have_count(2)
    teacher.tap(".topics [data-post=projector]")
    expect(wall.page.locator(".circuit")).to_be_visible()
    teacher.tap(".projecting button")
    expect(wall.page.locator(".solved .sheet")).to_be_visible()


def test_a_hint_leaves_the_task_readable(device):
    phone = at_step(device(locale="de"), "digitalo.full.3")
    phone.tap("#hint:enabled")
    expect(phone.page.locator("#more")).to_be_visible()
    note, task = (phone.page.locator(each).bounding_box() for each in ("#note", ".coach"))
    assert note["y"] + note["height"] <= task["y"]
