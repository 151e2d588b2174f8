"""Every game's hard cases on every kind of screen, and under the settings that people's browsers have."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from bitdeck.render.scene import Player
from tests.support.games import GAMES, SET_UPS
from tests.support.scenes import PLAYERS, at_a_table, pictured, show, steps

pytestmark = pytest.mark.chromium

PHONES = [(320, 480), (375, 553), (360, 640), (568, 320), (740, 340)]
SCREENS = [*PHONES, (768, 1024), (1024, 768), (1280, 600), (1920, 1080)]
HARD_CASES = {
    "digitalo five bits": ("digitalo", {"level": "hard", "bits": 5, "max_rounds": 25}),
    "digit open for four": ("digit", {"players": 4, "open": True}),
}
WIDE_NAMES = (Player("W" * 20), PLAYERS[1], Player("﷽" * 6), Player("Z" + "\u0351\u036b\u0343" * 6))
MISFITS = Path(__file__).with_name("misfits.js").read_text(encoding="utf-8")
MARKS_ARE_FREE = """() => {
    const [note, ...marked] = [...document.querySelectorAll("#note"), ...document.querySelectorAll(".hinted")]
        .map((thing) => thing.getBoundingClientRect());
    const isFree = (box) => box.bottom <= note.top || note.bottom <= box.top || box.right <= note.left;
    return marked.length && marked.every(isFree);
}"""
TRANSLATED_GATES = """() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) {
        const { data, parentElement } = texts.currentNode;
        if (/\\b(X?N?OR|N?AND|NOT)\\b/.test(data) && !parentElement.closest("[translate=no], dialog"))
            found.push(data);
    }
    return found;
}"""


def pictures(set_up):
    """At the last decision, with the fullest hands, and at the end."""
    states = steps(set_up)[1]
    fullest = max(range(len(states) - 1), key=lambda place: sum(map(len, states[place].cards.hands)))
    return [pictured(set_up, place, players=WIDE_NAMES) for place in (-2, fullest, -1)]


def differ(one, other):
    """In more than a few smoothed edges."""
    return sum(ImageChops.difference(one, other).convert("L").histogram()[40:]) > 50


def set_ups(game):
    return [name for name in SET_UPS if SET_UPS[name][0] == game]


@pytest.mark.parametrize("game", GAMES)
def test_nothing_at_a_table_is_cut_off_or_covered(device, server, game, monkeypatch):
    for name, set_up in HARD_CASES.items():
        monkeypatch.setitem(SET_UPS, name, set_up)
    page = at_a_table(device(locale="de"), server, game)
    drawn = page.evaluate_handle(
        "(all) => all", [[name, each] for name in set_ups(game) for each in pictures(name)]
    )
    misfits = []
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        misfits += [f"{width}x{height} {fault}" for fault in dict.fromkeys(page.evaluate(MISFITS, drawn))]
    assert not misfits, "\n".join(misfits)


@pytest.mark.parametrize("game", GAMES)
def test_a_browser_neither_repaints_the_board_nor_translates_the_gates(device, server, game):
    phone = device()
    page = at_a_table(phone, server, game)
    show(page, pictured(set_ups(game)[0], -2))
    assert page.evaluate(TRANSLATED_GATES) == []

    def seen(**area):
        return Image.open(BytesIO(page.screenshot(**area))).convert("RGB")

    # Its middle, which the plates in the corners do not reach.
    board = page.locator(".board").bounding_box()
    middle = board | {"x": board["x"] + 20, "width": board["width"] - 40}
    middle |= {"y": board["y"] + 0.25 * board["height"], "height": 0.5 * board["height"]}
    whole, part = seen(), seen(clip=middle)
    # A browser darkens pages only for someone who prefers them dark.
    page.emulate_media(color_scheme="dark")
    phone.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert not differ(whole, seen())
    page.evaluate("document.documentElement.style.colorScheme = 'normal'")
    assert differ(whole, seen()), "without our opting out, it would be darkened"
    page.evaluate("document.documentElement.style.colorScheme = ''")
    page.emulate_media(forced_colors="active")
    assert differ(whole, seen())
    assert not differ(part, seen(clip=middle))


def test_a_browser_translates_no_gate_in_rules_titles_and_hints_and_no_code(device, server):
    phone = device()
    for path in ("learn", *(f"{page}/{game}" for page in ("rules", "play") for game in GAMES)):
        assert phone.go(path).page.evaluate(TRANSLATED_GATES) == [], path
    phone.go("puzzles/binary/work").take_hints()
    expect(phone.page.locator("#note-text [translate=no]").first).to_be_visible()
    assert phone.page.evaluate(TRANSLATED_GATES) == []
    codes = at_a_table(phone, server, "binary").locator(".table-code, .return-code")
    assert set(codes.evaluate_all("(codes) => codes.map((code) => code.translate)")) == {False}


@pytest.mark.parametrize("task", ["binary.first.4", "digit.first.7", "digitalo.first.8"])
def test_on_the_smallest_screens_a_lesson_fits_and_its_last_hint_leaves_the_marks_free(device, task):
    game, chapter, _step = task.split(".")
    phone = device(size=PHONES[0], locale="de").go(f"learn/{game}/{chapter}?task={task}")
    phone.page.wait_for_selector("#table[data-shown]")
    assert phone.page.evaluate(MISFITS, [[task, phone.page.inner_html("#table")]]) == []
    phone.take_hints()
    expect(phone.page.locator("#more")).to_be_hidden()
    for width, height in ((320, 480), (740, 340)):
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.page.wait_for_function(MARKS_ARE_FREE)


def covered_by_the_note(page, selector):
    note = page.locator("#note").bounding_box()
    boxes = [thing.bounding_box() for thing in page.locator(selector).all()]
    assert boxes
    return [box for box in boxes if -box["height"] < box["y"] - note["y"] < note["height"]]


def test_a_hint_leaves_the_question_the_truth_table_the_hand_and_the_opponent_in_sight(device):
    phone = device(locale="de")

    def check_each_hint(selector):
        for button in ("#hint:enabled", "#more", "#more"):
            before = phone.page.text_content("#note-text")
            phone.tap(button)
            expect(phone.page.locator("#note-text")).not_to_have_text(before)
            assert covered_by_the_note(phone.page, selector) == [], phone.page.url

    for puzzle in ("digitalo/referee", "flipflop/operator", "digitalo/build"):
        phone.go(f"puzzles/{puzzle}")
        check_each_hint(".coach, .sheet, [data-answer]")
    phone.start("digitalo").await_turn()
    phone.call("storage", "keep(it, { hinted: true })", phone.code)
    check_each_hint(".rivals .plate, .hand .card")


def test_with_a_large_default_font_the_board_keeps_its_size_and_the_page_scrolls_down_only(device, server):
    phone = device(locale="de")
    page, settings = phone.page, phone.context.new_cdp_session(phone.page)

    def check_width():
        settings.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        expect(page.locator("html")).to_have_css("font-size", "32px")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, page.url

    def check():
        check_width()
        assert page.locator(".board").bounding_box()["height"] >= 440, page.url
        assert set(page.evaluate(MISFITS, [["", page.inner_html("#table")]])) <= {": the page scrolls"}

    for path in ("", "learn", "play/digitalo", "rules/digitalo", "teach"):
        phone.go(path)
        check_width()
    phone.go("bench").page.wait_for_selector("#table[data-shown]")
    check_width()
    for task in ("binary.adder.1", "digitalo.full.2", "digitalo.first.4"):
        game, chapter, _step = task.split(".")
        phone.go(f"learn/{game}/{chapter}?task={task}").page.wait_for_selector("#table[data-shown]")
        check()
    for game in GAMES:
        show(at_a_table(phone, server, game), pictured(set_ups(game)[0], -2))
        check()
